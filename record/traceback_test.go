package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

func evidenceOf(g *referee.Game) Evidence {
	e := Evidence{Board: *g.Board(), Players: len(g.Seats()), TimeLimit: time.Minute, MaxOrders: 1 << 20}
	for _, line := range g.Sheet() {
		e.Scores = append(e.Scores, line.Score)
	}
	return e
}

func plays(lines []referee.Line) string {
	var text string
	for i, line := range lines {
		if line.Kind == referee.Play {
			text += fmt.Sprint(i, line.Tiles)
		}
	}
	return text
}

func TestTheTrueOrderIsFoundAndBecomesTheGame(t *testing.T) {
	for seed := range uint64(18) {
		rules := referee.Presets()[seed%2]
		rules.PassRounds, rules.ScorelessRounds = 0, 0
		table := newTable(seed, setupOf(rules, []string{"A", "B", "C"}[:2+seed%3/2]...))
		table.calm, table.skill = true, &hints.Options{Top: 5}
		g := table.play(1000)
		e := evidenceOf(g)
		// The sheet lists the points lost in the order of play, after the player who went out.
		out := slices.IndexFunc(g.Sheet(), func(l referee.Line) bool { return l.Kind == referee.Out })
		if e.Scores = e.Scores[:out+1]; !rules.DoubleLeftover {
			for i := 1; i < e.Players; i++ {
				e.Scores = append(e.Scores, -english.Sum(g.Seats()[(g.Sheet()[out].Player+i)%e.Players].Rack))
			}
		}
		answers := must(Traceback(t.Context(), e))
		i := slices.IndexFunc(answers.Orders, func(o Order) bool { return plays(o.Lines) == plays(g.Sheet()) })
		if i < 0 || answers.CutShort != "" {
			t.Fatalf("seed %d: the true order is not among %d (%s)", seed, len(answers.Orders), answers.CutShort)
		}
		again := must(answers.Orders[i].Game(referee.Setup{}))
		if !slices.Equal(scoresOf(again), scoresOf(g)) || again.Phase() != referee.Over || strings.Contains(story(again), "as the record") {
			t.Errorf("seed %d: got\n%s\nwant\n%s", seed, story(again), story(g))
		}
	}
}

// everyOrder tries each subset of the tiles as each turn, by the board's own rules.
func everyOrder(b *board.Board, left board.Play, scores []int) int {
	if len(left) == 0 || len(scores) == 0 {
		return map[bool]int{true: 1}[len(left)+len(scores) == 0]
	}
	orders, layout := 0, standardLayout()
	for chosen := 1; chosen < 1<<len(left); chosen++ {
		var parts [2]board.Play
		for i, p := range left {
			parts[chosen>>i&1] = append(parts[chosen>>i&1], p)
		}
		if layout.Check(b, parts[1]) == nil && layout.Score(b, english, parts[1]) == scores[0] {
			orders += everyOrder(b.With(parts[1]), parts[0], scores[1:])
		}
	}
	return orders
}

func TestTracebackAgreesWithBruteForce(t *testing.T) {
	several := 0
	for seed := range uint64(40) {
		table := newTable(seed, setupOf(referee.Home(), "A", "B"))
		var tiles board.Play
		for _, rack := range []string{"EA", "IO", "NR", "TS", "L"} {
			play := table.findPlay(must(english.ParseRack(rack)))
			table.game, tiles = must(table.game.Apply(referee.Event{Kind: referee.Play, Tiles: play})), append(tiles, play...)
		}
		e := evidenceOf(table.game)
		got, want := len(must(Traceback(t.Context(), e)).Orders), everyOrder(&board.Board{}, tiles, e.Scores)
		if got != want {
			t.Errorf("seed %d: %d orders, want %d", seed, got, want)
		}
		several += min(got-1, 1)
	}
	if several < 5 {
		t.Errorf("only %d boards had several orders", several)
	}
}

// crossing has HA, CAT and TD. Three orders score 10, 5 and 5.
func crossing(scores ...int) Evidence {
	return Evidence{Board: must(ParseCGP("15/15/15/15/15/15/7H7/6CAT6/8D6/15/15/15/15/15/15", nil)).Board, Scores: scores}
}

func TestTracebackNamesTheTurn(t *testing.T) {
	for want, scores := range map[string][]int{
		"turn 1 cannot be explained: no play by player 1 scores 11": {11, 5, 5},
		"turn 4 cannot be explained: no play by player 2 scores 77": {10, 0, 5, 77},
		"turn 3 is missing: the sheet ends with 4 of the board's 5": {10, 5},
		"turn 4 cannot be explained: every tile is down by then":    {10, 5, 5, 12},
	} {
		_, err := Traceback(t.Context(), crossing(scores...))
		if noFit, ok := errors.AsType[*NoFitError](err); !ok || !strings.HasPrefix(want, fmt.Sprint("turn ", noFit.Turn, " ")) {
			t.Errorf("%v: got %v", scores, err)
		}
		wantError(t, err, want)
	}
	_, err := Traceback(t.Context(), crossing(10, 5, 15, 15, 30, 15, 41, 22, 50, 60))
	wantError(t, err, "looks like running totals")
	e := crossing(10, 5, 5)
	e.Board[0] = 1
	_, err = Traceback(t.Context(), e)
	wantError(t, err, "the tile on A1 is not joined")
}

func TestTracebackEndings(t *testing.T) {
	for want, ending := range map[string][]int{"[15 5]": {0, 0, 0, 0, 0}, "[24 -4]": {-9, 9}, "[22 -2]": {7, -7}, "[11 2]": {0, 0, -3, -4}} {
		g := must(must(Traceback(t.Context(), crossing(append([]int{10, 5, 5}, ending...)...))).Orders[0].Game(referee.Setup{}))
		if fmt.Sprint(scoresOf(g)) != want || g.Phase() != referee.Over {
			t.Errorf("%v: got\n%s", ending, story(g))
		}
	}
}

func TestTracebackLimits(t *testing.T) {
	e := crossing(10, 5, 5)
	e.MaxOrders = 3
	if answers := must(Traceback(t.Context(), e)); len(answers.Orders) != 3 || answers.CutShort != "" {
		t.Errorf("with room for all: %+v", answers)
	}
	e.MaxOrders = 2
	if answers := must(Traceback(t.Context(), e)); len(answers.Orders) != 2 || answers.CutShort != "more than 2 orders fit" {
		t.Errorf("with room for two: %+v", answers)
	}
	e.TimeLimit = time.Nanosecond
	if answers := must(Traceback(t.Context(), e)); !strings.Contains(answers.CutShort, "time limit") {
		t.Errorf("with no time: %+v", answers)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Traceback(ctx, e); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestOrdersWithRealWordsComeFirst(t *testing.T) {
	e := Evidence{Board: must(ParseCGP("15/15/15/15/15/15/15/6EATS5/15/15/15/15/15/15/15", nil)).Board, Scores: []int{4, 3, 4}}
	for _, word := range []string{"EAT", "ATS"} {
		e.Words = must(lexicon.FromWords("few", []string{"AT", word}, english))
		answers := must(Traceback(t.Context(), e))
		if lines := answers.Orders[0].Lines; len(answers.Orders) != 3 || english.Word(lines[0].Words[0].Tiles)+english.Word(lines[1].Words[0].Tiles) != "AT"+word {
			t.Errorf("with %s the first of %d is %v", word, len(answers.Orders), lines)
		}
	}
}

func TestScoreSheets(t *testing.T) {
	for text, names := range map[string]string{
		"70 0 32 35 -9":                                                                                "",
		"\"70\",\"0\",\"32\",\"35\",\"-9\",,\n":                                                        "",
		"Game 3\nscore\n70.0\npass\n+32\n35\n(9)\n":                                                    "",
		"Scores: 70; -; 32; 35; −9":                                                                    "",
		"Ann,Bo Li\n70,0\n32,35\n-9,\nTotal,93,35\n":                                                   "Ann+Bo Li",
		"round\tAnn\tBo\n1\t70\t0\n2\t32\t35\n3\t-9\t\n":                                               "Ann+Bo",
		"turn,score\n1,70\n2,0\n3,32\n4,35\n5,-9\n":                                                    "",
		"Ann: 70 32 -9\nPlayer 2: 0 35\n":                                                              "Ann+Player 2",
		"2026-01-31\n[70, 0, 32, 35, -9] # she went out":                                               "",
		"1) 70\n2) pass\n3: 32\nTurn 4: 35\nMove 5 -9":                                                 "",
		",Ann,Bo\nRound 1,70,\nRound 2,32,35\nRound 3,-9,":                                             "Ann+Bo",
		"1. Ann 70\n2 Bo 0\n3. ann 32\n4. BO 35\n5. Ann -9":                                            "Ann+Bo",
		"Player 1,70,32,-9\nPlayer 2,0,35":                                                             "Player 1+Player 2",
		"Player 1 70\nPlayer 2 pass\nPlayer 1 32\nPlayer 2 35\nPlayer 1 -9":                            "Player 1+Player 2",
		"Player 1,Player 2\n70,0\n32,35\n-9,":                                                          "Player 1+Player 2",
		"Turn,1,2,3\nAnn,70,32,-9\nBo,0,35,":                                                           "Ann+Bo",
		"Player,1,2,3\nAnn,70,32,-9\nBo,0,35,":                                                         "Ann+Bo",
		"Turn Player Score\n1 1 70\n2 2 0\n3 1 32\n4 2 35\n5 1 -9":                                     "Player 1+Player 2",
		"word,score,name,minutes\nQUIZ,70,Ann,3\n,0,Bo,\nAX,32,Ann,1\nJO,35,Bo,2\n,-9,Ann,":            "Ann+Bo",
		"Ann score,Ann total,Bo score,Bo total\n70,70,0,0\n32,102,35,35\n-9,93,,":                      "Ann+Bo",
		"Ann,,,Bo,,\nWord,Score,Total,Word,Score,Total\nQUIZ,70,70,,,0\nAX,32,102,JO,35,35\n,-9,93,,,": "",
		"| Ann | Bo |\n|---|--:|\n| 70 | - |\n| 32 | 35 |\n| -9 | |\n=====\nFinal score: 93 35":        "Ann+Bo",
		"Round 1\n1. 70\n2. 0\n3. 32\n4. 35\n5. -9":                                                    "",
		"1. Ann 70\n1. Bo 0\n2. Ann 32\n2. Bo 35\n3. Ann -9":                                           "Ann+Bo",
		"Scores by turn\n70 0 32\n35 -9":                                                               "",
		"Game 3\nAnn 70\nBo pass\nAnn 32\nBo 35\nAnn -9 \n":                                            "Ann+Bo",
	} {
		for name, data := range asSaved(text) {
			if sheet, err := ParseScoreSheet(data); err != nil || fmt.Sprint(sheet.Scores) != "[70 0 32 35 -9]" || strings.Join(sheet.Names, "+") != names {
				t.Errorf("%q, %s: got %v, %v", text, name, sheet, err)
			}
		}
	}
	for _, text := range []string{"A,B\n70,\n,35\n1,2", "A,B\n70,0\n,35\n1,2"} {
		if got := fmt.Sprint(must(ParseScoreSheet([]byte(text))).Scores); got != "[70 0 0 35 1 2]" {
			t.Errorf("with empty cells in %q got %s", text, got)
		}
	}
	for text, want := range map[string]string{
		"1 2\n4 3\n1 2\n4 3\n5 5\n15 15": "[1 2 4 3 1 2 4 3 5 5]", "5 5\n5 5\n10 10": "[5 5 5 5 10 10]", "1 pass 7": "[1 0 7]",
	} {
		if got := fmt.Sprint(must(ParseScoreSheet([]byte(text))).Scores); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"70 4l 32": `line 1: "4l" is not a score`, "7O\n41": `line 1: "7O"`, "l4\n41": `line 1: "l4"`, "70\nten\n3": `line 2: "ten"`,
		"A,B\nn/a,41\n3,4": `line 2: "n/a"`, "A,B\n#REF!,41\n3,4": `line 2: "#REF!"`,
		"70-41-32\n3 4 5": `"70-41-32"`, "70 4.5": `"4.5"`, "Scores": "there are no scores",
	} {
		_, err := ParseScoreSheet([]byte(text))
		wantError(t, err, want)
	}
}

func FuzzScoreSheet(f *testing.F) {
	f.Add([]byte("Ann,Bo\n10,5\n5,\n-9,9"))
	f.Add([]byte("Turn,Player,Score,Total\n1,1,10,10\nRound 1: Bo 5 # good\n---"))
	f.Add([]byte("Ann: 10 5\nBo: 5 pass"))
	f.Fuzz(func(t *testing.T, data []byte) {
		sheet, err := ParseScoreSheet(data)
		if err != nil {
			return
		}
		if len(sheet.Scores) == 0 {
			t.Error("a sheet with no scores")
		}
		if answers, err := Traceback(t.Context(), crossing(sheet.Scores...)); err == nil && answers.Orders[0].Lines[0].Score != sheet.Scores[0] {
			t.Errorf("%v gave %v", sheet, answers)
		}
	})
}

func BenchmarkTraceback(b *testing.B) {
	table := newTable(1, setupOf(referee.Home(), "A", "B"))
	table.calm, table.skill = true, &hints.Options{Top: 5}
	e := evidenceOf(table.play(1000))
	for b.Loop() {
		must(Traceback(b.Context(), e))
	}
}

func TestLeftoverPointsStayInTheirPlayersColumns(t *testing.T) {
	for text, want := range map[string][]int{
		"22 11 32\n0 9\n-3 +8 -5": {22, 11, 32, 0, 9, 0, -3, 8, -5},
		"22 11 32\n7\n-3 -8 -5":   {22, 11, 32, 7, 0, 0, -3, -8, -5},
		"22 11 32\n0 9\n3 8 5":    {22, 11, 32, 0, 9, 3, 8, 5},
		"22 11\n30\n-4":           {22, 11, 30, -4},
	} {
		sheet, err := ParseScoreSheet([]byte(text))
		if err != nil || !slices.Equal(sheet.Scores, want) {
			t.Errorf("%q: got %v, %v; want %v", text, sheet, err, want)
		}
	}
}
