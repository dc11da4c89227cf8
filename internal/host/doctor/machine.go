package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// minFreeMB leaves room for an evening's photos and for the system's own logs.
const minFreeMB = 100

// Disk checks that the state folder's disk has room and takes a write.
func Disk(stateDir string) Finding {
	const check = "disk"
	dir := nearestExisting(stateDir)
	var disk syscall.Statfs_t
	if err := syscall.Statfs(dir, &disk); err != nil {
		return Fail(check, fmt.Sprintf("%s: %v", dir, err), "Name another folder with --state-dir.")
	}
	free := disk.Bavail * uint64(disk.Bsize) >> 20
	switch err := tryWrite(dir); {
	case errors.Is(err, syscall.EROFS):
		return Fail(check, dir+" is read-only",
			"Switch off the overlay file system in raspi-config if it is on. Otherwise the SD card is failing: copy the folder off it, and replace it.")
	case free < minFreeMB || errors.Is(err, syscall.ENOSPC):
		return Fail(check, fmt.Sprintf("%d MB free in %s", free, dir), `Make room, for instance with "sudo apt clean" and "sudo journalctl --vacuum-size=20M".`)
	case errors.Is(err, fs.ErrPermission):
		return Skip(check, fmt.Sprintf("%d MB free in %s, but this user may not try a write", free, dir))
	case err != nil:
		return Fail(check, err.Error(), "Check that --state-dir names a folder, and look for disk errors with dmesg.")
	}
	return Pass(check, fmt.Sprintf("%d MB free in %s", free, dir))
}

// nearestExisting allows for a table that has never been started.
func nearestExisting(path string) string {
	for path != filepath.Dir(path) {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}

func tryWrite(dir string) error {
	f, err := os.CreateTemp(dir, ".doctor")
	if err != nil {
		return err
	}
	_, err = f.Write(make([]byte, 4096))
	return errors.Join(err, f.Sync(), f.Close(), os.Remove(f.Name()))
}

// describeMachine is for the bundle.
func describeMachine() string {
	var text strings.Builder
	for _, path := range []string{"/proc/device-tree/model", "/etc/os-release", "/proc/sys/kernel/osrelease", "/proc/uptime", "/proc/loadavg",
		"/sys/class/thermal/thermal_zone0/temp", "/sys/devices/platform/soc/soc:firmware/get_throttled", "/boot/firmware/config.txt"} {
		if data, err := os.ReadFile(path); err == nil {
			fmt.Fprintf(&text, "== %s\n%s\n", path, strings.TrimRight(string(data), "\x00\n"))
		}
	}
	text.WriteString("== devices\n")
	for _, path := range glob(Devices) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintf(&text, "%v group %d %s\n", info.Mode(), info.Sys().(*syscall.Stat_t).Gid, path)
		}
	}
	return text.String()
}
