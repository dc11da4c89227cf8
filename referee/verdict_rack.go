package referee

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/board"
)

// conceivable is the least likelihood at which the picture itself offers a tile as another reading.
const conceivable = 1e-3

// similarShapes are the groups of letters that a shadow, a crumb or a glint can turn into each other.
var similarShapes = strings.Fields(`IJTL ODQCGØ EFL BRPE BS UV VY MNH AÆ LŁ DĐ KX
	БВЬЪЫ ГТПЛД ШЩЦ ЗЭВ ИНПМ ОСЮФ ЖХК ЕБ УЧ ΟΘΩΦ ΑΔΛ ΕΞΣ ΓΤΠΙ ΥΨ ΗΝΜ ΒΡ`)

// lookAlike reports whether two letters have a similar shape, or differ only by an accent.
func lookAlike(a, b string) bool {
	bare := func(text string) rune { return []rune(norm.NFD.String(text))[0] }
	x, y := bare(a), bare(b)
	return x == y || slices.ContainsFunc(similarShapes, func(group string) bool {
		return strings.ContainsRune(group, x) && strings.ContainsRune(group, y)
	})
}

// disputedByRack returns a square whose tile the rack lacks, with the look-alike that the rack has instead.
// Either the picture or the rack is wrong there, and only the players know which.
func (q *Inquiry) disputedByRack(g *Game, sight *board.Sight, play board.Play) (board.Placement, bool) {
	seat, set := g.state.seats[g.state.turn], g.setup.Tiles
	if !seat.RackKnown() {
		return board.Placement{}, false
	}
	unplayed, missing := seat.Rack.Without(play.Rack())
	for _, p := range play {
		if _, told := q.told[p.Square]; told || p.Tile.IsBlank() || missing.Count(p.Tile) == 0 {
			continue
		}
		for _, held := range unplayed {
			if sight.Squares[p.Square].Of(held) > conceivable || lookAlike(set.Text(p.Tile), set.Text(held)) {
				return board.Placement{Square: p.Square, Tile: held}, true
			}
		}
	}
	return board.Placement{}, false
}
