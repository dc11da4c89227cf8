package table

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (r *rig) wantOffered(list []string, want bool, commands ...string) {
	r.Helper()
	for _, command := range commands {
		if slices.Contains(list, command) != want {
			r.Errorf("%s is offered: %v, among %v", command, !want, list)
		}
	}
}

func TestATournamentSeatIsNotOfferedWhatOnlyTheOwnerMayDo(t *testing.T) {
	r := newRig(t)
	r.do(newGame+",'rules':'north-american'", playCat)
	actions := r.State().Actions
	r.wantOffered(actions.Seats[0], false, api.CmdUndo, api.CmdFinish, api.CmdChallenge, api.CmdPass)
	r.wantOffered(actions.Seats[1], true, api.CmdChallenge, api.CmdPass)
	r.wantOffered(actions.Owner, true, api.CmdUndo, api.CmdFinish)
}

func TestAHintIsNotOfferedWithNoRacks(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.wantOffered(r.State().Actions.Table, true, api.CmdHint)
	r.do(newGame + ",'no_racks':true")
	r.wantOffered(r.State().Actions.Table, false, api.CmdHint, api.CmdRack)
}

func TestOnlyAWordThatWasPlayedCanBeAllowed(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.show("H8=Q I8=Z")
	r.ask("check", "word")
	r.wantOffered(r.State().Actions.Table, false, api.CmdAllow, api.CmdAddWord)
	r.ask("end_turn", "word")
	r.wantOffered(r.State().Actions.Table, true, api.CmdAllow, api.CmdAddWord)
}

func TestWhatASeatIsOfferedIsNotRefused(t *testing.T) {
	plain := []string{
		api.CmdPass, api.CmdUndo, api.CmdChallenge, api.CmdHold, api.CmdAccept, api.CmdPause, api.CmdResume,
		api.CmdCancel, api.CmdFinish, api.CmdResign, api.CmdAllow,
	}
	k, tried := newKeypadWith(t, "CATSEDATIONAEEOQXZCATSEDATIONAEE"), map[string]bool{}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		k.do(newGame + []string{"", ",'rules':'north-american'", ",'settings':{'challenge':'double'}"}[seed%3])
		for range 12 {
			<-k.raw(byTable,
				asJSON(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: somePlay(random, k.State())}}))
			player, command := random.IntN(2), plain[random.IntN(len(plain))]
			if !slices.Contains(k.State().Actions.Seats[player], command) {
				continue
			}
			tried[command] = true
			if reply := <-k.send([]api.Sender{byAnn, byBo}[player], command); reply.Status == api.StatusRefused {
				t.Errorf("seed %d: %s was offered to player %d, and refused: %s", seed, command, player, reply.Reason)
			}
		}
	}
	if len(tried) < len(plain) {
		t.Errorf("only %v were tried", tried)
	}
}
