package referee

import (
	"cmp"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// What the evidence beside the picture is worth. None of it is absolute: racks
// are mistyped and words misspelt, and those must be found and reported.
const (
	offRack   = 0.002 // the odds of a tile that the rack does not hold
	noneLeft  = 1e-4  // of one whose like are all on the board already
	misspelt  = 0.02  // of a play with a word that the list lacks
	hiddenHas = 0.1   // the chance that a square which cannot be seen holds a new tile
	never     = 1e-9  // keeps a reading of exactly 0 from making every play impossible
)

// The breadth of the search.
const (
	negligible = 1e-7 // placements less likely than this share of the best are dropped
	placements = 24
	spellings  = 48
	readings   = 5 // of one square; the rest count together as unread
)

// unread stands for all the unlikely readings of a square.
const unread board.Tile = 0x7f

// A guess is a whole play and its odds against nothing being new.
type guess struct {
	play board.Play
	odds float64
}

// A finding is the likeliest play, and how well each square of it is supported.
type finding struct {
	play    board.Play
	best    *board.Board // the play alone
	guesses []guess
}

// weigh sets every legal placement against the picture, the rack, the unseen tiles and the words.
func weigh(g *Game, sight *board.Sight) finding {
	pool := g.state.unseen()
	supply := supply{set: g.setup.Tiles, unseen: pool, pool: pool}
	if seat := g.state.seats[g.state.turn]; seat.RackKnown() {
		supply.pool = seat.Rack
	}
	guesses := []guess{{odds: 1}}
	for _, placement := range likelyPlacements(g, sight) {
		for _, guess := range supply.spell(placement.play, sight) {
			if g.checksWords() && (guess.play.Rack().Count(unread) > 0 || !g.makesWords(guess.play)) {
				guess.odds *= misspelt
			}
			guesses = append(guesses, guess)
		}
	}
	play := slices.MinFunc(guesses, likelierFirst).play
	return finding{play, new(board.Board).With(play), guesses}
}

func likelierFirst(a, b guess) int { return cmp.Compare(b.odds, a.odds) }

func vacant(r *board.Reading) float64 {
	return float64(r.Empty) + float64(r.Hidden)*(1-hiddenHas) + never
}

// likelyPlacements returns the legal sets of squares that best fit where tiles were seen.
func likelyPlacements(g *Game, sight *board.Sight) []guess {
	old := &g.state.board
	var odds [board.Squares]float64
	for s := range odds {
		r := &sight.Squares[s]
		odds[s] = (occupied(r) + float64(r.Hidden)*hiddenHas + never) / vacant(r)
	}
	var found []guess
	best := 1.0
	for start := range board.Square(board.Squares) {
		for _, d := range [...]board.Direction{board.Across, board.Down} {
			play, total := make(board.Play, 0, board.RackSize), 1.0
			for s, ok := start, old[start] == board.Empty; ok && len(play) < board.RackSize; s, ok = s.Step(d, 1) {
				if old[s] != board.Empty {
					continue
				}
				play, total = append(play, board.Placement{Square: s, Tile: unread}), total*odds[s]
				repeat := len(play) == 1 && d == board.Down
				if !repeat && total > best*negligible && g.setup.Layout.Check(old, play) == nil {
					found, best = append(found, guess{slices.Clone(play), total}), max(best, total)
				}
			}
		}
	}
	found = slices.DeleteFunc(found, func(p guess) bool { return p.odds < best*negligible })
	slices.SortStableFunc(found, likelierFirst)
	return found[:min(len(found), placements)]
}

// A supply is where the new tiles can have come from.
type supply struct {
	set    *board.TileSet
	unseen board.Rack
	pool   board.Rack // the rack if it is known, and otherwise all that is unseen
}

// prior returns how much likelier than any other kind of tile it is that this one joins a play.
func (s supply) prior(play board.Play, tile board.Tile) float64 {
	used := play.Rack().Count(tile)
	switch left := s.pool.Count(tile) - used; {
	case tile == unread:
		return offRack + 1/float64(1+s.set.Letters()/max(1, len(s.pool)))
	case left > 0:
		return float64(left*(s.set.Letters()+1)) / float64(len(s.pool))
	case s.unseen.Count(tile) > used:
		return offRack
	default:
		return noneLeft
	}
}

// spell returns the likeliest ways to fill a placement's squares with tiles.
func (s supply) spell(placement board.Play, sight *board.Sight) []guess {
	beam := []guess{{odds: 1}}
	for _, p := range placement {
		var next []guess
		for _, option := range s.options(p.Square, &sight.Squares[p.Square]) {
			for _, sofar := range beam {
				next = append(next, guess{slices.Concat(sofar.play, option.play), sofar.odds * option.odds * s.prior(sofar.play, option.play[0].Tile)})
			}
		}
		slices.SortStableFunc(next, likelierFirst)
		beam = next[:min(len(next), spellings)]
	}
	return beam
}

// options returns the tiles that a square may hold, each with its odds against the square being empty.
func (s supply) options(square board.Square, r *board.Reading) []guess {
	var options []guess
	for _, tile := range allTiles(s.set) {
		if p := r.Of(tile); p > 0 {
			options = append(options, guess{board.Play{{Square: square, Tile: tile}}, float64(p) / vacant(r)})
		}
	}
	slices.SortStableFunc(options, likelierFirst)
	rest := guess{board.Play{{Square: square, Tile: unread}}, (float64(r.Hidden)*hiddenHas + never) / vacant(r)}
	kept := min(len(options), readings)
	for _, option := range options[kept:] {
		rest.odds += option.odds
	}
	return append(options[:kept], rest)
}

// overruled returns a square where the play goes against the picture's best
// reading, or where the picture shows too little to choose from.
func (f finding) overruled(sight *board.Sight) (board.Square, bool) {
	for _, p := range f.play {
		r := &sight.Squares[p.Square]
		_, most := r.Best()
		if p.Tile == unread || r.Of(p.Tile) < max(most, legible) || r.Hidden > veiled {
			return p.Square, true
		}
	}
	return 0, false
}

// leastSure returns the square on which the other guesses most disagree with the play.
func (f finding) leastSure() (board.Square, float64) {
	var against [board.Squares]float64
	total := 0.0
	for _, guess := range f.guesses {
		total += guess.odds
		for _, p := range guess.play {
			if f.best[p.Square] == board.Empty {
				against[p.Square] += guess.odds
			}
		}
		for _, p := range f.play {
			if !slices.Contains(guess.play, p) {
				against[p.Square] += guess.odds
			}
		}
	}
	most := slices.Max(against[:])
	return board.Square(slices.Index(against[:], most)), 1 - most/total
}
