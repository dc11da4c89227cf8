package board

// A Sight is what a camera saw on the board, with the letters upright. It holds
// likelihoods and no decisions: those are the referee's.
type Sight struct {
	Squares [Squares]Reading
	Flaw    Flaw
}

// A Reading is how likely each thing is to be on one square. Together they make 1.
type Reading struct {
	Empty   float32
	Blank   float32
	Hidden  float32                 // neither square nor tile can be made out: a hand, glare
	Letters [MaxLetters + 1]float32 // by Tile
}

// Of returns how likely the square is to hold a tile, or to be Empty. All blanks look alike.
func (r *Reading) Of(t Tile) float32 {
	switch {
	case t == Empty:
		return r.Empty
	case t.IsBlank():
		return r.Blank
	}
	return r.Letters[t]
}

// Best returns the likeliest of Empty, Blank and the letters, and how likely it is.
func (r *Reading) Best() (Tile, float32) {
	best, most := Empty, r.Empty
	if r.Blank > most {
		best, most = Blank, r.Blank
	}
	for t, p := range r.Letters {
		if p > most {
			best, most = Tile(t), p
		}
	}
	return best, most
}

// A Flaw is what spoils a picture.
type Flaw uint8

// The flaws. Covered, Glare and Cropped explain the squares that are Hidden; the rest spoil all squares.
const (
	Clear Flaw = iota
	Covered
	Glare
	Dark
	Blurred
	Cropped // part of the grid is outside the picture
)
