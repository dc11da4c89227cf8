// Package nstest gives a test a network and a mount table of its own, where it
// may make interfaces, send multicast and fill disks without touching the machine's.
package nstest

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

const marker = "NSTEST_INSIDE"

// Run runs the calling test again in a child process in new
// namespaces, and calls body there. Only loopback is up. Where the kernel allows
// no namespaces the test is skipped, except in CI, where it fails.
func Run(t *testing.T, body func()) {
	t.Helper()
	if os.Getenv(marker) == t.Name() {
		Do(t, "ip link set lo up")
		body()
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$")
	child.Env = append(os.Environ(), marker+"="+t.Name())
	// Go makes the mounts private when it unshares them.
	child.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
	if os.Geteuid() != 0 {
		child.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		child.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		child.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	out, err := child.CombinedOutput()
	switch {
	case child.ProcessState == nil && os.Getenv("CI") == "":
		t.Skipf("this machine allows no namespaces: %v", err)
	case err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()):
		t.Fatalf("in its own namespaces: %v\n%s", err, out)
	}
}

// Do runs commands such as ip and mount, each split at its spaces.
func Do(t *testing.T, commands ...string) {
	t.Helper()
	if os.Getenv(marker) == "" {
		t.Fatal("nstest.Do outside nstest.Run would change the machine")
	}
	for _, command := range commands {
		words := strings.Fields(command)
		if out, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
}
