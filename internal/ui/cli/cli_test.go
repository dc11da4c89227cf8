package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
)

func echoCommand(flags *flag.FlagSet) Action {
	flags.String("tiles", "english", "the tile `set`")
	flags.Int("top", 0, "how many")
	flags.Bool("json", false, "print JSON")
	return func(_ context.Context, args []string, std Streams) error {
		var given []string
		flags.Visit(func(f *flag.Flag) { given = append(given, f.Name+"="+f.Value.String()) })
		_, err := fmt.Fprint(std.Out, given, args)
		return err
	}
}

func ending(err error) func(*flag.FlagSet) Action {
	return func(*flag.FlagSet) Action { return func(context.Context, []string, Streams) error { return err } }
}

func run(t *testing.T, line string) (status int, out, messages string) {
	t.Helper()
	p := Program{Name: "prog", Summary: "do things", Commands: []Command{
		{Name: "echo", Args: "WORD...", Summary: "Print the arguments.", Setup: echoCommand},
		{Name: "fail", Setup: ending(errors.New("it broke"))},
		{Name: "quiet", Setup: ending(ErrReported)},
		{Name: "misuse", Setup: ending(fmt.Errorf("line 3: %w", Usagef("not %d", 7)))},
		{Name: "version", Setup: echoCommand},
	}}
	var stdout, stderr strings.Builder
	status = p.Run(t.Context(), strings.Fields(line), Streams{Out: &stdout, Err: &stderr})
	return status, stdout.String(), stderr.String()
}

func TestSpellings(t *testing.T) {
	for line, want := range map[string]string{
		"echo --tiles german a":           "[tiles=german] [a]",
		"echo -tiles german a":            "[tiles=german] [a]",
		"echo -tiles=a=b,c --top=-1":      "[tiles=a=b,c top=-1] []",
		"echo a -json b --top 010 c":      "[json=true top=8] [a b c]",
		"echo --json=false --tiles= a":    "[json=false tiles=] [a]",
		"echo --tiles a --tiles b":        "[tiles=b] []",
		"echo --tiles --json":             "[tiles=--json] []",
		"echo - --json":                   "[json=true] [-]",
		"echo a -- --json -h":             "[] [a --json -h]",
		"echo help":                       "[] [help]",
		"echo h version completion -json": "[json=true] [h version completion]",
		"-version":                        "[] []",
		"--version":                       "[] []",
	} {
		if status, out, messages := run(t, line); status != 0 || out != want {
			t.Errorf("%s: status %d, %q %q; want %q", line, status, out, messages, want)
		}
	}
}

func TestHelp(t *testing.T) {
	const echoHelp = "--json\n      print JSON\n   --tiles set\n      the tile set (default: english)\n   --top int\n"
	for want, lines := range map[string][]string{
		"Print the arguments.\n   fail": {"help", "-h", "-help", "--help"},
		echoHelp:                        {"help echo", "--help echo", "echo -h", "echo a --help", "echo -help a"},
	} {
		for _, line := range lines {
			if status, out, messages := run(t, line); status != 0 || messages != "" || !strings.Contains(out, want) {
				t.Errorf("%s: status %d\n%s%s", line, status, out, messages)
			}
		}
	}
}

func TestFailures(t *testing.T) {
	for line, want := range map[string]struct {
		status  int
		message string
	}{
		"":               {2, "Print the arguments."},
		"ecko":           {2, "prog: there is no command \"ecko\"\nSee \"prog help\".\n"},
		"ecko --json":    {2, "prog: there is no "},
		"help ecko":      {2, `there is no command "ecko"`},
		"--json echo":    {2, "there is no flag --json"},
		"echo -jsn":      {2, "prog echo: there is no flag --jsn\nSee \"prog help echo\".\n"},
		"echo --version": {2, "there is no flag --version"},
		"echo --top":     {2, "a value must follow --top"},
		"echo --top x":   {2, `invalid value "x" for --top`},
		"misuse":         {2, "prog misuse: line 3: not 7\n"},
		"fail":           {1, "prog fail: it broke\n"},
		"quiet":          {1, ""},
	} {
		status, out, messages := run(t, line)
		if status != want.status || out != "" || !strings.Contains(messages, want.message) ||
			(messages == "") != (want.message == "") {
			t.Errorf("%q: status %d, %q %q", line, status, out, messages)
		}
	}
}
