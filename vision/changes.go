package vision

import (
	"image"
	"math"
	"slices"

	"gocv.io/x/gocv"

	"github.com/scrabbletron/scrabbletron/board"
)

const (
	// A square is compared at so many pixels across: fine enough for one stroke of a letter to show.
	coarsePixels = 12
	// A thumbnail leaves out the square's rim, where the least movement of a line would show.
	thumbnailPixels = coarsePixels - 2
)

// A thumbnail is a small picture of one square.
type thumbnail struct {
	pattern [thumbnailPixels * thumbnailPixels]float32 // brightness, as a share of its mean
	colour  [3]float64                                 // the logarithms of the mean blue, green and red
}

// A cache is what the networks last said of each square, and how the square looked then. Since a square is
// compared with that picture and not with the last frame, a slow change comes to light too.
type cache struct {
	parallax    parallax
	thumbnails  [board.Squares]thumbnail
	predictions [board.Squares]prediction
	closeups    [board.Squares]*closeup // of upright tiles
}

func (p *rectified) thumbnails(lean parallax) *[board.Squares]thumbnail {
	const side = (board.Size + 2) * coarsePixels
	whole, small := p.mat(), gocv.NewMat()
	defer closeMat(&whole)
	defer closeMat(&small)
	gocv.Resize(whole, &small, image.Pt(boardPixels/2, boardPixels/2), 0, 0, gocv.InterpolationArea)
	gocv.Resize(small, &small, image.Pt(side, side), 0, 0, gocv.InterpolationArea) // halving has a fast path
	pixels, _ := small.DataPtrUint8()                                              // a new Mat is continuous
	mean := small.Mean()
	floor := float32(noiseFloor*max(mean.Val1, mean.Val2, mean.Val3)) + 1
	var all [board.Squares]thumbnail
	for s := range all {
		corner := lean.face(centreOf(board.Square(s))).plus(point{.5, .5}).times(coarsePixels)
		x, y := int(clamp(corner.x+1.5, 0, side-thumbnailPixels)), int(clamp(corner.y+1.5, 0, side-thumbnailPixels))
		all[s].fill(pixels[3*(y*side+x):], 3*side, floor)
	}
	return &all
}

// fill adds a floor to every level, so that the noise of a dark square does not count as change.
func (t *thumbnail) fill(bgr []byte, stride int, floor float32) {
	var sums [3]float32
	for i := range t.pattern {
		pixel := bgr[i/thumbnailPixels*stride+i%thumbnailPixels*3:][:3]
		blue, green, red := float32(pixel[0])+floor, float32(pixel[1])+floor, float32(pixel[2])+floor
		t.pattern[i], sums = blue+green+red, [3]float32{sums[0] + blue, sums[1] + green, sums[2] + red}
	}
	gain := float32(len(t.pattern)) / (sums[0] + sums[1] + sums[2])
	for i := range t.pattern {
		t.pattern[i] *= gain
	}
	for c, sum := range sums {
		t.colour[c] = math.Log(float64(sum))
	}
}

// A change is how a square differs from its thumbnail in the cache, beyond the whole board's change of light.
type change struct{ light, hue, pixel float64 }

func (c change) exceeds(limit change) bool {
	return c.light > limit.light || c.hue > limit.hue || c.pixel > limit.pixel
}

func (c *cache) changes(now *[board.Squares]thumbnail) (all [board.Squares]change) {
	var light [3]float64
	gains := make([]float64, len(now))
	for channel := range light {
		for s := range now {
			gains[s] = now[s].colour[channel] - c.thumbnails[s].colour[channel]
		}
		light[channel] = median(gains)
	}
	for s := range all {
		var gain [3]float64
		for channel := range gain {
			gain[channel] = now[s].colour[channel] - c.thumbnails[s].colour[channel] - light[channel]
		}
		all[s].light, all[s].hue = math.Abs(gain[0]+gain[1]+gain[2])/3, slices.Max(gain[:])-slices.Min(gain[:])
		for i, v := range &now[s].pattern {
			if d := math.Abs(float64(v - c.thumbnails[s].pattern[i])); d > all[s].pixel {
				all[s].pixel = d
			}
		}
	}
	return all
}

// stale lists the squares that have plainly changed, and those that held something other than the game has there.
func (c *cache) stale(changes *[board.Squares]change, known *board.Board) (squares []board.Square) {
	for s := range board.Square(board.Squares) {
		g, limit := &c.predictions[s], plainChange
		if known[s].IsBlank() {
			limit = faintChange
		}
		unexplained := known[s] == board.Empty && g.kind[empty] < .5 || g.kind[covered]+g.kind[glaring] > .5
		if unexplained || changes[s].exceeds(limit) {
			squares = append(squares, s)
		}
	}
	return squares
}

// playable lists the empty squares where one more tile would change the score: those that end the lines through
// the new tiles or, if there are none, all on which a play could begin.
func (c *cache) playable(known *board.Board) (ends []board.Square) {
	isNew := func(s board.Square) bool { return known[s] == board.Empty && c.predictions[s].tile() > .5 }
	var starts []board.Square
	for s := range board.Square(board.Squares) {
		if known[s] == board.Empty && (known.Touches(s) || s == board.Centre) {
			starts = append(starts, s)
		}
		if !isNew(s) {
			continue
		}
		for _, d := range [...]board.Direction{board.Across, board.Down} {
			for _, way := range [...]int{-1, 1} {
				end, ok := s.Step(d, way)
				for ok && (known[end] != board.Empty || isNew(end)) {
					end, ok = end.Step(d, way)
				}
				if ok {
					ends = append(ends, end)
				}
			}
		}
	}
	if ends == nil {
		return starts
	}
	return ends
}

// wholeBoard is in columns and rows.
var wholeBoard = image.Rect(0, 0, board.Size, board.Size)

func cellOf(s board.Square) image.Rectangle {
	return image.Rect(s.Column(), s.Row(), s.Column()+1, s.Row()+1)
}

// blocksAround groups squares into the blocks that are cheapest to read, each with a square of context around it.
func blocksAround(squares []board.Square) []image.Rectangle {
	const overhead = 10 // of a pass of the network, in squares
	cost := func(b image.Rectangle) int { return (b.Dx()+1)*(b.Dy()+1) + overhead }
	var blocks []image.Rectangle
	for _, s := range squares {
		block := cellOf(s).Inset(-1).Intersect(wholeBoard)
		for {
			i := slices.IndexFunc(blocks, func(b image.Rectangle) bool {
				return cost(b.Union(block)) <= cost(b)+cost(block)
			})
			if i < 0 {
				break
			}
			block = block.Union(blocks[i])
			blocks = slices.Delete(blocks, i, i+1)
		}
		blocks = append(blocks, block)
	}
	total := 0
	for _, block := range blocks {
		total += cost(block)
	}
	if total >= cost(wholeBoard) {
		return halves(wholeBoard)
	}
	var small []image.Rectangle
	for _, block := range blocks {
		small = append(small, halves(block)...)
	}
	return small
}

// halves splits a large block in two that overlap, since the network's memory grows with the block.
func halves(b image.Rectangle) []image.Rectangle {
	if b.Dx()*b.Dy() <= board.Squares*2/3 {
		return []image.Rectangle{b}
	}
	upper, lower := b, b
	upper.Max.Y = (b.Min.Y+b.Max.Y)/2 + 1
	lower.Min.Y = upper.Max.Y - 2
	return []image.Rectangle{upper, lower}
}
