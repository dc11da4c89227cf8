package main

import (
	"cmp"
	"context"
	"flag"
	"os"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
)

func demoCommand(flags *flag.FlagSet) cli.Action {
	var d demo.Demo
	flags.Uint64Var(&d.Seed, "seed", 1, "a `number` that shuffles the bag and chooses the board")
	flags.IntVar(&d.Turns, "turns", 0, "stop after this `many` turns; by default the game is played to its end")
	flags.StringVar(&d.Photo, "photo", "", "write the last drawn photo to this JPEG `file`")
	flags.StringVar(&d.Animation, "animation", "", "write the tiles being laid and scored to this GIF `file`")
	tiles := flags.String("tiles", "english", "the built-in tile `set`, which chooses the word list too")
	return func(ctx context.Context, args []string, std cli.Streams) error {
		if len(args) > 0 {
			return cli.UsageError("demo takes only flags")
		}
		set, err := board.OpenTileSet(*tiles)
		if err != nil {
			return cli.Usagef("--tiles: %v", err)
		}
		d.Tiles = set
		return runDemo(ctx, &d, std)
	}
}

// runDemo runs a whole daemon on a temporary folder, with the demo's camera.
func runDemo(ctx context.Context, d *demo.Demo, std cli.Streams) error {
	dir, err := os.MkdirTemp("", "scrabbletron-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var played error
	s := server{camera: d.SetUp(), ready: func(daemon *daemon) {
		defer stop()
		daemon.link.Follow(api.TopicScreen, mqtt.Decoded(d.Show))
		played = d.Play(ctx, daemon.table, daemon.lists, std.Out)
	}}
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.declare(flags)
	err = flags.Parse([]string{
		"--state-dir", dir, "--hardware", "none", "--display", "none", "--http", "off", "--log-level", "warn",
		"--tiles", d.Tiles.Name(), "--speech", "off",
	})
	if err == nil {
		err = s.run(ctx, std)
	}
	return cmp.Or(err, played)
}
