package strategy

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

func newRefereedGame() *referee.Game {
	return must(referee.New(referee.Setup{
		Players: []referee.Player{{Name: "Ann"}, {Name: "Bob"}}, Rules: referee.Home(),
		Tiles: board.English(), Layout: board.Standard(),
	}))
}

func TestReviewFindsTheBlunderAndSolvesTheEnd(t *testing.T) {
	const blunder = 4
	e, game := english(), newRefereedGame()
	for p := e.NewGame(2, Vocabulary{}, 3); !p.Over(); {
		m := p.Highest()
		event := referee.Event{Kind: referee.Play, Player: p.turn, Tiles: m.Play(), Rack: p.Rack(p.turn)}
		if len(p.history) == blunder || !m.isPlay() {
			m, event.Kind, event.Tiles = Move{}, referee.Pass, nil
		}
		game = must(game.Apply(event))
		p.Play(m)
	}
	told := 0
	r := must(e.Review(t.Context(), game, ReviewOptions{Iterations: 16, Progress: func(int, int) { told++ }}))
	if j := r.Turns[blunder].Judgement; j.EquityLoss < 10 || j.WinLoss <= 0 || j.Best.Word == "" {
		t.Errorf("the pass is judged %+v", j)
	}
	if last := r.Turns[len(r.Turns)-1].Judgement; !last.Exact || len(r.Costliest) != 3 || told != len(r.Turns)+1 {
		t.Errorf("the last turn is %+v, the costliest %v, and progress came %d times", last, r.Costliest, told)
	}
	for i, turn := range r.Turns {
		if math.Abs(turn.Chances[0]+turn.Chances[1]-1) > 1e-9 ||
			turn.Judgement.cost() > r.Turns[r.Costliest[0]].Judgement.cost() {
			t.Errorf("turn %d is %+v", i, turn)
		}
	}
	var kept Review
	if err := json.Unmarshal(must(json.Marshal(r)), &kept); err != nil || !reflect.DeepEqual(&kept, r) {
		t.Errorf("the review does not read back: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := e.Review(ctx, game, ReviewOptions{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled review gives %v", err)
	}
}

func TestReviewIsFairToExchangesAndUnknownRacks(t *testing.T) {
	game := newRefereedGame()
	play := must(board.English().ParsePlay(map[string]string{"H8": "A", "I8": "T"}))
	game = must(game.Apply(referee.Event{Kind: referee.Exchange, Rack: tiles("IIIUUVW"), Count: 6}))
	game = must(game.Apply(referee.Event{Kind: referee.Play, Player: 1, Tiles: play}))
	r := must(english().Review(t.Context(), game, ReviewOptions{}))
	if j := r.Turns[0].Judgement; j.EquityLoss > 5 || len(j.Played.Exchange) != 6 || r.Turns[1].Judgement != nil {
		t.Errorf("the exchange is judged %+v, and the unknown rack %+v", j, r.Turns[1].Judgement)
	}
	if _, err := ViewOf(game); !errors.Is(err, ErrRackUnknown) {
		t.Errorf("a view of an unknown rack gives %v", err)
	}
}

func TestJudgeTellsAGoodTryFromABadOne(t *testing.T) {
	v := View{Board: new(board.Board), Rack: tiles("AEINRST")}
	best := must(english().Advise(t.Context(), v, Options{Static: true})).Choices[0].Play()
	poor := must(board.English().ParsePlay(map[string]string{"H8": "A", "I8": "S"}))
	o := Options{Iterations: 32}
	good, bad := must(english().Judge(t.Context(), v, best, o)), must(english().Judge(t.Context(), v, poor, o))
	if good.EquityLoss > 8 || bad.EquityLoss < 30 {
		t.Errorf("a bingo loses %.1f, and AS %.1f", good.EquityLoss, bad.EquityLoss)
	}
	if _, err := english().Judge(t.Context(), v, nil, o); err == nil {
		t.Error("no tiles are judged as a play")
	}
}
