package table

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

var byCy = api.Sender{Role: api.RoleSeat, Player: "Cy"}

func TestTooFewLeftoverTilesNeedConfirming(t *testing.T) {
	r := newRig(t)
	r.do(newGame, playCat, "finish")
	r.as(byBo, "leftover", "short: that is 0 tiles, and Bo holds 7")
	r.as(byBo, "answer 'value':'QI'", "short: that is 2 tiles, and Bo holds 7")
	r.as(byBo, "leftover 'tiles':'QI','short':true", "ok")
	r.as(byBo, "leftover 'tiles':'IE'", "short: that is 2 tiles, and Bo holds 7")
	r.as(byAnn, "leftover 'tiles':'EEEEEEE'", "ok")
	r.wantSheet("Ann CAT 10, Ann left with EEEEEEE -7, Bo left with IQ -11")
}

func TestOnlyTheOwnerChangesAResultAndUndoTakesBackJustThat(t *testing.T) {
	const ended = "Ann CAT 10, Ann left with EEEEEEE -7, Bo left with AAAAAAQ -16"
	r := newRig(t)
	r.do(newGame, playCat, "finish", "leftover 'tiles':'EEEEEEE'", "leftover 'tiles':'AAAAAAQ'")
	r.as(byBo, "leftover 'tiles':'AAAAAAA'", "denied")
	r.wantOffered(r.State().Actions.Seats[1], false, api.CmdLeftover)
	r.wantSheet(ended)

	r.as(byOwner, "leftover 'player':0,'tiles':'EEEEEJZ'", "ok")
	r.restart()
	r.wantSheet("Ann CAT 10, Ann leftover tiles changed to EEEEEJZ 0, " +
		"Ann left with EEEEEJZ -23, Bo left with AAAAAAQ -16")
	announced := func(e api.Event) bool { return e.Text == "Ann: leftover tiles changed to EEEEEJZ" }
	r.with(func() {
		if !slices.ContainsFunc(r.events, announced) {
			t.Errorf("the change was not announced: %+v", r.events)
		}
	})
	r.as(byBo, "undo", "denied")
	r.as(byOwner, "undo", "ok")
	r.wantSheet(ended)
}

func TestOnlyTheWordsThatAreNamedAreJudgedAndCharged(t *testing.T) {
	r := newRig(t)
	// Under CAT, AA makes AA, CA and AA, and QA makes QA, CQ and AA.
	for _, c := range []struct{ laid, words, want string }{
		{"A", "['aa']", "ok Bo: challenge bonus +5"},
		{"A", "['AA','AA']", "ok Bo: challenge bonus +5"},
		{"Q", "['AA']", "ok Bo: challenge bonus +5"},
		{"Q", "['AA','CQ']", "ok Bo: QA challenged off"},
		{"Q", "[]", "ok Bo: QA challenged off"},
		{"Q", "['CAT']", `rules: the play did not make the word "CAT"`},
	} {
		r.do(newGame+",'rules':'international'", playCat, "play 'tiles':{'H9':'"+c.laid+"','I9':'A'}")
		r.as(byAnn, "challenge 'words':"+c.words, c.want)
	}
}

func TestTheKeypadNamesTheWordsOfAChallenge(t *testing.T) {
	k := keypadAt(newRig(t))
	k.do(newGame+",'rules':'international','settings':{'clock':0}", playCat, "play 'tiles':{'H9':'Q','I9':'A'}")
	k.keys("*31")
	k.shows("Which words?", "1 QA", "2 CQ", "3 AA", "# All")
	k.keys("232")
	k.shows("2 CQ", "3 +AA")
	k.keys("#")
	k.shows("challenge bonus", "+5")
}

func TestAPlayerWhoHasResignedHasNoSay(t *testing.T) {
	r := newRig(t)
	r.do("new_game 'players':['Ann','Bo','Cy'],'settings':{'challenge':'double'}")
	r.as(byCy, "resign", "ok")
	r.do(playCat)
	for _, command := range []string{"hold", "accept", "challenge", "finish", "pause", "resume", "cancel"} {
		r.as(byCy, command, "denied: Cy has left the game")
	}
	r.ask("hold 'player':2", "denied")
	if offered := r.State().Actions.Seats[2]; len(offered) > 0 {
		t.Errorf("Cy is offered %v", offered)
	}
}

func TestAnOpenQuestionIsNoWayToStopATournamentClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.do(timedGame, "resume")
		r.show(" ")
		r.as(byAnn, "end_turn", "no_tiles")
		r.afterAMinute(9, 10)

		r.show("H8=Q I8=?")
		r.as(byAnn, "end_turn", "blank")
		r.afterAMinute(9, 10)
		r.as(byAnn, "end_turn", "blank")
		time.Sleep(maxExcused - time.Minute)
		r.afterAMinute(8, 10)
	})
}
