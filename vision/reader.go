// Package vision says how likely each reading of each square is, from one photo
// of any Scrabble set. It needs no markers and no calibration, and knows no
// rules: deciding what was played is the referee's job.
//
// A [Reader] finds the grid, straightens it, and lets a small network, trained
// only on drawn boards, read all squares at once. The letters show which way is
// up, and how far a slanting view has moved the tiles' faces. Doubtful squares
// get a closer look, and further evidence from this board's own colours, the
// frame before, the tiles already confirmed in this game, and Tesseract.
//
// A frame is a JPEG or PNG of up to 50 megapixels. Anything else, however
// malformed, is refused with an error that can be shown to the players.
package vision

import (
	"errors"
	"fmt"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision/internal/grid"
	"github.com/scrabbletron/scrabbletron/vision/internal/picture"
)

// ErrNoBoard means that the picture is sound, but shows no board.
var ErrNoBoard = errors.New("no board is in the picture")

// Each of these is an [ErrNoBoard] that knows its cause.
var (
	ErrTooDark = fmt.Errorf("%w, which is too dark: switch on a light", ErrNoBoard)
	ErrCutOff  = fmt.Errorf("%w, or only a part of one: bring all of it into view", ErrNoBoard)
)

// A Reader reads the photos of one table. It is for one goroutine at a time.
type Reader struct {
	set      *board.TileSet
	alphabet *alphabet
	whole    *network // reads the board
	near     *network // reads one square among its neighbours
	ocr      *ocr
	game     memory
}

// memory is what the photos of this game have taught.
type memory struct {
	grid     *grid.Grid // where the board last lay, upright
	parallax parallax
	colours  [board.Squares]colour // how it looked there
	before   *backdrop
	font     font
}

// NewReader returns a reader for the letters of a tile set. The caller closes it.
//
// Tesseract sends the process's standard error to /dev/null while it starts, so
// readers are best made before anything else logs.
func NewReader(set *board.TileSet) (*Reader, error) {
	whole, err := newNetwork(board.Size)
	if err != nil {
		return nil, err
	}
	near, err := newNetwork(nearSquares)
	if err != nil {
		whole.close()
		return nil, err
	}
	letters := newAlphabet(set)
	return &Reader{set: set, alphabet: letters, whole: whole, near: near, ocr: newOCR(letters)}, nil
}

// Notice is a sentence for the log if the reader works with a part missing, and otherwise "".
func (r *Reader) Notice() string {
	if r.ocr.client == nil {
		return "Tesseract has no language data (install tesseract-ocr-eng): doubtful tiles get no second opinion"
	}
	return ""
}

// Close frees the reader's memory. Its views stay valid.
func (r *Reader) Close() {
	r.whole.close()
	r.near.close()
	r.ocr.close()
}

// Reset forgets the last game's board and tiles.
func (r *Reader) Reset() { r.game = memory{} }

// Read reads a photo taken during a game. Known is the tiles that lay on the
// board before this turn. They show which way is up, and are never taken for
// granted: the view reports what is on their squares now.
func (r *Reader) Read(frame camera.Frame, known *board.Board) (*View, error) {
	r.game.font.forgetAllBut(known)
	view, err := r.read(frame, known, &r.game, doubtsInGame)
	if err == nil && r.game.before == nil && *known == (board.Board{}) && view.bare() {
		r.Confirm(view, known)
	}
	return view, err
}

// ReadStill reads a lone photo, and leaves the game's memory alone.
func (r *Reader) ReadStill(frame camera.Frame) (*View, error) {
	return r.read(frame, &board.Board{}, &memory{}, doubtsInStill)
}

// Confirm tells the reader that a view showed exactly these tiles. Their
// letters become examples of this set's font, and the other squares show what
// empty looks like.
func (r *Reader) Confirm(view *View, now *board.Board) {
	if view == nil || view.look == nil {
		return
	}
	r.game.before = newBackdrop(view.look, now)
	r.game.font.learn(view, now)
}

func (r *Reader) read(frame camera.Frame, known *board.Board, game *memory, doubts int) (*View, error) {
	photo, err := picture.Decode(frame.Data)
	if err != nil {
		return nil, err
	}
	defer closeMat(&photo)
	find := grid.Find
	if game.grid != nil {
		find = game.grid.Follow
	}
	found, err := find(photo)
	if err != nil {
		return r.explainLoss(photo, game, err)
	}
	lean := game.parallax
	if game.grid == nil || found.Moved {
		lean = expectedParallax(found)
	}
	l := r.upright(photo, r.lookAt(newPlate(photo, found), lean), known)
	if lean = l.measuredParallax(); lean.distance(l.parallax) > tolerableParallax {
		l = r.lookAt(l.plate, lean)
	}
	view := r.interpret(l, known, game, doubts)
	if view.legible() {
		game.grid, game.parallax, game.colours = l.plate.grid, lean, l.colours
	}
	return view, nil
}

// interpret turns the network's first look into a view, weighing all other evidence.
func (r *Reader) interpret(l *look, known *board.Board, game *memory, doubts int) *View {
	view := r.newView(l)
	if view.Sight.Flaw = view.flaw(); view.legible() {
		l.discountCover()
	} else {
		doubts = 0
	}
	r.lookCloser(l, known, doubts)
	l.weighColours(known, game.before)
	if view.legible() {
		view.Sight.Flaw = view.flaw() // the colours can show glare that the network missed
	}
	l.separateStraddlers(known)
	for s := range l.squares {
		l.squares[s].soften(view.softness())
		view.Sight.Squares[s] = r.alphabet.reading(&l.squares[s])
	}
	r.secondOpinions(view, known, &game.font, doubts)
	return view
}

// explainLoss says why no grid was found, where the reason is not that the board has gone.
func (r *Reader) explainLoss(photo gocv.Mat, game *memory, lost error) (*View, error) {
	if game.grid != nil {
		// An arm, a blur or the dark can hide the lines of a grid that has not moved.
		l := r.lookAt(newPlate(photo, game.grid), game.parallax)
		view := r.interpret(l, &board.Board{}, game, 0)
		if view.Sight.Flaw == board.Dark || !view.legible() && l.resembles(&game.colours) {
			return view, nil
		}
	}
	if mean := photo.Mean(); max(mean.Val1, mean.Val2, mean.Val3) < 255*dimLight {
		return nil, ErrTooDark
	}
	if errors.Is(lost, grid.ErrCutOff) {
		return nil, ErrCutOff
	}
	return nil, ErrNoBoard
}

func closeMat(m *gocv.Mat) { _ = m.Close() } // Close never fails
