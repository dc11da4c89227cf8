// Package load opens what the arguments of several commands name: photos, positions, records and stored games.
package load

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Equipment names the tiles and the board. What is left empty is left to the file that is read.
type Equipment struct{ Tiles, Layout string }

// Setup opens the equipment. Tiles or a layout that were not named stay nil.
func (e Equipment) Setup() (given referee.Setup, err error) {
	if e.Tiles != "" {
		if given.Tiles, err = board.OpenTileSet(e.Tiles); err != nil {
			return given, err
		}
	}
	if e.Layout != "" {
		given.Layout, err = board.OpenLayout(e.Layout)
	}
	return given, err
}

// CacheDir returns the user's folder for compiled word lists, or "" if there is none.
func CacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "scrabbletron")
}

// Positions returns the text that source stands for, and its name for messages. The source is a file, - for the
// standard input, or itself a line of CGP.
func Positions(source string, in io.Reader) (name string, data []byte, err error) {
	if source == "-" {
		data, err = io.ReadAll(io.LimitReader(in, textfile.MaxParsed+1))
		if len(data) > textfile.MaxParsed {
			err = fmt.Errorf("standard input is larger than the limit of %d MB", textfile.MaxParsed>>20)
		}
		return "standard input", data, err
	}
	// No path has as many slashes as a board, even one that lacks a few rows.
	data, err = textfile.Read(source, textfile.MaxParsed)
	if err != nil && strings.Count(source, "/") > 10 {
		return "the CGP line", []byte(source), nil
	}
	return source, data, err
}

// Record reads a game from a GCG or CGP file.
func Record(path string, given referee.Setup) (*referee.Game, error) {
	return textfile.Parse(path, func(data []byte) (*referee.Game, error) { return record.Import(data, given) })
}
