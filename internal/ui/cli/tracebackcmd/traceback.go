// Package tracebackcmd is the traceback command, which finds the orders of play that fit a finished board.
package tracebackcmd

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Options are the command's flags.
type Options struct {
	Evidence                           record.Evidence // its limits; Run fills in the rest
	Equipment                          load.Equipment
	Scores, Players, Lexicon, StateDir string
	JSON                               bool
	Save                               int
}

// Run prints the orders of play that fit the board that is its one argument.
func (o *Options) Run(ctx context.Context, args []string, std cli.Streams) error {
	switch {
	case len(args) != 1:
		return cli.UsageError("name one board: a photo, or a CGP or CSV file")
	case o.Scores == "":
		return cli.UsageError("name the score sheet with --scores")
	case o.Evidence.TimeLimit <= 0 || o.Evidence.MaxOrders <= 0 || o.Save < 0:
		return cli.UsageError("--time-limit, --max-orders and --save must be above 0")
	}
	given, err := o.gather(args[0], std)
	if err != nil {
		return err
	}
	answers, err := record.Traceback(ctx, o.Evidence)
	if err != nil && ctx.Err() == nil && load.IsPhoto(args[0]) {
		return fmt.Errorf("%w\nIf the photo was misread, save what \"scrabbletrond read\" prints, "+
			"correct it and give that as the board", err)
	} else if err != nil {
		return err
	}
	if err := o.print(std.Out, answers, given.Players); err != nil {
		return err
	}
	switch {
	case len(answers.Orders) == 0:
		return fmt.Errorf("the search was cut short before any order was found: %s", answers.CutShort)
	case answers.CutShort != "":
		_, _ = fmt.Fprintf(std.Err, "The search was cut short: %s. There may be other orders.\n", answers.CutShort)
	}
	return o.store(answers.Orders, given, std)
}

// gather fills the evidence in, and returns the setup for a stored game.
func (o *Options) gather(path string, std cli.Streams) (referee.Setup, error) {
	given, err := o.Equipment.Setup()
	if err != nil {
		return given, err
	}
	sheet, err := textfile.Parse(o.Scores, record.ParseScoreSheet)
	if err != nil {
		return given, err
	}
	if given.Players, err = tracedPlayers(o.Players, sheet.Names); err != nil {
		return given, err
	}
	position, err := readFinishedBoard(path, given.Tiles, std)
	if err != nil {
		return given, err
	}
	e := &o.Evidence
	e.Board, e.Set, e.Layout = position.Board, position.Set, given.Layout
	e.Scores, e.Players = sheet.Scores, len(given.Players)
	words, err := lexicon.Open(cmp.Or(o.Lexicon, lexicon.BuiltinFor(e.Set)), e.Set, load.CacheDir())
	if told := (cli.Notes{To: std.Err}); words != nil {
		e.Words = words
		told.Tell(words.Notice())
	} else if o.Lexicon == "" {
		told.Tell("there is no word list for these tiles, so the likeliest orders are not put first: " +
			"name one with --lexicon")
	}
	return given, err
}

func tracedPlayers(flagged string, onSheet []string) ([]referee.Player, error) {
	names := onSheet
	var n int
	if _, err := fmt.Sscanf(flagged+"\n", "%d\n", &n); err != nil && flagged != "" {
		names = strings.Split(flagged, ",")
	}
	n = cmp.Or(n, len(names), referee.MinPlayers)
	if n < referee.MinPlayers || n > referee.MaxPlayers || flagged == "0" {
		return nil, cli.Usagef("--players takes a number from %d to %d, or that many names joined by commas",
			referee.MinPlayers, referee.MaxPlayers)
	}
	if len(onSheet) > 0 && len(onSheet) != n {
		return nil, fmt.Errorf("--players says %d, and the score sheet names %s", n, strings.Join(onSheet, ", "))
	}
	players := make([]referee.Player, n)
	for i := range players {
		players[i].Name = fmt.Sprint("Player ", i+1)
		if i < len(names) {
			players[i].Name = strings.TrimSpace(names[i])
		}
	}
	return players, nil
}

func readFinishedBoard(path string, set *board.TileSet, std cli.Streams) (*record.Position, error) {
	if load.IsPhoto(path) {
		set = cmp.Or(set, board.English())
		view, err := load.Photo(path, set, std.Err)
		if err != nil {
			return nil, err
		}
		return &record.Position{Set: set, Board: *view.Board()}, nil
	}
	name, data, err := load.Positions(path, std.In)
	if err != nil {
		return nil, err
	}
	position, err := record.ParseBoard(data, set)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return position, nil
}

func (o *Options) store(orders []record.Order, given referee.Setup, std cli.Streams) error {
	if o.Save == 0 {
		return nil
	}
	if o.Save > len(orders) {
		return fmt.Errorf("there is no order %d to store: the last is %d", o.Save, len(orders))
	}
	game, err := orders[o.Save-1].Game(given)
	if err != nil {
		return fmt.Errorf("order %d cannot be stored: %w", o.Save, err)
	}
	games, err := load.Store(o.StateDir, true)
	if err != nil {
		return err
	}
	defer games.Close()
	id, err := games.Add(game)
	if err == nil {
		_, _ = fmt.Fprintf(std.Err, "Order %d is stored as the game %s.\n", o.Save, id)
	}
	return err
}
