package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/vision"
)

// maxPhotoBytes holds a PNG of the largest picture that vision reads.
const maxPhotoBytes = 160 << 20

// flaws are each flaw's name in JSON, and the warning that goes with it.
var flaws = map[board.Flaw]struct{ name, warning string }{
	board.Covered: {"covered", "something covers part of the board: those squares are shown empty"},
	board.Glare:   {"glare", "glare hides some squares: they are shown empty"},
	board.Cropped: {"cropped", "part of the board is outside the picture: those squares are shown empty"},
	board.Dark:    {"dark", "the picture is too dark to trust this reading"},
	board.Blurred: {"blurred", "the picture is too blurred to trust this reading"},
}

func readCommand(flags *flag.FlagSet) action {
	tiles := flags.String("tiles", "english", "the tile `set`: "+strings.Join(board.TileSetNames(), ", ")+", or a file")
	asCGP := flags.Bool("cgp", false, "print the position as one line of CGP")
	asJSON := flags.Bool("json", false, "print JSON, with the confidence of each reading")
	annotate := flags.String("annotate", "", "also write the straightened board, with its readings, to this JPEG `file`")
	return func(_ context.Context, args []string, std stdio) error {
		switch {
		case len(args) != 1:
			return usageError("name one photo, a JPEG or PNG file")
		case *asCGP && *asJSON:
			return usageError("choose --cgp or --json; the JSON holds the CGP line too")
		case sameFile(*annotate, args[0]):
			return usageError("--annotate would overwrite the photo: name another file")
		}
		set, err := board.OpenTileSet(*tiles)
		if err != nil {
			return err
		}
		view, err := readPhoto(args[0], set, std.err)
		if err != nil {
			return err
		}
		if *annotate != "" {
			if err := os.WriteFile(*annotate, view.Annotated(), 0o644); err != nil {
				return err
			}
		}
		result := describeView(view, set)
		switch {
		case *asJSON:
			return json.NewEncoder(std.out).Encode(result)
		case *asCGP:
			_, err = fmt.Fprintln(std.out, result.CGP)
		default:
			_, err = fmt.Fprintln(std.out, strings.Join(result.Rows, "\n"))
		}
		return err
	}
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// readPhoto reads the board in a file, and writes any warning about the reading.
func readPhoto(path string, set *board.TileSet, warnings io.Writer) (*vision.View, error) {
	data, err := loadPhoto(path)
	if err != nil {
		return nil, err
	}
	reader, err := vision.NewReader(set)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	view, err := reader.ReadStill(camera.Frame{Data: data})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range []string{reader.Notice(), flaws[view.Sight.Flaw].warning} {
		if warning != "" {
			_, _ = fmt.Fprintln(warnings, "Note:", warning)
		}
	}
	return view, nil
}

func loadPhoto(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no such file", path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxPhotoBytes+1))
	if len(data) > maxPhotoBytes {
		return nil, fmt.Errorf("%s: the file is larger than %d MB", path, maxPhotoBytes>>20)
	}
	return data, err
}

// A photoReading is what "read --json" prints.
type photoReading struct {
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

func describeView(view *vision.View, set *board.TileSet) photoReading {
	tiles := view.Board()
	result := photoReading{
		Rows:    make([]string, board.Size),
		CGP:     (&record.Position{Set: set, Board: *tiles}).CGP(),
		Flaw:    flaws[view.Sight.Flaw].name,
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
