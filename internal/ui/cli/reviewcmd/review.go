// Package reviewcmd is the review command, which sets a game's turns beside the best plays.
package reviewcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/internal/host/statedir"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
	"github.com/scrabbletron/scrabbletron/strategy"
)

// Options are the command's flags.
type Options struct {
	Equipment              load.Equipment
	StateDir, Lexicon, SVG string
	Versus                 []string
	JSON, Polite, Racks    bool
	Iterations             int // for each turn of a single game; 0 leaves its turns unjudged
}

// Run reviews the one game that the arguments name, or compares the words of several.
func (o *Options) Run(ctx context.Context, args []string, std cli.Streams) error {
	r := invocation{Options: *o, solvers: map[string]*hints.Solver{}}
	return r.run(ctx, args, std)
}

// An invocation is one run of the review command.
type invocation struct {
	Options

	given   referee.Setup
	games   *store.Store // opened when a stored game is first wanted
	solvers map[string]*hints.Solver
	notices cli.Notes
	failed  error // some record could not be reviewed
}

func (r *invocation) run(ctx context.Context, args []string, std cli.Streams) (err error) {
	switch {
	case len(args) == 0:
		return cli.UsageError(`name a GCG file, a folder of them, a stored game's id, "last" or "stored"`)
	case r.Iterations < 0:
		return cli.UsageError("--iterations cannot be negative")
	case r.SVG == "-" && r.JSON:
		return cli.UsageError("--svg - cannot go with --json: name a file for the picture")
	case r.SVG != "" && r.SVG != "-" && !strings.EqualFold(filepath.Ext(r.SVG), ".svg"):
		return cli.UsageError("--svg takes the name of the picture to write, which ends in .svg, or -")
	}
	if r.given, err = r.Equipment.Setup(); err != nil {
		return err
	}
	r.notices.To = std.Err
	defer func() {
		if r.games != nil {
			_ = r.games.Close()
		}
	}()
	if len(args) > 1 || len(r.Versus) > 0 || isFolder(args[0]) || args[0] == "stored" {
		return r.compare(ctx, args, std)
	}
	review, err := r.review(ctx, args[0], r.Iterations > 0 && r.SVG != "-")
	if err != nil {
		return err
	}
	if !review.Graded && r.SVG != "" {
		return errors.New("there is no histogram to draw: which words are common is known only for English lists")
	}
	return r.print(std.Out, review, review.Text(), review.Chart())
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (r *invocation) print(out io.Writer, result any, text string, chart analysis.Chart) (err error) {
	if r.SVG == "-" {
		_, err = out.Write(chart.SVG())
		return err
	}
	if r.SVG != "" {
		if err := os.WriteFile(r.SVG, chart.SVG(), 0o644); err != nil {
			return err
		}
	}
	if r.JSON {
		return json.NewEncoder(out).Encode(result)
	}
	_, err = io.WriteString(out, text)
	return err
}

func (r *invocation) compare(ctx context.Context, first []string, std cli.Streams) error {
	var surveys []*analysis.Survey
	var text string
	for _, sources := range [][]string{first, r.Versus} {
		if len(sources) == 0 {
			continue
		}
		survey, err := r.survey(ctx, sources, std.Err)
		if err != nil {
			return err
		}
		surveys, text = append(surveys, survey), text+survey.Text()+"\n"
	}
	chart := analysis.Compare(surveys)
	if err := r.print(std.Out, map[string]any{"sets": surveys}, text+chart.Text(), chart); err != nil {
		return err
	}
	return r.failed
}

// survey goes on past a game that it cannot review, and says so.
func (r *invocation) survey(ctx context.Context, sources []string, messages io.Writer) (*analysis.Survey, error) {
	games, err := r.expand(sources)
	if err != nil {
		return nil, err
	}
	survey, told := analysis.NewSurvey(filepath.Base(sources[0])), time.Now()
	if len(sources) > 1 {
		survey.Name += fmt.Sprintf(" and %d more", len(sources)-1)
	}
	for i, game := range games {
		review, err := r.review(ctx, game, false)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errWordList):
			return nil, err
		case err != nil:
			_, _ = fmt.Fprintln(messages, "Left out:", err)
			r.failed = cli.ErrReported
		default:
			survey.Add(review)
		}
		if time.Since(told) > time.Second {
			_, _ = fmt.Fprintf(messages, "Reviewed %d of %d games\n", i+1, len(games))
			told = time.Now()
		}
	}
	if survey.Games == 0 {
		return nil, fmt.Errorf("%s: there is no game to review", survey.Name)
	}
	return survey, nil
}

// expand turns a folder into its GCG files, and "stored" into the finished games whose tiles were drawn at random.
func (r *invocation) expand(sources []string) (games []string, err error) {
	for _, source := range sources {
		switch {
		case isFolder(source):
			folder := source + string(filepath.Separator) // so that a link to a folder is followed
			err = filepath.WalkDir(folder, func(path string, _ os.DirEntry, err error) error {
				if strings.EqualFold(filepath.Ext(path), ".gcg") {
					games = append(games, path)
				}
				return err
			})
		case source == "stored":
			var found []store.Summary
			if err = r.openGames(); err == nil {
				found, err = r.games.Search(store.Query{})
			}
			for _, game := range found {
				if game.Finished && !game.Friendly {
					games = append(games, game.ID)
				}
			}
		default:
			games = append(games, source)
		}
		if err != nil {
			return nil, err
		}
	}
	return games, nil
}

func (r *invocation) openGames() (err error) {
	if r.games == nil {
		r.games, err = load.Store(r.StateDir, false)
	}
	return err
}

func (r *invocation) load(source string) (*referee.Game, error) {
	if _, err := os.Stat(source); err == nil || strings.ContainsAny(source, "./") {
		return load.Record(source, r.given)
	}
	if err := r.openGames(); err != nil {
		return nil, fmt.Errorf("%s is not a file, and %w", source, err)
	}
	game, err := load.StoredGame(r.games, source)
	if err != nil {
		return nil, err
	}
	secret, err := load.InPlay(r.games, game)
	if secret && !r.Racks {
		return nil, fmt.Errorf("%s is still on the table, and a review shows its racks: finish it, or add --racks",
			game.ID)
	}
	return game.Game, err
}

func (r *invocation) review(ctx context.Context, source string, judge bool) (*analysis.Review, error) {
	game, err := r.load(source)
	if err != nil {
		return nil, err
	}
	solver, err := r.solverFor(game.Setup())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	review, err := analysis.ReviewGame(ctx, solver, game, r.Polite)
	if err != nil || !judge {
		return review, err
	}
	told := time.Now()
	review.Advice, err = strategy.New(solver).Review(ctx, game, strategy.ReviewOptions{
		Vocabulary: strategy.Vocabulary{Polite: r.Polite}, Iterations: r.Iterations,
		Progress: func(done, total int) {
			if time.Since(told) > 5*time.Second {
				_, _ = fmt.Fprintf(r.notices.To, "Judged %d of %d turns\n", done, total)
				told = time.Now()
			}
		},
	})
	return review, err
}

// errWordList marks a failure that every other game would meet too.
var errWordList = errors.New("--lexicon")

func (r *invocation) solverFor(setup referee.Setup) (*hints.Solver, error) {
	spec := cmp.Or(r.listFor(setup), lexicon.BuiltinFor(setup.Tiles))
	tiles, _ := setup.Tiles.MarshalText()
	key := spec + "\n" + string(tiles)
	if r.solvers[key] != nil {
		return r.solvers[key], nil
	}
	words, err := lexicon.Open(spec, setup.Tiles, load.CacheDir())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errWordList, err)
	} else if words == nil {
		return nil, fmt.Errorf("a review needs a word list for the %s tiles: name one with --lexicon",
			setup.Tiles.Name())
	}
	r.notices.Tell(words.Notice())
	r.solvers[key], err = hints.New(words)
	return r.solvers[key], err
}

// listFor prefers the list that the game was played by, if the table has it.
func (r *invocation) listFor(setup referee.Setup) string {
	if r.Lexicon != "" || slices.Contains([]string{"", lexicon.Builtin, lexicon.None}, setup.WordList) {
		return r.Lexicon
	}
	if lexicon.IsBuiltin(setup.WordList) {
		return setup.WordList
	}
	if dir, err := statedir.Resolve(r.StateDir); err == nil {
		if path, ok := wordlists.Find(dir, setup.Tiles.Name(), setup.WordList); ok {
			return path
		}
	}
	r.notices.Tell(fmt.Sprintf("the word list %s is not at hand: name its file with --lexicon to review by it",
		setup.WordList))
	return ""
}
