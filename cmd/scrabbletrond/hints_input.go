package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
)

// A puzzle is a position and the solver for its tiles.
type puzzle struct {
	hints.Position
	solver *hints.Solver
	set    *board.TileSet
	title  string // in a batch
}

func userCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "scrabbletron")
}

func (s *solving) readPuzzles(source string, std stdio) ([]puzzle, error) {
	set, err := s.openTiles()
	if err != nil {
		return nil, err
	}
	layout, err := board.OpenLayout(s.layout)
	if err != nil {
		return nil, err
	}
	positions, err := s.readPositions(source, set, std)
	if err != nil {
		return nil, err
	}
	solvers, notices := solverShelf{solving: s}, notices{to: std.err}
	puzzles := make([]puzzle, len(positions))
	for i, position := range positions {
		p := &puzzles[i]
		if position.Layout != nil && s.layout != "" {
			return nil, usageError("--layout cannot go with a board that has its own premiums")
		}
		p.Position = hints.Position{Board: &position.Board, Layout: cmp.Or(position.Layout, layout), Rack: position.Rack(), Players: s.players}
		if p.set = position.Set; len(positions) > 1 {
			p.title = fmt.Sprintf("Position %d. ", i+1)
		}
		if p.Rack, err = s.rackFor(position); err != nil {
			return nil, err
		}
		if p.solver, err = solvers.solverFor(p.set, &notices); err != nil {
			return nil, err
		}
		s.noteUnheeded(position, &notices)
		for _, square := range p.solver.Lexicon().NameBlanks(p.Board) {
			notices.tell(fmt.Sprintf("the blank at %v could be several letters, so no play touches it", square))
		}
	}
	return puzzles, nil
}

// openTiles returns nil when the choice is left to the positions.
func (s *solving) openTiles() (*board.TileSet, error) {
	if s.tiles == "" && s.values == "" {
		return nil, nil
	}
	set, err := board.OpenTileSet(cmp.Or(s.tiles, "english"))
	if err != nil || s.values == "" {
		return set, err
	}
	if s.words == "" && set.Equal(board.English()) {
		s.words = lexicon.Builtin // other values do not make the tiles another language's
	}
	return textfile.Parse(s.values, func(data []byte) (*board.TileSet, error) { return record.ParseValues(data, set) })
}

func (s *solving) readPositions(source string, set *board.TileSet, std stdio) ([]*record.Position, error) {
	if isPhoto(source) {
		if s.rack == "" {
			return nil, usageError("a photo needs --rack")
		}
		set = cmp.Or(set, board.English())
		view, err := readPhoto(source, set, std.err)
		if err != nil {
			return nil, err
		}
		return []*record.Position{{Set: set, Board: *view.Board()}}, nil
	}
	name, data, err := loadPositions(source, std.in)
	if err != nil {
		return nil, err
	}
	parse := record.ParsePositions
	if s.rack != "" {
		parse = record.ParseBoards
	}
	positions, err := parse(data, set)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return positions, nil
}

// isPhoto looks only into regular files, because looking would use up a pipe.
func isPhoto(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 16))
	// HEIC and WebP count too, so that the photo reader can say what to do with them.
	return slices.ContainsFunc([]string{"\xff\xd8\xff", "\x89PNG", "ftyp", "WEBPVP8"}, func(mark string) bool { return strings.Contains(string(head), mark) })
}

func loadPositions(source string, in io.Reader) (name string, data []byte, err error) {
	if source == "-" {
		if data, err = io.ReadAll(io.LimitReader(in, textfile.MaxParsed+1)); len(data) > textfile.MaxParsed {
			err = fmt.Errorf("standard input is larger than the limit of %d MB", textfile.MaxParsed>>20)
		}
		return "standard input", data, err
	}
	// No path has as many slashes as a board, even one that lacks a few rows.
	if data, err = textfile.Read(source, textfile.MaxParsed); err != nil && strings.Count(source, "/") > 10 {
		return "the CGP line", []byte(source), nil
	}
	return source, data, err
}

func (s *solving) rackFor(position *record.Position) (board.Rack, error) {
	if s.rack == "" {
		return position.Rack(), nil
	}
	rack, err := position.Set.ParseRack(s.rack)
	if err == nil && len(rack) > board.RackSize {
		err = fmt.Errorf("it has %d tiles, and a rack holds %d", len(rack), board.RackSize)
	}
	if err != nil {
		return nil, usageError("--rack: " + err.Error())
	}
	return rack, nil
}

// noteUnheeded says where the answer may not be the one that a file's writer expects.
func (s *solving) noteUnheeded(position *record.Position, n *notices) {
	centreOnly := board.Layout{Start: board.Centre}
	centreOnly.Premiums[board.Centre] = board.DoubleWord
	if position.Layout != nil && *position.Layout == centreOnly {
		n.tell("the board marks no premiums, so only the centre has one: for the standard ones, drop the rack's line and use --rack")
	}
	if name := position.Operations["lex"]; name != "" && s.words == "" {
		n.tell(fmt.Sprintf("the position names the word list %s, but the built-in one is used: name a file with --lexicon", name))
	}
	if name := position.Operations["bdn"]; name != "" && name != "CrosswordGame" && s.layout == "" {
		n.tell(fmt.Sprintf("the position names the board %s, but the standard one is used: name a file with --layout", name))
	}
	if bonus := position.Operations["bb"]; bonus != "" && bonus != fmt.Sprint(board.Bingo) {
		n.tell(fmt.Sprintf("the position gives %s for seven tiles, but %d is scored", bonus, board.Bingo))
	}
}

// notices tells each thing once, however many positions it is true of.
type notices struct {
	to   io.Writer
	told []string
}

func (n *notices) tell(text string) {
	if text != "" && !slices.Contains(n.told, text) {
		n.told = append(n.told, text)
		_, _ = fmt.Fprintln(n.to, "Note:", text)
	}
}

// A solverShelf makes a solver for each tile set that a file's positions use.
type solverShelf struct {
	*solving
	made []*hints.Solver
}

func (s *solverShelf) solverFor(set *board.TileSet, n *notices) (*hints.Solver, error) {
	for _, solver := range s.made {
		if solver.Lexicon().Tiles().Equal(set) {
			return solver, nil
		}
	}
	words, err := lexicon.Open(s.words, set, s.cacheDir)
	if err != nil {
		return nil, err
	}
	solver, err := hints.New(words)
	if err != nil {
		return nil, usageError(fmt.Sprintf("%v: name one for the %s tiles with --lexicon FILE", err, set.Name()))
	}
	n.tell(words.Notice())
	// Asking here also loads the levels and the offensive words before any search is timed.
	if s.options.Level != lexicon.All && !words.Graded() {
		n.tell("only English words have levels, so --level changes nothing")
	}
	if s.options.Polite {
		words.Offensive(nil)
	}
	s.made = append(s.made, solver)
	return solver, nil
}
