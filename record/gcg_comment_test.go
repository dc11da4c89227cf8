package record

import (
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/referee"
)

func TestNotesComeBackInTheirPlaces(t *testing.T) {
	const moves = `#note Round #3
>ann: ACEHRST 8G CAT +10 10
#note CHATERS* is no good.
> It was worth a try
#note A second note, on ＃title and ＞bo: too
>bo: ?DEIOQU H7 b.D +3 3
>ann: EEHRSUV (EEHRSUV) -13 -3
#note Between the racks
>bo: EIIOOQU (EIIOOQU) -16 -13
#note The end
`
	g := must(Import([]byte("#player1 ann ann\n#player2 bo bo\n"+moves), referee.Setup{}))
	text, again := readBack(t, g, ExportOptions{})
	if want := strings.Replace(moves, "\n> It", "\n＞ It", 1); !strings.HasSuffix(text, want) {
		t.Errorf("got\n%s", text)
	}
	const second = "CHATERS* is no good.\n> It was worth a try\n\nA second note, on #title and >bo: too"
	if got := again.Comments(); len(got) != 4 || got[1] != (referee.Comment{After: 1, Text: second}) {
		t.Errorf("got %+v", got)
	}
	if hidden, _ := readBack(t, g, ExportOptions{HideRacks: true}); strings.Contains(hidden, "CHATERS") {
		t.Errorf("a note gives a rack away in\n%s", hidden)
	}
}

func TestNamesAreExportedAsTheyAre(t *testing.T) {
	for name, written := range map[string]string{
		"Team #1": "Team #1", "A>B #idea": "A>B #idea", "#lexicon X >a: b": "＃lexicon X ＞a: b",
	} {
		text, again := readBack(t, must(referee.New(setupOf(referee.Home(), name, "Bo"))), ExportOptions{})
		if !strings.Contains(text, " "+written+"\n") || again.Seats()[0].Name != name {
			t.Errorf("%q came back as %q from\n%s", name, again.Seats()[0].Name, text)
		}
	}
}

func TestQuackleGetsNoLineForAPlayersOwnTiles(t *testing.T) {
	noted := 0
	for seed := range uint64(60) {
		g := newTable(seed, randomSetup(seed)).play(1000)
		text := string(must(ExportQuackle(g, ExportOptions{})))
		for line := range strings.Lines(text) {
			fields := strings.Fields(line)
			if line[0] == '>' && fields[2] == "("+fields[1]+")" {
				t.Fatalf("seed %d: Quackle takes %q for a play", seed, line)
			}
		}
		noted += strings.Count(text, " leftover -")
		_, want := readBack(t, g, ExportOptions{Ending: TournamentEnding})
		if got := must(Import([]byte(text), referee.Setup{})); story(got) != story(want) {
			t.Fatalf("seed %d: another game came back from\n%s", seed, text)
		}
	}
	if noted == 0 {
		t.Error("somebody went out in every game")
	}
}
