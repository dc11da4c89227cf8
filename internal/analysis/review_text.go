package analysis

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/scrabbletron/scrabbletron/referee"
)

// columns lines up rows whose cells are divided by tabs.
func columns(rows []string) string {
	var aligned, text strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush()
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}

func (p *ReviewedPlay) String() string {
	if p == nil {
		return "-"
	}
	return fmt.Sprintf("%s %s %d", p.Place, p.Word, p.Score)
}

// Text returns the review as tables.
func (v *Review) Text() string {
	turns, totals := v.scoresText, v.scoreTotals
	if v.Advice != nil {
		turns, totals = v.adviceText, v.adviceTotals
	}
	text := turns()
	unnamed := func(turn TurnReview) bool { return turn.Played != nil && strings.Contains(turn.Played.Word, "?") }
	if slices.ContainsFunc(v.Turns, unnamed) {
		text += "? This blank was never named, so plays that touch it were not looked for.\n"
	}
	text += "\n" + columns(totals()) + "\n"
	if !v.Graded {
		return text + "Which words are common is known only for English lists.\n"
	}
	return text + v.Chart().Text()
}

func (v *Review) scoresText() string {
	rows := []string{"Turn\tPlayer\tRack\tPlayed\tBest\tBest everyday\tMissed\t"}
	for _, turn := range v.Turns {
		if !turn.WholeRack {
			turn.Rack += "+"
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%s\t%v\t%v\t%d\t%s", turn.Turn, v.Players[turn.Player].Name,
			turn.Rack, turn.played(), turn.Best, turn.Everyday, turn.Missed, turn.remark()))
	}
	text := columns(rows)
	if slices.ContainsFunc(v.Turns, func(turn TurnReview) bool { return !turn.WholeRack }) {
		text += "+ The rest of this rack is not known, so more may have been missed.\n"
	}
	return text
}

func (v *Review) scoreTotals() []string {
	rows := []string{"Player\tScore\tPoints missed\tIn everyday words\tBingos\tBingos missed"}
	for _, p := range v.Players {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d",
			p.Name, p.Score, p.Missed, p.MissedEveryday, p.Bingos, p.MissedBingos))
	}
	return rows
}

func (t TurnReview) played() string {
	switch {
	case t.Kind == referee.Withdrawn:
		return t.Played.Place + " " + t.Played.Word + ", challenged off"
	case t.Played == nil:
		return string(t.Kind)
	}
	return t.Played.String()
}

func (t TurnReview) remark() string {
	switch {
	case t.MissedBingo != nil:
		return "missed the bingo " + t.MissedBingo.Word
	case t.Kind == referee.Play && t.Played.Level == unlisted:
		return "makes a word that the list lacks"
	}
	return ""
}

func (m Mean) String() string {
	if m.Turns == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f", m.Mean)
}

// Text returns the survey's figures. Its histogram comes from [Compare].
func (s *Survey) Text() string {
	rows := []string{"Vocabulary\tIts best play scores\tPlays that needed it\tThey scored"}
	for _, level := range s.Levels {
		rows = append(rows, fmt.Sprintf("%s\t%v\t%d\t%v", level.Level, level.Best, level.Played.Turns, level.Played))
	}
	return fmt.Sprintf("%s\nGames: %d. Bingos: %d, and %d missed.\nTurns with the whole rack known: %d, at %v points a turn.\n\n%s",
		s.Name, s.Games, s.Bingos, s.MissedBingos, s.Played.Turns, s.Played, columns(rows))
}
