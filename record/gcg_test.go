package record

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/referee"
)

const twoPlayers = "#player1 ann Ann Ödegaard\n#player2 bo Bo\n"

const shortGame = twoPlayers + `>ann: ACEHRST 8G CAT +10 10
>bo: ?DEIOQU H7 b.D +3 3
#note a doubtful play,
> or so they said
>bo: ?DEIOQU -- -3 0
>ann: EEHRSUV -UV +0 10
>bo: ?DEIOQU H7 m.D +3 3
>bo: AEIOQTU (challenge) +5 8
>ann: EEHRS - +0 10
>bo: AEIOQTU 7H .E +5 13
`

func scoresOf(g *referee.Game) []int {
	var scores []int
	for _, seat := range g.Seats() {
		scores = append(scores, seat.Score)
	}
	return scores
}

func wantScores(t *testing.T, name string, data []byte, want ...int) *referee.Game {
	t.Helper()
	r, err := ParseGCG(data, nil, nil)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	g, err := Import(data, referee.Setup{})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if !slices.Equal(r.Scores(), want) || !slices.Equal(scoresOf(g), want) {
		t.Errorf("%s: the record has %v and the game %v, want %v", name, r.Scores(), scoresOf(g), want)
	}
	return g
}

func TestRecordsAsPeopleSaveThem(t *testing.T) {
	saved := asSaved(shortGame)
	saved["Latin-1"] = []byte(strings.ReplaceAll(shortGame, "Ö", "\xd6"))
	saved["tabs"] = []byte(strings.ReplaceAll(shortGame, " ", "\t"))
	saved["capitals"], saved["lower case"] = []byte(strings.ToUpper(shortGame)), []byte(strings.ToLower(shortGame))
	for name, data := range saved {
		g := wantScores(t, name, data, 10, 13)
		if !strings.EqualFold(g.Seats()[0].Name, "Ann Ödegaard") || !strings.Contains(string(ExportCGP(g, ExportOptions{})), "/7mE6/6CAT6/7D7/") {
			t.Errorf("%s: got %s and %s", name, g.Seats()[0].Name, ExportCGP(g, ExportOptions{}))
		}
	}
}

func TestDialects(t *testing.T) {
	for _, change := range [][2]string{
		{"H7 m.D", "h7 mAD"}, {"H7 m.D", "H7 m(A)D"}, {"7H .E +5 13", "7h ME +5 13 ME, ET"}, {"CAT +10 10", "CAT +10"}, {"CAT +10 10", "CAT"},
		{"ACEHRST 8G", "8G"}, {"ACEHRST 8G", "_ 8G"}, {"ACEHRST 8G", "QQQZZZXXX 8G"}, {"-UV +0 10", "-UV"}, {"-UV", "-2"}, {"-UV", "-ZZ"},
		{"-- -3", "-- +-3"}, {"AEIOQTU (challenge)", "(challenge)"}, {"AEIOQTU (challenge)", "UNKNOWN (challenge)"},
		{"EEHRS - +0", "- +0"}, {">ann: EEHRS - +0 10\n", ""}, {twoPlayers, ""}, {"ann Ann Ödegaard", "ann"}, {">ann: A", ">Ann:A"},
	} {
		wantScores(t, change[1], []byte(strings.Replace(shortGame, change[0], change[1], 1)), 10, 13)
	}
}

func TestEveryWrongFigureIsFound(t *testing.T) {
	for _, c := range [][3]string{
		{"CAT +10 10", "CAT +11 11", "line 3: CAT at 8G scores 10, not 11"},
		{"CAT +10 10", "CAT +10 11", "line 3: ann's total is 10, not 11"},
		{"CAT +10 10", "CAT +10 1O", `line 3: "1O" is not a number`},
		{"8G CAT", "9G CAT", "line 3: CAT at 9G: the first word must cover H8"},
		{"8G CAT", "8N CAT", "runs off the board"},
		{"8G CAT", "16G CAT", "a place is like 8H"},
		{"H7 b.D", "H7 bED", "line 4: bED at H7: H8 already holds A"},
		{"H7 b.D", "F7 b.D", "no tile on F8"},
		{"-- -3 0", "-- -2 1", "line 7: taking the play back scores -3, not -2"},
		{">bo: ?DEIOQU --", ">ann: ?DEIOQU --", "none to take back"},
		{"-UV +0 10", "-UV +1 11", "line 8: an exchange scores 0"},
		{"- +0 10", "- +1 11", "line 11: a pass scores 0"},
		{">ann: EEHRS -", ">cy: EEHRS -", `line 11: no #player line names "cy"`},
		{">bo: AEIOQTU 7H", "bo: AEIOQTU 7H", "line 12: a move must begin with >"},
		{"+5 13\n", "+5 13\n>bo: (QI) +23 36", "line 13: going out against (QI) scores 22"},
		{"+5 13\n", "+5 13\n>bo: (T) +2 15\n>ann: T (T) -1 9", "line 13: going out scores 1, not 2"},
		{"+5 13\n", "+5 13\n>bo: (T) +2 15\n>bo: (T) +2 17", "line 14: the leftover tiles (T) are counted a second time"},
		{"+5 13\n", "+5 13\n>bo: IQ (IQ) -10 3", "line 13: the rack (IQ) scores -11, not -10"},
		{"+5 13\n", "+5 13\n>bo: IQ (time) +10 23", "a time penalty scores -10"},
		{"+5 13\n", "+5 13\n" + twoPlayers, "line 13: player 1 is named twice"},
		{shortGame, "Dear Ann,", "not a GCG record"},
	} {
		_, err := ParseGCG([]byte(strings.Replace(shortGame, c[0], c[1], 1)), nil, nil)
		wantError(t, err, c[2])
	}
}

func TestOneCaseThatHidesABlankIsRefused(t *testing.T) {
	_, err := ParseGCG([]byte(strings.ToUpper(twoPlayers+">ann: ?ACEHRT 8G TAt +4 4")), nil, nil)
	wantError(t, err, "line 3: TAT at 8G: the file is all in one case")
}

func TestSecondPlayerMayStart(t *testing.T) {
	g := must(Import([]byte(twoPlayers+">bo: ACT 8G CAT +10 10"), referee.Setup{}))
	if got := fmt.Sprint(g.Seats()[0].Name, scoresOf(g), g.Turn(), len(g.Sheet())); got != "Bo[10 0] 1 1" {
		t.Errorf("got %s", got)
	}
}

func TestRecordTakenUpUnderHomeRules(t *testing.T) {
	g := must(Import([]byte(shortGame), referee.Setup{Rules: referee.Home(), Players: []referee.Player{{Name: "A"}, {Name: "B"}}}))
	if !slices.Equal(scoresOf(g), []int{10, 13}) || g.Setup().Rules.Challenge != referee.Void || g.Seats()[1].Name != "B" || g.Turn() != 0 {
		t.Errorf("got\n%s", ExportCSV(g, ExportOptions{}))
	}
}

func TestPositionTakenUp(t *testing.T) {
	line := strings.Replace(catCGP, "lex", "cr 10pt; etl 7; lex", 1) + " mcnz 6;\n"
	g := must(Import([]byte(line), referee.Setup{}))
	if got := string(ExportCGP(g, ExportOptions{})); got != line {
		t.Errorf("got  %swant %s", got, line)
	}
	_, err := ExportGCG(g, ExportOptions{})
	wantError(t, err, "taken up from a position")
	_, err = Import([]byte(strings.Replace(catCGP, "QU/", "QU/Q", 1)), referee.Setup{})
	wantError(t, err, "one Q too many")
	_, err = Import([]byte("Dear Ann,"), referee.Setup{})
	wantError(t, err, "neither a GCG record nor a CGP position")
}

func FuzzGCG(f *testing.F) {
	f.Add([]byte(shortGame))
	f.Add([]byte(shortGame + ">bo: (T) +1 14\n>ann: T (T) -1 9\n>ann: T (time) -10 -1\n#note scrabbletron: ann balance"))
	f.Add([]byte("#description Scrabbletron: rules=home; clock=1m\n" + shortGame + "#note scrabbletron: ann resign\n#rack1 AB\n#incomplete"))
	f.Add([]byte(catCGP))
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Import(data, referee.Setup{})
		if err != nil || g.Setup().From != nil {
			return
		}
		text := must(ExportGCG(g, ExportOptions{}))
		if r, err := ParseGCG(text, g.Setup().Tiles, nil); err != nil || !slices.Equal(r.Scores(), scoresOf(g)) {
			t.Errorf("the export does not read back with %v: %v\n%s", scoresOf(g), err, text)
		}
	})
}
