package main

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

type tally struct{ racks, tiles, spelling, presses int }

// countPresses types the draws of recorded games into the panel.
func countPresses(paths []string) error {
	var t tally
	for _, path := range paths {
		game, err := textfile.Parse(path, func(data []byte) (*referee.Game, error) { return record.Import(data, referee.Setup{}) })
		if err != nil {
			return err
		}
		if err := t.typeGame(game); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	per := func(n int) float64 { return float64(n) / float64(t.tiles) }
	_, err := fmt.Printf("%d games, %d draws, %d tiles\n%.2f presses a tile to spell it\n%.2f with opening and confirming each draw\n",
		len(paths), t.racks, t.tiles, per(t.spelling), per(t.presses))
	return err
}

func (t *tally) typeGame(game *referee.Game) error {
	set, kept := game.Setup().Tiles, make([]board.Rack, len(game.Seats()))
	for turn, line := range game.Sheet() {
		if line.Kind == referee.Withdrawn {
			kept[line.Player] = slices.Concat(kept[line.Player], line.Tiles.Rack())
		}
		if !slices.Contains([]referee.Kind{referee.Play, referee.Pass, referee.Exchange}, line.Kind) {
			continue
		}
		if drawn, _ := line.Rack.Without(kept[line.Player]); len(drawn) > 0 {
			if err := t.typeDraw(set, drawn, len(line.Rack)-len(drawn), turn == 0); err != nil {
				return err
			}
		}
		kept[line.Player], _ = line.Rack.Without(slices.Concat(line.Tiles.Rack(), line.Returned))
	}
	return nil
}

// typeDraw fails unless the keys that it counts make the panel send those tiles.
func (t *tally) typeDraw(set *board.TileSet, drawn board.Rack, kept int, first bool) error {
	b, open := keypadtest.New(set, "Ann", "Bo"), "11" // with neither rack typed, the panel asks whose it is
	b.Hands[0] = api.Hand{Rack: make([]string, kept), Size: kept + len(drawn)}
	if !first {
		b.Hands[1].Size, open = 0, "1"
	}
	b.Publish()
	code, spelling := keypad.NewCode(b.State.Letters), ""
	for _, tile := range drawn {
		spelling += code.Keys(set.Text(tile))
	}
	keys := open + spelling + "#"
	if b.Keys(keys); len(b.Sent) != 1 || b.Sent[0].Tiles.Rack != set.Format(drawn) {
		return fmt.Errorf("the keys %s did not enter %s", keys, set.Format(drawn))
	}
	t.racks, t.tiles, t.spelling, t.presses = t.racks+1, t.tiles+len(drawn), t.spelling+len(spelling), t.presses+len(keys)
	return nil
}
