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
	rows := []string{"Turn\tPlayer\tRack\tPlayed\tBest\tBest everyday\tMissed\t"}
	for _, turn := range v.Turns {
		rows = append(rows, v.row(turn))
	}
	text := columns(rows)
	if slices.ContainsFunc(v.Turns, func(turn TurnReview) bool { return !turn.WholeRack }) {
		text += "+ The rest of this rack is not known, so more may have been missed.\n"
	}
	if slices.ContainsFunc(v.Turns, func(turn TurnReview) bool { return turn.Played != nil && strings.Contains(turn.Played.Word, "?") }) {
		text += "? This blank was never named, so plays that touch it were not looked for.\n"
	}
	rows = []string{"Player\tScore\tPoints missed\tIn everyday words\tBingos\tBingos missed"}
	for _, p := range v.Players {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d", p.Name, p.Score, p.Missed, p.MissedEveryday, p.Bingos, p.MissedBingos))
	}
	if text += "\n" + columns(rows) + "\n"; !v.Graded {
		return text + "Which words are common is known only for English lists.\n"
	}
	return text + v.Chart().Text()
}

func (v *Review) row(turn TurnReview) string {
	played, remark := turn.Played.String(), ""
	switch {
	case turn.Kind == referee.Withdrawn:
		played = turn.Played.Place + " " + turn.Played.Word + ", challenged off"
	case turn.Played == nil:
		played = string(turn.Kind)
	case turn.Played.Level == unlisted:
		remark = "makes a word that the list lacks"
	}
	if turn.MissedBingo != nil {
		remark = "missed the bingo " + turn.MissedBingo.Word
	}
	if !turn.WholeRack {
		turn.Rack += "+"
	}
	return fmt.Sprintf("%d\t%s\t%s\t%s\t%v\t%v\t%d\t%s", turn.Turn, v.Players[turn.Player].Name, turn.Rack, played, turn.Best, turn.Everyday, turn.Missed, remark)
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
