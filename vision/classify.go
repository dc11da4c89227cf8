package vision

import (
	"image"
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// An analysis is the result of classifying: what the two networks make of each square.
type analysis struct {
	image    *rectified
	parallax parallax // that was allowed for
	squares  []prediction
	closeups [board.Squares]*closeup // nil where the tile network was not asked
	turns    [board.Squares]int      // of tiles that lie sideways or upside down
	colours  [board.Squares]colour
	cropped  bool   // some squares are outside the picture
	cache    *cache // for the next frame
}

// classify runs the board network with the board upright and the parallax allowed for.
func (r *Reader) classify(image *rectified, known *board.Board, game *history) *analysis {
	lean := game.parallax
	if game.grid == nil || image.grid.Moved {
		lean = expectedParallax(image.grid)
	}
	a := r.readSquares(image, lean, known, game.cache)
	if *known == (board.Board{}) {
		r.readFacing(a)
	}
	if turn := a.turn(known, r.alphabet); turn != 0 {
		a = r.readSquares(image.turned(turn), parallax{lean.shift.turned(-turn), lean.growth}, known, nil)
	}
	return a
}

// readSquares reads the squares that have changed since they were cached, or all if there is no cache.
func (r *Reader) readSquares(p *rectified, lean parallax, known *board.Board, old *cache) *analysis {
	next := &cache{parallax: lean}
	if old == nil || old.parallax.distance(lean) > tolerableParallax {
		thumbnails := p.thumbnails(lean)
		for _, block := range halves(wholeBoard) {
			r.readBlock(p, block, next, thumbnails)
		}
	} else {
		*next = *old
		r.readChanges(p, known, next)
	}
	predictions := next.predictions
	a := &analysis{image: p, parallax: next.parallax, squares: predictions[:], cache: next}
	for s := range board.Square(board.Squares) {
		if !p.grid.InFrame(s.Column(), s.Row()) {
			a.squares[s].kind, a.cropped = [kinds]float64{glaring: 1}, true
		}
	}
	return a
}

// readChanges brings a cache up to date. A blank on a board of its own colour is no plain change, so the reading
// spreads to the faint changes where a play could lie, and wherever the rim of a block shows something.
func (r *Reader) readChanges(p *rectified, known *board.Board, c *cache) {
	thumbnails := p.thumbnails(c.parallax)
	changes := c.changes(thumbnails)
	var seen [board.Squares]bool
	for stale := c.stale(&changes, known); ; {
		var suspects []board.Square
		for _, block := range blocksAround(stale) {
			suspects = append(suspects, r.readBlock(p, block, c, thumbnails)...)
			for s := range board.Square(board.Squares) {
				seen[s] = seen[s] || cellOf(s).In(block)
			}
		}
		for _, s := range c.playable(known) {
			if !seen[s] && changes[s].exceeds(faintChange) {
				suspects = append(suspects, s)
			}
		}
		stale = slices.DeleteFunc(suspects, func(s board.Square) bool {
			return known[s] != board.Empty || c.thumbnails[s] == thumbnails[s]
		})
		if len(stale) == 0 {
			return
		}
	}
}

// readBlock caches the squares whose neighbours are all in the block. Of the others, it returns those that do not
// look empty.
func (r *Reader) readBlock(
	p *rectified, block image.Rectangle, c *cache, thumbnails *[board.Squares]thumbnail,
) (suspects []board.Square) {
	centre := point{float64(block.Min.X + block.Max.X), float64(block.Min.Y + block.Max.Y)}.times(.5)
	for i, g := range r.boardNet.read(p, c.parallax.face(centre), block.Size(), 1+c.parallax.growth, 0) {
		s := board.At(block.Min.Y+i/block.Dx(), block.Min.X+i%block.Dx())
		switch {
		case cellOf(s).Inset(-1).Intersect(wholeBoard).In(block):
			c.predictions[s], c.thumbnails[s], c.closeups[s] = g, thumbnails[s], nil
		case g.kind[empty] < suspectEmpty:
			suspects = append(suspects, s)
		}
	}
	return suspects
}

// readFacing asks the tile network which way the tiles face, as it knows more letters than the board network.
func (r *Reader) readFacing(a *analysis) {
	if !r.uses(stepTileFacing) {
		return
	}
	for s := range a.squares {
		if g := &a.squares[s]; g.kind[lettered] > .5 {
			g.turn = jointFacing(g, r.tileNet.read(a.image, g.face, 0, 1))
		}
	}
}

func jointFacing(g *prediction, c *closeup) (turn [4]float64) {
	for i := range turn {
		turn[i] = math.Sqrt(g.turn[i]+boardFacingError) * c.turn[i]
	}
	normalise(turn[:])
	return turn
}

// turn is the number of quarter turns clockwise by which the board lies askew.
// The first tiles decide by their letters. After that the known tiles decide, by
// their places above all, because some players lay tiles facing themselves.
func (a *analysis) turn(known *board.Board, letters *alphabet) int {
	var scores [4]float64
	opened := *known != board.Board{}
	for turn := range scores {
		for s, tile := range known {
			g := &a.squares[turnedSquare(board.Square(s), turn)]
			facing := g.kind[lettered] * math.Log(g.turn[turn]+voteFloor) / 2
			if opened && tile == board.Empty {
				facing *= newTileVote
			}
			scores[turn] += facing
			if tile == board.Empty {
				continue
			}
			scores[turn] += 2 * math.Log(1-g.kind[empty]+voteFloor)
			if turn == 0 && g.turn[0] > .5 {
				scores[turn] += letters.agreement(g, tile)
			}
		}
	}
	scores[0] += .5 // with no tiles, the board stays as it is
	return likeliest(scores[:])
}

// readCloseups asks the tile network about every square that may hold something other than the game has there.
func (r *Reader) readCloseups(a *analysis, known *board.Board) {
	if !r.uses(stepTileNetwork) {
		return
	}
	for s := range board.Square(board.Squares) {
		g := &a.squares[s]
		switch {
		case known[s] != board.Empty && r.alphabet.agreement(g, known[s]) > confirmsKnown:
		case g.kind[glaring] > sure:
		case known[s] != board.Empty && a.cache.closeups[s] != nil:
			a.closeups[s] = a.cache.closeups[s]
		case known[s] != board.Empty || g.kind[empty] < settledEmpty:
			r.readCloseup(a, s)
		}
	}
}

func (r *Reader) readCloseup(a *analysis, s board.Square) {
	g := &a.squares[s]
	if g.tile() < .5 { // the network places only what it takes for a tile
		place := a.parallax.face(centreOf(s))
		g.face = place.plus(g.face.minus(place).times(2 * g.tile()))
	}
	c := r.tileNet.read(a.image, g.face, 0, 1)
	a.closeups[s], a.cache.closeups[s] = c, c
	if max(g.kind[lettered], c.kind[lettered]) < .5 {
		return
	}
	facing := jointFacing(g, c)
	if turn := likeliest(facing[:]); turn != 0 && r.uses(stepTurnedTiles) {
		const side = 3
		turned := r.boardNet.read(a.image, g.face, image.Pt(side, side), 1, turn)[side*side/2]
		upright := r.tileNet.read(a.image, g.face, turn, 1)
		if joint := jointFacing(&turned, upright); joint[0] > facing[0] {
			g.letter, g.turn, a.turns[s], c = turned.letter, turned.turn, turn, upright
		}
	}
	if likely := r.alphabet.fromTileNet(c); likely[likeliest(likely)] < plainCloseup && r.uses(stepScales) {
		c = r.tileNet.read(a.image, g.face, a.turns[s], .92, 1, 1.08)
	}
	best := board.Tile(likeliest(r.alphabet.fromTileNet(c)) + 1)
	if r.alphabet.letters[best-1].boardKin != nil && r.alphabet.agreement(g, best) < sure && r.uses(stepShadows) {
		if even, shadowed := r.boardNet.readUnshadowed(a.image, g.face, a.turns[s]); shadowed {
			g.letter, g.turn = even.letter, even.turn
		}
	}
	a.closeups[s], a.cache.closeups[s] = c, c
	if a.turns[s] != 0 {
		a.cache.closeups[s] = nil
	}
}
