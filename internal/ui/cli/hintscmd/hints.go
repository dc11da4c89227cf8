// Package hintscmd is the hints command, which lists the best plays in positions.
package hintscmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Options are the command's flags.
type Options struct {
	Tiles, Lexicon, Values, Layout, Rack string
	CacheDir                             string
	Search                               hints.Options
	Players, Draw                        int
	JSON                                 bool
	Iterations                           int
	Seed                                 uint64

	think *time.Duration // nil unless --think is given
}

func (o *Options) checkUsage(args []string) error {
	switch {
	case len(args) != 1:
		return cli.UsageError(
			"name one file of positions, a photo, or - for standard input; or give a CGP line in quotes")
	case o.Search.Top < 0 || o.Search.Threads < 0 || o.Draw < 0:
		return cli.UsageError("--top, --threads and --draw cannot be negative")
	case o.Players < referee.MinPlayers || o.Players > referee.MaxPlayers:
		return cli.Usagef("--players runs from %d to %d", referee.MinPlayers, referee.MaxPlayers)
	case o.Draw > 0 && o.JSON:
		return cli.UsageError("--draw is for text, and cannot go with --json")
	case o.Search.Top > 0 && o.Draw > o.Search.Top:
		return cli.Usagef("--draw %d needs --top %[1]d or more", o.Draw)
	}
	return o.checkThinking()
}

// Run prints the best plays of each position in its one argument.
func (o *Options) Run(ctx context.Context, args []string, std cli.Streams) error {
	if err := o.checkUsage(args); err != nil {
		return err
	}
	puzzles, err := o.readPuzzles(args[0], std)
	if err != nil {
		return err
	}
	if o.think != nil {
		return o.thinkAll(ctx, puzzles, std)
	}
	out := bufio.NewWriterSize(std.Out, 64<<10)
	err = o.solveAll(ctx, puzzles, func(text []byte) error {
		_, err := out.Write(text)
		return err
	})
	return errors.Join(err, out.Flush())
}

// solveAll emits the answers in order. Threads take a run of positions each, which
// costs less than sharing one search, and share a search only if some are left over.
func (o *Options) solveAll(ctx context.Context, puzzles []puzzle, emit func([]byte) error) error {
	const longestRun = 32
	options, lanes := o.Search, o.Search.Threads
	if lanes == 0 {
		lanes = runtime.GOMAXPROCS(0)
	}
	if lanes = max(min(lanes, len(puzzles)), 1); lanes > 1 {
		options.Threads = max(options.Threads/lanes, 1)
	}
	runs := slices.Collect(slices.Chunk(puzzles, min(1+len(puzzles)/(4*lanes), longestRun)))
	group, ctx := errgroup.WithContext(ctx)
	// One token goes from lane to lane, and its holder may emit.
	turns := make([]chan struct{}, lanes)
	for lane := range turns {
		turns[lane] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	for lane := range lanes {
		group.Go(func() (err error) {
			var text []byte
			for i := lane; i < len(runs); i += lanes {
				if text, err = o.solve(ctx, runs[i], options, text[:0]); err != nil {
					return err
				}
				select {
				case <-turns[lane]:
				case <-ctx.Done():
					return ctx.Err()
				}
				if err := emit(text); err != nil {
					return err
				}
				turns[(lane+1)%lanes] <- struct{}{}
			}
			return nil
		})
	}
	return group.Wait()
}

// solve appends the answers to text. It searches all positions before it writes
// any, so that the search's tables stay in the processor's cache.
func (o *Options) solve(ctx context.Context, run []puzzle, options hints.Options, text []byte) (_ []byte, err error) {
	found, took := make([][]hints.Hint, len(run)), make([]time.Duration, len(run))
	for i, p := range run {
		began := time.Now()
		if found[i], err = p.solver.Find(ctx, p.Position, options); err != nil {
			return nil, err
		}
		took[i] = time.Since(began)
	}
	for i, p := range run {
		if o.JSON {
			text = p.appendJSON(text, found[i], options.Strategic, took[i])
		} else {
			text = o.appendTable(text, p, found[i])
		}
	}
	return text, nil
}

func (o *Options) appendTable(text []byte, p puzzle, found []hints.Hint) []byte {
	text = append(text, p.table(found, o.Search.Strategic)...)
	if o.Draw > 0 && o.Draw <= len(found) {
		text = append(text, p.drawing(found[o.Draw-1].Play())...)
	} else if o.Draw > 0 && len(found) > 0 {
		text = fmt.Appendf(text, "There is no play %d to draw.\n", o.Draw)
	}
	return text
}
