package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Import makes a game of a GCG record or a CGP position, whichever the text is.
//
// Whatever is set in given outranks the text: Tiles, Layout, Rules (if they have
// a Name), WordList, and Players in their order of play. The zero Setup takes
// everything from the text. No word is judged.
func Import(data []byte, given referee.Setup) (*referee.Game, error) {
	text, err := textfile.Lines(data)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(gcgLines(text), func(l gcgLine) bool { return l.keyword == ">" || playerPragma.MatchString(l.keyword) }) {
		r, err := ParseGCG(data, given.Tiles, given.Layout)
		if err != nil {
			return nil, err
		}
		return r.Game(given)
	}
	rows, err := textfile.Rows(data)
	if err != nil || !slices.ContainsFunc(rows, looksLikeCGP) {
		return nil, errors.New("this is neither a GCG record nor a CGP position")
	}
	p, err := onePosition(parseCGPRows(rows, given.Tiles))
	if err != nil {
		return nil, err
	}
	return p.Game(given)
}

// Game takes a position up, with its first player on turn. It is played under
// home rules, but for what its operations or given say; see [Import].
func (p *Position) Game(given referee.Setup) (*referee.Game, error) {
	setup := referee.Setup{
		Rules: referee.Home(), Tiles: p.Set, Layout: cmp.Or(p.Layout, given.Layout, standardLayout()), WordList: p.Operations["lex"],
		From: &referee.Position{Board: p.Board, Scores: p.Scores, Racks: p.Racks, Scoreless: p.Scoreless},
	}
	players := max(referee.MinPlayers, len(p.Scores), len(p.Racks))
	// A board alone says nothing of how many are playing.
	if !slices.ContainsFunc(p.Scores, func(score int) bool { return score != 0 }) {
		players = max(players, len(given.Players))
	}
	setup.Players = namePlayers(make([]string, players))
	if err := p.readRules(&setup.Rules); err != nil {
		return nil, err
	}
	if err := override(&setup, given); err != nil {
		return nil, err
	}
	return referee.New(setup)
}

func (p *Position) readRules(rules *referee.Rules) error {
	if bonus, ok := p.Operations["bb"]; ok && bonus != strconv.Itoa(board.Bingo) {
		return fmt.Errorf("the position has a bonus of %s for seven tiles, and only %d can be played", bonus, board.Bingo)
	}
	if rule, ok := p.Operations["cr"]; ok {
		rules.Challenge = referee.ChallengeRule(strings.ToLower(rule))
		if points, err := strconv.Atoi(strings.TrimSuffix(string(rules.Challenge), "pt")); err == nil {
			rules.Challenge, rules.ChallengePoints = referee.Points, points
		}
	}
	if minimum, ok := parsePoints(p.Operations["etl"]); ok {
		rules.ExchangeMinimum = minimum
	}
	if turns, ok := parsePoints(p.Operations["mcnz"]); ok {
		players := max(referee.MinPlayers, len(p.Scores))
		rules.PassRounds, rules.ScorelessRounds = 0, (turns+players-1)/players
	}
	return nil
}

func override(setup *referee.Setup, given referee.Setup) error {
	if given.Rules.Name != "" {
		setup.Rules = given.Rules
	}
	setup.WordList = cmp.Or(given.WordList, setup.WordList)
	setup.NoRacks, setup.Friendly = setup.NoRacks || given.NoRacks, setup.Friendly || given.Friendly
	if len(given.Players) > 0 && len(given.Players) != len(setup.Players) {
		return fmt.Errorf("the game has %d players, and %d are named", len(setup.Players), len(given.Players))
	}
	for i, player := range given.Players {
		player.Handicap = cmp.Or(player.Handicap, setup.Players[i].Handicap)
		setup.Players[i] = player
	}
	return nil
}

// namePlayers makes names that the referee accepts: short, printable, present and distinct.
func namePlayers(names []string) []referee.Player {
	players := make([]referee.Player, len(names))
	for i, name := range names {
		runes := slices.DeleteFunc([]rune(name), unicode.IsControl)
		name = strings.TrimSpace(string(runes[:min(len(runes), referee.MaxNameLength)]))
		for n := i + 1; name == "" || slices.ContainsFunc(players, func(p referee.Player) bool { return strings.EqualFold(p.Name, name) }); n++ {
			name = fmt.Sprintf("%s %d", cmp.Or(strings.TrimSpace(string(runes[:min(len(runes), referee.MaxNameLength-2)])), "Player"), n)
		}
		players[i].Name = name
	}
	return players
}
