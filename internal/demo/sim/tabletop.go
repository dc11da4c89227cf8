package sim

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	frameWidth = .8  // the printed board's border
	tileSide   = .89 // in squares
	rackRow    = board.Size + 1.7
)

var black = color.RGBA{A: 0xff}

// lastPrint saves printing the same board again for each photo of a game.
var lastPrint struct {
	sync.Mutex
	style  Style
	layout board.Layout
	board  canvas
}

// tabletop draws what stands on the table, each raised thing where the camera sees it.
func (s Scene) tabletop(lens optics) canvas {
	c := s.printedBoard()
	pieces := s.pieces()
	if len(s.Rack) > 0 {
		rack := slab(point{boardCentre.x, rackRow + .1}, point{8, 1.25}, .15, heading(0))
		c.wash(rack, black, .4, .6)
		c.fill(rack, shade(s.Style.Frame, .8))
	}
	for _, p := range pieces {
		c.wash(p.outline(p.at.plus(point{.04, .06})), black, .16, .5)
	}
	for _, p := range pieces {
		for _, share := range [...]float64{0, .35, .7} {
			c.fill(p.outline(lens.raised(p.at, share*s.Style.TileHeight)), shade(s.Style.Tile, .62+.2*share))
		}
	}
	for _, p := range pieces {
		top := lens.raised(p.at, s.Style.TileHeight).times(texels)
		face := s.tileFace(p)
		draw.ApproxBiLinear.Transform(c.RGBA, f64.Aff3{p.turn.x, -p.turn.y, top.x, p.turn.y, p.turn.x, top.y}, face.RGBA, face.Rect, draw.Over, nil)
	}
	return c
}

func (s Scene) printedBoard() canvas {
	lastPrint.Lock()
	defer lastPrint.Unlock()
	if lastPrint.board.RGBA == nil || lastPrint.style != s.Style || lastPrint.layout != *s.Layout {
		lastPrint.style, lastPrint.layout, lastPrint.board = s.Style, *s.Layout, printBoard(s.Style, s.Layout)
	}
	fresh := *lastPrint.board.RGBA
	fresh.Pix = slices.Clone(fresh.Pix)
	return canvas{&fresh}
}

func printBoard(style Style, layout *board.Layout) canvas {
	c := newCanvas(point{-1.5, -1.5}, point{board.Size + 1.5, rackRow + 1.5})
	c.wash(square(boardCentre.plus(point{.06, .1}), board.Size+2*frameWidth, .3), black, .4, .6)
	c.fill(square(boardCentre, board.Size+2*frameWidth, .25), style.Frame)
	c.fill(square(boardCentre, board.Size+style.LineWidth, 0), style.Lines)

	wording := [...][2]string{{}, {"DOUBLE", "LETTER"}, {"TRIPLE", "LETTER"}, {"DOUBLE", "WORD"}, {"TRIPLE", "WORD"}}
	small := lettering{boldFont(), .13, .76, style.Print}
	for sq := range board.Square(board.Squares) {
		at, premium := centreOf(sq), layout.Premiums[sq]
		c.fill(square(at, 1-style.LineWidth, .02), style.Squares[premium])
		switch {
		case sq == layout.Start:
			c.fill(star(at, .36), style.Print)
		case premium != board.Plain:
			for i, word := range [...]string{wording[premium][0], wording[premium][1], "SCORE"} {
				c.write(word, at.plus(point{0, .22 * float64(i-1)}), small)
			}
		}
	}
	label := lettering{mediumFont(), .24, 1, rgb(0xeee8d8)}
	for i := range board.Size {
		c.write(string(rune('A'+i)), point{float64(i) + .5, -frameWidth / 2}, label)
		c.write(strconv.Itoa(i+1), point{-frameWidth / 2, float64(i) + .5}, label)
	}
	return c
}

// piece is a tile as it lies.
type piece struct {
	tile     board.Tile
	at, turn point
	tint     float64
}

func (p piece) outline(at point) shape { return slab(at, point{tileSide, tileSide}, .08, p.turn) }

// lay puts a tile down as a hand would: not quite straight, but the same in every photo.
func lay(tile board.Tile, at point, place int, nudge Nudge) piece {
	r := rand.New(rand.NewPCG(uint64(tile), uint64(place))) //nolint:gosec // repeatable on purpose
	within := func(limit float64) float64 { return limit * (2*r.Float64() - 1) }
	return piece{
		tile: tile, at: at.plus(point{nudge.Right + within(.03), nudge.Down + within(.03)}),
		turn: heading(nudge.Turn + within(2)), tint: 1 + within(.03),
	}
}

func (s Scene) pieces() []piece {
	var nudges [board.Squares]Nudge
	for _, n := range s.Nudges {
		nudges[n.Square] = n
	}
	var all []piece
	for sq := range board.Square(board.Squares) {
		if tile := s.Board[sq]; tile != board.Empty {
			all = append(all, lay(tile.OnRack(), centreOf(sq), int(sq), nudges[sq]))
		}
	}
	for i, tile := range s.Rack {
		at := point{boardCentre.x + float64(i) - float64(len(s.Rack)-1)/2, rackRow}
		all = append(all, lay(tile, at, board.Squares+i, Nudge{}))
	}
	return all
}

func (s Scene) tileFace(p piece) canvas {
	c := newCanvas(point{-.5, -.5}, point{.5, .5})
	c.fill(square(point{}, tileSide, .08), shade(s.Style.Tile, .9*p.tint))
	c.wash(square(point{-.008, -.008}, tileSide-.06, .06), shade(s.Style.Tile, p.tint), .04, 1)
	if p.tile.IsBlank() {
		return c
	}
	typeface := mediumFont()
	if s.Style.Bold {
		typeface = boldFont()
	}
	c.write(s.Set.Text(p.tile), point{-.04, -.01}, lettering{typeface, .46, .62, s.Style.Ink})
	c.write(strconv.Itoa(s.Set.Value(p.tile)), point{.3, .29}, lettering{typeface, .14, .19, s.Style.Ink})
	return c
}
