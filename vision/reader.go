// Package vision says how likely each reading of each square is, from one photo
// of any Scrabble set. It needs no markers and no calibration, and knows no
// rules: deciding what was played is the referee's job.
//
// A [Reader] works in four stages. It locates the grid and straightens the board
// (locate.go). It classifies the squares with two small networks that were trained
// only on drawings (classify.go). It verifies the grid and the picture (verify.go,
// flaw.go). And it combines the networks with the printed values, this board's own
// colours, the tiles confirmed in this game and Tesseract (combine.go). The numbers
// that they decide by are in thresholds.go.
//
// A frame is a JPEG or PNG of up to 50 megapixels. Anything else, however
// malformed, is refused with an error that can be shown to the players.
package vision

import (
	"errors"
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/vision/internal/grid"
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
	boardNet *boardNet
	tileNet  *tileNet
	ocr      *ocr
	game     history
	without  step // set only to measure
}

// history is what the photos of this game have taught.
type history struct {
	grid      *grid.Grid // where the board last lay, upright
	parallax  parallax
	colours   [board.Squares]colour // how it looked there
	cache     *cache
	before    *background
	templates templates
	values    valueChecks
}

// NewReader returns a reader for the letters of a tile set. The caller closes it.
//
// Tesseract sends the process's standard error to /dev/null while it starts, so
// readers are best made before anything else logs.
func NewReader(set *board.TileSet) (*Reader, error) {
	whole, err := newBoardNet()
	if err != nil {
		return nil, err
	}
	near, err := newTileNet()
	if err != nil {
		whole.close()
		return nil, err
	}
	letters := newAlphabet(set)
	return &Reader{set: set, alphabet: letters, boardNet: whole, tileNet: near, ocr: newOCR(letters)}, nil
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
	r.boardNet.close()
	r.tileNet.close()
	r.ocr.close()
}

// Reset forgets the last game's board and tiles.
func (r *Reader) Reset() { r.game = history{} }

// Read reads a photo taken during a game. Known is the tiles that lay on the
// board before this turn. They show which way is up, and are never taken for
// granted: the view reports what is on their squares now.
func (r *Reader) Read(frame camera.Frame, known *board.Board) (*View, error) {
	r.game.templates.forgetAllBut(known)
	view, err := r.read(frame, known, &r.game, false)
	if err == nil && r.game.before == nil && *known == (board.Board{}) && view.bare() {
		r.Confirm(view, known)
	}
	return view, err
}

// ReadStill reads a lone photo, and leaves the game's memory alone.
func (r *Reader) ReadStill(frame camera.Frame) (*View, error) {
	return r.read(frame, &board.Board{}, &history{}, true)
}

// Confirm tells the reader that a view showed exactly these tiles. Their
// letters become examples of this set's font, and the other squares show what
// empty looks like.
func (r *Reader) Confirm(view *View, now *board.Board) {
	if view == nil || view.analysis == nil {
		return
	}
	r.game.before = newBackground(view.analysis, now)
	r.game.templates.learn(view, now)
}

func (r *Reader) read(frame camera.Frame, known *board.Board, game *history, still bool) (*View, error) {
	at, err := locate(frame, game)
	if err != nil {
		return nil, err
	}
	if at.lost != nil {
		return r.explainLoss(at, game)
	}
	a := r.classify(at.image, known, game)
	fits, lean := a.tilesFitGrid(), a.measuredParallax()
	view := r.combine(a, known, game, still)
	if !view.legible() {
		return view, nil
	}
	if !fits {
		game.grid, game.cache = nil, nil // so that the next photo is searched afresh
		return nil, ErrNoBoard
	}
	game.grid, game.parallax, game.colours, game.cache = a.image.grid, lean, a.colours, a.cache
	return view, nil
}

// explainLoss says why no grid was found, where the reason is not that the board has gone.
func (r *Reader) explainLoss(at location, game *history) (*View, error) {
	if at.image != nil {
		// An arm, a blur or the dark can hide the lines of a grid that has not moved.
		none := &board.Board{}
		a := r.readSquares(at.image, game.parallax, none, nil)
		view := r.combine(a, none, &history{before: game.before}, false)
		if view.Sight.Flaw == board.Dark || !view.legible() && a.resembles(&game.colours) {
			return view, nil
		}
	}
	switch {
	case at.dim:
		return nil, ErrTooDark
	case errors.Is(at.lost, grid.ErrCutOff):
		return nil, ErrCutOff
	}
	return nil, ErrNoBoard
}
