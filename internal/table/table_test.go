package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/scrabbletron/scrabbletron/internal/advice"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func TestAPressIsScoredStoredAndAnnounced(t *testing.T) {
	r := newRig(t)
	r.ask("end_turn", "rules: no game has been started")
	r.do(newGame, "rack 'tiles':'?AEINRQ'")
	r.ask("end_turn", "camera: there is no camera")
	r.show("hand H8=Q", "hand H8=Q", "H8=Q I8=?", "H8=Q I8=?")
	r.ask("end_turn", "blank: Which letter is the blank at I8?")
	r.ask("answer 'value':'7'", "rules: the blank at I8 needs a letter")
	r.ask("answer 'value':'I'", "ok QI 20")
	if last := r.events[len(r.events)-1]; last.Text != "Ann: QI +20" || last.Revision != r.State().Revision {
		t.Errorf("announced %+v", last)
	}
	r.ask("end_turn", "no_tiles")
	r.do("cancel", "cancel")
	r.ask("answer 'value':'pass'", "rules: there is no question to answer")

	r.restart()
	r.wantSheet("Ann QI 20")
	if got := strings.Join(r.hand(0).Rack, ""); got != "AEINR" || r.State().Turn != 1 {
		t.Errorf("Ann is left with %s", got)
	}
	if photo, err := r.Store.(faultyDisk).Photo(r.State().Game, 1); string(photo) != "H8=Q I8=?" {
		t.Errorf("the play's photo is %q: %v", photo, err)
	}
}

func TestMalformedCommandsChangeNothing(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	before := asJSON(r.State())
	for payload, want := range map[string]string{
		`nonsense`:                 "command: a command is a JSON object",
		`[1]`:                      "command: a command is a JSON object",
		`{"id":"a"}`:               `command: the command has no "cmd"`,
		`{"id":"a","cmd":"dance"}`: `command: there is no command "dance"`,
		`{"id":"a","cmd":"new_game","players":"Ann"}`:                           `command: "players" cannot be a JSON string`,
		`{"id":"a","cmd":"new_game","players":["Ann"]}`:                         "rules: a game needs 2 to 4 players",
		`{"id":"a","cmd":"new_game","players":["A","B"],"rules":"x"}`:           `rules: there are no "x" rules`,
		`{"id":"a","cmd":"new_game","players":["A","B"],"settings":{"clok":1}}`: `command: settings: unknown field "clok"`,
		`{"id":"a","cmd":"new_game","players":["A","B"],"word_list":"x"}`:       `command: there is no english word list called "x"`,
		`{"cmd":"rack","tiles":7,"id":"a"}`:                                     `command: "tiles" must be a rack`,
		`{"id":"a","cmd":"rack","tiles":"AB"}`:                                  "rack: that is 2 tiles, and Ann holds 7",
		`{"id":"a","cmd":"rack","tiles":"ABCDEF1"}`:                             `command: the english set has no "1" tile`,
		`{"id":"a","cmd":"rack","tiles":"ABCDEFG","player":2}`:                  "command: there is no player 2",
		`{"id":"a","cmd":"play"}`:                                               `command: a play needs "tiles"`,
		`{"id":"a","cmd":"play","tiles":{"Z9":"A"}}`:                            `command: "Z9" is not a square`,
		`{"id":"a","cmd":"pass","revision":1}`:                                  "stale: the game has moved on",
	} {
		reply := <-r.raw(byTable, payload)
		if !strings.HasPrefix(gist(reply), want) || strings.Contains(payload, `"id"`) && reply.ID != "a" {
			t.Errorf("%s: got %+v, want %s", payload, reply, want)
		}
	}
	if after := asJSON(r.State()); after != before {
		t.Errorf("the state went from\n%s to\n%s", before, after)
	}
}

func TestARepeatGetsTheFirstReply(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	const press, pass = `{"id":"x","cmd":"end_turn"}`, `{"id":"x","cmd":"pass"}`
	r.show("H8=C I8=A J8=T")
	release := r.holdShutter()
	first, repeat := r.raw(byTable, press), r.raw(byTable, press)
	r.ask("end_turn", "busy: the board is being read already")
	release()
	r.wantReply(first, "ok CAT 10")
	r.wantReply(repeat, "ok CAT 10")
	r.wantReply(r.raw(byTable, pass), "ok")
	r.restart()
	r.wantReply(r.raw(byTable, press), "ok CAT 10")
	r.wantReply(r.raw(byTable, pass), "ok")
	r.wantSheet("Ann CAT 10, Bo passed 0")
}

func TestAPressIsDroppedWhenTheGameMovesOn(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.show("H8=C I8=A J8=T")
	release := r.holdShutter()
	seen := r.State().Revision
	press := r.send(byTable, "end_turn")
	r.as(byBo, "rack 'tiles':'AEINRST'", "ok")
	r.do(fmt.Sprintf("pass 'revision':%d", seen))
	release()
	r.wantReply(press, "stale")
	r.ask(fmt.Sprintf("pass 'revision':%d", seen), "stale")
	r.wantSheet("Ann passed 0")
}

func TestEveryRequestIsAnsweredAtShutdown(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.holdShutter()
	press := r.send(byTable, "end_turn")
	r.do("refresh")
	r.stop()
	r.wantReply(press, "busy: the table is shutting down")
	r.ask("pass", "busy: the table is shutting down")
}

func TestNothingIsAnnouncedThatWasNotStored(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	announced := len(r.events)
	r.with(func() { r.disk = errors.New("the disk is full") })
	r.ask(playCat, "storage: that was not recorded, because the disk is full")
	if state := r.State(); len(state.Sheet) > 0 || len(r.events) > announced || len(state.Warnings) != 1 {
		t.Errorf("published %+v", state)
	}
	r.with(func() { r.disk = nil })
	r.ask(playCat, "ok CAT 10")
	if warnings := r.State().Warnings; len(warnings) > 0 {
		t.Errorf("still warning %v", warnings)
	}
}

func TestTheFamilysOwnWords(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.ask("allow", "rules: no word has just been refused")
	r.ask(playQZ, "word: QZ is not a word")
	r.as(byBo, "allow", "denied: it is Ann's turn")
	r.ask("allow", "ok QZ 40")
	if line := r.State().Sheet[0]; !slices.Equal(line.Allowed, []string{"QZ"}) {
		t.Errorf("recorded %+v", line)
	}
	r.do("undo")
	r.ask(playQZ, "word")
	r.do("add_word", "undo")
	r.ask(playQZ, "word")
	r.do("add_word")

	r.restart()
	r.do(newGame+",'rules':'north-american'", playQZ)
	r.ask("challenge", "ok Ann: QZ challenged off -40")
	r.do(newGame, playQZ, "undo", "forget_word 'value':'qz'")
	r.ask(playQZ, "word")
}

func TestWhoMayDoWhat(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.as(api.Sender{}, "pass", "denied")
	r.as(api.Sender{Role: api.RoleSeat, Player: "Cy"}, "rack 'tiles':'AEINRST'", "denied")
	r.as(byBo, "pass", "denied: it is Ann's turn")
	r.as(byBo, "rack 'tiles':'AEINRST','player':0", "denied: a seat acts only for its own player")
	r.as(byAnn, newGame, "denied: only the table's owner")
	r.as(byAnn, "adjust 'player':0,'points':9,'reason':'me'", "denied")
	r.as(byOwner, "hint", "denied")
	r.as(byAnn, "rack 'tiles':'ACTJKVW'", "ok")
	r.as(byOwner, "check 'tiles':{'H8':'Q','I8':'I'}", "ok QI 22")
	r.as(byAnn, "check 'tiles':{'H8':'J','I8':'?'}", "command: give the blank at I8 as its letter")
	r.as(byAnn, "play 'tiles':{'H8':'Q','I8':'I'}", "rack: Q at H8 is not on your rack")
	if r.hand(0).Refusal == nil || r.hand(1).Refusal != nil || strings.Contains(asJSON(r.State()), "your rack") {
		t.Error("a refusal is for its own player alone")
	}
	r.as(byAnn, playCat, "ok")
	r.as(byBo, "undo", "denied: a seat can undo only its own turn")
	r.as(byBo, "play 'tiles':{'K8':'?'}", "blank")
	r.as(byAnn, "answer 'value':'S'", "denied")
	r.as(byAnn, "cancel", "denied")
	r.as(byAnn, "undo", "ok")
}

func TestARackChangesNothingPublic(t *testing.T) {
	public := func(rack string) string {
		r := newRig(t)
		r.do(newGame, "rack 'tiles':'"+rack+"'", "hint", "hint", "hint", "exchange 'tiles':'"+rack[:3]+"'")
		state := r.State()
		state.Game = ""
		for i := range r.events {
			r.events[i].Game = ""
		}
		return asJSON(state) + asJSON(r.events)
	}
	if a, b := public("AEINRST"), public("QXZJKV?"); a != b {
		t.Errorf("two racks gave\n%s\n%s", a, b)
	}
}

func TestHintsComeInSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.do(newGame + ",'options':[{'hint_level':'everyday'},{'hint_limit':1}]")
		r.ask("hint", "rack: a hint needs your whole rack")
		r.do("rack 'tiles':'JUMPING'")
		synctest.Wait()
		if len(r.best.Plays) != advice.Plays || r.best.Plays[0].Words[0] != "JUMPING" || r.hand(0).Hint != nil {
			t.Errorf("published %+v", r.best)
		}
		for _, want := range []string{"You can score 104.", "104 from D8, across.", "JUMPING for 104 from D8, across."} {
			r.do("hint")
			if hint := r.hand(0).Hint; hint.Text != want || hint.Step < 3 && hint.Word != "" || r.hand(1).Hint != nil {
				t.Errorf("got %+v, want %s", hint, want)
			}
		}
		r.do("pass", "rack 'tiles':'AEINRST'")
		synctest.Wait()
		if state := r.State(); len(r.best.Plays) > 0 || r.hand(0).Hint != nil || state.Sheet[0].Hint != 3 || state.Players[0].HintsUsed != 1 {
			t.Errorf("after the turn: %+v, %+v", r.best, state.Sheet)
		}
	})
}

func TestChallengesRevealNothingEarly(t *testing.T) {
	r := newRig(t)
	r.do(newGame + ",'settings':{'challenge':'points','challenge_points':10}")
	r.ask("check 'tiles':{'H8':'Q','I8':'Z'}", "ok QZ 40")
	r.ask("hint", "rules: there are no hints in a game with challenges")
	r.do(playCat)
	r.as(byAnn, "accept", "denied")
	r.as(byBo, "challenge", "ok Ann: challenge bonus +10")

	r.do(newGame + ",'rules':'international','word_list':'none'")
	r.ask("check 'tiles':{'H8':'Q','I8':'Z'}", "rules: a play cannot be checked")
	r.do(playQZ)
	r.ask("challenge", "valid: Look up QZ.")
	r.ask("answer 'value':'invalid'", "ok Ann: QZ challenged off")

	r.do(newGame + ",'rules':'international'")
	if warnings := r.State().Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].Text, "not an official one") {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestCorrections(t *testing.T) {
	r := newRig(t)
	r.do(newGame+",'settings':{'challenge':'points'}", "play 'tiles':{'H8':'c','I8':'A','J8':'T'}", "play 'tiles':{'K8':'S'}")
	r.do("rename_blank 'square':'H8','value':'b'", "insert 'turn':1,'action':'challenge'", "insert 'turn':3,'action':'exchange','count':2",
		"amend 'turn':4,'tiles':{'K8':'H'}", "adjust 'player':1,'points':-2,'reason':'a slip'")
	r.wantSheet("Ann BAT 4, Ann challenge bonus 5, Bo exchanged 2 0, Ann BATH 6, Bo a slip -2")
	r.ask("rename_blank 'square':'I8','value':'I'", "rules: there is no blank on I8")
	r.ask("remove 'turn':1", "rules: that would not fit turn 1")
	r.do("undo", "undo", "undo", "undo", "undo")
	r.wantSheet("Ann CAT 4, Bo CATS 3")

	r.do(newGame, playCat)
	r.ask("amend 'turn':1,'tiles':{'H8':'X','I8':'A','J8':'T'}", "word: that would not fit turn 1 (Ann's play): XAT is not a word")
	r.do("allow")
	r.wantSheet("Ann XAT 20")
}

func TestFinishingAsksForLeftoversAndARematchTurnsTheOrder(t *testing.T) {
	r := newRig(t)
	r.do(newGame+",'options':[{},{'handicap':5}]", playCat, "rack 'tiles':'EEEEEEQ'", "finish")
	if q := r.State().Question; q == nil || q.Kind != api.AskLeftover || q.Player != 0 {
		t.Fatalf("asking %+v", q)
	}
	r.do("answer 'value':'aaaaaaa'")
	if last := r.events[len(r.events)-1]; last.Text != "Ann wins: Ann 3, Bo -11" {
		t.Errorf("announced %+v", last)
	}
	r.ask("end_turn", "rules: the game is over")
	finished := r.State().Game
	r.do("rematch")
	r.wantSheet("Bo handicap 5")
	if last := r.State().Menu.Last; !slices.Equal(last.Players, []string{"Bo", "Ann"}) {
		t.Errorf("remembered %+v", last)
	}
	r.do("take_up 'game':'"+finished+"'", "undo", "pass")
	r.wantSheet("Bo handicap 5, Ann CAT 10, Bo passed 0")
}

func TestTakingUpARecordOrAPosition(t *testing.T) {
	r := newRig(t)
	r.do(`take_up 'record':'#player1 ann Ann\n#player2 bo Bo\n#lexicon NWL23\n>ann: ACEHRST 8G CAT +10 10\n'`, "play 'tiles':{'J8':'S'}")
	r.wantSheet("Ann CAT 10, Bo CATS 6")
	r.do("take_up 'players':['Ann','Bo'],'record':'15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ?DEIOQS/ 0/10 0'")
	r.ask("play 'tiles':{'J8':'X'}", "rack: X at J8 is not on your rack")
	r.ask("take_up 'record':'nonsense'", "command")
	if state := r.State(); state.Players[1].Score != 10 || len(state.Board) != 3 {
		t.Errorf("took up %+v", state)
	}
}

func TestARackNeedsBracketsOnlyWhereItIsAmbiguous(t *testing.T) {
	r := newRig(t)
	r.do(newGame + ",'language':'spanish'")
	for typed, want := range map[string]string{"chaeio?s": "A CH E I O S ?", "chaeios": "A C E H I O S", "lllaeios": "A E I L LL O S", "[rr]chaeio": "A C E H I O RR"} {
		r.do("rack 'tiles':'" + typed + "'")
		if got := strings.Join(r.hand(0).Rack, " "); got != want {
			t.Errorf("%s is %s, want %s", typed, got, want)
		}
	}
	r.ask("rack 'tiles':'rrchaeio'", "rack: that is 8 tiles")
}
