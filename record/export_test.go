package record

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// story is all of a game but its racks, of which an export may know more.
func story(g *referee.Game) string {
	setup := g.Setup()
	text := fmt.Sprintln(setup.Players, setup.Rules, setup.WordList, setup.Tiles.Name(), g.Phase(), g.Bag(), g.Winners(), g.Ending())
	if g.Phase() == referee.Playing {
		text += fmt.Sprintln(g.Turn(), g.Scoreless(), g.CanChallenge())
	}
	for _, l := range g.Sheet() {
		text += fmt.Sprintln(l.Kind, l.Player, l.Score, l.Total, l.Tiles, l.Count, l.Reason)
	}
	return text
}

func readBack(t *testing.T, g *referee.Game, o ExportOptions) (string, *referee.Game) {
	t.Helper()
	text := must(ExportGCG(g, o))
	again, err := Import(text, referee.Setup{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return string(text), again
}

// portable is every form of line that Macondo and Quackle both read.
var portable = regexp.MustCompile(`^(#(character-encoding|player\d|description|lexicon|tile-distribution|note|rack\d) .+|#incomplete|>\S+: (` +
	`\S+ (\d+[A-O]|[A-O]\d+) \S+ \+\d+ \d+|\S+ -\S* \+0 \d+|\S+ -- -\d+ \d+|\S+ \(challenge\) \+\d+ -?\d+| \(\S+\) \+\d+ -?\d+|\S+ \(\S+\) -\d+ -?\d+))$`)

func TestExportThenImportIsTheSameGame(t *testing.T) {
	seen := map[referee.Kind]bool{}
	for seed := range uint64(200) {
		g := newTable(seed, randomSetup(seed)).play([]int{1000, 1000, int(seed % 40)}[seed%3])
		text, again := readBack(t, g, ExportOptions{HideRacks: seed%5 == 0})
		was, is := strings.Split(story(g)+"end", "\n"), strings.Split(story(again)+"end", "\n")
		for i := range was {
			if was[i] != is[i] {
				t.Fatalf("seed %d: %q came back as %q from\n%s", seed, was[i], is[i], text)
			}
		}
		for i, line := range g.Sheet() {
			seen[line.Kind] = true
			back := again.Sheet()[i]
			if _, lost := back.Rack.Without(line.Rack); seed%5 > 0 && isTurn(line.Kind) && (len(lost) > 0 || !slices.Equal(back.Returned, line.Returned)) {
				t.Fatalf("seed %d: %+v came back as %+v", seed, line, back)
			}
		}
		for line := range strings.Lines(text) {
			if !portable.MatchString(strings.TrimSuffix(line, "\n")) {
				t.Fatalf("seed %d: other programs cannot read %q", seed, line)
			}
		}
	}
	if len(seen) != 13 {
		t.Errorf("the games had only these kinds of line: %v", seen)
	}
}

func TestHiddenRacksLeaveNoTrace(t *testing.T) {
	var exports []string
	for _, rack := range []string{"CATQZJX", "CATEEIO"} {
		g, tiles := must(referee.New(setupOf(referee.Home(), "Ann", "Bo"))), must(english.ParseRack(rack))
		for _, e := range []referee.Event{
			{Kind: referee.SetRack, Rack: tiles}, {Kind: referee.Pass}, {Kind: referee.Exchange, Returned: must(english.ParseRack(map[byte]string{'Q': "VV", 'E': "WW"}[rack[3]]))},
			{Kind: referee.Play, Tiles: must(english.ParsePlay(map[string]string{"G8": "C", "H8": "A", "I8": "T"}))},
		} {
			g = must(g.Apply(e))
		}
		o := ExportOptions{HideRacks: true}
		exports = append(exports, string(slices.Concat(must(ExportGCG(g, o)), ExportCGP(g, o), ExportCSV(g, o))))
	}
	if exports[0] != exports[1] {
		t.Errorf("the racks show:\n%s\n%s", exports[0], exports[1])
	}
}

// endingIn returns a game that the first player went out of, at 300 to 290 with 8 left.
func endingIn(t *testing.T, rules referee.Rules) *referee.Game {
	t.Helper()
	for seed := range uint64(500) {
		g := calmGame(seed, rules)
		out := slices.IndexFunc(g.Sheet(), func(l referee.Line) bool { return l.Kind == referee.Out })
		if line := g.Sheet()[out]; line.Player == 0 && english.Sum(line.Rack) == 8 {
			for player, total := range []int{300, 290} {
				for _, l := range g.Sheet()[:out] {
					if l.Player == player {
						total -= l.Score
					}
				}
				g = must(g.Apply(referee.Event{Kind: referee.Adjustment, Player: player, Points: total, Reason: "to make the example"}))
			}
			return g
		}
	}
	t.Fatal("no game ended with 8 left")
	return nil
}

func TestBothEndingsKeepTheirScores(t *testing.T) {
	for _, rules := range referee.Presets()[:2] {
		g := endingIn(t, rules)
		for ending, want := range map[Ending][]int{AsPlayed: scoresOf(g), BoxEnding: {308, 282}, TournamentEnding: {316, 290}} {
			text, _ := readBack(t, g, ExportOptions{Ending: ending})
			if again := wantScores(t, text, []byte(text), want...); again.Phase() != referee.Over || strings.Contains(story(again), "as the record") {
				t.Errorf("got\n%s", story(again))
			}
			if csv := string(ExportCSV(g, ExportOptions{Ending: ending})); !strings.Contains(csv, fmt.Sprintf(",%d,\n", want[0])) {
				t.Errorf("no total of %d in\n%s", want[0], csv)
			}
		}
	}
}

// foreign returns a finished game as another program would write it, less its last line, and that line.
func foreign(g *referee.Game) (body, ending string) {
	text := regexp.MustCompile(`(?m)^#(description|note).*\n`).ReplaceAllString(string(must(ExportGCG(g, ExportOptions{HideRacks: true}))), "")
	cut := strings.LastIndex(text, ">")
	return text[:cut], text[cut:]
}

func TestIncompleteLastRacksStillFinish(t *testing.T) {
	g := calmGame(1, referee.Presets()[1])
	body, ending := foreign(g)
	out := g.Sheet()[len(g.Sheet())-1]
	one := english.Format(out.Rack[:1])
	for last, points := range map[string]int{
		ending:                            out.Score,
		"#rack2 " + one + "\n#incomplete": out.Score,
		"":                                out.Score,
		fmt.Sprintf("%s (%s) +%d", strings.Fields(ending)[0], one, 2*english.Value(out.Rack[0])): 2 * english.Value(out.Rack[0]),
	} {
		want := scoresOf(g)
		want[out.Player] += points - out.Score
		if again := must(Import([]byte(body+last), referee.Setup{})); again.Phase() != referee.Over || !slices.Equal(scoresOf(again), want) {
			t.Errorf("with the ending %q got\n%s", last, story(again))
		}
	}
}

func TestLastLinesOfARecord(t *testing.T) {
	g := calmGame(2, referee.Presets()[2])
	body, ending := foreign(g)
	out, fields := g.Sheet()[len(g.Sheet())-1], strings.Fields(ending)
	loser := g.Seats()[1-out.Player]
	want := scoresOf(g)
	want[out.Player] += 5
	want[1-out.Player] -= 10
	text := fmt.Sprintf("%s%s (challenge) +5\n%s\n>%s: (time) -10\n", body, fields[0], strings.Join(fields[:3], " "), loser.Name)
	again := wantScores(t, "ending", []byte(text), want...)
	_, again = readBack(t, again, ExportOptions{})
	var last []referee.Kind
	for _, line := range again.Sheet()[len(again.Sheet())-4:] {
		last = append(last, line.Kind)
	}
	// A failed challenge of the last play counts, the game ends, and the penalty is a line of its own.
	if fmt.Sprint(last) != "[play challenge out overtime]" || again.Phase() != referee.Over || !slices.Equal(scoresOf(again), want) {
		t.Errorf("got\n%s", story(again))
	}
}

func TestNoRackKnownReadsBack(t *testing.T) {
	g := must(referee.New(setupOf(referee.Presets()[2], "Ann", "Bo")))
	for _, e := range []referee.Event{
		{Kind: referee.Play, Tiles: must(english.ParsePlay(map[string]string{"H8": "Q", "I8": "i"}))}, {Kind: referee.Pass}, {Kind: referee.Pass},
		{Kind: referee.Insert, Turn: 2, With: &referee.Event{Kind: referee.Challenge, Player: 1}},
	} {
		g = must(g.Apply(e))
	}
	text, again := readBack(t, g, ExportOptions{})
	if story(again) != story(g) || slices.ContainsFunc(again.Sheet()[1:], func(l referee.Line) bool { return len(l.Rack) > 0 }) {
		t.Errorf("got\n%s\nfrom\n%s", ExportCSV(again, ExportOptions{}), text)
	}
}

func TestRackComesBackWithAPlayChallengedOff(t *testing.T) {
	g := must(Import([]byte(shortGame[:strings.Index(shortGame, ">ann: EEHRSUV")]), referee.Setup{}))
	text, g := readBack(t, g, ExportOptions{})
	if got := formatRack(g.Seats()[1].Rack, english); got != "?DEIOQU" || !strings.Contains(text, "?DEIOQU -- -3 0") || g.Board()[board.At(6, 7)] != board.Empty {
		t.Errorf("the rack is %s after\n%s", got, text)
	}
}

func TestScoreSheetAsCSV(t *testing.T) {
	g := must(Import([]byte(shortGame), referee.Setup{Players: []referee.Player{{Name: "=1+1"}, {Name: `Bo, "B"`}}}))
	g = must(g.Apply(referee.Event{Kind: referee.Adjustment, Points: -4, Reason: "@home"}))
	rows := must(csv.NewReader(strings.NewReader(string(ExportCSV(g, ExportOptions{})))).ReadAll())
	// The blank that was played through shows its letter.
	want := `[[8 Bo, "B" play 7H mE ET AEIOQTU 5 13 ] [9 '=1+1 adjustment    -4 6 '@home]]`
	if got := fmt.Sprint(rows[len(rows)-2:]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
