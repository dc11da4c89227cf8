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
		if _, ok := may(who.Uid, groups, path, read|write); !ok {
			return Fail(check, fmt.Sprintf("%s may not write to %s", who.Username, path),
				fmt.Sprintf(`Run doctor with sudo if that folder is the service's. If not: "sudo install -d %[2]s && sudo chown -R %[1]s %[2]s".`, who.Username, stateDir))
		}
	}
	present := glob(devices)
	for _, path := range present {
		owner, ok := may(who.Uid, groups, path, read|write)
		if ok {
			continue
		}
		remedy := "Add a udev rule that gives it to the group video, gpio, i2c or input, with mode 0660."
		if group, err := user.LookupGroupId(owner); err == nil && owner != "0" && !slices.Contains(groups, owner) {
			remedy = fmt.Sprintf(`Run "sudo adduser %s %s", then restart the table.`, who.Username, group.Name)
		}
		return Fail(check, fmt.Sprintf("%s may not open %s", who.Username, path), remedy)
	}
	return Pass(check, fmt.Sprintf("%s may use the state folder and %d device files", who.Username, len(present)))
}

// ServiceReads says why the service, run as who, could not read a file.
func ServiceReads(who *user.User, path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	unseen := func(dir string) bool { return strings.HasPrefix(path, dir) || strings.HasPrefix(target, dir) }
	if !filepath.IsAbs(path) || slices.ContainsFunc(hiddenFolders, unseen) {
		return fmt.Errorf("the service cannot see %s: move it to /etc/scrabbletron, and give its full path", path)
	}
	groups, _ := who.GroupIds()
	for right := read; target != "/"; target, right = filepath.Dir(target), enter {
		if _, ok := may(who.Uid, groups, target, right); !ok {
			return fmt.Errorf(`the service may not read %s: run "sudo chmod a+rX %[1]s"`, target)
		}
	}
	return nil
}

// hiddenFolders are those that the unit's ProtectHome and PrivateTmp replace.
var hiddenFolders = []string{"/home/", "/root/", "/run/user/", "/tmp/", "/var/tmp/"}

const read, write, enter fs.FileMode = 4, 2, 1

func may(uid string, groups []string, path string, rights fs.FileMode) (group string, ok bool) {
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
	return group, uid == "0" || mode&rights == rights
}

func glob(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}
