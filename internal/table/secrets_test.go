package table

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func TestASeatCannotEndTheGameToSeeARackAndThenPlayOn(t *testing.T) {
	r := newRig(t)
	r.do(newGame, "rack 'player':1,'tiles':'AEINRST'")
	r.as(byAnn, "finish", "ok")
	r.as(byAnn, "undo", "ok")
	r.as(byAnn, "finish", "ok")
	r.as(byAnn, "leftover 'short':true", "ok")
	r.wantSheet("Bo left with AEINRST -7")
	r.as(byAnn, "undo", "denied")
	r.as(byOwner, "undo", "ok")
}

func TestARefusedCorrectionIsNotThePlayersBusiness(t *testing.T) {
	r := newRig(t)
	r.do(newGame, playCat)
	r.as(byOwner, "amend 'turn':1,'tiles':{'H8':'Q','I8':'Z'}", "word")
	if refusal := r.hand(1).Refusal; refusal != nil {
		t.Errorf("Bo is shown %+v", refusal)
	}
	r.as(byOwner, "allow", "ok")
	r.wantSheet("Ann QZ 40")
}

func TestTheOwnerCannotSpellARackOutOfRefusals(t *testing.T) {
	r := newRig(t)
	for _, rack := range []string{"QZEEEEE", "AAEEEEE"} {
		r.do(newGame, "rack 'tiles':'"+rack+"'")
		r.as(byOwner, playQZ, "word: QZ is not a word")
		r.as(byOwner, "play 'tiles':{'H8':'Q','I8':'?'}", "blank")
		r.as(byOwner, "answer 'value':'I'", "rack: those tiles are not all on the rack")
		r.as(byOwner, "exchange 'tiles':'Q'", "denied")
	}
	r.as(byOwner, "play 'tiles':{'H8':'A','I8':'E'}", "ok AE")
}

// Two games that differ only in Bo's rack must look the same to Ann, the owner and the public, whatever they try.
func TestNothingThatOthersSeeDependsOnARack(t *testing.T) {
	probes := []string{
		"rack 'player':0,'tiles':'QZJXK??'", "rack 'player':1,'tiles':'QZJXK??'", "draw 'tiles':'QZJXK??'", "hint", "hint 'player':1",
		"check 'tiles':{'I7':'Q'}", "check 'tiles':{'I7':'Z'}", "check 'tiles':{'K8':'s'}", "check 'tiles':{'K8':'S'}",
		"play 'tiles':{'K8':'Q'}", "play 'tiles':{'A1':'Z'}", "exchange 'tiles':'Q'", "exchange 'count':3", "pass",
		"amend 'turn':1,'tiles':{'H8':'Q','I8':'I'}", "amend 'turn':1,'tiles':{'H8':'z','I8':'a'}",
		"amend 'turn':2,'tiles':{'I7':'Z'}", "amend 'turn':2,'tiles':{'K8':'Q'}", "amend 'turn':2,'action':'exchange','tiles':'Q'",
		"insert 'turn':2,'tiles':{'I7':'Z'}", "insert 'turn':2,'action':'exchange','tiles':'Z'", "remove 'turn':1",
		"leftover 'tiles':'Q'", "leftover 'player':1,'tiles':'Q'", "answer 'value':'Q'", "undo", "resign", "refresh",
	}
	r := newRig(t)
	seen := func(rack string, turns []string, from api.Sender, probe string) string {
		r.do(newGame, playCat, "rack 'tiles':'"+rack+"'")
		r.do(turns...)
		reply, hand := <-r.send(from, probe), r.hand(0)
		state := r.State()
		state.Revision, state.Game, state.Photo = 0, "", 0
		if state.Refusal != nil {
			state.Refusal = new(*state.Refusal)
			state.Refusal.Revision = 0
		}
		return gist(reply) + "\n" + asJSON(hand.Rack) + asJSON(state)
	}
	for _, turns := range [][]string{nil, {"pass"}} {
		for _, from := range []api.Sender{byAnn, byOwner} {
			for _, probe := range probes {
				if one, other := seen("QZJXK??", turns, from, probe), seen("SEEEEEE", turns, from, probe); one != other {
					t.Errorf("after %q, %s from %+v tells racks apart:\n%.150s\n%.150s", turns, probe, from, one, other)
				}
			}
		}
	}
}
