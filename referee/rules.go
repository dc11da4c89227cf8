package referee

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// A ChallengeRule says what a challenge of a valid play costs. Under all but
// Void, an invalid word stands unless it is challenged.
type ChallengeRule string

// The challenge rules.
const (
	Void   ChallengeRule = "void"   // invalid words are refused, and there are no challenges
	Single ChallengeRule = "single" // nothing
	Double ChallengeRule = "double" // the challenger's turn
	Points ChallengeRule = "points" // Rules.ChallengePoints
)

// Rules are the things that differ between the box, clubs and tournaments.
type Rules struct {
	Name string

	Challenge       ChallengeRule
	ChallengePoints int
	PerWord         bool // ChallengePoints count for each word of the play
	FromChallenger  bool // the challenger loses the points, and the player gains none

	ExchangeMinimum int // tiles in the bag
	PassRounds      int // rounds of passes that end the game; 0 for never
	ScorelessRounds int // rounds with no play standing that end it; 0 for never

	DoubleLeftover bool // going out earns twice the others' tiles, and they lose nothing
	BreakTies      bool // by the scores before leftover tiles

	Clock          time.Duration // each player's time; 0 for no clock
	OvertimePoints int           // for each started minute
	OvertimeLimit  time.Duration // beyond it the game is lost; 0 for none

	Tournament bool // no hints, no checking of plays, no friendly deal
}

// Home returns the rules of the box, but that an invalid word is simply refused
// and that two rounds of passes end the game.
func Home() Rules {
	return Rules{Name: "home", Challenge: Void, ChallengePoints: 5, ExchangeMinimum: 1, PassRounds: 2, BreakTies: true, OvertimePoints: 10}
}

// Presets returns the named rule sets, home first.
func Presets() []Rules {
	american := Rules{
		Name: "north-american", Challenge: Double, ChallengePoints: 5, ExchangeMinimum: 7, ScorelessRounds: 3, DoubleLeftover: true,
		Clock: 25 * time.Minute, OvertimePoints: 10, OvertimeLimit: 10 * time.Minute, Tournament: true,
	}
	international := american
	international.Name, international.Challenge, international.PerWord = "international", Points, true
	return []Rules{Home(), american, international}
}

// Preset returns the rule set of that name.
func Preset(name string) (Rules, error) {
	var names []string
	for _, rules := range Presets() {
		if strings.EqualFold(rules.Name, name) {
			return rules, nil
		}
		names = append(names, rules.Name)
	}
	return Rules{}, refuse("referee.unknown_rules", "name", strconv.Quote(name), "names", message.Or(names))
}

func (r Rules) check() error {
	if !slices.Contains([]ChallengeRule{Void, Single, Double, Points}, r.Challenge) {
		return refuse("referee.unknown_challenge_rule", "rule", strconv.Quote(string(r.Challenge)))
	}
	for _, setting := range []struct {
		key         string
		value, most int64
	}{
		{"referee.range.challenge_points", int64(r.ChallengePoints), 100},
		{"referee.range.exchange_minimum", int64(r.ExchangeMinimum), 100},
		{"referee.range.pass_rounds", int64(r.PassRounds), 100},
		{"referee.range.scoreless_rounds", int64(r.ScorelessRounds), 100},
		{"referee.range.overtime_points", int64(r.OvertimePoints), 100},
		{"referee.range.clock", int64(r.Clock / time.Second), 86400},
		{"referee.range.overtime_limit", int64(r.OvertimeLimit / time.Second), 86400},
	} {
		if setting.value < 0 || setting.value > setting.most {
			return refuse(setting.key, "most", setting.most)
		}
	}
	return nil
}

// overtime returns the penalty for a player who has used that much time.
func (r Rules) overtime(used time.Duration) int {
	// A clock shows whole seconds, and 0:00 costs nothing.
	over := (used - r.Clock).Truncate(time.Second)
	if r.Clock == 0 || over <= 0 {
		return 0
	}
	return int((over+time.Minute-1)/time.Minute) * r.OvertimePoints
}
