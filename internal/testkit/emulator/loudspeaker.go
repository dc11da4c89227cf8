package emulator

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Loudspeaker stands in for the sound device. The real eSpeak NG runs, and writes down what it would have said.
type Loudspeaker struct {
	t   testing.TB
	dir string
}

// An Utterance is what one run of eSpeak NG was given, and what it made of it.
type Utterance struct{ Args, Text, Phonemes string }

// NewLoudspeaker puts itself first on the PATH for the rest of the test.
func NewLoudspeaker(t testing.TB) *Loudspeaker {
	t.Helper()
	espeak, err := exec.LookPath("espeak-ng")
	if err != nil {
		t.Fatal(err)
	}
	l := &Loudspeaker{t, t.TempDir()}
	script := `#!/bin/sh
cd "$(dirname "$0")" && text=$(cat) && phonemes=$(echo "$text" | '` + espeak + `' -q -x "$@") || exit
printf '%s\t%s\t%s\f' "$*" "$text" "$phonemes" >>heard
if [ -e stalled ]; then exec sleep 600; fi
`
	l.write("espeak-ng", script)
	t.Setenv("PATH", l.dir+":"+os.Getenv("PATH"))
	return l
}

func (l *Loudspeaker) write(name, text string) {
	if err := os.WriteFile(filepath.Join(l.dir, name), []byte(text), 0o700); err != nil {
		l.t.Fatal(err)
	}
}

// Stall makes every later utterance last until it is cut off.
func (l *Loudspeaker) Stall() { l.write("stalled", "") }

// Heard returns all that has been said, in order.
func (l *Loudspeaker) Heard() (all []Utterance) {
	data, _ := os.ReadFile(filepath.Join(l.dir, "heard")) // there is none before the first utterance
	for record := range strings.SplitSeq(string(data), "\f") {
		if fields := strings.Split(record, "\t"); len(fields) == 3 {
			all = append(all, Utterance{fields[0], fields[1], fields[2]})
		}
	}
	return all
}

// Await returns the first utterance that holds some text, once there is one.
func (l *Loudspeaker) Await(text string) (found Utterance) {
	l.t.Helper()
	Eventually(l.t, func() error {
		heard := l.Heard()
		i := slices.IndexFunc(heard, func(u Utterance) bool { return strings.Contains(u.Text, text) })
		if i < 0 {
			return fmt.Errorf("want to hear %q among %q", text, heard)
		}
		found = heard[i]
		return nil
	})
	return found
}
