package hall

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/remote/hall/pairings"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	maxDivisions = 26
	// maxRosterPayload is within the largest packet that the brokers' shipped configurations take.
	maxRosterPayload = 250 << 10
)

// A schedule is an event's pairings, and how far it has got. Its slices are replaced and never changed, so that it
// can be stored without the lock.
type schedule struct {
	Event     string              `json:"event"`
	Round     int                 `json:"round"` // 0 before the first
	Divisions []pairings.Division `json:"divisions"`
}

// schedule returns that of the hall's event. The caller holds h.mu, as for all in this file.
func (h *Hall) schedule() schedule {
	for _, s := range h.ledger.Schedules {
		if s.Event == h.config.Event {
			return s
		}
	}
	return schedule{Event: h.config.Event}
}

func (h *Hall) setSchedule(s schedule) {
	others := slices.DeleteFunc(h.ledger.Schedules, func(old schedule) bool { return old.Event == s.Event })
	h.ledger.Schedules = append(others, s)
	h.share()
}

// share publishes the players and the round's pairs, if they have changed. A hall that has never had either
// publishes nothing, so a second one can just watch.
func (h *Hall) share() {
	if h.roster == nil && len(h.ledger.Schedules) == 0 {
		return
	}
	s := h.schedule()
	if payload := s.offer(h.roster, s.Round); string(payload) != h.shared {
		h.shared = string(payload)
		h.client.Publish(api.HallRoster, payload, true)
	}
}

// offer returns what the tables are told during a round.
func (s schedule) offer(roster []string, round int) []byte {
	offer := api.Roster{Players: s.players(roster)}
	for _, p := range s.placed(round) {
		if !p.IsBye() {
			offer.Pairings = append(offer.Pairings, api.Offer{
				Round: round, Table: p.Table, Players: p.Players, Draw: p.Draw,
			})
		}
	}
	payload, _ := json.Marshal(offer) // strings and numbers always marshal
	return payload
}

// players returns those of the divisions, and then the rest of the roster.
func (s schedule) players(roster []string) []string {
	names, known := []string{}, map[string]bool{}
	for _, d := range s.Divisions {
		for _, p := range d.Players {
			names, known[pairings.Key(p.Name)] = append(names, p.Name), true
		}
	}
	return append(names, slices.DeleteFunc(slices.Clone(roster), func(name string) bool {
		return known[pairings.Key(name)]
	})...)
}

// placed returns a round's pairings. Divisions may each number their tables from 1: one whose numbers are taken
// follows on from the highest so far.
func (s schedule) placed(round int) (all []pairings.Pairing) {
	taken, highest := map[string]bool{}, 0
	for _, d := range s.Divisions {
		own := slices.DeleteFunc(slices.Clone(d.Pairings), func(p pairings.Pairing) bool { return p.Round != round })
		offset := 0
		if slices.ContainsFunc(own, func(p pairings.Pairing) bool { return taken[p.Table] }) {
			offset = highest
		}
		for _, p := range own {
			if number, err := strconv.Atoi(p.Table); err == nil {
				p.Table, highest = strconv.Itoa(number+offset), max(highest, number+offset)
				taken[p.Table] = true
			}
			all = append(all, p)
		}
	}
	return all
}

// rounds returns those that have pairings, in order.
func (s schedule) rounds() []int {
	rounds := []int{}
	for _, d := range s.Divisions {
		for _, p := range d.Pairings {
			rounds = append(rounds, p.Round)
		}
	}
	slices.Sort(rounds)
	return slices.Compact(rounds)
}

// load takes in a division. It is a later version of the one with its players, or else of the one with its name.
func (h *Hall) load(file pairings.Division) error {
	s := h.schedule()
	s.Divisions = slices.Clone(s.Divisions)
	i := slices.IndexFunc(s.Divisions, file.Shares)
	if i < 0 {
		i = s.division(file.Name)
	}
	if i < 0 {
		s.Divisions = append(s.Divisions, file)
	} else {
		s.Divisions[i] = s.Divisions[i].Updated(file)
	}
	tooLong := func(round int) bool { return len(s.offer(h.roster, round)) > maxRosterPayload }
	if len(s.Divisions) > maxDivisions || slices.ContainsFunc(append(s.rounds(), 0), tooLong) {
		return message.New("director.too_much")
	}
	h.setSchedule(s)
	return nil
}

// division returns the index of the one with a name, or -1.
func (s schedule) division(name string) int {
	return slices.IndexFunc(s.Divisions, func(d pairings.Division) bool { return d.Name == name })
}

func errStale() error { return message.New("director.stale") }

func (h *Hall) removeDivision(name string) error {
	s := h.schedule()
	i := s.division(name)
	if i < 0 {
		return errStale()
	}
	s.Divisions = slices.Concat(s.Divisions[:i], s.Divisions[i+1:])
	if len(s.Divisions) == 0 {
		s.Round = 0
	}
	h.setSchedule(s)
	return nil
}

func (h *Hall) startRound(round int) error {
	s := h.schedule()
	if !slices.Contains(s.rounds(), round) {
		return errStale()
	}
	s.Round = round
	h.setSchedule(s)
	return nil
}

// A paper is a result that the director enters.
type paper struct {
	Round   int      `json:"round"` // 0 for a game outside the pairings
	Players []string `json:"players"`
	Scores  []int    `json:"scores"` // in a round, none withdraws the result
}

// enter records a result on paper.
func (h *Hall) enter(p paper) error {
	if len(p.Scores) != len(p.Players) && (p.Scores != nil || p.Round == 0) {
		return errStale()
	}
	for _, score := range p.Scores {
		if score < -pairings.MaxScore || score > pairings.MaxScore {
			return message.New("pairings.bad_number",
				"text", score, "least", -pairings.MaxScore, "most", pairings.MaxScore)
		}
	}
	if p.Round == 0 {
		return h.enterUnpaired(p)
	}
	s, pair := h.schedule(), pairings.PairKey(p.Players)
	for i, d := range s.Divisions {
		j := slices.IndexFunc(d.Pairings, func(g pairings.Pairing) bool {
			return g.Round == p.Round && pairings.PairKey(g.Players) == pair
		})
		if j < 0 {
			continue
		}
		d.Pairings, s.Divisions = slices.Clone(d.Pairings), slices.Clone(s.Divisions)
		d.Pairings[j].Paper = pairings.InOrder(p.Scores, p.Players, d.Pairings[j].Players)
		s.Divisions[i] = d
		h.setSchedule(s)
		return nil
	}
	return errStale()
}

func (h *Hall) enterUnpaired(p paper) error {
	if len(p.Players) != 2 {
		return errStale()
	}
	for i, name := range p.Players {
		p.Players[i] = strings.Join(strings.Fields(name), " ")
		if err := pairings.CheckName(p.Players[i]); err != nil {
			return err
		}
	}
	if pairings.Key(p.Players[0]) == pairings.Key(p.Players[1]) {
		return message.New("referee.same_name", "name", p.Players[0])
	}
	game := onPaper(fmt.Sprint(len(h.ledger.Games)+1), p.Players, p.Scores)
	game.Event, game.Round, game.Ruling = h.config.Event, h.schedule().Round, rulingCount
	if !h.ledger.add(game) {
		return message.New("director.too_much")
	}
	return nil
}

// rule strikes or counts a game, whatever the flags say of it.
func (h *Hall) rule(game, ruling string) error {
	i, known := h.ledger.places[game]
	if !known || h.ledger.Games[i].Event != h.config.Event || ruling != rulingCount && ruling != rulingStrike {
		return errStale()
	}
	h.ledger.Games[i].Ruling = ruling
	return nil
}
