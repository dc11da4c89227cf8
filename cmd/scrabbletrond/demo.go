package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// demoPatience is far more than any step needs, even under an emulator.
const demoPatience = 2 * time.Minute

var demoPlayers = []string{"North", "South"}

// A demo plays a pretend game in front of a whole daemon, and holds it to the truth.
type demo struct {
	seed  uint64
	turns int
	photo string

	out     io.Writer
	scene   sim.Scene
	camera  *sim.Camera
	table   *table.Table
	screens chan display.Screen
	scores  []int
}

func demoCommand(flags *flag.FlagSet) action {
	var d demo
	flags.Uint64Var(&d.seed, "seed", 1, "a `number` that shuffles the bag and chooses the board")
	flags.IntVar(&d.turns, "turns", 0, "stop after this `many` turns; by default the game is played to its end")
	flags.StringVar(&d.photo, "photo", "", "write the last drawn photo to this JPEG `file`")
	return func(ctx context.Context, args []string, std stdio) error {
		if len(args) > 0 {
			return usageError("demo takes only flags")
		}
		return d.run(ctx, std)
	}
}

func (d *demo) run(ctx context.Context, std stdio) error {
	dir, err := os.MkdirTemp("", "scrabbletron-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	d.out, d.scene = std.out, sim.NewScene(board.English())
	styles := sim.Styles()
	d.scene.Style = styles[(d.seed-1)%uint64(len(styles))]
	d.camera = sim.NewCamera(d.scene)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var played error
	s := server{camera: d.camera, ready: func(daemon *daemon) {
		defer stop()
		played = d.play(ctx, daemon)
	}}
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(flags)
	err = flags.Parse([]string{"--state-dir", dir, "--hardware", "none", "--display", "none", "--http", "off", "--log-level", "warn"})
	if err == nil {
		err = s.run(ctx, std)
	}
	return cmp.Or(err, played)
}

func (d *demo) play(ctx context.Context, daemon *daemon) error {
	game, err := d.pretend(ctx, daemon)
	if err != nil {
		return err
	}
	d.table, d.screens = daemon.table, make(chan display.Screen, 1)
	daemon.link.Follow(api.TopicScreen, mqtt.Decoded(newest(d.screens)))
	if _, err := d.must(ctx, api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{Players: demoPlayers}}); err != nil {
		return err
	}
	d.scores = make([]int, len(demoPlayers))
	turns := game.Turns
	if d.turns > 0 {
		turns = turns[:min(d.turns, len(turns))]
	}
	for i, turn := range turns {
		if err := d.takeTurn(ctx, turn); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
		if d.scores[turn.Player] += turn.Score; i == len(game.Turns)-1 {
			d.countLeftovers(game.Leftover)
		}
		if err := d.show(ctx, i+1, turn); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	_, err = fmt.Fprintf(d.out, "All %d turns were read right. %s %d, %s %d.\n", len(turns), demoPlayers[0], d.scores[0], demoPlayers[1], d.scores[1])
	if err == nil && d.photo != "" {
		err = os.WriteFile(d.photo, d.scene.Frame().Data, 0o644)
	}
	return err
}

func (d *demo) pretend(ctx context.Context, daemon *daemon) (sim.Game, error) {
	words, err := daemon.shelf.Words(d.scene.Set, "")
	if err != nil {
		return sim.Game{}, err
	}
	solver, err := daemon.shelf.Solver(words)
	if err != nil {
		return sim.Game{}, err
	}
	return sim.Play(ctx, d.scene.Set, solver, len(demoPlayers), d.seed)
}

// newest returns a function that leaves its latest argument in a channel of one.
func newest[T any](latest chan T) func(T) {
	return func(value T) {
		select {
		case <-latest:
		default:
		}
		latest <- value
	}
}

func awaitOne[T any](ctx context.Context, what string, from <-chan T, wanted func(T) bool) (value T, err error) {
	for timeout := time.After(demoPatience); ; {
		select {
		case value = <-from:
			if wanted(value) {
				return value, nil
			}
		case <-timeout:
			return value, fmt.Errorf("waited in vain for %s", what)
		case <-ctx.Done():
			return value, errors.New("stopped")
		}
	}
}

func (d *demo) must(ctx context.Context, command api.Command) (api.Reply, error) {
	reply := d.table.Do(ctx, api.Sender{Role: api.RoleTable}, command)
	if reply.Status == api.StatusRefused {
		return reply, fmt.Errorf("%s was refused: %s", command.Cmd, reply.Reason)
	}
	return reply, nil
}

// takeTurn does what a player does: types the rack, lays the tiles, presses the button, and names any blank.
func (d *demo) takeTurn(ctx context.Context, turn sim.Turn) error {
	set := d.scene.Set
	if _, err := d.must(ctx, api.Command{Cmd: api.CmdRack, Tiles: api.Tiles{Rack: set.Format(turn.Rack)}}); err != nil {
		return err
	}
	d.scene.Board = turn.Board
	d.camera.Show(d.scene)
	laid := set.FormatPlay(turn.Play)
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
	if read := cmp.Or(reply.Move, &api.Move{}); err == nil && (!maps.Equal(read.Tiles, laid) || read.Score != turn.Score) {
		return fmt.Errorf("%v for %d was misread as %v for %d", laid, turn.Score, read.Tiles, read.Score)
	}
	return err
}

// countLeftovers works the final scores out apart from the referee, to hold it to them.
func (d *demo) countLeftovers(racks []board.Rack) {
	for player, rack := range racks {
		if d.scores[player] -= d.scene.Set.Sum(rack); len(rack) == 0 {
			d.scores[player] += d.scene.Set.Sum(slices.Concat(racks...))
		}
	}
}

// show prints the board beside the display's screen, once that has the right scores.
func (d *demo) show(ctx context.Context, number int, turn sim.Turn) error {
	screen, err := awaitOne(ctx, fmt.Sprintf("the scores %v on the display", d.scores), d.screens, func(s display.Screen) bool {
		return slices.EqualFunc(s.Scores, d.scores, func(shown display.Score, want int) bool { return shown.Points == want })
	})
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
	fmt.Fprintf(&text, "Turn %d: %s holds %s and %s\n\n", number, demoPlayers[turn.Player], set.Format(turn.Rack.Sorted()), deed)
	rows, frame := drawBoard(set, d.scene.Layout, &before, turn.Play), strings.Split(screen.String(), "\n")
	frame = append(append([]string{""}, frame...), make([]string, len(rows))...)
	for i, row := range rows {
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-50s%s", row, frame[i]), " ") + "\n")
	}
	_, err = fmt.Fprintln(d.out, text.String())
	return err
}
