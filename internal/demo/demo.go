// Package demo plays a pretend game in front of a whole daemon, and holds it to the truth.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/gif"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/table"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/hintscmd"
)

// patience is far more than any step needs, even under an emulator.
const patience = 2 * time.Minute

var players = []string{"North", "South"}

// A Demo is one pretend game. Set its fields, call SetUp, and then Play.
type Demo struct {
	Seed  uint64 // shuffles the bag and chooses the board
	Tiles *board.TileSet
	Turns int    // to stop after; 0 for the whole game
	Photo string // a file for the last drawn photo, or empty
	// Animation is a GIF file for the tiles being laid and what the display shows meanwhile, or empty.
	Animation string

	out     io.Writer
	scene   sim.Scene
	camera  *sim.Watched
	table   *table.Table
	screens chan display.Screen // holds the latest
	shown   display.Screen      // the last that was taken from screens
	scores  []int
	live    *api.Preview // before the last press
	film    gif.GIF
}

// SetUp draws an empty board, and returns the camera that looks at it.
func (d *Demo) SetUp() *sim.Watched {
	styles := sim.Styles()
	d.scene = sim.NewScene(d.Tiles)
	d.scene.Style = styles[(d.Seed-1)%uint64(len(styles))]
	d.camera, d.screens = sim.NewWatched(d.scene), make(chan display.Screen, 1)
	return d.camera
}

// Show is the demo's display. Calls must not overlap, and never block.
func (d *Demo) Show(screen display.Screen) {
	select {
	case <-d.screens:
	default:
	}
	d.screens <- screen
}

// Play plays the game at a table and prints each turn. It fails at the first that is misread or wrongly scored.
func (d *Demo) Play(ctx context.Context, at *table.Table, lists table.Lists, out io.Writer) error {
	game, err := d.pretend(ctx, lists)
	if err != nil {
		return err
	}
	d.table, d.out = at, out
	setup := api.NewGame{Players: players, WordList: lists.Preferred(d.scene.Set)}
	newGame := api.Command{Cmd: api.CmdNewGame, NewGame: setup}
	if _, err := d.must(ctx, newGame); err != nil {
		return err
	}
	d.scores = make([]int, len(players))
	turns := game.Turns
	if d.Turns > 0 {
		turns = turns[:min(d.Turns, len(turns))]
	}
	for i, turn := range turns {
		if err := d.takeTurn(ctx, turn); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
		d.scores[turn.Player] += turn.Score
		if i == len(game.Turns)-1 {
			d.countLeftovers(game.Leftover)
		}
		if err := d.print(ctx, i+1, turn); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	_, err = fmt.Fprintf(d.out, "All %d turns were read right. %s %d, %s %d.\n",
		len(turns), players[0], d.scores[0], players[1], d.scores[1])
	if err == nil && d.Animation != "" {
		err = d.writeAnimation()
	}
	if err == nil && d.Photo != "" {
		err = os.WriteFile(d.Photo, d.scene.Frame().Data, 0o644)
	}
	return err
}

func (d *Demo) pretend(ctx context.Context, lists table.Lists) (sim.Game, error) {
	words, err := lists.Words(d.scene.Set, lists.Preferred(d.scene.Set))
	if err != nil {
		return sim.Game{}, err
	}
	solver, err := lists.Solver(words)
	if err != nil {
		return sim.Game{}, err
	}
	return sim.Play(ctx, d.scene.Set, solver, len(players), d.Seed)
}

// awaitScores returns the first screen that shows the true scores.
func (d *Demo) awaitScores(ctx context.Context) (display.Screen, error) {
	same := func(shown display.Score, want int) bool { return shown.Points == want }
	return d.awaitScreen(ctx, fmt.Sprint("the scores ", d.scores), func(screen display.Screen) bool {
		return slices.EqualFunc(screen.Scores, d.scores, same)
	})
}

func (d *Demo) awaitScreen(ctx context.Context, what string, wanted func(display.Screen) bool) (display.Screen, error) {
	for timeout := time.After(patience); ; {
		select {
		case screen := <-d.screens:
			d.shown = screen
			if wanted(screen) {
				return screen, nil
			}
		case <-timeout:
			return display.Screen{}, fmt.Errorf("waited in vain for %s on the display", what)
		case <-ctx.Done():
			return display.Screen{}, errors.New("stopped")
		}
	}
}

func (d *Demo) must(ctx context.Context, command api.Command) (api.Reply, error) {
	reply := d.table.Do(ctx, api.Sender{Role: api.RoleTable}, command)
	if reply.Status == api.StatusRefused {
		return reply, fmt.Errorf("%s was refused: %s", command.Cmd, reply.Reason)
	}
	return reply, nil
}

// takeTurn does what a player does: types the rack, lays the tiles, presses the button, and names any blank.
func (d *Demo) takeTurn(ctx context.Context, turn sim.Turn) error {
	set := d.scene.Set
	rack := api.Tiles{Rack: set.Format(turn.Rack)}
	if _, err := d.must(ctx, api.Command{Cmd: api.CmdRack, Tiles: rack}); err != nil {
		return err
	}
	if d.Animation != "" {
		if err := d.layOneByOne(ctx, turn); err != nil {
			return err
		}
	}
	d.scene.Board = turn.Board
	d.camera.Show(d.scene)
	laid := set.FormatPlay(turn.Play)
	d.awaitLiveScore(ctx, len(laid))
	reply, err := d.must(ctx, api.Command{Cmd: api.CmdEndTurn})
	for err == nil && reply.Question != nil {
		answer := api.Command{Cmd: api.CmdAnswer}
		switch q := reply.Question; {
		case q.Kind == api.AskBlank && laid[q.Square] != strings.ToUpper(laid[q.Square]):
			answer.Value = laid[q.Square]
		case q.Kind == api.AskNoTiles && len(laid) == 0:
			answer.Value = api.CmdPass
		default:
			return fmt.Errorf("%v was not read: %s", laid, q.Text)
		}
		reply, err = d.must(ctx, answer)
	}
	read := cmp.Or(reply.Move, &api.Move{})
	if err == nil && (!maps.Equal(read.Tiles, laid) || read.Score != turn.Score) {
		return fmt.Errorf("%v for %d was misread as %v for %d", laid, turn.Score, read.Tiles, read.Score)
	}
	return err
}

// awaitLiveScore holds the press back until the table has seen so many tiles by itself. The press does not need that.
func (d *Demo) awaitLiveScore(ctx context.Context, tiles int) {
	const poll, limit = 20 * time.Millisecond, 10 * time.Second
	d.live = nil
	for start := time.Now(); tiles > 0 && ctx.Err() == nil && time.Since(start) < limit; time.Sleep(poll) {
		if d.live = d.table.State().Preview; d.live != nil && len(d.live.Tiles) == tiles {
			return
		}
	}
}

// countLeftovers works the final scores out apart from the referee, to hold it to them.
func (d *Demo) countLeftovers(racks []board.Rack) {
	for player, rack := range racks {
		d.scores[player] -= d.scene.Set.Sum(rack)
		if len(rack) == 0 {
			d.scores[player] += d.scene.Set.Sum(slices.Concat(racks...))
		}
	}
}

// print writes the board beside the display's screen, once that has the right scores.
func (d *Demo) print(ctx context.Context, number int, turn sim.Turn) error {
	screen, err := d.awaitScores(ctx)
	if err == nil && d.Animation != "" {
		err = d.addFrame(ctx, scoreDelay)
	}
	if err != nil {
		return err
	}
	set, before := d.scene.Set, turn.Board
	for _, p := range turn.Play {
		before[p.Square] = board.Empty
	}
	deed := "passes"
	if len(turn.Play) > 0 {
		word := before.Words(turn.Play)[0]
		deed = fmt.Sprintf("plays %s at %s for %d", set.Word(word.Tiles), word.Place(), turn.Score)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Turn %d: %s holds %s and %s\n",
		number, players[turn.Player], set.Format(turn.Rack.Sorted()), deed)
	if d.live != nil {
		fmt.Fprintf(&text, "Before the press, the live score was %d for %s.\n", d.live.Score, d.live.Words[0])
	}
	text.WriteString("\n")
	rows, frame := hintscmd.DrawBoard(set, d.scene.Layout, &before, turn.Play), strings.Split(screen.String(), "\n")
	frame = append(append([]string{""}, frame...), make([]string, len(rows))...)
	for i, row := range rows {
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-50s%s", row, frame[i]), " ") + "\n")
	}
	_, err = fmt.Fprintln(d.out, text.String())
	return err
}
