package referee

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// The limits of a game.
const (
	MinPlayers    = 2
	MaxPlayers    = 4
	MaxNameLength = 40 // characters

	maxPoints = 2000 // of a handicap or an adjustment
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
}

// A Player is a name and how that player wants to play.
type Player struct {
	Name string
	Options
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
		return refuse("a game needs %d to %d players, not %d", MinPlayers, MaxPlayers, n)
	case s.Tiles == nil || s.Layout == nil:
		return refuse("a game needs a tile set and a layout")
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
		return refuse("the %s set has too few tiles for %d racks", s.Tiles.Name(), len(s.Players))
	}
	if s.Friendly && (s.Rules.Tournament || s.Rules.Challenge != Void) {
		return refuse("the friendly deal is not allowed under tournament rules or with challenges")
	}
	for i, player := range s.Players {
		if err := checkName(player.Name); err != nil {
			return err
		}
		for _, other := range s.Players[:i] {
			if strings.EqualFold(other.Name, player.Name) {
				return refuse("two players are called %s", player.Name)
			}
		}
		if err := player.check(s.Rules); err != nil {
			return err
		}
	}
	return nil
}

func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return refuse("every player needs a name")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return refuse("a name has at most %d characters", MaxNameLength)
	case !isPlainText(name):
		return refuse("the name %q holds a control character", name)
	}
	return nil
}

func isPlainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func (o Options) check(rules Rules) error {
	switch {
	case o.HintLimit < 0:
		return refuse("a hint limit cannot be negative")
	case o.Handicap < -maxPoints || o.Handicap > maxPoints:
		return refuse("a handicap is at most %d points", maxPoints)
	case o.PlayLevel != lexicon.All && rules.Challenge != Void:
		return refuse("a level of words cannot be enforced with challenges: it would give a word's validity away")
	}
	return nil
}

func (p *Position) check(s *Setup) error {
	if n := len(s.Players); p.Turn < 0 || p.Turn >= n || len(p.Scores) > n || len(p.Racks) > n || p.Scoreless < 0 {
		return refuse("the position is not one of %d players", n)
	}
	var tiles board.Rack
	for _, t := range p.Board {
		if t != board.Empty {
			tiles = append(tiles, t)
		}
	}
	for _, rack := range p.Racks {
		if len(rack) > board.RackSize {
			return refuse("a rack holds at most %d tiles", board.RackSize)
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
		return refuseFor(NotOnRack, "the %s set has no such tile as %s", set.Name(), tileName(set, t))
	}
	if laid := board.Rack(b[:]).Count(t); laid > 0 {
		return refuseFor(NotOnRack, "one %s too many: the set has %d, and the board holds %d", tileName(set, t), set.Count(t), laid)
	}
	return refuseFor(NotOnRack, "one %s too many: the set has %d", tileName(set, t), set.Count(t))
}
