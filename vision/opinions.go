package vision

import (
	"cmp"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// secondOpinions weighs this game's templates and Tesseract into the most doubtful letters. They may raise
// doubt, and may settle it for a letter that they recognise and the networks favour too. They never overrule.
func (r *Reader) secondOpinions(view *View, known *board.Board, examples *templates, still bool) {
	a := view.analysis
	doubt := func(s board.Square) float64 {
		read, p := view.Sight.Squares[s].Best()
		switch {
		case a.closeups[s] == nil, a.squares[s].tile() < .5, known[s] != board.Empty && read == known[s].OnRack():
			return 0
		case examples.misleads(read):
			return 1
		case a.squares[s].kind[lettered] < 1-sure:
			return 0
		}
		return 1 - float64(p)/a.squares[s].tile()
	}
	most := opinionsInGame
	if still {
		most = opinionsInStill
	}
	for _, s := range mostDoubtful(doubt, known, most) {
		reading := &view.Sight.Squares[s]
		before := *reading
		var recognised []board.Tile
		if r.uses(stepTemplates) {
			recognised = examples.weigh(view, s)
		}
		if doubt(s) > 1-sure && reading.Blank < .1 && r.uses(stepTesseract) { // it finds a letter in any mark
			recognised = append(recognised, r.ocr.weigh(a, s, reading)...)
		}
		best, p := reading.Best()
		_, first := before.Best()
		limit := max(before.Of(best), unsupported)
		if slices.Contains(recognised, best) && before.Of(best) >= first*nearFirst {
			limit = 1
		}
		if best != board.Empty && p > limit {
			mix(reading, &before, (p-limit)/(p-before.Of(best)))
		}
	}
}

// mix moves a reading a share of the way to another.
func mix(reading, other *board.Reading, share float32) {
	reading.Blank += share * (other.Blank - reading.Blank)
	for t := range reading.Letters {
		reading.Letters[t] += share * (other.Letters[t] - reading.Letters[t])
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
