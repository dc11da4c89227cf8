// Selfplay learns the worth of kept tiles, and measures the advice and the friendly deal.
// The same flags give the same result on any number of cores, except where a player thinks for a time.
//
//	go run ./internal/analysis/selfplay learn -tiles english
//	go run ./internal/analysis/selfplay match
//	go run ./internal/analysis/selfplay strengths
//	go run ./internal/analysis/selfplay full -think 100ms
//	go run ./internal/analysis/selfplay deal
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"text/tabwriter"
	"time"

	"golang.org/x/sys/unix"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// The tasks have different seeds, so that the match is not played on the deals that were learned from.
var tasks = map[string]struct {
	run   func(*job, context.Context) error
	seed  uint64
	games int
}{
	"learn":     {(*job).learn, 1, 100_000},
	"match":     {(*job).match, 2, 10_000},
	"strengths": {(*job).strengths, 4, 200},
	"full":      {(*job).full, 5, 200},
	"deal":      {(*job).deal, 3, 1_000},
}

type job struct {
	solver *hints.Solver
	engine *strategy.Engine
	seed   uint64
	games  int
	out    string
	think  time.Duration
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	task, ok := tasks[cmp.Or(args...)]
	if !ok {
		return errors.New("usage: selfplay learn|match|strengths|full|deal [flags]")
	}
	var j job
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	tiles := flags.String("tiles", "english", "the tile set")
	list := flags.String("lexicon", "", "the word list's file, if not the built-in one")
	flags.Uint64Var(&j.seed, "seed", task.seed, "the seed of the deals")
	flags.IntVar(&j.games, "games", task.games, "how many games to play")
	flags.DurationVar(&j.think, "think", 100*time.Millisecond, "the processor time of a full-strength turn")
	flags.StringVar(&j.out, "out", "", "the file that learn writes, if not the built-in one for the tiles")
	if _ = flags.Parse(args[1:]); j.games < 1 {
		return errors.New("-games must be at least 1")
	}
	set, err := board.OpenTileSet(*tiles)
	if err != nil {
		return err
	}
	words, err := lexicon.Open(cmp.Or(*list, lexicon.BuiltinFor(set)), set, "")
	if err != nil {
		return err
	}
	if words == nil {
		return fmt.Errorf("there is no built-in word list for %s: name one with -lexicon", set.Name())
	}
	if j.solver, err = hints.New(words); err != nil {
		return err
	}
	j.engine = strategy.New(j.solver)
	return task.run(&j, context.Background())
}

func (j *job) learn(ctx context.Context) error {
	text, err := j.engine.LearnLeaves(ctx, j.seed, j.games, func(played int) {
		log.Printf("%d of %d games", played, j.games)
	})
	if err != nil {
		return err
	}
	name := j.solver.Lexicon().Tiles().Name()
	heading := fmt.Appendf(nil, "# Made by: go run ./internal/analysis/selfplay learn -tiles %s -seed %d -games %d\n",
		name, j.seed, j.games)
	return os.WriteFile(cmp.Or(j.out, "internal/leave/"+name+".txt"), append(heading, text...), 0o644)
}

func (j *job) match(ctx context.Context) error {
	return j.report(ctx, "static", strategy.StaticPlayer, strategy.HighestPlayer)
}

// strengths sets each strength that takes no time against itself.
func (j *job) strengths(ctx context.Context) error {
	for strength := strategy.Child; strength < strategy.Full; strength++ {
		player := j.engine.PlayerAt(strength)
		if err := j.report(ctx, strength.String(), player, player); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) full(ctx context.Context) error {
	thinker := j.engine.PlayerAt(strategy.Full)
	timed := func(ctx context.Context, p *strategy.Position) (strategy.Move, error) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		return thinker(cpuDeadline{ctx, threadTime() + j.think}, p)
	}
	return j.report(ctx, "full", timed, strategy.StaticPlayer)
}

// A cpuDeadline goes by one thread's processor time, so that other work on the machine does not weaken the player.
// It sets only Err, which is all that the engine reads.
type cpuDeadline struct {
	context.Context
	at time.Duration
}

func (c cpuDeadline) Err() error {
	if threadTime() > c.at {
		return context.DeadlineExceeded
	}
	return c.Context.Err()
}

func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano())
}

func (j *job) report(ctx context.Context, name string, player, rival strategy.Player) error {
	r, err := j.engine.Match(ctx, player, rival, j.seed, (j.games+1)/2)
	if err != nil {
		return err
	}
	share, lead := r.Margins()
	_, err = fmt.Printf(`{"player":%q,"games":%d,"wins":%d,"ties":%d,"percent":%.2f,"margin":%.2f,`+
		`"mean_score":%.0f,"mean_lead":%.1f,"lead_margin":%.1f}`+"\n",
		name, r.Games, r.Wins, r.Ties, 100*r.Share(), 100*share,
		float64(r.Points)/float64(r.Games), float64(r.Lead)/float64(r.Games), lead)
	return err
}

func (j *job) deal(ctx context.Context) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "Vocabulary\tDraws\tWord length\tCommonness\tEveryday words\tBingos a game\tPoints a player\tUnplayable endings")
	friendly := analysis.NewDealer(j.solver.Lexicon())
	for _, level := range []lexicon.Level{lexicon.Everyday, lexicon.All} {
		for i, dealer := range []*analysis.Dealer{nil, friendly} {
			r, err := analysis.PlayDeals(ctx, j.solver, dealer, level, j.seed, j.games)
			if err != nil {
				return err
			}
			plays, games := float64(r.Plays), float64(r.Games)
			_, _ = fmt.Fprintf(table, "%v\t%s\t%.2f\t%.2f\t%.1f%%\t%.2f\t%.0f\t%d\n", level, []string{"random", "friendly"}[i],
				float64(r.Letters)/plays, float64(r.Commonness)/10/plays, 100*float64(r.Everyday)/plays,
				float64(r.Bingos)/games, float64(r.Points)/2/games, r.Unplayable)
		}
	}
	return table.Flush()
}
