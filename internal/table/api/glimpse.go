package api

// A Stillness is how far the board has come to rest.
type Stillness uint8

// The stages follow each other, and any of them may be followed by Moving.
const (
	Moving  Stillness = iota // something is over the board, or it cannot be seen
	Settled                  // it is still, and has been read
	Rested                   // it has been still for as long as a finished play is left alone
)

// A Side is the edge of the picture that an arm came from.
type Side uint8

// The sides.
const (
	NoSide Side = iota // no arm was seen, or its side is unclear
	Top
	Right
	Bottom
	Left
)

// A Glimpse is news from watching the board.
type Glimpse struct {
	Stillness Stillness
	Sighting  *Sighting // nil while Moving, and the same as before if the board has not changed
}
