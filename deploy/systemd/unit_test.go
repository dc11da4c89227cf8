// Package systemd_test holds the service's unit to systemd's own checks.
package systemd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func readUnit(t *testing.T) string {
	t.Helper()
	unit, err := os.ReadFile("scrabbletrond.service")
	if err != nil {
		t.Fatal(err)
	}
	return string(unit)
}

func TestVerify(t *testing.T) {
	// It insists that the program exists. The package's test verifies the unit as installed.
	path := filepath.Join(t.TempDir(), "scrabbletrond.service")
	if err := os.WriteFile(path, []byte(strings.Replace(readUnit(t), "/usr/bin/scrabbletrond", "/bin/true", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	// An unknown key is only a warning to systemd.
	out, err := exec.Command("systemd-analyze", "verify", "--man=no", path).CombinedOutput()
	if err != nil || strings.Contains(string(out), "scrabbletrond.service") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestExposureIsLow(t *testing.T) {
	out, err := exec.Command("systemd-analyze", "security", "--offline=true", "--threshold=22", "./scrabbletrond.service").CombinedOutput()
	if err != nil {
		t.Errorf("above 2.2: %v\n%s", err, out)
	}
}

func TestSupervisedAndDevicesStayWithinReach(t *testing.T) {
	unit := readUnit(t)
	for _, line := range []string{"Type=notify", "User=scrabbletron", "WatchdogSec=", "Restart=always",
		"SupplementaryGroups=video gpio i2c input audio"} {
		if !strings.Contains(unit, "\n"+line) {
			t.Errorf("the unit lacks %s", line)
		}
	}
	for _, key := range []string{"PrivateDevices", "DeviceAllow", "DevicePolicy", "ProtectClock", "ProcSubset", "PrivateUsers", "DynamicUser"} {
		if strings.Contains(unit, "\n"+key+"=") {
			t.Errorf("%s would hide the camera, GPIO, I2C or keyboard", key)
		}
	}
}
