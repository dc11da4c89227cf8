package web

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/review"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// busyAfterChange is how long a review leaves the table alone once its game has changed: it thinks about hints then.
const busyAfterChange = 5 * time.Second

func newReviewer(config Config) *review.Reviewer {
	var mu sync.Mutex
	var changed time.Time
	var revision uint64
	table := func() (playing, busy bool) {
		mu.Lock()
		defer mu.Unlock()
		state := config.Table.State()
		if revision != 0 && state.Revision != revision {
			changed = time.Now()
		}
		revision = state.Revision
		thinking := state.Computer != nil && state.Computer.Step == api.StepThinking && !state.Paused
		return inPlay(state), inPlay(state) && (state.Reading || thinking || time.Since(changed) < busyAfterChange)
	}
	return &review.Reviewer{Store: config.Store, Log: config.Log, Table: table}
}

// reviewable returns the game of a call and the solver to judge it by.
// A review waits for the end of a game, because the best plays give the racks away.
func (s *Server) reviewable(c *call) (store.Game, *hints.Solver, error) {
	game, err := s.Store.Load(c.PathValue("id"))
	if err != nil {
		return game, nil, err
	}
	if s.hidesRacks(game) {
		return game, nil, refuse(http.StatusConflict, "web.review_waits")
	}
	setup := game.Setup()
	solver, err := s.solver(setup.Tiles, setup.WordList)
	if err != nil {
		// The game had no list, or one that this table lacks. The review names the one that it used.
		solver, err = s.solver(setup.Tiles, "")
	}
	return game, solver, err
}

func (s *Server) advice(c *call) error {
	game, solver, err := s.reviewable(c)
	if err != nil {
		return err
	}
	return c.reply(s.reviewer.Status(game, solver))
}

func (s *Server) startAdvice(c *call) error {
	game, solver, err := s.reviewable(c)
	if err != nil {
		return err
	}
	status, err := s.reviewer.Start(game, solver)
	if err != nil {
		return &refusal{http.StatusServiceUnavailable, message.Of(err)}
	}
	return c.reply(status)
}

func (s *Server) cancelAdvice(c *call) error {
	s.reviewer.Cancel(c.PathValue("id"))
	return s.advice(c)
}

func (s *Server) tryAgain(c *call) error {
	game, solver, err := s.reviewable(c)
	if err != nil {
		return err
	}
	var sent struct{ Tiles map[string]string }
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	play, err := game.Setup().Tiles.ParsePlay(sent.Tiles)
	if err != nil {
		return unusable(err)
	}
	turn, _ := strconv.Atoi(c.PathValue("turn")) // no turn is numbered 0
	attempt, err := s.reviewer.Try(c.Context(), game, solver, turn, play)
	if err != nil {
		return unusable(err)
	}
	return c.reply(attempt)
}
