package strategy

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func midgame(players int, seed uint64) View {
	return playedUntil(players, seed, func(p *Position) bool { return p.inBag() < 50 }).View()
}

func TestABadOpeningRackIsExchanged(t *testing.T) {
	for _, o := range []Options{{Static: true}, {Iterations: 64}} {
		advice := must(english().Advise(t.Context(), View{Board: new(board.Board), Rack: tiles("IIIUUVW")}, o))
		if len(advice.Choices[0].Exchange()) < 5 || !strings.HasPrefix(string(advice.Reason.Kind), "swaps") {
			t.Errorf("got %+v", advice)
		}
	}
	v := View{Board: new(board.Board), Rack: tiles("IIIUUVW"), ExchangeMinimum: 99}
	if must(english().Advise(t.Context(), v, Options{Static: true})).Choices[0].Exchange() != nil {
		t.Error("it exchanges against the rules")
	}
}

func TestEverydayAdviceExchangesOnlyWhenNoWordFits(t *testing.T) {
	first := func(rack string, level lexicon.Level) Move {
		v := View{Board: new(board.Board), Rack: tiles(rack)}
		o := Options{Vocabulary: Vocabulary{Level: level}, Iterations: 16}
		return must(english().Advise(t.Context(), v, o)).Choices[0].Move
	}
	if first("IIITUUU", 0).Exchange() == nil || first("IIITUUU", lexicon.Everyday).Play() == nil {
		t.Error("IIITUUU should be exchanged by an expert, and make IT for a child")
	}
	if first("QUUUUVV", lexicon.Everyday).Exchange() == nil {
		t.Error("QUUUUVV makes no word, and should be exchanged")
	}
}

func TestSimulationIsTheSameOnAnyThreads(t *testing.T) {
	for players := 2; players <= 4; players++ {
		v, o := midgame(players, 5), Options{Top: 5, Iterations: 64, Seed: 7, Threads: 1}
		one := must(english().Advise(t.Context(), v, o))
		o.Threads = 3
		three := must(english().Advise(t.Context(), v, o))
		o.Seed++
		other := must(english().Advise(t.Context(), v, o))
		if !reflect.DeepEqual(one, three) || reflect.DeepEqual(one, other) || one.Iterations != 64 {
			t.Errorf("%d players: got %+v, then %+v", players, one, three)
		}
		v.Scores[0] += 150
		if ahead := must(english().Advise(t.Context(), v, o)); ahead.Choices[0].Win <= other.Choices[0].Win {
			t.Errorf("%d players: 150 points do not raise the chance of winning", players)
		}
	}
}

func TestStoppedAdviceIsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var first Advice
	advice := must(english().Advise(ctx, midgame(2, 1), Options{Progress: func(a Advice) {
		first = a
		cancel()
	}}))
	if advice.Method != Static || !reflect.DeepEqual(advice, first) {
		t.Errorf("got %+v, after %+v", advice, first)
	}
}

func TestTheLastTileIsDrawnEveryWay(t *testing.T) {
	for seed := uint64(0); ; seed++ {
		if p := playedUntil(2, seed, func(p *Position) bool { return p.inBag() == 1 }); p != nil {
			advice := must(english().Advise(t.Context(), p.View(), Options{Iterations: 100}))
			if advice.Method != Draws {
				t.Errorf("got %+v", advice)
			}
			return
		}
	}
}

func TestAdviceKeepsToItsWordsAndGivesReasons(t *testing.T) {
	e, kinds := english(), map[ReasonKind]bool{}
	words := e.solver.Lexicon()
	o := Options{Vocabulary: Vocabulary{Level: lexicon.Everyday, Polite: true}, Iterations: 8}
	for seed := range uint64(2) {
		for p := e.NewGame(2, Vocabulary{}, seed); !p.Over(); {
			advice := must(e.Advise(t.Context(), p.View(), o))
			m := advice.Choices[0].Move
			for _, word := range p.board.Words(m.Play()) {
				if !words.Within(word.Tiles, lexicon.Everyday) || words.Offensive(word.Tiles) {
					t.Errorf("it advises %s", e.set.Word(word.Tiles))
				}
			}
			if text := advice.Reason.Message().Error(); strings.ContainsAny(text, "<.") {
				t.Errorf("the reason reads %q", text)
			}
			kinds[advice.Reason.Kind] = true
			p.Play(m)
		}
	}
	if len(kinds) < 5 {
		t.Errorf("the only reasons are %v", kinds)
	}
}

func TestBlockingATripleWordIsSeen(t *testing.T) {
	var b board.Board
	b[board.At(0, 3)], b[board.At(1, 3)] = tiles("A")[0], tiles("T")[0]
	q := must(english().ask(View{Board: &b, Rack: tiles("EEIOUVV")}, Options{}))
	v := tiles("V")[0]
	for square, want := range map[board.Square]bool{board.At(1, 2): true, board.At(2, 3): false} {
		m := must(q.root.racks[0].play(board.Play{{Square: square, Tile: v}}, 0))
		if q.blocksTriple(m) != want {
			t.Errorf("a V at %v: blocks is not %v", square, want)
		}
	}
}

func TestImpossibleViewsAreRefused(t *testing.T) {
	empty := new(board.Board)
	for cause, v := range map[string]View{
		"no board":     {Rack: tiles("A")},
		"Z too many":   {Board: empty, Rack: tiles("ZZAEIOU")},
		"not empty":    {Board: empty, Rack: tiles("AB")},
		"has 0 tiles":  {Board: empty},
		"2 to 4":       {Board: empty, Rack: tiles("AEINRST"), Scores: make([]int, 5)},
		"do not fit":   {Board: empty, Rack: tiles("AEINRST"), Held: []int{8}},
		"game is over": {Board: empty, Rack: tiles("AEINRST"), Held: []int{0}},
		"not in the":   {Board: empty, Rack: board.Rack{60}},
	} {
		if _, err := english().Advise(t.Context(), v, Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("for %q got %v", cause, err)
		}
	}
}

func TestStrengthsRise(t *testing.T) {
	e := english()
	var points []int
	for strength := Child; strength < Full; strength++ {
		player := e.PlayerAt(strength)
		points = append(points, must(e.Match(t.Context(), player, player, 1, 4)).Points/8)
		if must(ParseStrength(strength.String())) != strength {
			t.Errorf("%v does not read back", strength)
		}
	}
	if !slices.IsSorted(points) || points[0] > 220 || points[3] < 350 {
		t.Errorf("the mean scores are %v", points)
	}
	if _, err := e.Choose(t.Context(), midgame(2, 1), 6, Options{}); err == nil {
		t.Error("there is a sixth strength")
	}
}

func TestASharedReplyIsAsGoodAsAFreshSearch(t *testing.T) {
	tried, worse := 0, 0
	for seed := range uint64(20) {
		q := must(english().ask(midgame(2, seed), Options{}))
		w, shared := simulator{Position: q.root}, new(replies)
		shuffle(q.unseen, seed)
		w.deal(q.unseen, q.held)
		for _, m := range w.ranked(candidates) {
			standing, changes := w.survivingReply(shared, &m.packed), w.changedBy(&m.packed)
			w.Play(m.Move)
			if standing != nil {
				fresh := w.best()
				quick := w.bestOf(w.rate(Move{*standing}), changes)
				if quick.isPlay() && quick.Score() != w.layout.Score(&w.board, english().set, quick.Play()) {
					t.Errorf("seed %d: a reply no longer has its score", seed)
				}
				tried++
				// The tiles that a candidate shows shift the worth of the leaves a little.
				if quick.equity < fresh.equity-perPoint {
					worse++
				}
			}
			w.Unplay()
		}
	}
	if tried < 200 || worse > tried/100 {
		t.Errorf("%d of %d shared replies are worse", worse, tried)
	}
}
