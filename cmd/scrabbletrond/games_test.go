package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

const finishedRecord = `#player1 ann Ann
#player2 bo Bo
>ann: ACEHRST 8G CAT +10 10
>bo: ?DEIOQU H7 b.D +3 3
>ann: EHRSVVW (EHRSVVW) -19 -9
>bo: EIOQUUU (EIOQUUU) -16 -13
`

// A study is a folder of files with a state folder in it.
type study struct{ *testing.T }

func newStudy(t *testing.T, files map[string]string) study {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("SCRABBLETRON_STATE_DIR", "state")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return study{t}
}

// expect runs a command line, checks its status and that it printed each phrase, and returns its standard output.
func (s study) expect(line string, status int, phrases ...string) string {
	s.Helper()
	var out, messages strings.Builder
	got := run(s.Context(), strings.Fields(line), cli.Streams{In: strings.NewReader(""), Out: &out, Err: &messages})
	printed := out.String() + messages.String()
	if got != status {
		s.Fatalf("%s: status %d, want %d\n%s", line, got, status, printed)
	}
	for _, phrase := range phrases {
		if !strings.Contains(printed, phrase) {
			s.Errorf("%s: no %q in\n%s", line, phrase, printed)
		}
	}
	return out.String()
}

func TestCheckPrintsALineAFile(t *testing.T) {
	s := newStudy(t, map[string]string{"a.gcg": finishedRecord, "b.gcg": strings.Replace(finishedRecord, "+3 3", "+4 4", 1)})
	s.expect("check a.gcg", 0)
	want := "b.gcg\tbad\tline 4: b.D at H7 scores 3, not 4\nc.gcg\tbad\tno such file or directory\na.gcg\tok\t-9 -13\n"
	if got := s.expect("check b.gcg c.gcg a.gcg", 1); got != want {
		t.Errorf("got\n%s", got)
	}
	s.expect("check --tiles german a.gcg", 1, "line 3: CAT at 8G scores 12")
}

func TestGamesComeAndGo(t *testing.T) {
	s := newStudy(t, map[string]string{"a.gcg": finishedRecord, "b.gcg": ">ann: CAT 8G CAT +11"})
	s.expect("games list", 1, "state, which does not exist")
	id := strings.Fields(s.expect("games import b.gcg a.gcg", 1, "b.gcg: line 1"))[1]
	s.expect("games list --player ann --word bad --from 2020-01-01", 0, id, "Ann -9, Bo -13\n")
	s.expect("games list --json", 0, `{"name":"Ann","score":-9,"won":true}`)
	s.expect("games list --until 2020-01-01", 0, "No games were found")
	s.expect("games show last", 0, " 8  .  .  .  .  .  .  C  A  T", "BAD", "Ann won")
	s.expect("games export "+id, 0, ">Bo: ?DEIOQU H7 b.D +3 3\n", ">Bo: EIOQUUU (EIOQUUU) -16 -13\n")
	s.expect("games export --format csv "+id, 0, "2,Bo,play,H7,bAD,?DEIOQU,3,3,\n")
	s.expect("games export --format pdf "+id, 2, "gcg, quackle, cgp or csv")
	s.expect("games delete --player Cy "+id, 2, "--player does not go with delete")
	s.expect("games delete "+id+" mistyped", 1, "mistyped: there is no such game")
	s.expect("games delete "+id, 0, "Deleted")
	s.expect("games show "+id, 1, "no such game")
}

func TestGamesBesideARunningDaemon(t *testing.T) {
	daemon := daemontest.Start(t, "--lexicon", "none")
	daemon.NewGame("Ann", "Bo")
	daemon.Must(api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: "CATQZJX"}})
	daemon.Must(daemontest.Play("G8=C H8=A I8=T"))
	s := newStudy(t, map[string]string{"a.gcg": finishedRecord})
	t.Setenv("SCRABBLETRON_STATE_DIR", daemon.StateDir)
	live := daemon.State().Game

	s.expect("games list", 0, live, "Ann 10, Bo 0 (unfinished)")
	s.expect("games show "+live, 0, "Bo is on turn")
	if text := s.expect("games export "+live, 0, ">Ann: ACT 8G CAT +10 10", "racks are left out"); strings.Contains(text, "Q") {
		t.Errorf("the rack shows in\n%s", text)
	}
	s.expect("games export --racks --format cgp "+live, 0, " /JQXZ 0/10 ")
	if text := s.expect("review last", 1, "still on the table"); text != "" {
		t.Errorf("a game in play was reviewed:\n%s", text)
	}
	s.expect("review --racks last", 0, "ACJQTXZ")
	s.expect("games delete "+live, 1)
	s.expect("games delete "+strings.Fields(s.expect("games import a.gcg", 0))[1], 0)
	daemon.Must(daemontest.Play("J8=S"))
	s.expect("games list", 0, "Ann 10, Bo 6")
}

func TestTracebackCommand(t *testing.T) {
	empty := strings.Repeat("x,", 14) + "x\n"
	grid := strings.Repeat(empty, 6) + "x,x,x,x,x,x,x,H,x,x,x,x,x,x,x\nx,x,x,x,x,x,C,A,T,_,x,x,x,x,x\n" + strings.Repeat(empty, 7)
	s := newStudy(t, map[string]string{
		"board.csv": grid, "loud.csv": strings.ToUpper(grid), "scores.csv": "Ann,Bo\n10,5\n-3,-4\n", "wrong.txt": "10 0 9",
		"plain.layout": strings.Repeat(empty, 15), "flat.txt": "5 0 0 5",
	})
	if lines := s.expect("traceback --scores scores.csv --json board.csv", 0, `"place":"8G","words":["CAT?"]`, `"kind":"leftover"`); strings.Count(lines, "\n") != 2 {
		t.Errorf("want CAT? and HA in either order, got\n%s", lines)
	}
	s.expect("traceback --scores scores.csv --save 2 board.csv", 0, "Order 2 differs", "Order 2 is stored")
	s.expect("games list", 0, "Ann 7, Bo 1\n")
	s.expect("traceback --scores flat.txt --layout plain.layout --players 3 --json board.csv", 0, `{"turn":4,"player":0,"kind":"play"`)
	s.expect("traceback --scores scores.csv --tiles danish board.csv", 1, "no word list")
	s.expect("traceback --scores scores.csv --max-orders 1 board.csv", 0, "cut short")
	s.expect("traceback --scores scores.csv --time-limit 1ns board.csv", 1, "cut short before any order was found")
	s.expect("traceback --scores wrong.txt board.csv", 1, "turn 3 cannot be explained")
	s.expect("traceback --scores scores.csv loud.csv", 1, "loud.csv: line 1", "cannot be told from the X tile")
	s.expect("traceback --scores scores.csv --players 3 board.csv", 1, "the score sheet names Ann, Bo")
	s.expect("traceback --scores scores.csv --players 5 board.csv", 2, "from 2 to 4")
}

func TestTracebackFromAPhoto(t *testing.T) {
	s := newStudy(t, map[string]string{"board.jpg": string(spanishPhoto()), "right.txt": "14", "wrong.txt": "15"})
	s.expect("traceback --tiles spanish --scores right.txt --json board.jpg", 0,
		`"tiles":{"G8":"CH","H8":"I","I8":"?","J8":"O"}`)
	s.expect("traceback --tiles spanish --scores wrong.txt board.jpg", 1, "turn 1 cannot be explained", "If the photo was misread")
}

func TestReviewCommand(t *testing.T) {
	s := newStudy(t, map[string]string{
		"club/a.gcg": finishedRecord, "club/b.GCG": finishedRecord, "club/notes.txt": "tea", "bad.gcg": ">ann: CAT 8G CAT +11",
		"own.gcg": "#lexicon ours\n" + finishedRecord, "state/word-lists/english/ours": "cat\nbad\nchart\n",
	})
	s.expect("review own.gcg", 0, "CHART 26")
	s.expect("games import club/a.gcg", 0)
	s.expect("review last --svg one.svg", 0, "missed the bingo", "How common the played words were")
	if picture, _ := os.ReadFile("one.svg"); !bytes.Contains(picture, []byte("Ann (words: 1)")) {
		t.Errorf("got %s", picture)
	}
	s.expect("review --json club --versus stored", 0, `{"sets":[{"name":"club","games":2,`, `{"name":"stored","games":1,`)
	s.expect("review club bad.gcg", 1, "Left out: bad.gcg: line 1", "Games: 2.", "By length")
	s.expect("review --svg club/a.gcg club/b.GCG", 2, "ends in .svg")
}
