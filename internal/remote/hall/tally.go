package hall

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/remote/hall/pairings"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// What the director has said of a game.
const (
	rulingStrike = "strike"
	rulingCount  = "count"
)

// What becomes of a game that has ended.
const (
	statusCounted  = "counted"
	statusStruck   = "struck"
	statusAside    = "aside"    // a table brought it to the event
	statusUnpaired = "unpaired" // its players had no game to play in the pairings
	statusReplaced = "replaced" // its pairing has another result, from paper or from a file
)

// paperTable stands for the table of a game that none reported. No table can have this id.
const paperTable = "(paper)"

// A tally is what an event's games and pairings add up to. It is not changed once made.
type tally struct {
	version   uint64   // of the standings
	schedule  schedule // with each result in its pairing's Scores, and each starter as it was
	reports   []GameReport
	counted   []entry
	aside     []entry // and those that are unpaired
	unpaired  int
	standings []standing
}

// A GameReport is a game that has ended, and what became of it.
type GameReport struct {
	Game    string   `json:"game"` // TABLE/GAME
	Players []string `json:"players"`
	Scores  []int    `json:"scores"`
	Status  string   `json:"status"`
	Round   int      `json:"round,omitempty"` // of the pairing that it was played for
}

// A slot is a pairing, and the game that was played for it.
type slot struct {
	*pairings.Pairing
	game *entry
}

// tally returns that of the hall's event. The caller holds h.mu.
func (h *Hall) tally() *tally {
	if h.tallied != nil && h.tallied.version == h.standingsVersion {
		return h.tallied
	}
	t := &tally{version: h.standingsVersion, schedule: h.schedule(), reports: []GameReport{}}
	slots, byPair := t.openSlots()
	for _, e := range h.ledger.Games {
		if e.Over && !e.Friendly && !e.Computer && !e.Copy && e.Event == h.config.Event {
			e.Ruling = h.rulingOn(e)
			t.take(e, byPair[pairings.PairKey(e.Players)])
		}
	}
	var byes []pairings.Pairing
	for i, s := range slots {
		switch {
		case s.IsBye() && (s.Round <= t.schedule.Round || t.isPlayed(s.Round)):
			byes = append(byes, *s.Pairing)
		case !s.IsBye() && s.Scores != nil && (s.game == nil || !s.agrees(*s.game)):
			t.counted = append(t.counted, onPaper(fmt.Sprintf("round-%d-%d", s.Round, i+1), s.Players, s.Scores))
		}
	}
	t.standings = rank(t.schedule.players(h.roster), t.counted, byes...)
	h.tallied = t
	return t
}

func (h *Hall) rulingOn(e entry) string {
	switch {
	case e.Ruling != "":
		return e.Ruling
	case slices.Contains(h.config.Strike, e.name()):
		return rulingStrike
	case slices.Contains(h.config.Count, e.name()):
		return rulingCount
	}
	return ""
}

// openSlots copies the schedule's pairings, with the results on paper as their scores. Those of a pair are by round.
func (t *tally) openSlots() (slots []*slot, byPair map[string][]*slot) {
	byPair = map[string][]*slot{}
	t.schedule.Divisions = slices.Clone(t.schedule.Divisions)
	for i := range t.schedule.Divisions {
		d := &t.schedule.Divisions[i]
		d.Pairings = slices.Clone(d.Pairings)
		for j := range d.Pairings {
			s := &slot{Pairing: &d.Pairings[j]}
			if s.Paper != nil {
				s.Scores = s.Paper
			}
			pair := pairings.PairKey(s.Players)
			slots, byPair[pair] = append(slots, s), append(byPair[pair], s)
		}
	}
	return slots, byPair
}

// take decides what becomes of a game. The slots are those of its players.
func (t *tally) take(e entry, slots []*slot) {
	report := GameReport{Game: e.name(), Players: e.Players, Scores: e.Scores, Status: statusCounted}
	latest := e.Round // a game cannot be for a round that began after it ended, unless the director counts it
	if e.Ruling == rulingCount {
		latest = max(latest, t.schedule.Round)
	}
	switch s := slotFor(e, slots, latest); {
	case e.Ruling == rulingStrike:
		report.Status = statusStruck
	case e.Aside && e.Ruling != rulingCount:
		report.Status, t.aside = statusAside, append(t.aside, e)
	case s != nil:
		s.fill(e)
		report.Round = s.Round
		if !s.agrees(e) {
			report.Status = statusReplaced
		}
	case len(t.schedule.Divisions) > 0 && e.Ruling != rulingCount:
		report.Status, t.aside = statusUnpaired, append(t.aside, e)
		t.unpaired++
	}
	if report.Status == statusCounted {
		t.counted = append(t.counted, e)
	}
	t.reports = append(t.reports, report)
}

// slotFor returns the pairing that a game was played for, or nil. A pair may meet in several rounds, and a game may
// be reported late, or be known already from paper or from a file that has been through tsh.
func slotFor(e entry, slots []*slot, latest int) *slot {
	free := slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return s.game != nil || s.Round > latest })
	for _, fits := range []func(*slot) bool{
		func(s *slot) bool { return s.agrees(e) },
		func(s *slot) bool { return s.Scores == nil },
	} {
		if i := slices.IndexFunc(free, fits); i >= 0 {
			return free[i]
		}
	}
	if len(free) == 0 {
		return nil
	}
	return free[len(free)-1]
}

// fill notes who started the game, and its scores unless the pairing has some.
func (s *slot) fill(e entry) {
	s.game, s.Draw = &e, false
	if pairings.Key(s.Players[0]) != pairings.Key(e.Players[0]) {
		s.Scores = pairings.InOrder(s.Scores, s.Players, e.Players)
		s.Paper = pairings.InOrder(s.Paper, s.Players, e.Players)
		s.Players = []string{s.Players[1], s.Players[0]}
	}
	if s.Scores == nil {
		s.Scores = e.decisiveScores()
	}
}

func (s *slot) agrees(e entry) bool {
	return slices.Equal(pairings.InOrder(s.Scores, s.Players, e.Players), e.decisiveScores())
}

// decisiveScores returns two players' scores such that the winner's is higher, since a file has no other way to name
// the winner. Whoever lost while level or ahead, as by resigning, gets a point less than the winner.
func (e entry) decisiveScores() []int {
	scores := slices.Clone(e.Scores)
	if len(e.Winners) == 1 {
		winner := e.Winners[0]
		scores[1-winner] = min(scores[1-winner], scores[winner]-1)
	}
	return scores
}

// isPlayed reports whether any game of a round has a result.
func (t *tally) isPlayed(round int) bool {
	return slices.ContainsFunc(t.schedule.Divisions, func(d pairings.Division) bool {
		return slices.ContainsFunc(d.Pairings, func(p pairings.Pairing) bool {
			return p.Round == round && !p.IsBye() && p.Scores != nil
		})
	})
}

// next returns the first round after the present one that has a game to play, or 0.
func (t *tally) next() int {
	for _, round := range t.schedule.rounds() {
		isOpen := func(p pairings.Pairing) bool { return p.Scores == nil }
		if round > t.schedule.Round && slices.ContainsFunc(t.schedule.placed(round), isOpen) {
			return round
		}
	}
	return 0
}

// onPaper returns a game of two that is known by its scores alone.
func onPaper(game string, players []string, scores []int) entry {
	result := api.Result{Game: game, Over: true, Players: players, Scores: scores}
	for i, score := range scores {
		if score == slices.Max(scores) {
			result.Winners = append(result.Winners, i)
		}
	}
	return entry{Table: paperTable, Result: result}
}
