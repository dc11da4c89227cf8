package referee

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func amending(turn int, with Event) Event { return Event{Kind: Amend, Turn: turn, With: &with} }

func inserting(turn int, with Event) Event { return Event{Kind: Insert, Turn: turn, With: &with} }

func TestAmendingRescoresLaterTurns(t *testing.T) {
	m := start(t, Home()).knowing("CAT", "CATS", "HAT", "HATS", "OAT", "AT").do(playing("H8=C I8=A J8=T"), playing("K8=S"))
	m.do(amending(1, playing("H8=H I8=A J8=T"))).wantScores(12, 7)
	m.do(undoing).wantScores(10, 6)
	m.refuses(amending(1, playing("H8=A I8=T")), "that would not fit turn 2 (Bo's play): the play at K8 does not touch the tiles on the board")
	m.refuses(amending(1, playing("H8=O I8=A J8=T")), "that would not fit turn 2 (Bo's play): OATS is not a word")
	m.refuses(Event{Kind: Remove, Turn: 1}, "that would not fit turn 1 (Ann's play): the first word must cover H8")
	m.refuses(amending(3, passing), "there is no turn 3")
}

func TestARenamedBlankShowsInEveryWord(t *testing.T) {
	m := start(t, Home()).do(playing("H8=c I8=A J8=T"), playing("H9=O H10=W"))
	rename, err := m.Replacing(board.Centre, rack("B")[0]|board.Blank)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, line := range m.do(rename).Sheet() {
		words = append(words, english.Format(line.Words[0].Tiles))
	}
	if !slices.Equal(words, []string{"bAT", "bOW"}) {
		t.Errorf("the sheet has %v", words)
	}
}

func TestAMissedPassMovesLaterTurnsToTheirPlayers(t *testing.T) {
	m := start(t, Home()).do(playing("H8=C I8=A J8=T"), playing("K8=S"), inserting(2, passing))
	m.wantSheet("Ann play 10, Bo pass 0, Ann play 6")
	m.want(Playing, 1)
	m.do(Event{Kind: Remove, Turn: 2}).wantScores(10, 6)
}

func TestAMissedChallenge(t *testing.T) {
	m := start(t, challenging(Points)).do(playing("H8=C I8=A J8=T"), Event{Kind: Accept}, playing("K8=S"))
	m.do(inserting(2, Event{Kind: Challenge, Player: 1})).wantSheet("Ann play 10, Ann challenge 5, Bo play 6")
	m.refuses(amending(2, Event{Kind: Challenge, Player: 1, Invalid: true}), "that would not fit turn 3 (Bo's play): the first word must cover H8")
}

func TestCorrectionsAfterTheEnd(t *testing.T) {
	m := start(t, Home(), endgame).do(goingOut)
	m.refuses(Event{Kind: Adjustment, Points: 3}, "an adjustment needs a reason")
	m.do(Event{Kind: Adjustment, Player: 1, Points: 30, Reason: "a slip"}).wantScores(308, 312)
	m.do(amending(1, playing("H9=X"))).wantScores(308, 319)
	m.do(undoing, undoing).wantScores(308, 282)
}

// randomEvent is often legal, and as often not.
func randomEvent(r *rand.Rand, g *Game) Event {
	unseen := english.Unseen(g.Board())
	r.Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
	player := r.IntN(len(g.Seats()))
	some := unseen[:min(len(unseen), g.Seats()[player].Tiles)]
	switch n := r.IntN(40); {
	case n < 24:
		if seat := g.Seats()[g.Turn()]; seat.RackKnown() {
			unseen = seat.Rack
		}
		var play board.Play
		square, direction, ok := board.Square(r.IntN(board.Squares)), board.Direction(r.IntN(2)), true
		for want := min(len(unseen), 1+r.IntN(7)); ok && len(play) < want; square, ok = square.Step(direction, 1) {
			if g.state.board[square] == board.Empty {
				play = append(play, board.Placement{Square: square, Tile: unseen[len(play)]})
			}
		}
		return Event{Kind: Play, Tiles: play}
	case n < 27:
		return Event{Kind: SetRack, Player: player, Rack: some}
	case n < 29:
		return Event{Kind: Challenge, Player: player, Invalid: r.IntN(2) == 0}
	case n < 31:
		return Event{Kind: []Kind{Amend, Insert, Remove}[r.IntN(3)], Turn: r.IntN(len(g.Sheet()) + 2), With: new(randomEvent(r, g))}
	case n < 33:
		return Event{Kind: Leftover, Player: player, Rack: some}
	default:
		return Event{Kind: []Kind{Pass, Exchange, Undo, Accept, Hint, Adjustment, Pause}[n-33], Points: 3, Reason: "why not"}
	}
}

func TestRandomGamesKeepTheirTilesAndUndo(t *testing.T) {
	ended := 0
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 0))
		rules := challenging([]ChallengeRule{Void, Single, Double, Points}[seed%4])
		rules.ScorelessRounds = int(seed%3) * 10
		m := start(t, rules)
		if seed%5 == 0 {
			m = start(t, rules, withCy)
		}
		for try := 0; try < 1500 && m.Phase() != Over; try++ {
			e := randomEvent(r, m.Game)
			next, err := m.Apply(e)
			if err != nil {
				continue
			}
			checkInvariants(t, next)
			if e.isUndoable() {
				if back, err := next.Apply(undoing); err != nil || !reflect.DeepEqual(back.state, m.state) {
					t.Fatalf("seed %d: undoing %+v did not restore the game: %v", seed, e, err)
				}
			}
			m.Game = next
		}
		if again, err := Restore(m.Setup(), m.Events()); err != nil || !reflect.DeepEqual(again.state, m.state) {
			t.Fatalf("seed %d: the events do not restore the game: %v", seed, err)
		}
		if m.Phase() == Over {
			ended++
		}
	}
	if ended < 12 {
		t.Errorf("only %d games reached their end", ended)
	}
}

func checkInvariants(t *testing.T, g *Game) {
	t.Helper()
	total, scores := g.Bag()+g.Board().Count(), make([]int, len(g.Seats()))
	for _, line := range g.Sheet() {
		if scores[line.Player] += line.Score; scores[line.Player] != line.Total {
			t.Fatalf("the running total of %+v should be %d", line, scores[line.Player])
		}
	}
	for i, seat := range g.Seats() {
		total += seat.Tiles
		if _, missing := english.Unseen(g.Board()).Without(seat.Rack); len(missing) > 0 || len(seat.Rack) > seat.Tiles || seat.Score != scores[i] {
			t.Fatalf("%+v is impossible", seat)
		}
	}
	if total != english.Total() {
		t.Fatalf("there are %d tiles", total)
	}
}

func TestATurnThatMovesLeavesItsRackBehind(t *testing.T) {
	// Bo passed and nobody said so, so Ann's second play went down as his, with the tiles that he had kept.
	m := start(t, Home()).do(playing("H8=A I8=T"), holding(1, "JQVWXZS"), playing("J8=S"), passing, playing("G8=C"))
	m.do(Event{Kind: Insert, Turn: 4, With: &passing}).wantSheet("Ann play 4, Bo play 3, Ann pass 0, Bo pass 0, Ann play 6")
	m.wantRack(0, "")
	m.wantRack(1, "JQVWXZ")
}

func TestARackTypedUnderTheWrongNameMovesWithItsPlay(t *testing.T) {
	m := start(t, Home()).do(playing("H8=A I8=T"), holding(1, "ABCDEGS"), playing("J8=S"))
	m.do(Event{Kind: Insert, Turn: 2, With: &passing})
	m.wantRack(0, "ABCDEG")
	m.wantRack(1, "")
}
