package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

func generate(t *testing.T, what string) string { return study{t}.expect("generate "+what, 0) }

func flagsOf(c cli.Command) (all []*flag.Flag) {
	flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	c.Setup(flags)
	flags.VisitAll(func(f *flag.Flag) { all = append(all, f) })
	return all
}

func TestConfigFileShowsTheTrueDefaults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "all.conf")
	uncommented := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(generate(t, "config"), "$1")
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
	serveFlags().VisitAll(func(f *flag.Flag) {
		if value, listed := documented[f.Name]; f.Name != config.FileFlag && (!listed || value != f.DefValue) {
			t.Errorf("docs/configuration.md needs the row | `%s` | `%s` | %s |", f.Name, f.DefValue, f.Usage)
		}
		delete(documented, f.Name)
	})
	for name := range documented {
		t.Errorf("docs/configuration.md lists %s, which is no flag of serve", name)
	}
}

func TestManualPage(t *testing.T) {
	groff := exec.Command("groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=500n")
	groff.Stdin = strings.NewReader(generate(t, "man"))
	page, err := groff.CombinedOutput()
	if err != nil || strings.Contains(string(page), "troff:") {
		t.Fatalf("%v\n%s", err, page)
	}
	for _, c := range commands() {
		wanted := []string{c.Summary}
		for _, f := range flagsOf(c) {
			wanted = append(wanted, "--"+f.Name)
		}
		for _, text := range wanted {
			if !strings.Contains(strings.Join(strings.Fields(string(page)), " "), text) {
				t.Errorf("%s: the page lacks %q", c.Name, text)
			}
		}
	}
}

// completions presses the tab key in bash at the end of a command line.
func completions(t *testing.T, typed ...string) string {
	t.Helper()
	script := generate(t, "bash") + `
COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
$(complete -p scrabbletrond | grep -o '__[a-z_]*'); echo ${COMPREPLY[*]}`
	line := append([]string{"-c", script, "bash", daemontest.Binary(t)}, typed...)
	got, err := exec.Command("bash", line...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v, %s", typed, err, got)
	}
	return strings.TrimSpace(string(got))
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"doc":              "doctor",
		"help ver":         "version",
		"serve --state":    "--state-dir",
		"doctor --bun":     "--bundle",
		"serve --bun":      "",
		"generate m":       "man",
		"games ex":         "export",
		"read somePicture": "",
	} {
		if got := completions(t, strings.Fields(typed)...); got != want {
			t.Errorf("%q completes to %q", typed, got)
		}
	}
}

func TestCompletionRunsNoCommand(t *testing.T) {
	dir := t.TempDir()
	record := filepath.Join(dir, "a.gcg")
	if err := os.WriteFile(record, []byte(finishedRecord), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, last := range []string{">", "--", "--json", "--tiles"} {
		completions(t, "games", "import", "--state-dir", filepath.Join(dir, "state"), record, last, "")
		if made, _ := os.ReadDir(dir); len(made) != 1 {
			t.Fatalf("a tab after %q imported the game", last)
		}
	}
}
