package web

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

const gamesPerPage = 24

func (s *Server) games(c *call) error {
	query, err := searchOf(c)
	if err != nil {
		return err
	}
	found, err := s.Store.Search(query)
	if err != nil {
		return err
	}
	games := make([]gameSummary, min(len(found), gamesPerPage))
	for i, g := range found[:len(games)] {
		games[i] = gameSummary{
			ID:       g.ID,
			Started:  g.Started,
			Language: g.Language,
			Finished: g.Finished,
			Friendly: g.Friendly,
		}
		for _, p := range g.Players {
			games[i].Players = append(games[i].Players, playerScore(p))
		}
	}
	return c.reply(gameList{Games: games, More: len(found) > len(games)})
}

// searchOf asks for one game more than a page, to learn whether another page follows.
func searchOf(c *call) (store.Query, error) {
	query := store.Query{
		Player: c.query("player"),
		Name:   c.query("name"),
		Word:   c.query("word"),
		Limit:  gamesPerPage + 1,
	}
	if text := c.query("page"); text != "" {
		page, err := strconv.ParseUint(text, 10, 24)
		if err != nil || page == 0 {
			return query, refuse(http.StatusBadRequest, "web.bad_page", "text", strconv.Quote(text))
		}
		query.Skip = int(page-1) * gamesPerPage
	}
	var err error
	if query.From, _, err = span(c.query("from")); err == nil {
		_, query.Until, err = span(c.query("to"))
	}
	return query, err
}

// span returns when a day or a second begins and ends. An empty text gives zero times.
func span(text string) (begins, ends time.Time, err error) {
	if text == "" {
		return begins, ends, nil
	}
	if begins, err = time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return begins, begins.AddDate(0, 0, 1), nil
	}
	if begins, err = time.Parse(time.RFC3339, text); err == nil {
		return begins, begins.Add(time.Second), nil
	}
	return begins, ends, refuse(http.StatusBadRequest, "web.bad_date", "text", strconv.Quote(text))
}

func (s *Server) players(c *call) error {
	careers, err := s.Store.Careers()
	if err != nil {
		return err
	}
	return c.reply(append([]store.Career{}, careers...))
}

func (s *Server) replay(c *call) error {
	game, err := s.Store.Load(c.PathValue("id"))
	if err != nil {
		return err
	}
	state := present.Game(game.ID, game.Game)
	photos := []int{}
	for _, line := range game.Sheet() {
		if _, err := s.photoOf(game, line); err == nil {
			photos = append(photos, line.Turn)
		}
	}
	shown := replay{
		Started: game.Started, State: state, Photos: photos,
		Version: len(game.Events()), FromPosition: game.Setup().From != nil,
	}
	// A record's notes may discuss its racks.
	if !s.hidesRacks(game) {
		for _, comment := range game.Comments() {
			shown.Notes = append(shown.Notes, gameNote(comment))
		}
	}
	return c.reply(shown)
}

func (s *Server) photoOf(game store.Game, line referee.Line) ([]byte, error) {
	if line.Turn == 0 || line.Kind != referee.Play {
		return nil, fs.ErrNotExist
	}
	return s.Store.Photo(game.ID, line.Event)
}

func (s *Server) turnPhoto(c *call) error {
	game, err := s.Store.Load(c.PathValue("id"))
	if err != nil {
		return err
	}
	for _, line := range game.Sheet() {
		if strconv.Itoa(line.Turn) != c.PathValue("turn") {
			continue
		}
		if photo, err := s.photoOf(game, line); err == nil {
			return c.send("image/jpeg", photo)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return refuse(http.StatusNotFound, "web.no_turn_photo")
}

func (s *Server) review(c *call) error {
	game, solver, err := s.reviewable(c)
	if err != nil {
		return err
	}
	review, err := analysis.ReviewGame(c.Context(), solver, game.Game, true)
	if err != nil {
		return unusable(err)
	}
	var chart []byte
	if review.Graded {
		chart = review.Chart().SVG()
	}
	return c.reply(gameReview{Review: review, Chart: chart})
}

// hidesRacks holds for any game that could go on, whether or not it is on the table.
// A resignation counts nobody's tiles, and can be undone for as long as the game is there.
func (s *Server) hidesRacks(game store.Game) bool {
	resigned := slices.ContainsFunc(game.Seats(), func(seat referee.Seat) bool { return seat.Resigned })
	return game.Phase() != referee.Over || resigned && game.ID == s.Table.State().Game
}

// An exporter writes a game in one format.
type exporter func(*referee.Game, record.ExportOptions) ([]byte, error)

func infallible(write func(*referee.Game, record.ExportOptions) []byte) exporter {
	return func(g *referee.Game, o record.ExportOptions) ([]byte, error) { return write(g, o), nil }
}

func (s *Server) export(extension, contentType string, write exporter) func(*call) error {
	return func(c *call) error {
		game, err := s.Store.Load(c.PathValue("id"))
		if err != nil {
			return err
		}
		data, err := write(game.Game, record.ExportOptions{HideRacks: s.hidesRacks(game)})
		if err != nil {
			return unusable(err)
		}
		name := fmt.Sprintf("scrabble-%s-%s.%s", game.Started.Format(time.DateOnly), game.ID, extension)
		return c.attach(name, contentType+"; charset=utf-8", data)
	}
}
