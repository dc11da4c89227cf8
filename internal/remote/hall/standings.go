package hall

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/remote/hall/pairings"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// A standing is one player's line in the standings.
type standing struct {
	Rank   int     `json:"rank"`
	Player string  `json:"player"`
	Games  int     `json:"games"`
	Wins   float64 `json:"wins"` // a draw is half of one
	Spread int     `json:"spread"`
	Points int     `json:"points"`
}

// rank orders the roster's players, and any others who have played, by wins and then spread.
func rank(roster []string, games []entry, byes ...pairings.Pairing) []standing {
	lines, places := []standing{}, map[string]int{}
	lineOf := func(name string) *standing {
		i, known := places[pairings.Key(name)]
		if !known {
			i = len(lines)
			lines, places[pairings.Key(name)] = append(lines, standing{Player: name}), i
		}
		return &lines[i]
	}
	for _, name := range roster {
		lineOf(name)
	}
	for _, game := range games {
		for i, name := range game.Players {
			line := lineOf(name)
			line.Games++
			line.Wins += game.wins(i)
			line.Spread += game.spread(i)
			line.Points += game.Scores[i]
		}
	}
	for _, bye := range byes { // as in tsh, it is a win, a loss or neither by the spread that it brings
		line, spread := lineOf(bye.Players[0]), bye.Scores[0]
		line.Spread += spread
		if spread != 0 {
			line.Games++
		}
		if spread > 0 {
			line.Wins++
		}
	}
	ahead := func(a, b standing) int { return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Spread, a.Spread)) }
	slices.SortFunc(lines, func(a, b standing) int {
		return cmp.Or(ahead(a, b), strings.Compare(identity(a.Player), identity(b.Player)))
	})
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && ahead(lines[i-1], lines[i]) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines
}

func (e entry) wins(player int) float64 {
	switch {
	case !slices.Contains(e.Winners, player):
		return 0
	case len(e.Winners) > 1:
		return 0.5
	}
	return 1
}

// spread is the player's score less the best of the others'. Leaving a game while ahead gains nothing, and costs
// those who stayed nothing.
func (e entry) spread(player int) int {
	rivals := make([]int, 0, len(e.Scores))
	for i, score := range e.Scores {
		switch {
		case i == player:
		case slices.Contains(e.Conceded, player):
			rivals = append(rivals, max(score, e.Scores[player]))
		case slices.Contains(e.Conceded, i):
			rivals = append(rivals, min(score, e.Scores[player]))
		default:
			rivals = append(rivals, score)
		}
	}
	return e.Scores[player] - slices.Max(rivals)
}

func standingsRows(lines []standing) [][]string {
	rows := [][]string{{"rank", "player", "games", "wins", "spread", "points"}}
	for _, l := range lines {
		rows = append(rows, []string{
			strconv.Itoa(l.Rank), textfile.AsText(l.Player), strconv.Itoa(l.Games), decimal(l.Wins), strconv.Itoa(l.Spread), strconv.Itoa(l.Points),
		})
	}
	return rows
}

// gamesRows has a row for each player of each game.
func gamesRows(games []entry) [][]string {
	rows := [][]string{{"game", "player", "score", "wins", "spread"}}
	for _, g := range games {
		for i, name := range g.Players {
			rows = append(rows, []string{textfile.AsText(g.name()), textfile.AsText(name), strconv.Itoa(g.Scores[i]), decimal(g.wins(i)), strconv.Itoa(g.spread(i))})
		}
	}
	return rows
}

func decimal(wins float64) string { return strconv.FormatFloat(wins, 'f', -1, 64) }
