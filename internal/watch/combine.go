package watch

import "github.com/scrabbletron/scrabbletron/board"

const (
	// A square that is read less surely than this is worth another frame.
	clearEnough = 0.9
	// maxFrames is the most frames that are read for the sake of one doubt.
	maxFrames = 3
)

// spoilt reports whether a sight says nothing that can be relied on.
func spoilt(sight *board.Sight) bool {
	return sight.Flaw == board.Covered || sight.Flaw == board.Blurred || sight.Flaw == board.Dark
}

// doubtful reports whether another frame might spare the players a question.
func doubtful(sight *board.Sight, known *board.Board) bool {
	if spoilt(sight) {
		return true
	}
	for s := range board.Square(board.Squares) {
		reading := &sight.Squares[s]
		_, p := reading.Best()
		mayMatter := known.Touches(s) || reading.Empty+reading.Hidden < clearEnough
		if known[s] == board.Empty && p < clearEnough && mayMatter {
			return true
		}
	}
	return false
}

// combine adds a frame's sight to that of so many frames before it, between which no arm was seen. Readings are
// averaged and never multiplied: frames share their flaws, so agreeing in a doubt does not make them sure.
func combine(before *board.Sight, frames int, latest *board.Sight) *board.Sight {
	if spoilt(before) || spoilt(latest) {
		return latest
	}
	both := *latest
	hidden := false
	for s := range both.Squares {
		both.Squares[s] = combineSquare(&before.Squares[s], float32(frames), &latest.Squares[s])
		hidden = hidden || both.Squares[s].Hidden > 0.5
	}
	if both.Flaw == board.Glare && !hidden {
		both.Flaw = board.Clear
	}
	return &both
}

func combineSquare(before *board.Reading, frames float32, latest *board.Reading) board.Reading {
	was, _ := before.Best()
	if now, p := latest.Best(); now != was && p >= clearEnough {
		return *latest // it may have changed between two frames
	}
	// A frame counts by how plainly it shows the square, so one with a glint there counts for next to nothing.
	weight := func(r *board.Reading) float32 {
		_, p := r.Best()
		return p*p*p*p + 1e-6
	}
	old := frames * weight(before) / (frames*weight(before) + weight(latest))
	mix := func(a, b float32) float32 { return old*a + (1-old)*b }
	both := board.Reading{
		Empty: mix(before.Empty, latest.Empty), Blank: mix(before.Blank, latest.Blank),
		Hidden: mix(before.Hidden, latest.Hidden),
	}
	for i := range both.Letters {
		both.Letters[i] = mix(before.Letters[i], latest.Letters[i])
	}
	return both
}
