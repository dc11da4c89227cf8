package table

import (
	"fmt"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const noSuchGame = `command: game "`

func TestAStoredGameIsCorrectedBesideTheOneInPlay(t *testing.T) {
	r := newRig(t)
	r.do(newGame, playCat, "finish", "leftover 'tiles':'EEEEEEE'", "leftover 'tiles':'AAAAAAQ'")
	old := r.State().Game
	r.do(newGame, playCat)
	stored := fmt.Sprintf(" 'stored':'%s'", old)
	wantScores := func(want string) {
		t.Helper()
		game, err := r.Store.Load(old)
		r.check(err)
		if got := fmt.Sprint(game.Seats()[0].Score, game.Seats()[1].Score, game.Winners()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	const czt = ",'turn':1,'tiles':{'H8':'C','I8':'Z','J8':'T'}"
	r.as(byBo, "undo"+stored, "denied")
	r.as(byOwner, "pass"+stored, "command")
	r.as(byOwner, "undo 'stored':'nothing'", noSuchGame)
	r.as(byOwner, "undo"+stored+",'version':1", "stale")
	r.as(byOwner, "amend"+stored+czt, "word: ")
	r.as(byOwner, "leftover"+stored+",'player':1", "short")
	wantScores("3 -16 [0]")

	seen := r.State()
	r.as(byOwner, "amend"+stored+czt+",'allowed':['CZT'],'version':4", "ok")
	r.as(byOwner, "leftover"+stored+",'player':1,'tiles':'AAAAAAA'", "ok")
	r.as(byOwner, "adjust"+stored+",'player':1,'points':40,'reason':'a slip'", "ok")
	wantScores("21 33 [1]")
	r.as(byOwner, "undo"+stored, "ok")
	wantScores("21 -7 [0]")
	if r.State().Archive == seen.Archive {
		t.Error("the screens were not told")
	}
	r.as(byBo, fmt.Sprintf("pass 'revision':%d", seen.Revision), "ok")
	r.restart()
	wantScores("21 -7 [0]")
	r.wantSheet("Ann CAT 10, Bo passed 0")
}

func TestDeletingTheGameOnTheTableWaitsForItsEnd(t *testing.T) {
	k := newKeypad(t)
	k.do(newGame, playCat)
	id := k.State().Game
	remove := fmt.Sprintf("delete_game 'game':'%s'", id)
	k.as(byOwner, remove, "rules: this game is being played")
	k.do("resign")
	k.as(byAnn, remove, "denied")
	k.as(byOwner, remove, "ok")
	k.shows("New game")
	k.restart()
	if _, err := k.Store.Load(id); err == nil || k.State().Phase != api.PhaseIdle {
		t.Errorf("the table is %s, and loading gives %v", k.State().Phase, err)
	}
	k.as(byOwner, remove, noSuchGame)
	k.do(newGame, playCat)
}
