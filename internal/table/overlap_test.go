package table

import (
	"context"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// A gate holds up work that is done beside the table.
type gate struct{ reached, open chan struct{} }

func newGate() gate { return gate{make(chan struct{}, 8), make(chan struct{})} }

func (g gate) pass() {
	g.reached <- struct{}{}
	<-g.open
}

type slowLists struct {
	Lists
	gate
}

func (s slowLists) Solver(words *lexicon.Lexicon) (*hints.Solver, error) {
	s.pass()
	return s.Lists.Solver(words)
}

type slowStore struct {
	Store
	gate
}

func (s slowStore) Load(id string) (saved.Game, error) {
	defer s.pass()
	return s.Store.Load(id)
}

// within runs a change on the table's goroutine.
func (r *rig) within(change func()) {
	r.results <- change
	r.check(r.Ping(context.Background()))
}

func TestAHintThatAPressOvertakesIsNotChargedToTheNextPlayer(t *testing.T) {
	r, search := newRig(t), newGate()
	r.do(newGame)
	r.within(func() { r.adviser.Solver = slowLists{r.Lists, search}.Solver })
	r.do("rack 'tiles':'CATEEEE'")
	r.show(catLaid)
	release := r.holdShutter()
	press, hint := r.send(byTable, "end_turn"), r.send(byAnn, "hint")
	<-search.reached
	r.do("refresh") // the hint holds no other command up
	release()
	r.wantReply(press, "ok CAT")
	close(search.open)
	r.wantReply(hint, "stale")
	if used := r.State().Players[1].HintsUsed; used != 0 {
		t.Errorf("Bo has used %d hints", used)
	}
}

func TestTakingUpTheGameOnTheTableLosesNoMove(t *testing.T) {
	r, load := newRig(t), newGate()
	r.do(newGame)
	r.within(func() { r.Store = slowStore{r.Store, load} })
	r.show(catLaid)
	release := r.holdShutter()
	press, taken := r.send(byTable, "end_turn"), r.send(byOwner, "take_up 'game':'"+r.State().Game+"'")
	<-load.reached
	release()
	r.wantReply(press, "ok CAT")
	close(load.open)
	r.wantReply(taken, "ok")
	r.restart()
	r.wantSheet("Ann CAT 10")
}

func TestAnUndoDropsTheFirstTurnsQuestion(t *testing.T) {
	r := newRig(t)
	r.do(newGame)
	r.ask("play 'tiles':{'H8':'Q','I8':'?'}", "blank")
	r.ask("undo", "rules: there is nothing to undo")
	r.ask("answer 'value':'I'", "rules: there is no question")
	r.ask("play 'tiles':{'H8':'Q','I8':'?'}", "blank")
	r.as(byBo, "undo", "rules: there is nothing to undo")
	r.ask("answer 'value':'I'", "ok QI")
}

func TestAnIDIsAnyText(t *testing.T) {
	r, id := newRig(t), strings.Repeat("é", 5000)
	r.do(newGame)
	for range 3 {
		for range 2 {
			if reply := <-r.raw(byTable, `{"id":"`+id+`","cmd":"pass"}`); reply.ID != id || gist(reply) != "ok" {
				t.Fatalf("got %q, with an id of %d bytes", gist(reply), len(reply.ID))
			}
		}
		r.restart()
	}
	r.wantSheet("Ann passed 0")
}

func TestASeatCannotEndAGameWithChallenges(t *testing.T) {
	r := newRig(t)
	r.do(newGame+",'rules':'north-american'", playQZ)
	r.as(byAnn, "finish", "denied")
	r.as(byBo, "challenge", "ok Ann: QZ challenged off")
	r.as(byOwner, "finish", "ok")
}
