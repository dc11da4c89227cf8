package table

import "testing"

func TestASeatCannotEndTheGameToSeeARackAndThenPlayOn(t *testing.T) {
	r := newRig(t)
	r.do(newGame, "rack 'player':1,'tiles':'AEINRST'")
	r.as(byAnn, "finish", "ok")
	r.as(byAnn, "undo", "ok")
	r.as(byAnn, "finish", "ok")
	r.as(byAnn, "leftover", "ok")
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
