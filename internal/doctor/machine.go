package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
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

// Devices are the patterns of all the device files that a table may open.
var Devices = []string{"/dev/video*", "/dev/media*", "/dev/dma_heap/*", "/dev/gpiochip*", "/dev/i2c-1", "/dev/input/event*"}

// Permissions checks that a user may use the state folder, what is in it, and
// those of the devices that exist. It goes by owners and modes, so that root can
// ask on behalf of the service.
func Permissions(who *user.User, stateDir string, devices []string) Finding {
	const check = "permissions"
	groups, _ := who.GroupIds()
	dir := nearestExisting(stateDir)
	paths := []string{dir}
	if dir == stateDir {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	for _, path := range paths {
		if _, ok := mayWrite(who.Uid, groups, path); !ok {
			return Fail(check, fmt.Sprintf("%s may not write to %s", who.Username, path),
				fmt.Sprintf(`Run doctor with sudo if that folder is the service's. If not: "sudo install -d %[2]s && sudo chown -R %[1]s %[2]s".`, who.Username, stateDir))
		}
	}
	for _, path := range glob(devices) {
		owner, ok := mayWrite(who.Uid, groups, path)
		if ok {
			continue
		}
		remedy := "Add a udev rule that gives it to the group video, gpio, i2c or input, with mode 0660."
		if group, err := user.LookupGroupId(owner); err == nil && owner != "0" && !slices.Contains(groups, owner) {
			remedy = fmt.Sprintf(`Run "sudo adduser %s %s", then restart the table.`, who.Username, group.Name)
		}
		return Fail(check, fmt.Sprintf("%s may not open %s", who.Username, path), remedy)
	}
	return Pass(check, fmt.Sprintf("%s may use the state folder and %d device files", who.Username, len(glob(devices))))
}

func mayWrite(uid string, groups []string, path string) (group string, ok bool) {
	info, err := os.Stat(path)
	if err != nil {
		return "", errors.Is(err, fs.ErrNotExist) // a running table's files come and go
	}
	stat := info.Sys().(*syscall.Stat_t)
	group, mode := strconv.Itoa(int(stat.Gid)), info.Mode().Perm()
	switch {
	case uid == strconv.Itoa(int(stat.Uid)):
		mode >>= 6
	case slices.Contains(groups, group):
		mode >>= 3
	}
	return group, uid == "0" || mode&0o6 == 0o6
}

func glob(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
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
