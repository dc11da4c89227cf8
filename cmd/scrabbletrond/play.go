package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/terminal"
)

// playFlags are those of serve's flags that play has too, with its own defaults.
var playFlags = map[string]string{"tiles": "", "layout": "", "lexicon": "", "http": "", "mqtt-listen": "127.0.0.1:0"}

func playCommand(flags *flag.FlagSet) action {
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
	flags.StringVar(&s.state.given, "state-dir", "", "keep the games in this `folder`; by default they are thrown away")
	return func(ctx context.Context, args []string, std stdio) (err error) {
		if len(args) > 0 {
			return usageError(fmt.Sprintf("play takes only flags, and %q is none", args[0]))
		}
		if s.state.given == "" {
			if s.state.given, err = os.MkdirTemp("", "scrabbletron-play-"); err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(s.state.given) }()
		}
		return playTable(ctx, &s, std)
	}
}

// playTable runs the daemon with the virtual table for its only hardware.
func playTable(ctx context.Context, s *server, std stdio) error {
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
		table.Help = mosquittoLines(d, s.id)
		table.Solver = func(set *board.TileSet, wordList string) *hints.Solver {
			words, _ := d.shelf.Words(set, wordList) // the game has opened it already
			if words == nil {
				return nil
			}
			solver, _ := d.shelf.Solver(words)
			return solver
		}
		_, _ = fmt.Fprintf(std.out, "In another terminal:\n\n%s\n", strings.Join(table.Help, "\n"))
		err = sitAt(ctx, table, d, std)
	}
	quiet := std
	if isTerminal(std.out) {
		quiet.err = io.Discard // the log would run over the board; the display says what is wrong
	}
	runErr := s.run(ctx, quiet)
	return errors.Join(runErr, err)
}

// mosquittoLines are commands that watch the table and play at it.
func mosquittoLines(d *daemon, id string) []string {
	address, ok := d.link.Addr().(*net.TCPAddr)
	if !ok {
		return []string{"# there is nothing to connect to without --mqtt-listen"}
	}
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	login, prefix := d.keeper.Table(), api.Prefix(id)
	to := fmt.Sprintf("-h %s -p %d -u %s -P %s -t %s", host, address.Port, login.User, login.Password, prefix)
	// The same id within a minute would be taken for a repeat.
	publish := func(fields string) string {
		return fmt.Sprintf(`mosquitto_pub %scmd -m '{"id":"'$(date +%%s)'",%s}'`, to, fields)
	}
	return []string{
		fmt.Sprintf("mosquitto_sub %sreply -t %sevent -t %[2]sscreen -v", to, prefix), "",
		publish(`"cmd":"new_game","players":["Ann","Bo"]`), "",
		publish(`"cmd":"play","tiles":{"H8":"Q","I8":"I"}`), "",
		publish(`"cmd":"end_turn"`), "",
	}
}

// sitAt runs the virtual table until the players quit.
func sitAt(ctx context.Context, table *terminal.Table, d *daemon, std stdio) error {
	draw, restore, err := takeTerminal(table, std)
	if err != nil {
		return err
	}
	defer restore()

	// Far more than a burst of messages; a handler may not wait.
	changes := make(chan func() error, 1024)
	later := func(change func() error) {
		select {
		case changes <- change:
		default:
		}
	}
	d.link.Follow(api.TopicScreen, mqtt.Decoded(func(screen display.Screen) {
		later(func() error {
			table.Screen = screen
			return nil
		})
	}))
	defer d.table.Subscribe(func(update api.Update) {
		later(func() error { return table.Update(update.State, update.Hands) })
	})()

	keys := make(chan string)
	go func() {
		for key := range terminal.Keys(std.in) {
			select {
			case keys <- key:
			case <-ctx.Done():
				return
			}
		}
	}()
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case key := <-keys:
			if key == terminal.Quit {
				return nil
			}
			table.Key(key)
		case change := <-changes:
			err = change()
		}
		draw()
	}
	return err
}

// takeTerminal switches to a screen of the table's own. Without a terminal, each
// new screen of the display is simply printed.
func takeTerminal(table *terminal.Table, std stdio) (draw, restore func(), err error) {
	shown := ""
	show := func(text string) {
		if text != shown {
			shown = text
			_, _ = io.WriteString(std.out, text)
		}
	}
	if !isTerminal(std.in) || !isTerminal(std.out) {
		_, _ = fmt.Fprintln(std.err, "This is not a terminal, so only the display is shown. The table runs until it is interrupted.")
		shown = display.Screen{}.String()
		return func() { show(table.Screen.String()) }, func() {}, nil
	}
	fd := int(std.in.(*os.File).Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, nil, fmt.Errorf("taking over the terminal: %w", err)
	}
	show("\x1b[?1049h\x1b[?25l")
	draw = func() { show("\x1b[H\x1b[K" + strings.Join(table.Lines(), "\x1b[K\r\n\x1b[K") + "\x1b[J") }
	return draw, func() { show("\x1b[?25h\x1b[?1049l"); _ = term.Restore(fd, cooked) }, nil
}
