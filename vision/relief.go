package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// clearRelief deals with a board of deep recesses, whose shadows pass for letters or fingers. Unlike those, they
// repeat from one square to the next, so emptiness spreads from the plainly empty squares to their likes.
func (a *analysis) clearRelief(known *board.Board) {
	var cleared [board.Squares]bool
	var queue []board.Square
	for s := range board.Square(board.Squares) {
		if a.squares[s].kind[empty] > plainRecess {
			cleared[s], queue = true, append(queue, s)
		}
	}
	plain := len(queue)
	queue = slices.DeleteFunc(queue, func(s board.Square) bool { return a.cache.thumbnails[s].contrast() < deepRelief })
	if len(queue) < plain/2 { // a shadow's edge repeats too, but only along one line
		return
	}
	for ; len(queue) > 0; queue = queue[1:] {
		model := &a.cache.thumbnails[queue[0]]
		for s := range board.Square(board.Squares) {
			g := &a.squares[s]
			near := centreOf(s).minus(centreOf(queue[0])).length() < reliefReach
			legible := g.kind[lettered]*slices.Max(g.letter[:]) > plainLetter
			if !near || legible || cleared[s] || known[s] != board.Empty {
				continue
			}
			correlation, remainder := a.cache.thumbnails[s].fit(model)
			if correlation < sameRelief {
				continue
			}
			g.againstEmpty(covered, -strongestKind)
			if remainder < faintestLetter {
				g.againstEmpty(lettered, -strongestKind)
			}
			if g.kind[empty] > plainRecess {
				cleared[s], queue = true, append(queue, s)
			}
		}
	}
}

// contrast is the standard deviation of the pattern, whose mean is 1.
func (t *thumbnail) contrast() float64 { return math.Sqrt(t.covariance(t)) }

func (t *thumbnail) covariance(u *thumbnail) float64 {
	var sum float32
	for i, v := range &t.pattern {
		sum += (v - 1) * (u.pattern[i] - 1)
	}
	return float64(sum) / float64(len(t.pattern))
}

// fit returns how like another a pattern is, and the contrast of what the other does not explain.
func (t *thumbnail) fit(u *thumbnail) (correlation, remainder float64) {
	correlation = t.covariance(u) / (t.contrast()*u.contrast() + 1e-9)
	return correlation, t.contrast() * math.Sqrt(1-correlation*correlation)
}
