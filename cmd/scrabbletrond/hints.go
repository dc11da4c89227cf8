package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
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

// solveAll emits the answers in order. Threads take a position each, which costs
// less than sharing one search, and share a search only if some are left over.
func (s *solving) solveAll(ctx context.Context, puzzles []puzzle, emit func([]byte) error) error {
	options, lanes := s.options, s.options.Threads
	if lanes == 0 {
		lanes = runtime.GOMAXPROCS(0)
	}
	if lanes = min(lanes, len(puzzles)); lanes > 1 {
		options.Threads = max(options.Threads/lanes, 1)
	}
	// A lane may run this many positions ahead of the output, so one slow position does not hold up the rest.
	const ahead = 32
	group, ctx := errgroup.WithContext(ctx)
	answers := make([]chan []byte, lanes)
	for lane := range lanes {
		answers[lane] = make(chan []byte, ahead)
		group.Go(func() error {
			defer close(answers[lane])
			for i := lane; i < len(puzzles); i += lanes {
				text, err := s.solve(ctx, puzzles[i], options)
				if err != nil {
					return err
				}
				select {
				case answers[lane] <- text:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		for i := range puzzles {
			if text, ok := <-answers[i%lanes]; !ok {
				break
			} else if err := emit(text); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func (s *solving) solve(ctx context.Context, p puzzle, options hints.Options) ([]byte, error) {
	began := time.Now()
	found, err := p.solver.Find(ctx, p.Position, options)
	took := time.Since(began)
	switch {
	case err != nil:
		return nil, err
	case s.json:
		return p.json(found, options.Strategic, took), nil
	}
	text := p.table(found, options.Strategic)
	if s.draw > 0 && s.draw <= len(found) {
		text = append(text, p.drawing(found[s.draw-1].Play())...)
	} else if s.draw > 0 && len(found) > 0 {
		text = fmt.Appendf(text, "There is no play %d to draw.\n", s.draw)
	}
	return text, nil
}
