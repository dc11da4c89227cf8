// Package transcribecmd is the transcribe command, which writes down the game in a video or a folder of photos.
package transcribecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/transcribe"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/internal/watch"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// Options are the command's flags.
type Options struct {
	Tiles, Layout, Lexicon string
	Players                string // names, with commas between
	Pictures, StateDir     string
	JSON, Archive          bool
}

// Run transcribes its one argument. What was read is written even if the rest cannot be.
func (o *Options) Run(ctx context.Context, args []string, std cli.Streams) error {
	switch {
	case len(args) != 1:
		return cli.UsageError("name one video, or one folder with a photo of each turn")
	case o.JSON && o.Archive:
		return cli.UsageError("choose --json or --archive")
	}
	options, err := o.equipment()
	if err != nil {
		return err
	}
	// An hour of film should not be read before a mistyped name is refused.
	if _, err := transcribe.Empty(options).Record(o.names()); err != nil {
		return cli.Usagef("--players: %v", err)
	}
	if options.Reader, err = watch.VisionReaders(slog.New(slog.NewTextHandler(std.Err, nil)))(options.Set); err != nil {
		return err
	}
	defer options.Reader.Close()
	told := 0
	options.Progress = func(at transcribe.Source, plays int) {
		if plays > told {
			told = plays
			_, _ = fmt.Fprintf(std.Err, "%s: play %d\n", at, plays)
		}
	}
	transcript, err := read(ctx, args[0], options)
	if err != nil {
		err = fmt.Errorf("%s: %w", args[0], err)
	}
	if transcript == nil {
		return err
	}
	out := output{Options: o, Streams: std, set: options.Set, Transcript: transcript}
	if len(transcript.Plays) == 0 {
		out.notes(transcript.Notes)
		if err == nil {
			err = fmt.Errorf("%s: the board was seen, but no play on it", args[0])
		}
		return err
	}
	return errors.Join(out.write(), err)
}

func (o *Options) names() []string {
	names := strings.Split(o.Players, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

func (o *Options) equipment() (options transcribe.Options, err error) {
	if options.Set, err = board.OpenTileSet(o.Tiles); err != nil {
		return options, err
	}
	if options.Layout, err = board.OpenLayout(o.Layout); err != nil {
		return options, err
	}
	options.Words, err = lexicon.Open(cmp.Or(o.Lexicon, lexicon.BuiltinFor(options.Set)), options.Set, load.CacheDir())
	return options, err
}

func read(ctx context.Context, path string, options transcribe.Options) (*transcribe.Transcript, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return transcribe.Film(camera.Film(ctx, path), options)
	}
	photos, err := photosIn(path)
	if err != nil {
		return nil, err
	}
	return transcribe.Photos(ctx, photos, options)
}
