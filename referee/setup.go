package referee

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// The limits of a game.
const (
	MinPlayers    = 2
	MaxPlayers    = 4
	MaxNameLength = 40 // characters

	maxPoints   = 2000 // of a handicap or an adjustment
	maxStrength = 5    // of a computer opponent
)

// A Setup is what a game begins with.
type Setup struct {
	Players  []Player
	Rules    Rules
	Tiles    *board.TileSet
	Layout   *board.Layout
	WordList string    // the name of the list that the game is played by
	NoRacks  bool      // the players do not want to be asked for racks
	Friendly bool      // the draws are chosen and not random, so the scores are no measure
	From     *Position // nil for an empty board with the first player on turn

	NoBoard      bool   // the game is played on a screen alone
	DealComputer bool   // the table chooses a computer's tiles
	Seed         uint64 // of those draws, and of a computer's choices
}

// A Player is a name and how that player wants to play.
type Player struct {
	Name string
	Options
	Computer int // the strength of a computer opponent, from 1; 0 for a person
}

// Options are a player's helps and handicaps.
type Options struct {
	NoHints   bool
	HintLimit int           // turns with a hint, a game; 0 is no limit
	HintLevel lexicon.Level // the words that hints use
	PlayLevel lexicon.Level // the words that the player may play
	Handicap  int           // points to start with
}

// A Position is a game taken up in the middle, its turns unknown.
type Position struct {
	Board     board.Board
	Scores    []int        // by player; may be short
	Racks     []board.Rack // by player; may be short, and each may be partial
	Turn      int
	Scoreless int
}

// checkShape is what folding relies on. A stored game is held to no more, so that new limits never lock one out.
func (s *Setup) checkShape() error {
	switch n := len(s.Players); {
	case n < MinPlayers || n > MaxPlayers:
		return refuse("referee.player_count", "least", MinPlayers, "most", MaxPlayers, "count", n)
	case s.Tiles == nil || s.Layout == nil:
		return refuse("referee.needs_tiles_and_layout")
	case s.From != nil:
		return s.From.check(s)
	}
	return nil
}

func (s *Setup) check() error {
	if err := s.checkShape(); err != nil {
		return err
	}
	if err := s.Rules.check(); err != nil {
		return err
	}
	if s.Tiles.Total() < len(s.Players)*board.RackSize {
		return refuse("referee.set_too_small", "set", message.TileSet(s.Tiles.Name()), "count", len(s.Players))
	}
	if s.Friendly && (s.Rules.Tournament || s.Rules.Challenge != Void) {
		return refuse("referee.friendly_not_allowed")
	}
	if err := s.checkComputers(); err != nil {
		return err
	}
	for i, player := range s.Players {
		if err := checkName(player.Name); err != nil {
			return err
		}
		for _, other := range s.Players[:i] {
			if strings.EqualFold(other.Name, player.Name) {
				return refuse("referee.same_name", "name", player.Name)
			}
		}
		if err := player.check(s.Rules); err != nil {
			return err
		}
	}
	return nil
}

// HasComputer reports whether any player is a computer opponent.
func (s *Setup) HasComputer() bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.Computer != 0 })
}

func (s *Setup) checkComputers() error {
	switch {
	case slices.ContainsFunc(s.Players, func(p Player) bool { return p.Computer < 0 || p.Computer > maxStrength }):
		return refuse("referee.strength_range", "count", maxStrength)
	case !slices.ContainsFunc(s.Players, func(p Player) bool { return p.Computer == 0 }):
		return refuse("referee.needs_person")
	case s.NoBoard && s.NoRacks:
		return refuse("referee.no_board_needs_racks")
	}
	return nil
}

func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return refuse("referee.needs_name")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return refuse("referee.name_too_long", "count", MaxNameLength)
	case !isPlainText(name):
		return refuse("referee.name_has_control", "name", strconv.Quote(name))
	}
	return nil
}

func isPlainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func (o Options) check(rules Rules) error {
	switch {
	case o.HintLimit < 0:
		return refuse("referee.negative_hint_limit")
	case o.Handicap < -maxPoints || o.Handicap > maxPoints:
		return refuse("referee.handicap_range", "count", maxPoints)
	case o.PlayLevel != lexicon.All && rules.Challenge != Void:
		return refuse("referee.level_with_challenges")
	}
	return nil
}

func (p *Position) check(s *Setup) error {
	if n := len(s.Players); p.Turn < 0 || p.Turn >= n || len(p.Scores) > n || len(p.Racks) > n || p.Scoreless < 0 {
		return refuse("referee.position_players", "count", n)
	}
	var tiles board.Rack
	for _, t := range p.Board {
		if t != board.Empty {
			tiles = append(tiles, t)
		}
	}
	for _, rack := range p.Racks {
		if len(rack) > board.RackSize {
			return refuse("referee.rack_size", "count", board.RackSize)
		}
		tiles = append(tiles, rack...)
	}
	return checkSupply(s.Tiles, &board.Board{}, tiles)
}

// checkSupply refuses tiles that the set cannot hold beside those on a board.
func checkSupply(set *board.TileSet, b *board.Board, tiles board.Rack) error {
	_, missing := set.Unseen(b).Without(tiles)
	if len(missing) == 0 {
		return nil
	}
	t := missing[0]
	if set.Count(t) == 0 {
		return refuseFor(NotOnRack, "referee.no_such_tile",
			"set", message.TileSet(set.Name()), "tile", tileName(set, t))
	}
	if laid := board.Rack(b[:]).Count(t); laid > 0 {
		return refuseFor(NotOnRack, "referee.one_too_many_with_board",
			"tile", tileName(set, t), "count", set.Count(t), "laid", laid)
	}
	return refuseFor(NotOnRack, "referee.one_too_many", "tile", tileName(set, t), "count", set.Count(t))
}
