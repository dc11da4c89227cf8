package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

// An archiving is one run of the games command.
type archiving struct {
	stdio
	games *store.Store

	dir            stateDir
	equipment      func() (referee.Setup, error)
	query          store.Query
	format, ending string
	json, racks    bool
}

// A gamesVerb takes from least to most arguments (-1 for any number), and only its own flags.
type gamesVerb struct {
	run         func(*archiving, []string) error
	least, most int
	wants       string
	flags       []string
}

var gamesVerbs = map[string]gamesVerb{
	"list":   {(*archiving).list, 0, 0, "no arguments", []string{"player", "word", "from", "until", "limit", "json"}},
	"show":   {(*archiving).show, 1, 1, "one game's id, or last", []string{"json"}},
	"export": {(*archiving).export, 1, 1, "one game's id, or last", []string{"format", "ending", "racks"}},
	"delete": {(*archiving).delete, 1, -1, "the ids of games", nil},
	"import": {(*archiving).importFiles, 1, -1, "GCG or CGP files", []string{"tiles", "layout"}},
}

func gamesCommand(flags *flag.FlagSet) action {
	a := archiving{equipment: equipmentFlags(flags)}
	a.dir.declare(flags)
	flags.StringVar(&a.query.Player, "player", "", "list: only games of a player with this in their `name`")
	flags.StringVar(&a.query.Word, "word", "", "list: only games in which this `word` was played")
	flags.Func("from", "list: only games begun on this `day` (2026-01-31) or later", dayFlag(&a.query.From, 0))
	flags.Func("until", "list: only games begun on this `day` or earlier", dayFlag(&a.query.Until, 1))
	flags.IntVar(&a.query.Limit, "limit", 0, "list: only the latest `number` of games")
	flags.BoolVar(&a.json, "json", false, "list, show: print a line of JSON for each game")
	flags.StringVar(&a.format, "format", "gcg", "export: gcg, cgp or csv")
	flags.StringVar(&a.ending, "ending", "played", "export: count the leftover tiles as played, by the box, or as a tournament does, which other programs expect")
	flags.BoolVar(&a.racks, "racks", false, "export: give the racks away even though the game is still on the table")
	return func(_ context.Context, args []string, std stdio) error {
		verb, err := chooseVerb(flags, args)
		if err != nil {
			return err
		}
		if a.games, err = visitGames(&a.dir, args[0] == "import"); err != nil {
			return err
		}
		defer a.games.Close()
		a.stdio = std
		return verb.run(&a, args[1:])
	}
}

func chooseVerb(flags *flag.FlagSet, args []string) (verb gamesVerb, err error) {
	if len(args) == 0 || gamesVerbs[args[0]].run == nil {
		return verb, usageError("say what to do: list, show, export, delete or import")
	}
	verb = gamesVerbs[args[0]]
	if n := len(args) - 1; n < verb.least || verb.most >= 0 && n > verb.most {
		return verb, usageError(args[0] + " takes " + verb.wants)
	}
	// A filter that was ignored would be a bad surprise after "delete".
	flags.Visit(func(f *flag.Flag) {
		if f.Name != "state-dir" && !slices.Contains(verb.flags, f.Name) {
			err = usageError(fmt.Sprintf("--%s does not go with %s", f.Name, args[0]))
		}
	})
	return verb, err
}

func dayFlag(into *time.Time, daysLater int) func(string) error {
	return func(text string) error {
		day, err := time.ParseInLocation(time.DateOnly, text, time.Local)
		if err != nil {
			return errors.New("write a day like 2026-01-31")
		}
		*into = day.AddDate(0, 0, daysLater)
		return nil
	}
}

// visitGames opens the store beside any daemon. Only a command that adds a game may make a new folder.
func visitGames(dir *stateDir, adding bool) (*store.Store, error) {
	path, err := dir.path()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); !adding && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there are no games in %s, which does not exist: name the table's folder with --state-dir", path)
	}
	return store.Visit(path)
}

// loadGame takes an id, or "last" for the latest game.
func loadGame(games *store.Store, id string) (store.Game, error) {
	if id == "last" {
		latest, err := games.Search(store.Query{Limit: 1})
		if err != nil {
			return store.Game{}, err
		} else if len(latest) == 0 {
			return store.Game{}, errors.New("no game has been stored yet")
		}
		id = latest[0].ID
	}
	game, err := games.Load(id)
	return game, withGameID(id, err)
}

// inPlay reports whether a game is still on the table, which makes its racks secret.
func inPlay(games *store.Store, game store.Game) (bool, error) {
	if game.Phase() == referee.Over {
		return false, nil
	}
	tabletop, err := games.Tabletop()
	return tabletop.Game.ID == game.ID, err
}

func withGameID(id string, err error) error {
	if errors.Is(err, store.ErrNoSuchGame) {
		return fmt.Errorf("%s: %w; \"scrabbletrond games list\" shows the ids", id, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	return nil
}

var endings = map[string]record.Ending{"played": record.AsPlayed, "box": record.BoxEnding, "tournament": record.TournamentEnding}

func (a *archiving) export(args []string) error {
	ending, known := endings[strings.ToLower(a.ending)]
	if !known {
		return usageError("--ending is played, box or tournament")
	}
	game, err := loadGame(a.games, args[0])
	if err != nil {
		return err
	}
	secret, err := inPlay(a.games, game)
	if err != nil {
		return err
	}
	options := record.ExportOptions{Ending: ending, HideRacks: secret && !a.racks}
	var text []byte
	switch strings.ToLower(a.format) {
	case "gcg":
		text, err = record.ExportGCG(game.Game, options)
	case "cgp":
		text = record.ExportCGP(game.Game, options)
	case "csv":
		text = record.ExportCSV(game.Game, options)
	default:
		err = usageError("--format is gcg, cgp or csv")
	}
	if err != nil {
		return err
	}
	if options.HideRacks {
		_, _ = fmt.Fprintln(a.err, "This game is still on the table, so its racks are left out; --racks puts them in.")
	}
	_, err = a.out.Write(text)
	return err
}

// delete looks for every game first, so that a mistyped id deletes none.
func (a *archiving) delete(ids []string) error {
	stored, err := a.games.Search(store.Query{})
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(stored, func(s store.Summary) bool { return s.ID == id }) {
			return withGameID(id, store.ErrNoSuchGame)
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if err := a.games.Delete(id); err != nil {
			return withGameID(id, err)
		}
		_, _ = fmt.Fprintln(a.err, "Deleted", id)
	}
	return nil
}

// importFiles goes on past a bad file, and prints the path and id of each good one.
func (a *archiving) importFiles(paths []string) error {
	given, err := a.equipment()
	if err != nil {
		return err
	}
	var failed error
	for _, path := range paths {
		game, err := readGame(path, given)
		if err != nil {
			_, _ = fmt.Fprintln(a.err, "scrabbletrond games:", err)
			failed = errReported
			continue
		}
		id, err := a.games.Add(game)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if _, err := fmt.Fprintf(a.out, "%s\t%s\n", path, id); err != nil {
			return err
		}
	}
	return failed
}

func readGame(path string, given referee.Setup) (*referee.Game, error) {
	return textfile.Parse(path, func(data []byte) (*referee.Game, error) { return record.Import(data, given) })
}
