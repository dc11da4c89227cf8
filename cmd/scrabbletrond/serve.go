package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/input"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
	"github.com/scrabbletron/scrabbletron/internal/ui/speech"
	"github.com/scrabbletron/scrabbletron/internal/watch"
)

func serveCommand(flags *flag.FlagSet) cli.Action {
	var s server
	s.declare(flags)
	settings := config.New(flags)
	return func(ctx context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 {
			return cli.Usagef("serve takes only flags, and %q is none", args[0])
		}
		return s.serve(ctx, settings, std)
	}
}

// serve runs the table with its settings. A service that cannot start has only the display to say why.
func (s *server) serve(ctx context.Context, settings *config.Config, std cli.Streams) error {
	err := settings.Load(os.Environ())
	for _, warning := range settings.Warnings {
		_, _ = fmt.Fprintln(std.Err, warning)
	}
	if err != nil {
		err = cli.UsageError(err.Error())
	} else {
		err = settings.Locate(s.run(ctx, std))
	}
	if err != nil && system.Supervised() {
		s.hardware.showFailure(strings.ReplaceAll(err.Error(), settings.Path(), "Settings"))
	}
	return err
}

// A server is the daemon's settings. The commands that run a table of their own fill one in and run it.
type server struct {
	id, cameraSpec       string
	tiles, layout, words string
	stateDir             string
	photoMB              uint
	liveScore            bool
	offensiveHints       bool
	think                time.Duration
	language             languageFlags
	logLevel             slog.Level
	mqtt                 mqttFlags
	hardware             hardwareFlags
	web                  webFlags
	system               systemFlags

	camera camera.Camera // if not nil, it replaces --camera
	ready  func(*daemon) // if not nil, it is called once the table takes commands
}

func (s *server) declare(flags *flag.FlagSet) {
	flags.StringVar(&s.id, "table", unnamedTable, "the table's `id` in its MQTT topics; tables that share a broker need different ones")
	flags.StringVar(&s.cameraSpec, "camera", "auto",
		"the `camera`: auto, rpicam, usb, usb:DEVICE, an http:// or rtsp:// address, video:PATH, file:PATH or none")
	flags.StringVar(&s.tiles, "tiles", "english", "the tile `set`: "+strings.Join(board.TileSetNames(), ", ")+", or a file")
	flags.StringVar(&s.layout, "layout", "standard", "the board's premiums: standard, or a `file`")
	flags.StringVar(&s.words, "lexicon", "",
		"the word list: a `file`, builtin, or none to accept every word; by default the language's own")
	flags.UintVar(&s.photoMB, "photo-cap", store.DefaultPhotoCap>>20, "keep at most this many `megabytes` of photos, dropping the oldest; 0 keeps none")
	flags.BoolVar(&s.offensiveHints, "offensive-hints", false, "let hints suggest offensive words")
	flags.BoolVar(&s.liveScore, "live-score", true, "show what a play would score while its tiles are laid")
	flags.DurationVar(&s.think, "think", 5*time.Second, "the longest `time` that a hint is thought about")
	flags.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "the least `level` that is logged: debug, info, warn or error")
	statedir.Declare(flags, &s.stateDir)
	s.language.declare(flags)
	s.mqtt.declare(flags)
	s.hardware.declare(flags)
	s.web.declare(flags)
	s.system.declare(flags)
}

// check finds the mistakes that show before anything is opened.
func (s *server) check() error {
	return cmp.Or(s.hardware.check(), s.mqtt.check(s.id), s.web.check())
}

// checkListen refuses an address on which no later try could listen.
func checkListen(flagName, address string) error {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return cli.Usagef("--%s: %q is not HOST:PORT or :PORT, with a port up to 65535", flagName, address)
	}
	return nil
}

// A daemon is a running server's parts.
type daemon struct {
	log      *slog.Logger
	stateDir string
	store    *store.Store
	lists    *wordlists.Library
	link     *mqtt.Link
	keeper   *seats.Keeper
	table    *table.Table
	watcher  *watch.Watcher
	relay    *camera.Relay // nil if no phone can be the camera
	camera   camera.Camera
	keypad   *keypad.Driver
	speaker  *speech.Speaker // nil if the table is silent

	dashboard net.Addr // nil when it is off

	stops []func()
}

// onStop adds to what is done at the end, last first.
func (d *daemon) onStop(stop func()) { d.stops = append(d.stops, stop) }

func (d *daemon) onStopClose(what string, closeIt func() error) {
	d.onStop(func() {
		if err := closeIt(); err != nil {
			d.log.Warn("closing "+what+" failed", "error", err)
		}
	})
}

// run serves until the context ends.
func (s *server) run(ctx context.Context, std cli.Streams) error {
	d := &daemon{log: slog.New(slog.NewTextHandler(std.Err, &slog.HandlerOptions{Level: s.logLevel}))}
	defer func() {
		for _, stop := range slices.Backward(d.stops) {
			stop()
		}
	}()
	if err := s.check(); err != nil {
		return err
	}
	if s.hardware.onPi() {
		input.StartDrivers() // before any file is opened
	}
	if err := s.open(d); err != nil {
		return err
	}
	if err := s.startTable(ctx, d); err != nil {
		return err
	}
	s.language.start(ctx, d)
	if err := s.hardware.start(d, s.language, std); err != nil {
		return err
	}
	if err := s.web.start(s.id, d, selfCheck{d, s.doctorOptions(d.stateDir)}); err != nil {
		return err
	}
	d.link.Serve(d.table.Submit)
	s.system.start(ctx, s.id, d, std.Out)
	d.log.Info("the table is ready", "table", s.id, "state", d.stateDir)
	if s.ready != nil {
		s.ready(d)
	}
	<-ctx.Done()
	return nil
}

func (s *server) open(d *daemon) (err error) {
	if d.stateDir, err = statedir.Resolve(s.stateDir); err != nil {
		return err
	}
	if d.store, err = store.Open(d.stateDir, int64(min(s.photoMB, 1<<30))<<20); err != nil {
		return fmt.Errorf("--state-dir: %w", err)
	}
	d.onStopClose("the database", d.store.Close)
	if d.lists, err = wordlists.Open(d.stateDir, s.tiles, s.layout, s.words); err != nil {
		return cli.UsageError(err.Error())
	}
	if notice := d.lists.Notice(); notice != "" {
		d.log.Warn(notice)
	}
	var stop func()
	if d.link, d.keeper, stop, err = s.mqtt.start(s.id, d.stateDir, s.language.locale, d.log); err == nil {
		d.onStop(stop)
	}
	return err
}

func (s *server) startTable(ctx context.Context, d *daemon) (err error) {
	faults := watch.NewFaults()
	cam := s.camera
	if cam == nil {
		if d.relay, err = camera.OpenRelay(s.cameraSpec, s.hardware.cameraOptions(faults.Report, d.log)); err != nil {
			return cli.UsageError("--camera: " + err.Error())
		}
		cam = d.relay
		d.onStopClose("the camera", cam.Close)
	}
	d.camera = cam
	set, err := d.lists.Tiles("")
	if err != nil {
		return err
	}
	if d.watcher, err = watch.New(cam, watch.VisionReaders(d.log), set); err != nil {
		return err
	}
	d.goUntilStopped(context.WithoutCancel(ctx), d.watcher.Run)
	d.table, err = table.New(table.Config{
		Store: d.store, Lists: d.lists, Watcher: d.watcher, CameraFaults: faults,
		Think: s.think, ComputerPause: time.Second,
		Stream: d.watcher, HandsFree: safefile.OpenSwitch(filepath.Join(d.stateDir, "hands-free")),
		LiveScore: s.liveScore, Log: d.log, Locale: s.language.locale, OffensiveHints: s.offensiveHints,
	})
	if err != nil {
		return err
	}
	d.table.Subscribe(d.link.Publish)
	d.goUntilStopped(ctx, d.table.Run)
	d.goUntilStopped(ctx, func(ctx context.Context) {
		d.lists.Watch(ctx, 2*time.Second, func() {
			d.table.Do(ctx, api.Sender{Role: api.RoleTable}, api.Command{Cmd: api.CmdRefresh})
		})
	})
	return nil
}

// goUntilStopped runs a part on a goroutine of its own, and waits for it when the daemon stops.
func (d *daemon) goUntilStopped(ctx context.Context, run func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	d.onStop(func() {
		cancel()
		running.Wait()
	})
}

// ping returns nil once the table and the reader have answered.
func (d *daemon) ping(ctx context.Context) error {
	if err := d.table.Ping(ctx); err != nil {
		return err
	}
	if err := d.watcher.Ping(ctx); err != nil {
		return fmt.Errorf("the vision worker does not answer: %w", err)
	}
	return nil
}
