package api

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
	Players  []string `json:"players,omitempty"`
	Scores   []int    `json:"scores,omitempty"`
	Winners  []int    `json:"winners,omitempty"`
	Conceded []int    `json:"conceded,omitempty"` // who resigned or lost on time
	Copy     bool     `json:"copy,omitempty"`     // it was over when it was put on the table, so it counts for nothing
	Earlier  bool     `json:"earlier,omitempty"`  // it ended before the table was last started
}

// Result returns the result of the State's game.
func (s *State) Result() Result {
	if s.Phase != PhaseOver {
		return Result{Game: s.Game}
	}
	r := Result{Game: s.Game, Over: true, Friendly: s.Friendly, Winners: s.Winners}
	for i, p := range s.Players {
		if p.Resigned {
			r.Conceded = append(r.Conceded, i)
		}
		r.Players, r.Scores = append(r.Players, p.Name), append(r.Scores, p.Score)
	}
	return r
}
