package table

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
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
		return message.New("command.take_up")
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
	setup.NoBoard, setup.DealComputer = given.NoBoard, given.DealComputer
	// The record's own list, such as NWL23, is used only if it is on offer by that name.
	if !t.offers(setup.Tiles.Name(), setup.WordList) {
		setup.WordList = c.WordList
	}
	t.start(c, setup, func(setup referee.Setup) (*referee.Game, error) {
		return referee.Restore(setup, imported.Events())
	})
	return nil
}

func (t *Table) offers(language, wordList string) bool {
	return slices.ContainsFunc(t.menu, func(l api.Language) bool {
		return l.Name == language && slices.Contains(l.WordLists, wordList)
	})
}

// start makes a game once its word list is loaded, which can take a moment the first time.
func (t *Table) start(c *call, setup referee.Setup, build func(referee.Setup) (*referee.Game, error)) {
	t.await(c, func() func() {
		words, err := t.Lists.Words(setup.Tiles, setup.WordList)
		setup.WordList = words.Name()
		if setup.HasComputer() || setup.NoBoard {
			setup.Seed = rand.Uint64()
		}
		if err == nil && words == nil && setup.HasComputer() {
			err = api.Deny(api.CauseRules, "computer.needs_list")
		}
		var g *referee.Game
		if err == nil {
			g, err = build(setup)
		}
		if err == nil && setup.Friendly {
			g, err = t.dealer.firstDeal(g, words)
		}
		if err == nil {
			g, err = drawAtRandom(g)
		}
		if err != nil {
			return func() { t.refuse(c, err) }
		}
		return func() { t.begin(c, saved.NewGame(g), 0, words, nil) }
	})
}

// begin puts a game on the table. The one before stays in the store, finished or not.
func (t *Table) begin(c *call, game saved.Game, stored int, words *lexicon.Lexicon, warning *message.Message) {
	change := saved.Change{Saved: stored}
	change.Game = game
	shown := t.damage
	if err := t.save(c, change, api.Reply{Status: api.StatusOK}); err != nil {
		t.refuse(c, err)
		return
	}
	t.moveOn()
	if t.damage == shown {
		delete(t.warnings, api.WarnDamage)
	}
	t.setGame(game, words, warning)
	t.followStore()
	t.recallPhoto()
	t.menu = t.Lists.Menu()
	t.Log.Debug("a game is on the table", "game", game.ID, "words", words.Name())
	t.publish(present.NewGame(game.Game))

	t.Watcher.Reset()
	learnBoard := func() {
		ctx, cancel := context.WithTimeout(c.ctx, pressLimit)
		defer cancel()
		t.Watcher.LearnEmptyBoard(ctx, game.Setup().Tiles)
	}
	switch {
	case game.Board().Count() > 0, game.Setup().NoBoard:
		t.ok(c)
	case t.Watcher.Live():
		t.workers.Go(learnBoard)
		t.ok(c)
	default:
		// A file may be replaced by the first move as soon as the reply is out.
		t.await(c, func() func() {
			learnBoard()
			return func() { t.ok(c) }
		})
	}
}

func (t *Table) setGame(game saved.Game, words *lexicon.Lexicon, warning *message.Message) {
	setup := game.Setup()
	t.game, t.clock, t.words = game, clockOf(game.Game), t.listFor(setup, words)
	switch {
	case warning != nil:
	case setup.Rules.Tournament && lexicon.IsBuiltin(words.Name()):
		warning = message.New("warning.unofficial_list")
	case words == nil && setup.Rules.Challenge == referee.Void:
		warning = message.New("warning.no_list")
	}
	t.warnings[api.WarnWordList] = warning
}

func (t *Table) refresh(c *call) error {
	t.menu = t.Lists.Menu()
	t.announce()
	t.ok(c)
	return nil
}
