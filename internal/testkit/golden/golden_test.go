package golden

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var record = flag.String("record", "", "record from this `binary` instead of comparing")

const (
	// recordingPause lets all that a step brings about arrive. A replay knows what to expect, and does not pause.
	recordingPause = 400 * time.Millisecond
	// settleLimit is how long messages may trail a step's reply on a very busy machine.
	settleLimit = 15 * time.Second
	fieldsFile  = "testdata/fields.txt"
	indent      = "  "
)

// A step is one action of a script, the comments before it, and the lines that it should bring about.
type step struct {
	line     int
	comments []string
	action   string
	want     []string
}

func TestTheDaemonSendsWhatTheReleaseSent(t *testing.T) {
	known := readFields(t)
	if *record != "" {
		t.Setenv("SCRABBLETROND", *record)
		known.learning = true
		t.Cleanup(func() { known.write(t) })
	}
	scripts, err := filepath.Glob("testdata/*.golden")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("there are no scripts: %v", err)
	}
	for _, path := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".golden"), func(t *testing.T) {
			t.Parallel()
			if *record != "" {
				recordScript(t, path, known)
			} else {
				replayScript(t, path, known)
			}
		})
	}
}

func replayScript(t *testing.T, path string, known *fields) {
	s, limit := newSession(t, known), settleLimit
	for _, step := range readScript(t, path) {
		observe := s.begin(step.action)
		got, accept := observe()
		for start := time.Now(); !same(got, step.want) && time.Since(start) < limit; {
			time.Sleep(time.Millisecond + time.Since(start)/4)
			got, accept = observe()
		}
		accept()
		if !same(got, step.want) {
			t.Errorf("%s:%d: %s\n%s%s", path, step.line, step.action,
				onlyIn("recorded ", step.want, got), onlyIn("but sent ", got, step.want))
			limit = recordingPause
		}
	}
}

// laterTileSets are those that a refusal lists after the release's six.
var laterTileSets = regexp.MustCompile(`(choose from english, dutch, french, german, romanian, spanish)(, [a-z]+)+`)

func same(got, want []string) bool {
	return slices.EqualFunc(got, want, func(g, w string) bool { return laterTileSets.ReplaceAllString(g, "$1") == w })
}

func onlyIn(label string, these, others []string) string {
	var text strings.Builder
	for _, line := range these {
		if !slices.Contains(others, line) {
			text.WriteString(label + line + "\n")
		}
	}
	return text.String()
}

func recordScript(t *testing.T, path string, known *fields) {
	s := newSession(t, known)
	var lines []string
	for _, step := range readScript(t, path) {
		observe := s.begin(step.action)
		time.Sleep(recordingPause)
		got, accept := observe()
		accept()
		lines = append(append(lines, step.comments...), "> "+step.action)
		for _, line := range got {
			lines = append(lines, indent+line)
		}
	}
	check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
}

func readScript(t *testing.T, path string) (steps []step) {
	text, err := os.ReadFile(path)
	check(t, err)
	var comments []string
	for i, line := range strings.Split(strings.TrimSuffix(string(text), "\n"), "\n") {
		switch {
		case strings.HasPrefix(line, "> "):
			steps = append(steps, step{line: i + 1, comments: comments, action: line[2:]})
			comments = nil
		case strings.HasPrefix(line, indent) && len(steps) > 0:
			last := &steps[len(steps)-1]
			last.want = append(last.want, line[len(indent):])
		case line == "" || line[0] == '#':
			comments = append(comments, line)
		default:
			t.Fatalf("%s:%d is not a step, a result or a comment", path, i+1)
		}
	}
	return steps
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
