package tracebackcmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

type tracedOrder struct {
	Order    int          `json:"order"`
	Turns    []tracedTurn `json:"turns"`
	CutShort string       `json:"cut_short,omitempty"`
}

type tracedTurn struct {
	Turn   int               `json:"turn"`
	Player int               `json:"player"`
	Kind   referee.Kind      `json:"kind"`
	Place  string            `json:"place,omitempty"`
	Words  []string          `json:"words,omitempty"`
	Tiles  map[string]string `json:"tiles,omitempty"`
	Score  int               `json:"score"`
	Total  int               `json:"total"`
}

func (o *Options) describe(order record.Order) []tracedTurn {
	turns := make([]tracedTurn, len(order.Lines))
	for i, line := range order.Lines {
		turns[i] = tracedTurn{
			Turn: line.Turn, Player: line.Player, Kind: line.Kind,
			Tiles: o.Evidence.Set.FormatPlay(line.Tiles), Score: line.Score, Total: line.Total,
		}
		for _, word := range line.Words {
			turns[i].Place = line.Words[0].Place()
			turns[i].Words = append(turns[i].Words, o.Evidence.Set.Format(word.Tiles))
		}
	}
	return turns
}

// print writes JSON, or the first order whole and of the others only the turns that differ from it.
func (o *Options) print(out io.Writer, answers *record.Answers, players []referee.Player) error {
	table, inFirst := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), map[string]bool{}
	for i, order := range answers.Orders {
		turns := o.describe(order)
		if o.JSON {
			if err := json.NewEncoder(out).Encode(tracedOrder{i + 1, turns, answers.CutShort}); err != nil {
				return err
			}
			continue
		}
		if i == 0 {
			_, _ = fmt.Fprintf(table, "Order 1 of %d\nTurn\tPlayer\tPlay\tScore\tTotal\n", len(answers.Orders))
		} else {
			_, _ = fmt.Fprintf(table, "\nOrder %d differs in these turns\n", i+1)
		}
		for _, turn := range turns {
			key := fmt.Sprint(turn)
			if !inFirst[key] {
				what := cmp.Or(strings.TrimSpace(turn.Place+" "+strings.Join(turn.Words, ", ")), string(turn.Kind))
				_, _ = fmt.Fprintf(table, "%4d\t%s\t%s\t%5d\t%5d\n",
					turn.Turn, players[turn.Player].Name, what, turn.Score, turn.Total)
			}
			inFirst[key] = inFirst[key] || i == 0
		}
	}
	return table.Flush()
}
