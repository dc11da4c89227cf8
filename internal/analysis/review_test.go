package analysis

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

func reviewOf(t *testing.T, solver *hints.Solver, moves string) *Review {
	t.Helper()
	game, err := record.Import([]byte("#player1 ann <Ann> & Co\n#player2 bo Bo\n"+moves), referee.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	review, err := ReviewGame(t.Context(), solver, game, true)
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func fewWords(t *testing.T, words ...string) *hints.Solver {
	t.Helper()
	list, err := lexicon.FromWords("few", words, builtinSolver().Lexicon().Tiles())
	if err != nil {
		t.Fatal(err)
	}
	solver, err := hints.New(list)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func TestReviewCountsWhatWasMissed(t *testing.T) {
	review := reviewOf(t, fewWords(t, "cat", "cats", "chat", "retains"), `>ann: ACHTVVW 8G CAT +10 10
>bo: AEINRST 8G ...S +6 6
>ann: HVVW H7 V.V +9 19
>ann: HVVW -- -9 10
>bo: AEINRTT - +0 6
>ann: - +0 10
`)
	var got []string
	for _, turn := range review.Turns {
		got = append(got, fmt.Sprintln(turn.Kind, turn.WholeRack, turn.Score, turn.Best.points(), turn.Missed, turn.MissedBingo != nil))
	}
	// CHAT is 9 doubled. RETAINS down to the S of CATS is 7, 4 more for two triple letters, 6 and 50.
	want := "play true 10 18 8 false\nplay true 6 67 61 true\nwithdrawn false 0 0 0 false\npass true 0 11 11 false\npass false 0 0 0 false\n"
	if strings.Join(got, "") != want {
		t.Errorf("got\n%swant\n%s", strings.Join(got, ""), want)
	}
	if bo := review.Players[1]; bo.Missed != 72 || bo.MissedBingos != 1 || bo.Bingos != 0 || bo.WholeRacks != 2 {
		t.Errorf("got %+v", bo)
	}
	for _, want := range []string{"H7 VAV, challenged off", "missed the bingo RETAINS", "HVVW+"} {
		if !strings.Contains(review.Text(), want) {
			t.Errorf("no %q in\n%s", want, review.Text())
		}
	}
}

func TestReviewDoesNotJudgeAnUnnamedBlank(t *testing.T) {
	review := reviewOf(t, fewWords(t, "cat", "cats"), ">ann: CT? 8G C?T +8 8\n>bo: S 8G ...S +5 5\n")
	if text := review.Text(); review.Turns[1].Played.Level != "unknown" || strings.Contains(text, "the list lacks") || !strings.Contains(text, "never named") {
		t.Errorf("got the level %q and\n%s", review.Turns[1].Played.Level, text)
	}
}

func TestReviewKnowsEverydayWords(t *testing.T) {
	review := reviewOf(t, builtinSolver(), ">ann: AANQTVV 8D QANAT +48 48\n>bo: HOUSEII H8 .HE +6 6\n")
	first, second := review.Turns[0], review.Turns[1]
	if first.Best != first.Played || first.Played.Level != "all" || first.Everyday.Level != "everyday" || first.Everyday.Score >= 48 || first.MissedEveryday != 0 {
		t.Errorf("got %v, %v and %v", first.Played, first.Best, first.Everyday)
	}
	if second.Played.Level != "everyday" || second.MissedEveryday != second.Everyday.Score-6 || second.MissedEveryday <= 0 {
		t.Errorf("got %+v", second)
	}
	if ann, bo := review.Players[0].Words, review.Players[1].Words; ann.byLength[5-shortest][0] != 1 || bo.byLength[3-shortest][len(bands)-1] != 1 {
		t.Errorf("QANAT and THE were counted as %v and %v", ann, bo)
	}

	survey := NewSurvey("twice")
	survey.Add(review)
	survey.Add(review)
	if survey.Played != (Mean{4, 108, 27}) || survey.Levels[0].Played != (Mean{2, 12, 6}) || survey.Levels[2].Played != (Mean{2, 96, 48}) ||
		survey.Levels[0].Best.Points != 2*(first.Everyday.Score+second.Everyday.Score) {
		t.Errorf("got %+v", survey)
	}
	if text, _ := json.Marshal(survey.Words); !strings.Contains(string(text), `{"band":"unheard","zipf_from":0,"words":2,"by_length":{"2":0,"3":0,"4":0,"5":2,`) {
		t.Errorf("got %s", text)
	}
}

func TestChartBarsAreToScale(t *testing.T) {
	chart := Chart{Series: []Series{{Name: "<Ann> & Co"}, {Name: "nobody"}}, Shares: true, ByLength: true}
	for _, commonness := range []float64{0, 1.9, 2, 2.9} {
		chart.Series[0].Words.count(15, commonness)
	}
	var picture struct {
		Texts []string `xml:"text"`
		Bars  []struct {
			Height float64 `xml:"height,attr"`
			Fill   string  `xml:"fill,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(chart.SVG(), &picture); err != nil {
		t.Fatal(err)
	}
	var heights []float64
	for _, bar := range picture.Bars {
		if bar.Fill == seriesColours[0] && bar.Height > 0 {
			heights = append(heights, bar.Height)
		}
	}
	if fmt.Sprint(heights) != "[12 85 85 170 32 32 64]" || picture.Texts[1] != "<Ann> & Co (words: 4)" {
		t.Errorf("got the bars %v and the legend %q", heights, picture.Texts[1])
	}
	if text := chart.Text(); !strings.Contains(text, "25%  "+strings.Repeat("#", 15)+"\n") || strings.Contains(text, "NaN") {
		t.Errorf("got\n%s", text)
	}
}

func TestChartNeedsNoColour(t *testing.T) {
	var picture struct {
		Patterns []struct {
			ID   string `xml:"id,attr"`
			Path struct {
				D string `xml:"d,attr"`
			} `xml:"path"`
		} `xml:"pattern"`
	}
	svg := Chart{Series: make([]Series, referee.MaxPlayers)}.SVG()
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	hatches := map[string]bool{"": true} // the first series is plain
	for _, pattern := range picture.Patterns {
		if uses := strings.Count(string(svg), "url(#"+pattern.ID+")"); uses != 1+len(bands) {
			t.Errorf("%s fills %d boxes, not its bars and its key", pattern.ID, uses)
		}
		hatches[pattern.Path.D] = true
	}
	if len(hatches) != referee.MaxPlayers {
		t.Errorf("the hatches are %v", hatches)
	}
}

func TestReviewCanBeCancelled(t *testing.T) {
	game, _ := record.Import([]byte(">ann: AANQTVV 8D QANAT"), referee.Setup{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReviewGame(ctx, builtinSolver(), game, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
