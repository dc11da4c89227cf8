package review

import (
	"log/slog"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A study has one stored game, in which Ann missed RETAINS and Bo's rack is not known.
type study struct {
	*Reviewer
	game   saved.Game
	solver *hints.Solver
	busy   atomic.Bool
}

func newStudy(t *testing.T) *study {
	const gcg = "#player1 Ann Ann\n#player2 Bo Bo\n>Ann: AEINRST 8H AT +4 4\n>Bo: C 8G C.. +5 5\n"
	games := must(store.Open(t.TempDir(), 0))
	words := must(lexicon.FromWords("few", []string{"at", "cat", "rat", "retains"}, board.English()))
	s := &study{solver: must(hints.New(words))}
	s.game = must(games.Load(must(games.Add(must(record.Import([]byte(gcg), referee.Setup{}))))))
	s.Reviewer = &Reviewer{
		Store: games, Log: slog.New(slog.DiscardHandler), Table: func() (bool, bool) { return true, s.busy.Load() },
	}
	t.Cleanup(func() {
		s.Close()
		_ = games.Close()
	})
	return s
}

func (s *study) want(t *testing.T, stage string) Status {
	t.Helper()
	time.Sleep(2 * recheck)
	synctest.Wait()
	status := s.Status(s.game, s.solver)
	if status.Stage != stage {
		t.Fatalf("the review is %+v, want %s", status, stage)
	}
	return status
}

func TestAReviewGivesWayCanBeCancelledAndIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudy(t)
		s.busy.Store(true)
		must(s.Start(s.game, s.solver))
		if status := s.want(t, Waiting); status.Done != 0 || status.Total != 2 {
			t.Errorf("its progress is %+v", status)
		}
		if _, err := s.Start(saved.NewGame(s.game.Game), s.solver); err == nil {
			t.Error("a second review began")
		}
		s.Cancel(s.game.ID)
		s.busy.Store(false)
		s.want(t, NotMade)

		must(s.Start(s.game, s.solver))
		made := s.want(t, Made)
		if turns := made.Advice.Turns; turns[0].Judgement.Best.Word != "RETAINS" || turns[1].Judgement != nil {
			t.Errorf("the turns are %+v", turns)
		}
		restarted := &Reviewer{Store: s.Store}
		if kept := restarted.Status(s.game, s.solver); !reflect.DeepEqual(kept, made) {
			t.Errorf("kept %+v, and made %+v", kept, made)
		}
	})
}

func TestATurnCanBeTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudy(t)
		must(s.Start(s.game, s.solver))
		best := s.want(t, Made).Advice.Turns[0].Judgement.Best
		try := func(turn int, tiles map[string]string) (Attempt, error) {
			return s.Try(t.Context(), s.game, s.solver, turn, must(board.English().ParsePlay(tiles)))
		}
		if got := must(try(1, best.Tiles)); !got.Solved {
			t.Errorf("the best play gave %+v", got)
		}
		if got := must(try(1, map[string]string{"H8": "R", "I8": "A", "J8": "T"})); got.Solved || got.Score != 6 {
			t.Errorf("RAT gave %+v", got)
		}
		for want, tiles := range map[string]map[string]string{
			"TA is not in the word list": {"H8": "T", "I8": "A"},
			"did not hold C":             {"H8": "C", "I8": "A", "J8": "T"},
			"H8":                         {"A1": "A", "B1": "T"},
		} {
			if _, err := try(1, tiles); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if _, err := try(2, best.Tiles); err == nil {
			t.Error("a turn with an unknown rack was tried")
		}
	})
}
