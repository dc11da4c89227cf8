package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
)

func generated(write func(*strings.Builder)) string {
	var text strings.Builder
	write(&text)
	return text.String()
}

func TestConfigFileShowsTheTrueDefaults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "all.conf")
	uncommented := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(generated(writeConfig), "$1")
	if err := os.WriteFile(path, []byte(uncommented), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	new(server).declare(flags)
	loaded := config.New(flags)
	if err := loaded.Load([]string{"SCRABBLETRON_CONFIG=" + path}); err != nil {
		t.Fatal(err)
	}
	flags.VisitAll(func(f *flag.Flag) {
		if f.Name != config.FileFlag && (loaded.Origin(f.Name) == "" || f.Value.String() != f.DefValue) {
			t.Errorf("%s is %q from %q, and its default %q", f.Name, f.Value, loaded.Origin(f.Name), f.DefValue)
		}
	})
}

func TestConfigurationPageListsEverySetting(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9-]+)` \\| `?([^`|]*)`? ?\\|").FindAllStringSubmatch(string(page), -1) {
		documented[row[1]] = strings.TrimSpace(row[2])
	}
	for _, f := range settings() {
		if value, listed := documented[f.Name]; !listed || value != f.DefValue {
			t.Errorf("docs/configuration.md needs the row | `%s` | `%s` | %s |", f.Name, f.DefValue, sentence(f))
		}
		delete(documented, f.Name)
	}
	for name := range documented {
		t.Errorf("docs/configuration.md lists %s, which is no flag of serve", name)
	}
}

func TestManualPage(t *testing.T) {
	groff := exec.Command("groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=500n")
	groff.Stdin = strings.NewReader(generated(writeManual))
	page, err := groff.CombinedOutput()
	if err != nil || strings.Contains(string(page), "troff:") {
		t.Fatalf("%v\n%s", err, page)
	}
	for _, c := range commands() {
		wanted := []string{c.summary}
		for _, f := range c.flags() {
			wanted = append(wanted, "--"+f.Name+" ")
		}
		for _, text := range wanted {
			if !strings.Contains(strings.Join(strings.Fields(string(page)), " "), text) {
				t.Errorf("%s: the page lacks %q", c.name, text)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"doc":              "doctor",
		"help ver":         "version",
		"serve --state":    "--state-dir",
		"doctor --bun":     "--bundle",
		"serve --bun":      "",
		"generate m":       "man",
		"read somePicture": "",
	} {
		script := generated(writeCompletion) + "COMP_WORDS=(scrabbletrond " + typed + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _scrabbletrond; echo ${COMPREPLY[*]}"
		if got, err := exec.Command("bash", "-c", script).CombinedOutput(); err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("%q completes to %q, %v", typed, got, err)
		}
	}
}

func TestVersionNamesTheCommit(t *testing.T) {
	installed := &debug.BuildInfo{Main: debug.Module{Version: "v0.0.0-20260102030405-0123456789ab"}}
	built := &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}, Settings: []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef"}, {Key: "vcs.modified", Value: "true"},
	}}
	for want, info := range map[string]*debug.BuildInfo{"0123456789ab": installed, "0123456789ab-dirty": built} {
		if _, got := stamped(info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
