package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

const ordersShown = 100

func (s *Server) traceback(c *call) error {
	var sent struct {
		grid
		Players []string
		Scores  string
	}
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	set, tiles, err := s.parseGrid(sent.grid)
	if err != nil {
		return err
	}
	sheet, err := record.ParseScoreSheet([]byte(sent.Scores))
	if err != nil {
		return refuse(http.StatusUnprocessableEntity, "web.score_sheet", "why", err)
	}
	if len(sheet.Names) > 0 {
		sent.Players = sheet.Names // they say whose column is whose
	}
	setup := s.setup(set, sent.Players)
	if _, err := referee.New(setup); err != nil {
		return unusable(err)
	}
	evidence := record.Evidence{Board: *tiles, Set: set, Layout: setup.Layout, Scores: sheet.Scores, Players: len(sent.Players)}
	// A word list puts the likely orders first, which says something of which words are valid.
	if words, _ := s.WordLists.Words(set, ""); words != nil && !rationsHelp(s.Table.State()) {
		evidence.Words = words
		words.NameBlanks(&evidence.Board)
	}
	found, err := record.Traceback(c.Context(), evidence)
	if err != nil {
		return unusable(err)
	}
	if len(found.Orders) == 0 {
		return refuse(http.StatusUnprocessableEntity, "web.no_order")
	}
	answers, err := s.answers(found.Orders[:min(len(found.Orders), ordersShown)], setup.Players)
	if err != nil {
		return unusable(err)
	}
	note := both(shortfall(found), uncounted(found.Orders[0], set.Unseen(tiles)))
	return c.reply(traceback{sent.Players, answers, note.String(), api.WordingOf(note)})
}

func (s *Server) answers(orders []record.Order, players []referee.Player) ([]answer, error) {
	answers := make([]answer, len(orders))
	for i, order := range orders {
		game, err := order.Game(referee.Setup{Players: players})
		if err != nil {
			return nil, err
		}
		text, err := record.ExportGCG(game, record.ExportOptions{})
		if err != nil {
			return nil, err
		}
		answers[i] = answer{present.Game("", game).Sheet, string(text)}
	}
	return answers, nil
}

// both says one sentence after another. Either may be nil.
func both(first, second *message.Message) *message.Message {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	return message.New("web.both", "first", first, "second", second)
}

// uncounted warns of a sheet that stops at the last play, since the tiles left over can change the winner.
func uncounted(order record.Order, left board.Rack) *message.Message {
	counts := func(line referee.Line) bool { return line.Kind == referee.Out || line.Kind == referee.Leftover }
	if len(left) == 0 || slices.ContainsFunc(order.Lines, counts) {
		return nil
	}
	return message.New("web.uncounted")
}

func shortfall(found *record.Answers) *message.Message {
	switch {
	case found.CutShort != "" && len(found.Orders) == record.DefaultMaxOrders:
		return message.New("web.too_many_orders", "count", record.DefaultMaxOrders)
	case found.CutShort != "":
		return message.New("web.cut_short")
	case len(found.Orders) > ordersShown:
		return message.New("web.likeliest", "shown", ordersShown, "count", len(found.Orders))
	}
	return nil
}
