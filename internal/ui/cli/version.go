package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// VersionLine describes the running binary. An empty release or commit is taken from Go's build information.
func VersionLine(name, release, commit string) string {
	info, _ := debug.ReadBuildInfo()
	builtVersion, builtCommit := stamped(info)
	return fmt.Sprintf("%s %s (commit %s, %s, %s/%s)", name, cmp.Or(release, builtVersion, "development"),
		cmp.Or(commit, builtCommit, "unknown"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// stamped returns what the Go tools recorded.
func stamped(info *debug.BuildInfo) (version, commit string) {
	if info == nil {
		return "", ""
	}
	if version = info.Main.Version; version == "(devel)" {
		version = ""
	}
	// The version of an untagged commit ends in its time and hash.
	if parts := strings.Split(version, "-"); len(parts) >= 3 {
		commit = parts[len(parts)-1]
	}
	dirty := ""
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			commit = fmt.Sprintf("%.12s", setting.Value)
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			dirty = "-dirty"
		}
	}
	return version, commit + dirty
}
