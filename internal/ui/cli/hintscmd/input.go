package hintscmd

import (
	"cmp"
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// A puzzle is a position and the solver for its tiles.
type puzzle struct {
	hints.Position
	solver *hints.Solver
	set    *board.TileSet
	title  string // in a batch

	// These are set only for --think.
	engine *strategy.Engine
	view   strategy.View
}

func (o *Options) readPuzzles(source string, std cli.Streams) ([]puzzle, error) {
	set, err := o.openTiles()
	if err != nil {
		return nil, err
	}
	layout, err := board.OpenLayout(o.Layout)
	if err != nil {
		return nil, err
	}
	positions, err := o.readPositions(source, set, std)
	if err != nil {
		return nil, err
	}
	solvers, notices := solverCache{Options: o}, cli.Notes{To: std.Err}
	puzzles := make([]puzzle, len(positions))
	engines := map[*hints.Solver]*strategy.Engine{}
	for i, position := range positions {
		p := &puzzles[i]
		if position.Layout != nil && o.Layout != "" {
			return nil, cli.UsageError("--layout cannot go with a board that has its own premiums")
		}
		p.Position = hints.Position{Board: &position.Board, Layout: cmp.Or(position.Layout, layout), Players: o.Players}
		p.set = position.Set
		if len(positions) > 1 {
			p.title = fmt.Sprintf("Position %d. ", i+1)
		}
		if p.Rack, err = o.rackFor(position); err != nil {
			return nil, err
		}
		if p.solver, err = solvers.solverFor(p.set, &notices); err != nil {
			return nil, err
		}
		o.noteUnheeded(position, &notices)
		for _, square := range p.solver.Lexicon().NameBlanks(p.Board) {
			notices.Tell(fmt.Sprintf("the blank at %v could be several letters, so no play touches it", square))
		}
		if o.think == nil {
			continue
		}
		if engines[p.solver] == nil {
			engines[p.solver] = strategy.New(p.solver)
		}
		p.engine = engines[p.solver]
		if p.view, err = o.viewOf(*p, position); err != nil {
			return nil, fmt.Errorf("position %d cannot arise in a game: %w", i+1, err)
		}
	}
	return puzzles, nil
}

// openTiles returns nil when the choice is left to the positions.
func (o *Options) openTiles() (*board.TileSet, error) {
	if o.Tiles == "" && o.Values == "" {
		return nil, nil
	}
	set, err := board.OpenTileSet(cmp.Or(o.Tiles, "english"))
	if err != nil || o.Values == "" {
		return set, err
	}
	if o.Lexicon == "" && set.Equal(board.English()) {
		o.Lexicon = lexicon.Builtin // other values do not make the tiles another language's
	}
	return textfile.Parse(o.Values, func(data []byte) (*board.TileSet, error) { return record.ParseValues(data, set) })
}

func (o *Options) readPositions(source string, set *board.TileSet, std cli.Streams) ([]*record.Position, error) {
	if load.IsPhoto(source) {
		if o.Rack == "" {
			return nil, cli.UsageError("a photo needs --rack")
		}
		set = cmp.Or(set, board.English())
		view, err := load.Photo(source, set, std.Err)
		if err != nil {
			return nil, err
		}
		return []*record.Position{{Set: set, Board: *view.Board()}}, nil
	}
	name, data, err := load.Positions(source, std.In)
	if err != nil {
		return nil, err
	}
	parse := record.ParsePositions
	if o.Rack != "" {
		parse = record.ParseBoards
	}
	positions, err := parse(data, set)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return positions, nil
}

func (o *Options) rackFor(position *record.Position) (board.Rack, error) {
	if o.Rack == "" {
		return position.Rack(), nil
	}
	rack, err := position.Set.ParseRack(o.Rack)
	if err == nil && len(rack) > board.RackSize {
		err = fmt.Errorf("it has %d tiles, and a rack holds %d", len(rack), board.RackSize)
	}
	if err != nil {
		return nil, cli.UsageError("--rack: " + err.Error())
	}
	return rack, nil
}

// noteUnheeded says where the answer may not be the one that a file's writer expects.
func (o *Options) noteUnheeded(position *record.Position, n *cli.Notes) {
	centreOnly := board.Layout{Start: board.Centre}
	centreOnly.Premiums[board.Centre] = board.DoubleWord
	if position.Layout != nil && *position.Layout == centreOnly {
		n.Tell("the board marks no premiums, so only the centre has one: " +
			"for the standard ones, drop the rack's line and use --rack")
	}
	if name := position.Operations["lex"]; name != "" && o.Lexicon == "" {
		n.Tell("the position names the word list " + name +
			", but the built-in one is used: name a file with --lexicon")
	}
	if name := position.Operations["bdn"]; name != "" && name != "CrosswordGame" && o.Layout == "" {
		n.Tell("the position names the board " + name +
			", but the standard one is used: name a file with --layout")
	}
	if bonus := position.Operations["bb"]; bonus != "" && bonus != fmt.Sprint(board.Bingo) {
		n.Tell(fmt.Sprintf("the position gives %s for seven tiles, but %d is scored", bonus, board.Bingo))
	}
}

// A solverCache makes a solver for each tile set that a file's positions use.
type solverCache struct {
	*Options
	made []*hints.Solver
}

func (o *solverCache) solverFor(set *board.TileSet, n *cli.Notes) (*hints.Solver, error) {
	for _, solver := range o.made {
		if solver.Lexicon().Tiles().Equal(set) {
			return solver, nil
		}
	}
	words, err := lexicon.Open(cmp.Or(o.Lexicon, lexicon.BuiltinFor(set)), set, o.CacheDir)
	if err != nil {
		return nil, err
	}
	solver, err := hints.New(words)
	if err != nil {
		return nil, cli.Usagef("%v: name one for the %s tiles with --lexicon FILE", err, set.Name())
	}
	n.Tell(words.Notice())
	// Asking here also loads the levels and the offensive words before any search is timed.
	if o.Search.Level != lexicon.All && !words.Graded() {
		n.Tell("this word list has no levels, so --level changes nothing")
	}
	if o.Search.Polite {
		words.Offensive(nil)
	}
	o.made = append(o.made, solver)
	return solver, nil
}
