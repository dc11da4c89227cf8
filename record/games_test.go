package record

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A randomTable plays tiles with no regard for words, and does everything else that players can.
type randomTable struct {
	*rand.Rand
	game  *referee.Game
	bag   board.Rack
	racks []board.Rack
	tell  bool           // racks are entered
	calm  bool           // nothing but plays, passes and exchanges
	skill *hints.Options // if set, plays are real words, any of those that these options find
}

var solver = sync.OnceValue(func() *hints.Solver { return must(hints.New(must(lexicon.Open(lexicon.Builtin, english, "")))) })

func newTable(seed uint64, setup referee.Setup) *randomTable {
	t := &randomTable{Rand: rand.New(rand.NewPCG(seed, 1)), game: must(referee.New(setup)), racks: make([]board.Rack, len(setup.Players))}
	t.bag, t.tell = setup.Tiles.Unseen(&board.Board{}), t.IntN(2) == 0
	for player := range t.racks {
		t.draw(player)
	}
	return t
}

func setupOf(rules referee.Rules, names ...string) referee.Setup {
	setup := referee.Setup{Rules: rules, Tiles: english, Layout: standardLayout()}
	for _, name := range names {
		setup.Players = append(setup.Players, referee.Player{Name: name})
	}
	return setup
}

func randomSetup(seed uint64) referee.Setup {
	r := rand.New(rand.NewPCG(seed, 2))
	setup := setupOf(referee.Presets()[r.IntN(3)], []string{"Ann Lee", "Ann-Lee", "Çy", "=1+1"}[:2+r.IntN(4)/2*r.IntN(3)]...)
	switch r.IntN(8) {
	case 0:
		setup.Rules.Challenge, setup.Rules.FromChallenger = referee.Points, true
	case 1:
		setup.Rules.Challenge = referee.Single
	case 2:
		setup.Players[1].Handicap, setup.WordList = 40-r.IntN(80), "our words"
	case 3:
		setup.Tiles = builtinSets()["spanish"]
	}
	return setup
}

func (t *randomTable) try(e referee.Event) bool {
	next, err := t.game.Apply(e)
	if err == nil {
		t.game = next
	}
	return err == nil
}

func (t *randomTable) draw(player int) {
	t.Shuffle(len(t.bag), func(i, j int) { t.bag[i], t.bag[j] = t.bag[j], t.bag[i] })
	n := min(len(t.bag), board.RackSize-len(t.racks[player]))
	t.racks[player], t.bag = slices.Concat(t.racks[player], t.bag[:n]), t.bag[n:]
}

func (t *randomTable) findPlay(rack board.Rack) board.Play {
	b, setup := t.game.Board(), t.game.Setup()
	if t.skill != nil {
		if found := must(solver().Find(context.Background(), hints.Position{Board: b, Rack: rack}, *t.skill)); len(found) > 0 {
			return found[t.IntN(len(found))].Play()
		}
	}
	for {
		var play board.Play
		square, direction, ok := board.Square(t.IntN(board.Squares)), board.Direction(t.IntN(2)), true
		for n := 1 + t.IntN(len(rack)); ok && len(play) < n; square, ok = square.Step(direction, 1) {
			if tile := rack[len(play)]; b[square] == board.Empty {
				if tile == board.Blank {
					tile |= board.Tile(1 + t.IntN(setup.Tiles.Letters()))
				}
				play = append(play, board.Placement{Square: square, Tile: tile})
			}
		}
		near := slices.ContainsFunc(play, func(p board.Placement) bool { return p.Square == board.Centre || b.Touches(p.Square) })
		if near && setup.Layout.Check(b, play) == nil {
			return play
		}
	}
}

func (t *randomTable) turn() {
	player, anyone := t.game.Turn(), t.IntN(len(t.racks))
	rack := t.racks[player]
	if t.tell {
		t.try(referee.Event{Kind: referee.SetRack, Player: player, Rack: rack})
	}
	switch n := t.IntN(100); {
	case n < 8:
		t.try(referee.Event{Kind: referee.Pass})
	case n < 16:
		returned := rack[:1+t.IntN(len(rack))]
		if t.try([]referee.Event{{Kind: referee.Exchange}, {Kind: referee.Exchange, Count: len(returned)}, {Kind: referee.Exchange, Returned: returned}}[n%3]) {
			t.racks[player] = rack[len(returned):]
			t.draw(player)
			t.bag = slices.Concat(t.bag, returned)
		}
	case n < 20 && !t.calm:
		t.try(referee.Event{Kind: referee.Adjustment, Player: anyone, Points: t.IntN(60) - 30, Reason: "by agreement"})
	case n < 21 && !t.calm:
		if t.try(referee.Event{Kind: []referee.Kind{referee.Resign, referee.Forfeit, referee.Finish}[t.IntN(3)], Player: anyone}) &&
			t.game.Phase() == referee.Playing {
			t.bag, t.racks[anyone] = slices.Concat(t.bag, t.racks[anyone]), nil
		}
	default:
		play, invalid := t.findPlay(rack), t.IntN(2) == 0
		t.game = must(t.game.Apply(referee.Event{Kind: referee.Play, Tiles: play}))
		if t.calm || t.IntN(3) > 0 || !t.try(referee.Event{Kind: referee.Challenge, Player: anyone, Invalid: invalid}) || !invalid {
			t.racks[player], _ = rack.Without(play.Rack())
			t.draw(player)
		}
	}
}

// play goes on for so many turns, or to the end and the count.
func (t *randomTable) play(turns int) *referee.Game {
	for ; turns > 0 && t.game.Phase() == referee.Playing; turns-- {
		t.turn()
	}
	if turns == 0 {
		return t.game
	}
	if !t.calm {
		t.game = t.game.WithClocks([]time.Duration{time.Duration(20+t.IntN(8)) * time.Minute, 0})
	}
	t.try(referee.Event{Kind: referee.Accept})
	for player, rack := range t.racks {
		t.try(referee.Event{Kind: referee.Leftover, Player: player, Rack: rack})
	}
	return t.game
}

// calmGame is a whole game between two in which somebody goes out.
func calmGame(seed uint64, rules referee.Rules) *referee.Game {
	rules.PassRounds, rules.ScorelessRounds = 0, 0
	t := newTable(seed, setupOf(rules, "Ann", "Bo"))
	t.calm = true
	return t.play(1000)
}
