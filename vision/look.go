package vision

import (
	"cmp"
	"math"
	"slices"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	// nearSquares is the side of the block in which a doubtful square is read again.
	nearSquares = 3
	// The most squares that get a closer look, and the most that get a second opinion.
	doubtsInGame, doubtsInStill = 8, 40
	// A reading below sure is doubtful.
	sure = .98
)

// A look is the network's guess at every square of a plate.
type look struct {
	plate    *plate
	parallax parallax // that was allowed for
	squares  []guess
	turns    [board.Squares]int // of tiles that lie sideways or upside down
	colours  [board.Squares]colour
	cropped  bool // some squares are outside the picture
}

func (r *Reader) lookAt(p *plate, lean parallax) *look {
	l := &look{plate: p, parallax: lean, squares: r.whole.read(p, lean.face(middle), 1+lean.growth, 0)}
	for s := range board.Square(board.Squares) {
		if !p.grid.InFrame(s.Column(), s.Row()) {
			l.squares[s].kind, l.cropped = [kinds]float64{glaring: 1}, true
		}
	}
	return l
}

// upright looks again if the board turns out to lie another way round.
func (r *Reader) upright(photo gocv.Mat, l *look, known *board.Board) *look {
	turn := l.turn(known, r.alphabet)
	if turn == 0 {
		return l
	}
	lean := parallax{l.parallax.shift.turned(-turn), l.parallax.growth}
	return r.lookAt(newPlate(photo, l.plate.grid.Turned(turn)), lean)
}

// turn is the number of quarter turns clockwise by which the board lies askew.
// The first tiles decide by their letters. After that the known tiles decide, by
// their places above all, because some players lay tiles facing themselves.
func (l *look) turn(known *board.Board, letters *alphabet) int {
	const noise = .05    // so that no one square outvotes several
	const latecomer = .1 // so that a rackful of new tiles does not outvote two known ones
	var scores [4]float64
	opened := *known != board.Board{}
	for turn := range scores {
		for s, tile := range known {
			g := &l.squares[turnedSquare(board.Square(s), turn)]
			facing := g.kind[lettered] * math.Log(g.turn[turn]+noise) / 2
			if opened && tile == board.Empty {
				facing *= latecomer
			}
			scores[turn] += facing
			if tile == board.Empty {
				continue
			}
			scores[turn] += 2 * math.Log(1-g.kind[empty]+noise)
			if turn == 0 && g.turn[0] > .5 {
				reading := letters.reading(g)
				scores[turn] += float64(reading.Of(tile))
			}
		}
	}
	scores[0] += .5 // with no tiles, the board stays as it is
	return likeliest(scores[:])
}

// lookCloser reads the most doubtful tiles again, centred, upright and at several sizes.
func (r *Reader) lookCloser(l *look, known *board.Board, most int) {
	doubt := func(s board.Square) float64 {
		g := &l.squares[s]
		reading := r.alphabet.reading(g)
		read, p := reading.Best()
		switch {
		case g.kind[lettered] < 1-sure:
			return 0
		case known[s] != board.Empty && read != known[s].OnRack() && g.turn[0] > .5:
			return float64(p) // about to contradict the game
		case known[s] != board.Empty:
			return 0
		}
		return 1 - float64(p)*(1-g.kind[lettered]*(1-g.turn[0]))
	}
	for _, s := range mostDoubtful(doubt, known, most) {
		r.reread(l, s)
	}
	for s := range l.squares {
		// The network was never taught the letters of tiles that lie askew.
		if g := &l.squares[s]; l.turns[s] == 0 && g.turn[0] < .1 {
			for i := range g.letter {
				g.letter[i] = 1 / float64(len(g.letter))
			}
		}
	}
}

// mostDoubtful lists up to so many squares whose doubt matters, new tiles first.
func mostDoubtful(doubt func(board.Square) float64, known *board.Board, most int) []board.Square {
	var squares []board.Square
	var urgency [board.Squares]float64
	for s := range board.Square(board.Squares) {
		if urgency[s] = doubt(s); urgency[s] > 1-sure {
			squares = append(squares, s)
		}
		if known[s] == board.Empty {
			urgency[s] *= 10
		}
	}
	slices.SortStableFunc(squares, func(a, b board.Square) int { return cmp.Compare(urgency[b], urgency[a]) })
	return squares[:min(most, len(squares))]
}

func (r *Reader) reread(l *look, s board.Square) {
	g := &l.squares[s]
	near := func(zoom float64, turn int) guess {
		return r.near.read(l.plate, g.face, zoom, turn)[nearSquares*nearSquares/2]
	}
	looks := []guess{*g}
	if turn := likeliest(g.turn[:]); turn != 0 && g.kind[lettered] > .5 {
		if turned := near(1, turn); turned.turn[0] > .5 {
			looks, l.turns[s] = []guess{turned}, turn
		}
	}
	for _, zoom := range [...]float64{.9, 1.04} {
		looks = append(looks, near(zoom, l.turns[s]))
	}
	// The first look saw more of the neighbours, so it alone tells blank from empty.
	var mean guess
	var letterOdds float64
	for _, other := range looks {
		share := 1 / float64(len(looks))
		letterOdds += share * math.Log((other.kind[lettered]+1e-9)/(1-other.kind[lettered]+1e-9))
		mean.turn[0] += share * other.turn[0]
		for i, p := range other.letter {
			mean.letter[i] += share * math.Log(p+1e-9)
		}
	}
	softmax(mean.letter[:])
	g.letter, g.turn[0] = mean.letter, mean.turn[0]
	g.setKind(lettered, 1/(1+math.Exp(-letterOdds)))
}

// separateStraddlers deals with a tile that lies across two squares and is read on both.
// It belongs to the square where the game has it; if it is new, both are in doubt.
// So is a new tile that is merely nearer to a known one than two tiles can lie.
func (l *look) separateStraddlers(known *board.Board) {
	const overlapping, crowded, trace = .55, .7, .01
	for s := range board.Square(board.Squares) {
		g := &l.squares[s]
		if known[s] != board.Empty || g.kind[lettered] < trace {
			continue
		}
		for _, n := range neighbours(s) {
			other := &l.squares[n]
			apart := g.face.minus(other.face).length()
			if other.kind[lettered] < .4 || apart > crowded || apart > overlapping && known[n] == board.Empty {
				continue
			}
			share := g.kind[lettered] / (g.kind[lettered] + other.kind[lettered])
			if known[n] != board.Empty && apart <= overlapping {
				share = trace
			}
			g.kind[empty] += g.kind[lettered] * (1 - share)
			g.kind[lettered] *= share
		}
	}
}

// setKind gives one kind a new probability, and shares the rest as before.
func (g *guess) setKind(kind int, p float64) {
	g.kind[kind] = 0
	g.kind[empty] += 1e-12
	normalise(g.kind[:])
	for i := range g.kind {
		g.kind[i] *= 1 - p
	}
	g.kind[kind] = p
}
