// Package gamescmd is the games command, which lists, shows, exports, deletes, imports and backs up stored games.
package gamescmd

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli/load"
	"github.com/scrabbletron/scrabbletron/record"
)

// Options are the command's flags.
type Options struct {
	Equipment                load.Equipment
	Query                    store.Query
	StateDir, Format, Ending string
	JSON, Racks              bool
	Given                    []string // the names of the flags that are on the command line
}

// Run carries out the verb that is its first argument.
func (o *Options) Run(ctx context.Context, args []string, std cli.Streams) error {
	verb, err := chooseVerb(o.Given, args)
	if err != nil {
		return err
	}
	games, err := load.Store(o.StateDir, args[0] == "import" || args[0] == "restore")
	if err != nil {
		return err
	}
	defer games.Close()
	return verb.run(&invocation{*o, std, ctx, games}, args[1:])
}

// Verbs returns what the first argument may be.
func Verbs() []string { return slices.Sorted(maps.Keys(gamesVerbs)) }

// An invocation is one run of the command.
type invocation struct {
	Options
	cli.Streams
	ctx   context.Context
	games *store.Store
}

// A gamesVerb takes from least to most arguments (-1 for any number), and only its own flags.
type gamesVerb struct {
	run         func(*invocation, []string) error
	least, most int
	wants       string
	flags       []string
}

var gamesVerbs = map[string]gamesVerb{
	"list":    {(*invocation).list, 0, 0, "no arguments", []string{"player", "word", "from", "until", "limit", "json"}},
	"show":    {(*invocation).show, 1, 1, "one game's id, or last", []string{"json"}},
	"export":  {(*invocation).export, 1, 1, "one game's id, or last", []string{"format", "ending", "racks"}},
	"delete":  {(*invocation).delete, 1, -1, "the ids of games", nil},
	"import":  {(*invocation).importFiles, 1, -1, "GCG or CGP files", []string{"tiles", "layout"}},
	"backup":  {(*invocation).backUp, 1, 1, "the name of a new file, or - for standard output", nil},
	"restore": {(*invocation).restore, 1, 1, "a backup, or - for standard input", nil},
}

func chooseVerb(given, args []string) (verb gamesVerb, err error) {
	if len(args) == 0 || gamesVerbs[args[0]].run == nil {
		return verb, cli.UsageError("say what to do: list, show, export, delete, import, backup or restore")
	}
	verb = gamesVerbs[args[0]]
	if n := len(args) - 1; n < verb.least || verb.most >= 0 && n > verb.most {
		return verb, cli.UsageError(args[0] + " takes " + verb.wants)
	}
	// A filter that was ignored would be a bad surprise after "delete".
	for _, name := range given {
		if name != "state-dir" && !slices.Contains(verb.flags, name) {
			err = cli.Usagef("--%s does not go with %s", name, args[0])
		}
	}
	return verb, err
}

var endings = map[string]record.Ending{
	"played": record.AsPlayed, "box": record.BoxEnding, "tournament": record.TournamentEnding,
}

func (a *invocation) export(args []string) error {
	ending, known := endings[strings.ToLower(a.Ending)]
	if !known {
		return cli.UsageError("--ending is played, box or tournament")
	}
	game, err := load.StoredGame(a.games, args[0])
	if err != nil {
		return err
	}
	secret, err := load.InPlay(a.games, game)
	if err != nil {
		return err
	}
	options := record.ExportOptions{Ending: ending, HideRacks: secret && !a.Racks}
	var text []byte
	switch strings.ToLower(a.Format) {
	case "gcg":
		text, err = record.ExportGCG(game.Game, options)
	case "quackle":
		text, err = record.ExportQuackle(game.Game, options)
		_, _ = fmt.Fprintln(a.Err, message.New("page.replay.quackle"))
	case "cgp":
		text = record.ExportCGP(game.Game, options)
	case "csv":
		text = record.ExportCSV(game.Game, options)
	default:
		err = cli.UsageError("--format is gcg, quackle, cgp or csv")
	}
	if err != nil {
		return err
	}
	if options.HideRacks {
		_, _ = fmt.Fprintln(a.Err, "This game is still on the table, so its racks are left out; --racks puts them in.")
	}
	_, err = a.Out.Write(text)
	return err
}

// delete looks for every game first, so that a mistyped id deletes none.
func (a *invocation) delete(ids []string) error {
	stored, err := a.games.Search(store.Query{})
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(stored, func(s store.Summary) bool { return s.ID == id }) {
			return load.WithGameID(id, store.ErrNoSuchGame)
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if err := a.games.Delete(id); err != nil {
			return load.WithGameID(id, err)
		}
		_, _ = fmt.Fprintln(a.Err, "Deleted", id)
	}
	return nil
}

// importFiles goes on past a bad file, and prints the path and id of each good one.
func (a *invocation) importFiles(paths []string) error {
	given, err := a.Equipment.Setup()
	if err != nil {
		return err
	}
	var failed error
	for _, path := range paths {
		game, err := load.Record(path, given)
		if err != nil {
			_, _ = fmt.Fprintln(a.Err, "scrabbletrond games:", err)
			failed = cli.ErrReported
			continue
		}
		id, err := a.games.Add(game)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if _, err := fmt.Fprintf(a.Out, "%s\t%s\n", path, id); err != nil {
			return err
		}
	}
	return failed
}
