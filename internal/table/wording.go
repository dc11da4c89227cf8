package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

// All that is worded here is public, so none of it may name a tile that is still on a rack.

// lineText is a line of the sheet without its player and score.
func lineText(set *board.TileSet, line referee.Line) string {
	switch line.Kind {
	case referee.Play:
		return set.Word(line.Words[0].Tiles)
	case referee.Withdrawn:
		return set.Word(line.Words[0].Tiles) + " challenged off"
	case referee.Exchange:
		if line.Count > 0 {
			return fmt.Sprintf("exchanged %d", line.Count)
		}
		return "exchanged"
	case referee.Out:
		return "went out: " + set.Format(line.Rack)
	case referee.Leftover:
		return "left with " + set.Format(line.Rack)
	case referee.Adjustment:
		return line.Reason
	case referee.Challenge:
		if line.Score > 0 {
			return "challenge bonus"
		}
		return "failed challenge"
	default:
		return map[referee.Kind]string{
			referee.Pass: "passed", referee.LostTurn: "lost a turn to a failed challenge", referee.Overtime: "overtime",
			referee.Handicap: "handicap", referee.Resign: "resigned", referee.Forfeit: "ran out of time",
		}[line.Kind]
	}
}

func sentence(g *referee.Game, line referee.Line) string {
	text := g.Setup().Players[line.Player].Name + ": " + lineText(g.Setup().Tiles, line)
	if line.Score != 0 || line.Kind == referee.Play {
		text += fmt.Sprintf(" %+d", line.Score)
	}
	return text
}

func undoneText(g *referee.Game, e referee.Event) string {
	switch e.Kind {
	case referee.Amend, referee.Insert, referee.Remove:
		return fmt.Sprintf("the correction of turn %d", e.Turn)
	case referee.Finish:
		return "the end of the game"
	case referee.Resign:
		return g.Setup().Players[e.Player].Name + "'s resignation"
	case referee.SetRack:
		return g.Setup().Players[e.Player].Name + "'s short rack"
	default:
		return fmt.Sprintf("%s's %s", g.Setup().Players[e.Player].Name, e.Kind)
	}
}

func correctionText(e referee.Event) string {
	done := map[referee.Kind]string{referee.Amend: "amended", referee.Insert: "inserted", referee.Remove: "removed"}
	return fmt.Sprintf("Turn %d was %s", e.Turn, done[e.Kind])
}

func resultText(g *referee.Game) string {
	var winners, all []string
	for _, i := range g.Winners() {
		winners = append(winners, g.Setup().Players[i].Name)
	}
	for _, seat := range g.Seats() {
		all = append(all, fmt.Sprintf("%s %d", seat.Name, seat.Score))
	}
	result := "wins"
	if len(winners) > 1 {
		result = "tie"
	}
	return fmt.Sprintf("%s %s: %s", strings.Join(winners, " and "), result, strings.Join(all, ", "))
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
