// Package readcmd is the read command, which prints the board in a photo.
package readcmd

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/vision"
)

// Options are the command's flags.
type Options struct {
	Tiles, Annotate string
	CGP, JSON       bool
}

// Run reads the photo that is its one argument.
func (o *Options) Run(_ context.Context, args []string, std cli.Streams) error {
	switch {
	case len(args) != 1:
		return cli.UsageError("name one photo, a JPEG or PNG file")
	case o.CGP && o.JSON:
		return cli.UsageError("choose --cgp or --json; the JSON holds the CGP line too")
	case sameFile(o.Annotate, args[0]):
		return cli.UsageError("--annotate would overwrite the photo: name another file")
	}
	set, err := board.OpenTileSet(o.Tiles)
	if err != nil {
		return err
	}
	view, err := load.Photo(args[0], set, std.Err)
	if err != nil {
		return err
	}
	if o.Annotate != "" {
		if err := os.WriteFile(o.Annotate, view.Annotated(), 0o644); err != nil {
			return err
		}
	}
	result := describeView(view, set)
	switch {
	case o.JSON:
		return json.NewEncoder(std.Out).Encode(result)
	case o.CGP:
		_, err = fmt.Fprintln(std.Out, result.CGP)
	default:
		_, err = fmt.Fprintln(std.Out, strings.Join(result.Rows, "\n"))
	}
	return err
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// A Reading is what "read --json" prints.
type Reading struct {
	Rows    []string                 `json:"rows"`
	CGP     string                   `json:"cgp"`
	Flaw    string                   `json:"flaw,omitempty"`
	Squares map[string]squareReading `json:"squares"`
}

type squareReading struct {
	Tile       string             `json:"tile"`
	Confidence float64            `json:"confidence"`
	Others     map[string]float64 `json:"others,omitempty"` // every other reading of 1% or more
}

func describeView(view *vision.View, set *board.TileSet) Reading {
	tiles := view.Board()
	result := Reading{
		Rows:    make([]string, board.Size),
		CGP:     (&record.Position{Set: set, Board: *tiles}).CGP(),
		Flaw:    load.FlawName(view.Sight.Flaw),
		Squares: map[string]squareReading{},
	}
	for s := range board.Square(board.Squares) {
		if tiles[s] == board.Empty {
			result.Rows[s.Row()] += "."
		} else {
			result.Rows[s.Row()] += set.Format(tiles[s : s+1])
		}
		result.Squares[s.String()] = describeSquare(&view.Sight.Squares[s], tiles[s], set)
	}
	return result
}

func describeSquare(reading *board.Reading, tile board.Tile, set *board.TileSet) squareReading {
	rounded := func(p float32) float64 { return math.Round(float64(p)*1000) / 1000 }
	chances := map[string]float32{".": reading.Empty, "?": reading.Blank, "hidden": reading.Hidden}
	for t := range board.Tile(set.Letters()) {
		chances[set.Text(t+1)] = reading.Letters[t+1]
	}
	square := squareReading{Tile: ".", Confidence: rounded(reading.Of(tile)), Others: map[string]float64{}}
	if tile != board.Empty {
		square.Tile = set.Text(tile)
	}
	for text, p := range chances {
		if text != square.Tile && p >= .01 {
			square.Others[text] = rounded(p)
		}
	}
	return square
}
