package api

import (
	"slices"
	"strings"
)

const (
	// HallRoster is a whole topic on a hall's broker. It is retained: Roster.
	HallRoster = "scrabbletron-hall/roster"
	// TopicRoster repeats HallRoster under the table's prefix, for the table and its owner.
	TopicRoster = "roster"
	// TopicResults is under the table's prefix on a hall's broker. It is retained: Results.
	TopicResults = "results"
)

// A Roster is the players whom a hall's tables offer for a new game.
type Roster struct {
	Players []string `json:"players"`
	// Pairings are the games of the round in play. A table passes on only its own.
	Pairings []Offer `json:"pairings,omitempty"`
}

// An Offer is who is to play at one table.
type Offer struct {
	Round   int      `json:"round"`
	Table   string   `json:"table"`          // the table's id, or the number with which that ends
	Players []string `json:"players"`        // two, the starter first
	Draw    bool     `json:"draw,omitempty"` // the players are to draw for the start
}

// TableNumber returns the number with which a table's id ends, with no leading zeros, or "".
func TableNumber(id string) string {
	return strings.TrimLeft(id[len(strings.TrimRight(id, "0123456789")):], "0")
}

// At returns the roster with no pairing but that of one table. Its id goes before its number.
func (r Roster) At(table string) Roster {
	own := Roster{Players: r.Players}
	for _, name := range []string{TableNumber(table), table} {
		for _, p := range r.Pairings {
			if name != "" && strings.EqualFold(p.Table, name) && len(p.Players) == 2 {
				own.Pairings = []Offer{p}
			}
		}
	}
	return own
}

// Results are a table's latest games, the oldest first, for a hall that missed their ends.
type Results struct {
	Games   []Result `json:"games"`
	Dropped bool     `json:"dropped,omitempty"` // there were older ones
}

// A Result is how a game stands. One that is not Over counts for nothing, even if it once was.
type Result struct {
	Game     string   `json:"game"`
	Over     bool     `json:"over"`
	Friendly bool     `json:"friendly,omitempty"`
	Computer bool     `json:"computer,omitempty"` // a computer opponent took part
	Players  []string `json:"players,omitempty"`
	Scores   []int    `json:"scores,omitempty"`
	Winners  []int    `json:"winners,omitempty"`
	Conceded []int    `json:"conceded,omitempty"` // who resigned or lost on time
	Copy     bool     `json:"copy,omitempty"`     // it was over when it was put on the table, so it counts for nothing
	Earlier  bool     `json:"earlier,omitempty"`  // it ended before the table was last started
}

// Result returns the result of the State's game.
func (s *State) Result() Result {
	if s.Phase != PhaseOver || s.isUnplayed() {
		return Result{Game: s.Game}
	}
	r := Result{Game: s.Game, Over: true, Friendly: s.Friendly, Winners: s.Winners}
	r.Computer = slices.ContainsFunc(s.Players, func(p Player) bool { return p.Options.Computer != "" })
	for i, p := range s.Players {
		if p.Resigned {
			r.Conceded = append(r.Conceded, i)
		}
		r.Players, r.Scores = append(r.Players, p.Name), append(r.Scores, p.Score)
	}
	return r
}

// isUnplayed holds for a game in which no word was laid, nobody gave up and the owner gave no points.
func (s *State) isUnplayed() bool {
	return len(s.Board) == 0 && !slices.ContainsFunc(s.Players, func(p Player) bool { return p.Resigned }) &&
		!slices.ContainsFunc(s.Sheet, func(line Line) bool { return line.Kind == "adjustment" })
}
