package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/terminal"
)

// playFlags are those of serve's flags that play has too, with its own defaults.
var playFlags = map[string]string{"tiles": "", "layout": "", "lexicon": "", "http": "", "mqtt-listen": "127.0.0.1:0"}

func playCommand(flags *flag.FlagSet) cli.Action {
	var s server
	all := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(all)
	all.VisitAll(func(f *flag.Flag) {
		if value, shared := playFlags[f.Name]; shared {
			if value != "" {
				_ = f.Value.Set(value) // plain text, which cannot fail
			}
			flags.Var(f.Value, f.Name, f.Usage)
		}
	})
	flags.StringVar(&s.cameraSpec, "camera", "drawn", "the `camera`: drawn for a board in the terminal, or usb, usb:DEVICE or file:PATH for a real one")
	flags.StringVar(&s.stateDir, "state-dir", "", "keep the games in this `folder`; by default they are thrown away")
	return func(ctx context.Context, args []string, std cli.Streams) (err error) {
		if len(args) > 0 {
			return cli.Usagef("play takes only flags, and %q is none", args[0])
		}
		if s.stateDir == "" {
			if s.stateDir, err = os.MkdirTemp("", "scrabbletron-play-"); err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(s.stateDir) }()
		}
		return playTable(ctx, &s, std)
	}
}

// playTable runs the daemon with the virtual table for its only hardware.
func playTable(ctx context.Context, s *server, std cli.Streams) error {
	ctx, quit := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer quit()
	presses := make(chan string, 64)
	table := &terminal.Table{Press: func(key string) { presses <- key }}
	if s.cameraSpec == "drawn" {
		table.Camera = sim.NewCamera(sim.NewScene(board.English()))
		s.camera = table.Camera
	}
	s.hardware.mode, s.hardware.display.model, s.hardware.presses = "none", "none", presses
	s.system.hotspot = "off"

	var err error
	s.ready = func(d *daemon) {
		defer quit()
		login := d.keeper.Table()
		table.Help = terminal.MosquittoLines(d.link.Addr(), s.id, login.User, login.Password)
		table.Solver = func(set *board.TileSet, wordList string) *hints.Solver {
			words, _ := d.lists.Words(set, wordList) // the game has opened it already
			if words == nil {
				return nil
			}
			solver, _ := d.lists.Solver(words)
			return solver
		}
		_, _ = fmt.Fprintf(std.Out, "In another terminal:\n\n%s\n", strings.Join(table.Help, "\n"))
		session := terminal.NewSession(table)
		d.link.Follow(api.TopicScreen, mqtt.Decoded(session.Show))
		defer d.table.Subscribe(session.Update)()
		err = session.Run(ctx, std)
	}
	quiet := std
	if terminal.Is(std.Out) {
		quiet.Err = io.Discard // the log would run over the board; the display says what is wrong
	}
	runErr := s.run(ctx, quiet)
	return errors.Join(runErr, err)
}
