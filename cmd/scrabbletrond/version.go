package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

// The Makefile and the packaging script set these. A plain go build leaves them to the build information.
var release, commit string

func versionCommand(*flag.FlagSet) cli.Action {
	return func(_ context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 {
			return cli.UsageError("version takes no arguments")
		}
		_, err := fmt.Fprintln(std.Out, versionLine())
		return err
	}
}

func versionLine() string {
	info, _ := debug.ReadBuildInfo()
	builtVersion, builtCommit := stamped(info)
	return fmt.Sprintf("scrabbletrond %s (commit %s, %s, %s/%s)", cmp.Or(release, builtVersion, "development"),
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
