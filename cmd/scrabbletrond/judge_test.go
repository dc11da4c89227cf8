package main

import (
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

func TestJudge(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"cat QI", "valid\n", 0},
		{"cat qxz", "invalid\n", 1},
		{"a", "invalid\n", 1},
		{"--lexicon none qxz", "valid\n", 0},
		{"--tiles french été", "valid\n", 0},
		{"--tiles spanish [CH]ico año", "valid\n", 0},
		{"--meanings oxen", "valid\nOXEN\t", 0},
		{"--tiles finnish talo", "", 2},
		{"--lexicon missing.txt cat", "", 2},
		{"", "", 2},
	} {
		var out, messages strings.Builder
		status := run(t.Context(), strings.Fields("judge "+c.args), cli.Streams{Out: &out, Err: &messages})
		if status != c.status || !strings.HasPrefix(out.String(), c.want) {
			t.Errorf("judge %s: status %d, %q, %s", c.args, status, &out, &messages)
		}
	}
}
