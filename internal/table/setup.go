package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (t *Table) newGame(c *call) error {
	setup, err := t.parseSetup(c.NewGame)
	if err == nil {
		t.start(c, setup, referee.New)
	}
	return err
}

func (t *Table) rematch(c *call) error {
	setup := t.game.Setup()
	setup.From, setup.Players = nil, nil
	seats := t.game.Seats()
	for i := range seats {
		setup.Players = append(setup.Players, seats[(i+1)%len(seats)].Player)
	}
	setup.WordList = lexicon.None
	if t.words != nil {
		setup.WordList = t.words.Name()
	}
	t.start(c, setup, referee.New)
	return nil
}

func (t *Table) takeUp(c *call) error {
	if (c.Game == "") == (c.Record == "") {
		return deny(api.CauseCommand, `take_up needs either a "record" or the id of a stored "game"`)
	}
	if c.Record != "" {
		return t.takeUpRecord(c)
	}
	t.await(c, func() func() {
		game, err := t.Store.Load(c.Game)
		if err != nil {
			return func() { t.refuse(c, err) }
		}
		words, warning := t.wordsOf(game.Setup())
		return func() {
			if game.ID == t.game.ID {
				// A press may have been scored since it was loaded, and its clock may have run.
				game.Game = t.current().WithWords(nil)
			}
			t.begin(c, game, len(game.Events()), words, warning)
		}
	})
	return nil
}

// takeUpRecord lets the record decide whatever the command leaves out.
func (t *Table) takeUpRecord(c *call) error {
	given, err := t.parseSetup(c.NewGame)
	if err != nil {
		return err
	}
	if c.Rules == "" && len(c.Settings) == 0 {
		given.Rules = referee.Rules{}
	}
	if c.Language == "" && given.Tiles.Equal(board.English()) {
		given.Tiles = nil
	}
	imported, err := record.Import([]byte(c.Record), given)
	if err != nil {
		return err
	}
	setup := imported.Setup()
	// The record's own list, such as NWL23, is used only if it is on the shelf by that name.
	if !t.offers(setup.Tiles.Name(), setup.WordList) {
		setup.WordList = c.WordList
	}
	t.start(c, setup, func(setup referee.Setup) (*referee.Game, error) { return referee.Restore(setup, imported.Events()) })
	return nil
}

func (t *Table) offers(language, wordList string) bool {
	return slices.ContainsFunc(t.menu, func(l api.Language) bool { return l.Name == language && slices.Contains(l.WordLists, wordList) })
}

// start makes a game once its word list is loaded, which can take a moment the first time.
func (t *Table) start(c *call, setup referee.Setup, build func(referee.Setup) (*referee.Game, error)) {
	t.await(c, func() func() {
		words, err := t.Shelf.Words(setup.Tiles, setup.WordList)
		var g *referee.Game
		if setup.WordList = words.Name(); err == nil {
			g, err = build(setup)
		}
		if err == nil && setup.Friendly {
			g, err = t.dealer.firstDeal(g, words)
		}
		if err != nil {
			return func() { t.refuse(c, err) }
		}
		return func() { t.begin(c, store.NewGame(g), 0, words, "") }
	})
}

// begin puts a game on the table. The one before stays in the store, finished or not.
func (t *Table) begin(c *call, game store.Game, saved int, words *lexicon.Lexicon, warning string) {
	change := store.Change{Saved: saved}
	change.Game = game
	if err := t.save(c, change, api.Reply{Status: api.StatusOK}); err != nil {
		t.refuse(c, err)
		return
	}
	t.moveOn()
	delete(t.warnings, warnDamage)
	t.seat(game, words, warning)
	t.photo.Store(nil)
	t.photos, t.menu = 0, t.Shelf.Menu()
	t.publish()
	event := api.Event{Revision: t.revision, Game: game.ID, Kind: api.EventNewGame, Text: "New game: " + strings.Join(names(game.Game), ", ")}
	t.Log.Info(event.Text, "game", game.ID, "words", words.Name())
	t.Publisher.Event(event)

	set := t.tiles()
	t.eye.post(func() { t.eye.reader.Reset() })
	switch {
	case game.Board().Count() > 0:
		t.ok(c)
	case t.Camera.Live():
		t.beside.Go(func() { t.eye.begin(c.ctx, set) })
		t.ok(c)
	default:
		// A file may be replaced by the first move as soon as the reply is out.
		t.await(c, func() func() {
			t.eye.begin(c.ctx, set)
			return func() { t.ok(c) }
		})
	}
}

func (t *Table) seat(game store.Game, words *lexicon.Lexicon, warning string) {
	setup := game.Setup()
	t.game, t.clock, t.words = game, clockOf(game.Game), nil
	if words != nil {
		t.words = &wordList{Lexicon: words, language: setup.Tiles.Name()}
		if setup.Rules.Challenge == referee.Void && !setup.Rules.Tournament {
			t.words.own = t.own
		}
	}
	switch {
	case warning != "":
	case setup.Rules.Tournament && words.Name() == lexicon.Builtin:
		warning = "The built-in word list is not an official one."
	case words == nil && setup.Rules.Challenge == referee.Void:
		warning = "No word list: every word is accepted."
	}
	t.warnings[warnWordList] = warning
}

func (t *Table) refresh(c *call) error {
	t.menu = t.Shelf.Menu()
	t.announce()
	t.ok(c)
	return nil
}

func (t *Table) parseSetup(choice api.NewGame) (referee.Setup, error) {
	setup := referee.Setup{Layout: t.Shelf.Layout(), WordList: choice.WordList, NoRacks: choice.NoRacks, Friendly: choice.Friendly}
	var rulesErr, tilesErr error
	setup.Rules, rulesErr = parseRules(choice)
	setup.Tiles, tilesErr = t.Shelf.Tiles(choice.Language)
	if err := cmp.Or(rulesErr, tilesErr); err != nil {
		return setup, err
	}
	if n := len(choice.Options); n > 1 && n != len(choice.Players) {
		return setup, deny(api.CauseCommand, `"options" must hold one entry for all players, or one for each`)
	}
	for i, name := range choice.Players {
		player := referee.Player{Name: norm.NFC.String(strings.TrimSpace(name))}
		if n := len(choice.Options); n > 0 {
			var err error
			if player.Options, err = parseOptions(choice.Options[i%n]); err != nil {
				return setup, err
			}
		}
		setup.Players = append(setup.Players, player)
	}
	return setup, nil
}

func parseRules(choice api.NewGame) (referee.Rules, error) {
	preset, err := referee.Preset(cmp.Or(choice.Rules, referee.Home().Name))
	if err != nil || len(choice.Settings) == 0 {
		return preset, err
	}
	r := rulesOf(preset)
	decoder := json.NewDecoder(bytes.NewReader(choice.Settings))
	// A misspelt setting would otherwise be a different game from the one that was meant.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return preset, deny(api.CauseCommand, "%q cannot be a JSON %s", cmp.Or(mistyped.Field, "settings"), mistyped.Value)
		}
		return preset, deny(api.CauseCommand, "settings: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	seconds := func(n int) time.Duration { return time.Duration(max(-1, min(n, 1<<30))) * time.Second }
	return referee.Rules{
		Name: preset.Name, Challenge: referee.ChallengeRule(r.Challenge), ChallengePoints: r.ChallengePoints,
		PerWord: r.PerWord, FromChallenger: r.FromChallenger, ExchangeMinimum: r.ExchangeMinimum,
		PassRounds: r.PassRounds, ScorelessRounds: r.ScorelessRounds, DoubleLeftover: r.DoubleLeftover, BreakTies: r.BreakTies,
		Clock: seconds(r.Clock), OvertimePoints: r.OvertimePoints, OvertimeLimit: seconds(r.OvertimeLimit), Tournament: r.Tournament,
	}, nil
}

func parseOptions(o api.Options) (referee.Options, error) {
	options := referee.Options{NoHints: o.NoHints, HintLimit: o.HintLimit, Handicap: o.Handicap}
	return options, cmp.Or(options.HintLevel.UnmarshalText([]byte(o.HintLevel)), options.PlayLevel.UnmarshalText([]byte(o.PlayLevel)))
}

// choicesOf returns what would set a game up again.
func choicesOf(g *referee.Game) api.NewGame {
	setup := g.Setup()
	choice := api.NewGame{
		Players: names(g), Rules: setup.Rules.Name, Language: setup.Tiles.Name(), WordList: setup.WordList,
		NoRacks: setup.NoRacks, Friendly: setup.Friendly,
	}
	if !slices.Contains(referee.Presets(), setup.Rules) {
		choice.Settings, _ = json.Marshal(rulesOf(setup.Rules))
	}
	if _, err := referee.Preset(choice.Rules); err != nil {
		choice.Rules = referee.Home().Name // an imported game's rules have no preset
	}
	for _, seat := range g.Seats() {
		choice.Options = append(choice.Options, optionsOf(seat.Options))
	}
	return choice
}
