package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

const ordersShown = 100

// An answer is one order of play. Its record is what the page sends back to store it.
type answer struct {
	Sheet  []api.Line `json:"sheet"`
	Record string     `json:"record"`
}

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
		return unusable(fmt.Errorf("the score sheet: %w", err))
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
		return refuse(http.StatusUnprocessableEntity, "No order of play was found: %s.", found.CutShort)
	}
	answers, err := s.answers(found.Orders[:min(len(found.Orders), ordersShown)], setup.Players)
	if err != nil {
		return unusable(err)
	}
	return c.reply(map[string]any{"players": sent.Players, "answers": answers, "note": strings.TrimSpace(shortfall(found) + uncounted(found.Orders[0], set.Unseen(tiles)))})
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

// uncounted warns of a sheet that stops at the last play, since the tiles left over can change the winner.
func uncounted(order record.Order, left board.Rack) string {
	counts := func(line referee.Line) bool { return line.Kind == referee.Out || line.Kind == referee.Leftover }
	if len(left) == 0 || slices.ContainsFunc(order.Lines, counts) {
		return ""
	}
	return " No points are counted for the tiles left over. If you counted them, close this and add them to the scores, such as -4 +4."
}

func shortfall(found *record.Answers) string {
	switch {
	case found.CutShort != "":
		return fmt.Sprintf("The search was cut short: %s. The true order may be missing.", found.CutShort)
	case len(found.Orders) > ordersShown:
		return fmt.Sprintf("These are the likeliest %d of %d orders that fit.", ordersShown, len(found.Orders))
	}
	return ""
}
