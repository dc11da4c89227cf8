package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	annAndChip = "new_game 'players':['Ann','Chip'],'options':[{},{'computer':'club'}]"
	chipAndAnn = "new_game 'players':['Chip','Ann'],'options':[{'computer':'club'},{}]"
)

// withRig runs a test in which synctest.Wait lets the computers finish all that they can do.
func withRig(t *testing.T, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newRig(t)) })
}

func (r *rig) wantComputer(want string) *api.ComputerTurn {
	r.Helper()
	synctest.Wait()
	turn := r.State().Computer
	if turn == nil || !strings.HasPrefix(turn.Text, want) {
		r.Fatalf("the computer's turn is %+v, want %q", turn, want)
	}
	return turn
}

// photoOf is a text camera's frame, in which a blank has no letter.
func photoOf(tiles map[string]string) string {
	var fields []string
	for square, tile := range tiles {
		if tile != strings.ToUpper(tile) {
			tile = "?"
		}
		fields = append(fields, square+"="+tile)
	}
	return strings.Join(fields, " ")
}

// takeAdvice has the player on turn do as the hints say.
func (r *rig) takeAdvice(from api.Sender) {
	r.Helper()
	var best api.Hints
	r.with(func() { best = r.best })
	switch {
	case best.Exchange != nil:
		r.as(from, "exchange 'tiles':'"+strings.Join(best.Exchange, "")+"'", "ok")
	case len(best.Plays) > 0:
		r.as(from, "play 'tiles':"+asJSON(best.Plays[0].Tiles), "ok")
	default:
		r.as(from, "pass", "ok")
	}
	synctest.Wait()
}

func TestAHintCanBeToSwapAndSaysWhy(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(newGame, "rack 'tiles':'IIIUUVW'", "hint")
		if hint := r.hand(0).Hint; hint.Instead == nil || hint.Instead.Exchange != nil || hint.Why != "" {
			t.Errorf("the first step is %+v", hint)
		}
		r.do("hint", "hint")
		hint := r.hand(0).Hint
		if len(hint.Instead.Exchange) < 5 || hint.Word == "" || !strings.Contains(hint.Why, "rack next turn") {
			t.Errorf("the last step is %+v", hint)
		}
		synctest.Wait()
		if len(r.best.Exchange) < 5 || len(r.best.Plays) == 0 {
			t.Errorf("published %+v", r.best)
		}
	})
}

func TestAdviceIgnoresTheOtherRack(t *testing.T) {
	advised := func(other string) (text string) {
		withRig(t, func(r *rig) {
			r.do(annAndChip, playCat, "rack 'player':0,'tiles':'"+other+"'", "rack 'tiles':'EHNORSW'")
			text = r.wantComputer("Chip plays").Text
		})
		return text
	}
	if a, b := advised("QZXJ??S"), advised("UUUIIVV"); a != b {
		t.Errorf("two racks of Ann's gave %q and %q", a, b)
	}
}

func TestThinkingAboutAHintEndsWithAPress(t *testing.T) {
	r := newRig(t)
	r.within(func() { r.adviser.Think = time.Hour })
	r.do(newGame, "rack 'tiles':'CATEEEE'")
	search := r.advice
	r.show("hand")
	r.ask("end_turn", "covered")
	if err := search.Wait(); err != nil || search.Latest() == nil {
		t.Errorf("the search ended with %v, and %+v", err, search.Latest())
	}
}

func TestTheCameraChecksTheComputersPlay(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(chipAndAnn)
		r.wantComputer("Draw Chip's tiles")
		r.as(byAnn, "end_turn", "rack: Draw Chip's tiles")
		r.as(byAnn, "rack 'player':0,'tiles':'JUMPIN?'", "ok")
		turn := r.wantComputer("Chip plays JUMPING from D8, across, with a blank on J8")
		for _, command := range []string{"pass", playCat, "hint"} {
			r.ask(command, "denied: Chip is a computer")
		}
		for _, wrong := range []string{"", "H8=J I8=U J8=M K8=P", "H8=J I8=M", "H8=Q I8=I", "H8=U I8=? J8=P"} {
			r.show(wrong)
			r.as(byAnn, "end_turn", "place: the board does not show Chip's play: JUMPING")
		}
		r.ask("allow", "denied")
		r.show(photoOf(turn.Move.Tiles))
		r.as(byAnn, "end_turn", "ok JUMPING 100")

		r.as(byAnn, "undo", "ok")
		r.restart()
		r.wantComputer(turn.Text)
		r.as(byOwner, "computer_move", "ok JUMPING 100")
	})
}

func TestHandsFreeGivesTheComputerThePlayThatAPersonLaysForIt(t *testing.T) {
	for _, rack := range []string{"CHERSIO", "JUMPIN?"} {
		synctest.Test(t, func(t *testing.T) {
			w := newWatchedRig(t, true)
			w.do(annAndChip, "hands_free 'value':'on'")
			w.lay(bo, "")
			w.play(ann, cat)
			w.do("rack 'player':1,'tiles':'" + rack + "'")
			move := w.wantComputer("Chip plays").Move
			for tile := range strings.FieldsSeq(photoOf(move.Tiles)) {
				w.wantPlays("Ann CAT 10")
				w.play(ann, tile)
			}
			w.wantPlays(fmt.Sprintf("Ann CAT 10, Chip %s %d", move.Words[0], move.Score))
		})
	}
}

func TestTheComputerExchangesOnARealBoard(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(chipAndAnn+",'no_racks':true", "rack 'tiles':'IIIUUVW'")
		turn := r.wantComputer("Chip swaps")
		r.as(byAnn, "end_turn", "ok")
		r.wantSheet(fmt.Sprintf("Chip exchanged %d 0", len(turn.Exchange)))
		r.wantOffered(r.State().Actions.Seats[1], true, api.CmdRack)
	})
}

func TestTheTableNamesOnlyTheComputersTiles(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(chipAndAnn + ",'deal_computer':true")
		r.wantComputer("Chip ")
		if players := r.State().Players; len(players[0].Draw) != 7 || len(r.hand(1).Rack) != 0 {
			t.Errorf("dealt %+v", players)
		}
		r.do("computer_move")
		if chip := r.State().Players[0]; len(chip.Rack) != 7 || len(chip.Draw) == 0 {
			t.Errorf("after its move: %+v", chip)
		}
	})
}

func TestOnePersonPlaysThreeComputersWithNoBoard(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do("new_game 'players':['Chip','Ann','Dot','Bit'],'no_board':true," +
			"'options':[{'computer':'child'},{},{'computer':'family'},{'computer':'club'}]")
		synctest.Wait()
		for _, command := range []string{"end_turn", "check", "rack 'tiles':'AEINRST'", "computer_move"} {
			r.as(byAnn, command, "rules: this game is played on the screen")
		}
		r.as(api.Sender{Role: api.RoleSeat, Player: "Dot"}, "resign", "denied")
		for r.State().Phase == api.PhasePlaying {
			if slices.ContainsFunc(r.State().Players, func(p api.Player) bool { return p.Rack != nil }) {
				t.Fatal("a rack is public")
			}
			r.takeAdvice(byAnn)
		}
		if state := r.State(); state.Phase != api.PhaseOver || state.Bag > 0 || len(state.Board) < 80 {
			t.Errorf("the game is %s with %d tiles laid", state.Phase, len(state.Board))
		}
	})
}

func TestAnUndoGoesBackToThePersonAndChangesNoDraw(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do("new_game 'players':['Chip','Ann'],'no_board':true,'options':[{'computer':'beginner'},{}]")
		synctest.Wait()
		r.as(byAnn, "undo", "rules: there is nothing to undo")
		before, rack := r.State(), r.hand(1).Rack
		r.takeAdvice(byAnn)
		after, drawn := r.State(), r.hand(1).Rack
		if len(after.Sheet) != 3 || !strings.Contains(after.Undoes, "Ann") {
			t.Fatalf("%+v undoes %q", after.Sheet, after.Undoes)
		}
		r.as(byAnn, "undo", "ok")
		r.restart()
		synctest.Wait()
		if !maps.Equal(r.State().Board, before.Board) || !slices.Equal(r.hand(1).Rack, rack) {
			t.Fatalf("after the undo: %v, %v", r.State().Board, r.hand(1).Rack)
		}
		r.takeAdvice(byAnn)
		if !maps.Equal(r.State().Board, after.Board) || !slices.Equal(r.hand(1).Rack, drawn) {
			t.Errorf("the same turn again gave %v, %v", r.State().Board, r.hand(1).Rack)
		}
	})
}

func TestAnExchangeCanEndAGameWithNoBoard(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(newGame+",'no_board':true,'settings':{'scoreless_rounds':1}", "pass")
		r.as(byBo, "exchange 'count':2", "rack: with no board, say which")
		r.as(byBo, "exchange 'tiles':'"+r.hand(1).Rack[0]+"'", "ok")
		if state := r.State(); state.Phase != api.PhaseOver {
			t.Errorf("the game is %s", state.Phase)
		}
	})
}

func TestTheComputerChallengesOnlyAFalseWord(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(annAndChip+",'settings':{'challenge':'double'}", playQZ)
		synctest.Wait()
		r.wantSheet("Ann QZ 40, Ann QZ challenged off -40")
		r.do("undo", playCat)
		r.wantComputer("Draw Chip's tiles")
		r.wantSheet("Ann CAT 10")
	})
}

func TestTheComputersClockWaitsForHands(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(annAndChip+",'settings':{'clock':60}", playCat, "rack 'tiles':'EHNORSW'")
		r.wantComputer("Chip plays")
		time.Sleep(time.Hour)
		if clock := r.State().Clock; clock.LeftMs[1] != 60_000 {
			t.Errorf("the clocks are %+v", clock)
		}
	})
}

func TestSetUpsThatAComputerCannotPlay(t *testing.T) {
	r := newRig(t)
	r.ask(newGame+",'options':[{'computer':'club'}]", "rules: at least one player must be a person")
	r.ask(newGame+",'options':[{},{'computer':'wizard'}]", `command: "wizard" is not a strength`)
	r.ask(annAndChip+",'word_list':'none'", "rules: a computer opponent needs a word list")
	r.ask(annAndChip+",'no_board':true,'no_racks':true", "rules: a game with no board")
	r.do(annAndChip, "rematch")
	if first := r.State().Players[0]; first.Options.Computer != "club" {
		t.Errorf("the rematch begins with %+v", first)
	}
}
