package analysis

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/strategy"
)

// adviceText is the list of turns of a review that has advice, with the costliest before it.
func (v *Review) adviceText() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Word list: %s\n\n", v.WordList)
	if len(v.Advice.Costliest) > 0 {
		text.WriteString("The costliest turns:\n")
		for _, i := range v.Advice.Costliest {
			turn, j := v.Turns[i], v.Advice.Turns[i].Judgement
			fmt.Fprintf(&text, "  Turn %d, %s: %s lost %.1f points and %.1f%% in chance. Better: %s (%v).\n",
				turn.Turn, v.Players[turn.Player].Name, turn.played(), j.EquityLoss, 100*j.WinLoss,
				moveText(j.Best), j.Reason.Message())
		}
		text.WriteString("\n")
	}
	rows := []string{"Turn\tPlayer\tRack\tPlayed\tAdvised\tPoints lost\tChance lost\tHighest score\tBest everyday\t" +
		v.Players[0].Name + "'s chance\t"}
	unjudged := false
	for i, turn := range v.Turns {
		rows = append(rows, v.adviceRow(turn, v.Advice.Turns[i]))
		unjudged = unjudged || v.Advice.Turns[i].Judgement == nil
	}
	text.WriteString(columns(rows))
	if unjudged {
		text.WriteString("A turn is not judged unless its whole rack is known and fits the board. + marks a part.\n")
	}
	return text.String()
}

func (v *Review) adviceRow(turn TurnReview, advice strategy.ReviewedTurn) string {
	const barWidth = 10
	if !turn.WholeRack {
		turn.Rack, turn.MissedBingo = turn.Rack+"+", nil
	}
	verdict, remark := "not judged\t\t\t\t", turn.remark()
	if j := advice.Judgement; j != nil {
		verdict = fmt.Sprintf("%s\t%.1f\t%.1f%%\t%v\t%v",
			moveText(j.Best), j.EquityLoss, 100*j.WinLoss, turn.Best, turn.Everyday)
		if j.Exact {
			remark = strings.TrimPrefix(remark+"; solved", "; ")
		}
	}
	chance := advice.Chances[0]
	filled := int(chance*barWidth + 0.5)
	return fmt.Sprintf("%d\t%s\t%s\t%s\t%s\t%s%s %3.0f%%\t%s", turn.Turn, v.Players[turn.Player].Name, turn.Rack,
		turn.played(), verdict, strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled), 100*chance, remark)
}

func moveText(m strategy.ReviewedMove) string {
	switch {
	case m.Word != "":
		return fmt.Sprintf("%s %s %d", m.Place, m.Word, m.Score)
	case m.Exchange != "":
		return "exchange " + m.Exchange
	}
	return "pass"
}

// adviceTotals adds up each player's judged turns.
func (v *Review) adviceTotals() []string {
	rows := []string{"Player\tScore\tTurns judged\tPoints lost\tChance lost\tBingos\tBingos missed"}
	for player, p := range v.Players {
		judged, bingos, points, chance := 0, 0, 0.0, 0.0
		for i, turn := range v.Advice.Turns {
			if j := turn.Judgement; j != nil && turn.Player == player {
				judged, points, chance = judged+1, points+j.EquityLoss, chance+j.WinLoss
				if v.Turns[i].MissedBingo != nil {
					bingos++
				}
			}
		}
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d of %d\t%.0f\t%.0f%%\t%d\t%d",
			p.Name, p.Score, judged, p.Turns, points, 100*chance, p.Bingos, bingos))
	}
	return rows
}
