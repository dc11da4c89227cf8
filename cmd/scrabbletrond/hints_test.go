package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

const catOnBoard = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15"

// hintsIn runs the command in a folder of the given files, with the word list "words".
func hintsIn(t *testing.T, files map[string]string, args ...string) (out, messages string, status int) {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, own := files["words"]; own {
		args = append([]string{"--lexicon", "words"}, args...)
	}
	var stdout, stderr strings.Builder
	status = run(t.Context(), append([]string{"hints", "--cache-dir", dir}, args...),
		cli.Streams{In: strings.NewReader(files["-"]), Out: &stdout, Err: &stderr})
	return stdout.String(), stderr.String(), status
}

func plainBoard(rack string, rows map[int]string) string {
	lines := []string{rack}
	for r := 1; r <= board.Size; r++ {
		lines = append(lines, (rows[r] + strings.Repeat("-", board.Size))[:board.Size])
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestHintsPrintsAndDrawsPlays(t *testing.T) {
	out, messages, _ := hintsIn(t, map[string]string{"words": "cat\ncats\nso\n"}, "--top", "2", "--draw", "2",
		catOnBoard+" S?/ 0/10 0")
	want := `Rack S?
  #  Place  Direction  Score  Words
  1  J8     down           7  So, CATS
  2  G8     across         6  CATS
`
	if !strings.HasPrefix(out, want) || !strings.Contains(out, "\n 8 =  .  .  '  .  .  C  A  T [S] .  '  .  .  =\n") ||
		messages != "" {
		t.Errorf("got\n%s%s", out, messages)
	}
}

func TestHintsAsJSON(t *testing.T) {
	out, _, _ := hintsIn(t,
		map[string]string{"words": "cat\ncats\nso\n", "-": catOnBoard + " S?/ 0/10 0\n" + catOnBoard + " Q/ 0/10 0\n"},
		"--json", "--top", "1", "-")
	want := `{"plays":[{"score":7,"square":"J8","direction":"down","words":["So","CATS"],"tiles":{"J8":"S","J9":"o"}}],"micros":0}
{"plays":[],"micros":0}
`
	if got := hintsUntimed(out); got != want {
		t.Errorf("got\n%s", got)
	}
	out, _, _ = hintsIn(t, map[string]string{"words": "cat\ncats\nso\n"}, "--json", "--strategic", catOnBoard+" S?/")
	var answer struct {
		Plays []struct {
			Kept  string
			Value float64
		}
	}
	if err := json.Unmarshal([]byte(out), &answer); err != nil || answer.Plays[0].Kept != "?" ||
		answer.Plays[0].Value < 20 {
		t.Errorf("got %s, %v", out, err)
	}
}

func hintsUntimed(out string) string {
	return regexp.MustCompile(`"micros":\d+`).ReplaceAllString(out, `"micros":0`)
}

func TestHintsBatchKeepsItsOrderOnAnyThreads(t *testing.T) {
	var batch strings.Builder
	for i := range 100 {
		batch.WriteString(catOnBoard + " " + "SOCAT??"[i%5:i%5+1+i%3] + "/ 0/0 0\n")
	}
	files := map[string]string{"words": "cat\ncats\nso\nat\noat\n", "batch": batch.String()}
	want, _, _ := hintsIn(t, files, "--json", "--top", "0", "--threads", "1", "batch")
	for _, threads := range []string{"0", "3", "300"} {
		got, _, _ := hintsIn(t, files, "--json", "--top", "0", "--threads", threads, "batch")
		if strings.Count(got, "\n") != 100 || hintsUntimed(got) != hintsUntimed(want) {
			t.Errorf("--threads %s changes the answers", threads)
		}
	}
}

func TestHintsInThePlainFormat(t *testing.T) {
	for name, c := range map[string]struct {
		board, values string
		want          []string
	}{
		"the centre doubles":      {board: plainBoard("OX", nil), want: []string{"G8 across 18 OX", "H8 across 18 OX"}},
		"lopsided premiums":       {board: plainBoard("OX", map[int]string{9: "-------9"}), want: []string{"H8 down 54 OX", "G8 across 18 OX", "H8 across 18 OX", "H7 down 18 OX"}},
		"a blank on the board":    {board: plainBoard("X", map[int]string{1: "o3"}), want: []string{"A1 across 24 oX", "A1 down 8 oX"}},
		"letter values":           {board: plainBoard("*X", map[int]string{1: "O4"}), values: "O 3\nX,5\n", want: []string{"A1 across 16 OX", "A1 down 8 OX", "A1 across 6 Ox", "A1 down 3 Ox"}},
		"more tiles than a box":   {board: plainBoard("XXX****", map[int]string{15: "XXXXXXXXXXXXXXX"}), want: []string{"A14 down 8 oX"}},
		"an opening with a blank": {board: plainBoard("*O", nil), want: []string{"G8 across 2 Ox", "H8 across 2 Ox"}},
	} {
		t.Run(name, func(t *testing.T) {
			args := []string{"board"}
			if c.values != "" {
				args = append(args, "--values", "values")
			}
			if strings.HasPrefix(c.board, "XXX") {
				args = append(args, "--top", "1")
			}
			out, messages, _ := hintsIn(
				t,
				map[string]string{"words": "ox\n", "board": c.board, "values": c.values},
				args...)
			var got []string
			for line := range strings.Lines(out) {
				got = append(got, strings.Join(strings.Fields(line)[1:], " "))
			}
			if len(got) < 2 || strings.Join(got[2:], "; ") != strings.Join(c.want, "; ") {
				t.Errorf("got\n%s%s", out, messages)
			}
		})
	}
}

func TestHintsWithTheRackAsAFlag(t *testing.T) {
	const note = "marks no premiums"
	for name, c := range map[string]struct{ board, want string }{
		"its own premiums":       {plainBoard("", map[int]string{1: "O3"}), "25  OX"},
		"another rack":           {plainBoard("Q", map[int]string{1: "O3"}), "25  OX"},
		"a bare board":           {plainBoard("", map[int]string{1: "--O"}), "17  OX"},
		"a rack and no premiums": {plainBoard("Q", map[int]string{1: "--O"}), note},
		"a mistyped premium":     {plainBoard("", map[int]string{1: "O35"}), `line 2: C1: the english set has no "5" tile; an empty square is -`},
	} {
		out, messages, _ := hintsIn(t, map[string]string{"words": "ox\n", "board": c.board}, "--rack", "X", "board")
		if !strings.Contains(out+messages, c.want) || strings.Contains(messages, note) != (c.want == note) {
			t.Errorf("%s: got\n%s%s", name, out, messages)
		}
	}
}

func TestHintsFiltersOnlyWhenAsked(t *testing.T) {
	files := map[string]string{"words": "qanat\nshit\nhat\n"}
	for flags, want := range map[string]string{"": "QANAT SHIT HAT", "--level=everyday": "SHIT HAT", "--polite": "QANAT HAT"} {
		out, _, _ := hintsIn(t, files, append(strings.Fields(flags), "--top", "0", catOnBoard+" QANASHI/")...)
		for _, word := range []string{"QANAT", "SHIT", "HAT"} {
			if strings.Contains(out, word) != strings.Contains(want, word) {
				t.Errorf("with %q, want %s:\n%s", flags, want, out)
			}
		}
	}
}

func TestHintsNamesABlankThatHasOneLetter(t *testing.T) {
	const line = "15/15/15/15/15/15/15/6C?T6/15/15/15/15/15/15/15 S/"
	if out, _, _ := hintsIn(t, map[string]string{"words": "cat\ncats\n"}, line); !strings.Contains(out, "CaTS") {
		t.Errorf("got %s", out)
	}
	out, messages, _ := hintsIn(t, map[string]string{"words": "cat\ncot\ncats\n"}, line)
	if !strings.Contains(out, "no play") || !strings.Contains(messages, "blank at H8") {
		t.Errorf("got %s%s", out, messages)
	}
}

func TestHintsSaysWhatIsWrong(t *testing.T) {
	files := map[string]string{
		"short":  strings.Replace(plainBoard("OX", nil), "-\n", "\n", 1),
		"values": "A 1\nB three\n",
		"photo":  "\xff\xd8\xff\xe0",
		"batch":  catOnBoard + " A/\n15/15 A/\n",
		"good":   plainBoard("OX", nil),
	}
	for args, want := range map[string]string{
		"":                     "name one file",
		"absent":               "absent: no such file",
		"short":                "short: line 2",
		"batch":                "batch: line 2",
		"good --values values": "values: line 2",
		"good --rack ABCDEFGH": "8 tiles",
		"good --level easy":    "everyday, familiar or all",
		"good --top -1":        "negative",
		"good --draw 21":       "--top 21",
		"good --lexicon none":  "need a word list",
		"good --tiles danish":  "--lexicon FILE",
		"photo":                "needs --rack",
	} {
		if out, messages, status := hintsIn(
			t,
			files,
			strings.Fields(args)...); out != "" || status == 0 ||
			!strings.Contains(messages, want) {
			t.Errorf("%q: status %d, %s%s", args, status, out, messages)
		}
	}
}

func TestHintsFromAPhoto(t *testing.T) {
	set := board.English()
	play, err := set.ParsePlay(map[string]string{"F8": "H", "G8": "O", "H8": "R", "I8": "N", "J8": "E", "K8": "T"})
	if err != nil {
		t.Fatal(err)
	}
	photo := sim.NewScene(set).With(play).Frame().Data
	out, messages, _ := hintsIn(t, map[string]string{"words": "hornet\nhornets\n", "photo": string(photo)}, "--rack",
		"s", "photo")
	if !strings.Contains(out, "F8     across        11  HORNETS") {
		t.Errorf("got %s%s", out, messages)
	}
}
