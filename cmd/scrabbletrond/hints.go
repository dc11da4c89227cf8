package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A solving is one run of the hints command.
type solving struct {
	tiles, words, values, layout, rack string
	cacheDir                           string
	options                            hints.Options
	players, draw                      int
	json                               bool
}

func hintsCommand(flags *flag.FlagSet) action {
	var s solving
	flags.StringVar(&s.tiles, "tiles", "", "the tile `set`: a built-in name or a file; if left out, what a CGP line names, or english")
	flags.StringVar(&s.words, "lexicon", "", "the word list's `file`; if left out, the built-in English list")
	flags.StringVar(&s.values, "values", "", "a `file` with a letter and its value on each line")
	flags.StringVar(&s.layout, "layout", "", "a `file` of premiums, for CGP and photos")
	flags.StringVar(&s.rack, "rack", "", "the rack's `tiles`, with ? or * for a blank; needed with a photo")
	flags.StringVar(&s.cacheDir, "cache-dir", userCacheDir(), "the `folder` that keeps word lists ready for use; empty for none")
	flags.IntVar(&s.options.Top, "top", 20, "how many plays to list; 0 lists them all")
	flags.IntVar(&s.options.Threads, "threads", 0, "how many threads search; 0 uses as many as gain time")
	flags.BoolVar(&s.options.Strategic, "strategic", false, "rank by score plus the worth of the tiles kept")
	flags.TextVar(&s.options.Level, "level", s.options.Level, "the `vocabulary` that every word must be in: everyday, familiar or all")
	flags.BoolVar(&s.options.Polite, "polite", false, "leave out plays that make an offensive word")
	flags.IntVar(&s.players, "players", 2, "how many are playing, which tells --strategic when the bag is empty")
	flags.IntVar(&s.draw, "draw", 0, "draw the play of this `number` on the board")
	flags.BoolVar(&s.json, "json", false, "print a line of JSON for each position")
	return s.run
}

func (s *solving) checkUsage(args []string) error {
	switch {
	case len(args) != 1:
		return usageError("name one file of positions, a photo, or - for standard input; or give a CGP line in quotes")
	case s.options.Top < 0 || s.options.Threads < 0 || s.draw < 0:
		return usageError("--top, --threads and --draw cannot be negative")
	case s.players < referee.MinPlayers || s.players > referee.MaxPlayers:
		return usageError(fmt.Sprintf("--players runs from %d to %d", referee.MinPlayers, referee.MaxPlayers))
	case s.draw > 0 && s.json:
		return usageError("--draw is for text, and cannot go with --json")
	case s.options.Top > 0 && s.draw > s.options.Top:
		return usageError(fmt.Sprintf("--draw %d needs --top %[1]d or more", s.draw))
	}
	return nil
}

func (s *solving) run(ctx context.Context, args []string, std stdio) error {
	if err := s.checkUsage(args); err != nil {
		return err
	}
	puzzles, err := s.readPuzzles(args[0], std)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(std.out, 64<<10)
	err = s.solveAll(ctx, puzzles, func(text []byte) error {
		_, err := out.Write(text)
		return err
	})
	return errors.Join(err, out.Flush())
}

// solveAll emits the answers in order. Threads take a run of positions each, which
// costs less than sharing one search, and share a search only if some are left over.
func (s *solving) solveAll(ctx context.Context, puzzles []puzzle, emit func([]byte) error) error {
	const longestRun = 32
	options, lanes := s.options, s.options.Threads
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
				if text, err = s.solve(ctx, runs[i], options, text[:0]); err != nil {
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
func (s *solving) solve(ctx context.Context, run []puzzle, options hints.Options, text []byte) (_ []byte, err error) {
	found, took := make([][]hints.Hint, len(run)), make([]time.Duration, len(run))
	for i, p := range run {
		began := time.Now()
		if found[i], err = p.solver.Find(ctx, p.Position, options); err != nil {
			return nil, err
		}
		took[i] = time.Since(began)
	}
	for i, p := range run {
		if s.json {
			text = p.appendJSON(text, found[i], options.Strategic, took[i])
		} else {
			text = s.appendTable(text, p, found[i])
		}
	}
	return text, nil
}

func (s *solving) appendTable(text []byte, p puzzle, found []hints.Hint) []byte {
	text = append(text, p.table(found, s.options.Strategic)...)
	if s.draw > 0 && s.draw <= len(found) {
		text = append(text, p.drawing(found[s.draw-1].Play())...)
	} else if s.draw > 0 && len(found) > 0 {
		text = fmt.Appendf(text, "There is no play %d to draw.\n", s.draw)
	}
	return text
}
