package table

import (
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// storedCorrections are the commands that can be sent for a game in the archive.
var storedCorrections = map[string]reviser{
	api.CmdAmend: amendment, api.CmdInsert: amendment, api.CmdRemove: removal, api.CmdRenameBlank: blankRenaming,
	api.CmdAdjust: byEvent(adjustmentOf), api.CmdLeftover: byEvent(leftoverOf),
	api.CmdUndo: func(*referee.Game, *call) (inquiry, error) {
		return &correction{referee.Event{Kind: referee.Undo}}, nil
	},
}

func byEvent(eventOf func(*referee.Game, *call) (referee.Event, error)) reviser {
	return func(g *referee.Game, c *call) (inquiry, error) {
		e, err := eventOf(g, c)
		return &correction{e}, err
	}
}

// admitStored checks a command that names a stored game, which may be the one on the table.
func (t *Table) admitStored(c *call) error {
	c.Stored = strings.ToLower(c.Stored)
	switch {
	case c.from.Role == 0 || c.bySeat():
		return api.Deny(api.CauseDenied, "table.owner_only")
	case storedCorrections[c.Cmd] == nil:
		return api.Deny(api.CauseCommand, "command.not_for_stored", "name", strconv.Quote(c.Cmd))
	case c.Stored == t.game.ID:
		return c.checkVersion(t.game.Game)
	}
	return nil
}

func (c *call) checkVersion(g *referee.Game) error {
	if c.Version != nil && *c.Version != len(g.Events()) {
		return api.Deny(api.CauseStale, "table.stale")
	}
	return nil
}

// correctStored changes a game that is not on the table, and leaves the one that is as it stands.
func (t *Table) correctStored(c *call) {
	t.await(c, func() func() {
		game, err := t.Store.Load(c.Stored)
		if err != nil {
			return func() { t.refuse(c, err) }
		}
		// With its list gone, the game's words are not judged.
		words, _ := t.Lists.Words(game.Setup().Tiles, game.Setup().WordList)
		return func() {
			game, err := t.Store.Update(game.ID, func(g *referee.Game) (*referee.Game, error) {
				return t.revised(g, words, c)
			})
			if err != nil {
				t.refuse(c, err)
				return
			}
			t.Log.Info("a stored game was corrected", "game", game.ID, "cmd", c.Cmd)
			state := present.Game(game.ID, game.Game)
			t.announceArchive(state.Result())
			t.ok(c)
		}
	})
}

func (t *Table) revised(g *referee.Game, words *lexicon.Lexicon, c *call) (*referee.Game, error) {
	if err := c.checkVersion(g); err != nil {
		return nil, err
	}
	if err := c.nominate(g); err != nil {
		return nil, err
	}
	q, err := storedCorrections[c.Cmd](g, c)
	if err != nil {
		return nil, err
	}
	if list := t.listFor(g.Setup(), words); list != nil {
		g = g.WithWords(list)
	}
	next, question, err := q.Verdict(g)
	if question != nil {
		// Only a challenge asks, when there is no list to settle it.
		return nil, message.New("command.verdict")
	}
	return next, err
}

func (t *Table) deleteGame(c *call) error {
	id := strings.ToLower(strings.TrimSpace(c.Game))
	if id != "" && id == t.game.ID {
		if err := t.clear(); err != nil {
			return err
		}
	}
	if err := t.Store.Delete(id); err != nil {
		return err
	}
	t.Log.Info("a stored game was deleted", "game", id)
	t.announceArchive(api.Result{Game: id})
	t.ok(c)
	return nil
}

// clear takes a finished game off the table.
func (t *Table) clear() error {
	if t.game.Phase() != referee.Over {
		return api.Deny(api.CauseRules, "table.delete_in_play")
	}
	if err := t.save(&call{}, saved.Change{}, api.Reply{}); err != nil {
		return err
	}
	t.moveOn()
	t.game, t.clock, t.words = saved.Game{}, clock{}, nil
	delete(t.warnings, api.WarnWordList)
	t.recallPhoto()
	t.publish()
	return nil
}

// announceArchive tells the screens that the stored games have changed, and a hall which results have.
func (t *Table) announceArchive(revised ...api.Result) {
	t.revision++
	t.archiveRevision = t.revision
	t.send(api.Update{State: t.state(), Hands: t.hands(), Hints: t.hints(), Revised: revised})
}
