package vision

import (
	_ "embed"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

// weights is made by "make weights", from the drawings in training/.
//
//go:embed squares.onnx
var weights []byte

// networkLetters are the letters that the network knows, as training/glyphs.py lists them.
var networkLetters = [...]string{
	"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V",
	"W", "X", "Y", "Z", "Ä", "Ö", "Ü", "Ñ", "CH", "LL", "RR", "IJ",
}

// What a square may hold, in the order of the network's outputs.
const (
	empty = iota
	blank
	lettered
	covered
	glaring
	kinds
)

const (
	networkSquare = 32 // pixels across a square
	inputPlanes   = 4
	// Drawings are easier than photos, so the network is surer than it should be. This flattens its odds.
	temperature = 1.15
)

// A guess is what the network makes of one square. Each array sums to 1.
type guess struct {
	kind   [kinds]float64
	letter [len(networkLetters) + 1]float64 // if lettered and upright; the last is any other letter
	turn   [4]float64                       // if lettered: quarter turns clockwise
	face   point                            // if a tile: the middle of its face
}

func (g *guess) tile() float64 { return g.kind[blank] + g.kind[lettered] }

// A network reads windows of one size, since OpenCV plans its memory anew for each change of size.
type network struct {
	net     gocv.Net
	squares int
	// Working memory, kept between frames.
	input, bgr, grey, detail, spread gocv.Mat
}

func newNetwork(squares int) (*network, error) {
	net, err := gocv.ReadNetFromONNXBytes(weights)
	if err != nil {
		return nil, fmt.Errorf("loading the letter network: %w", err)
	}
	if net.Empty() {
		return nil, errors.New("this OpenCV cannot load the letter network")
	}
	n := &network{net: net, squares: squares,
		bgr: gocv.NewMat(), grey: gocv.NewMat(), detail: gocv.NewMat(), spread: gocv.NewMat()}
	n.input = gocv.NewMatWithSizes([]int{1, inputPlanes, n.pixels(), n.pixels()}, gocv.MatTypeCV32F)
	return n, nil
}

func (n *network) close() {
	_ = n.net.Close() // never fails
	for _, m := range []*gocv.Mat{&n.input, &n.bgr, &n.grey, &n.detail, &n.spread} {
		closeMat(m)
	}
}

// pixels is the side of the input: the squares, and half of one more on each side.
func (n *network) pixels() int { return (n.squares + 1) * networkSquare }

// read guesses at the squares around a point, row by row as they lie once the
// turn is undone. Zoom is the size of the squares, 1 for the grid's own.
func (n *network) read(p *plate, centre point, zoom float64, turn int) []guess {
	p.cut(window{centre, float64(n.squares+1) * zoom, turn}, n.pixels(), &n.bgr)
	n.fillInput()
	n.net.SetInput(n.input, "")
	output := n.net.Forward("")
	defer closeMat(&output)
	values := floats(&output)
	guesses := make([]guess, n.squares*n.squares)
	for i := range guesses {
		g, at := &guesses[i], i
		next := func() float64 {
			at += len(guesses)
			return float64(values[at-len(guesses)])
		}
		for _, head := range [][]float64{g.kind[:], g.letter[:], g.turn[:]} {
			for j := range head {
				head[j] = next() / temperature
			}
			softmax(head)
		}
		mid := float64(n.squares-1) / 2
		offset := point{float64(i%n.squares) - mid + next(), float64(i/n.squares) - mid + next()}
		g.face = centre.plus(offset.turned(turn).times(zoom))
	}
	return guesses
}

// fillInput makes the planes that training/network.py makes: colour relative to
// the mean brightness, and local contrast.
func (n *network) fillInput() {
	neighbourhood := image.Pt(networkSquare+1, networkSquare+1)
	bgr, _ := n.bgr.DataPtrUint8() // cannot fail: the Mat is continuous
	gocv.CvtColor(n.bgr, &n.spread, gocv.ColorBGRToGray)
	n.spread.ConvertTo(&n.grey, gocv.MatTypeCV32F)
	level := float32(n.grey.Mean().Val1) + 1
	gocv.Blur(n.grey, &n.detail, neighbourhood)
	gocv.Subtract(n.grey, n.detail, &n.detail)
	detail, size := floats(&n.detail), floats(&n.grey)
	for i, d := range detail {
		size[i] = math.Float32frombits(math.Float32bits(d) &^ (1 << 31))
	}
	gocv.Blur(n.grey, &n.spread, neighbourhood)
	spread, input, area, gain := floats(&n.spread), floats(&n.input), len(detail), 2/level
	for i, d := range detail {
		input[i] = float32(bgr[3*i])*gain - 2
		input[area+i] = float32(bgr[3*i+1])*gain - 2
		input[2*area+i] = float32(bgr[3*i+2])*gain - 2
		input[3*area+i] = d / (spread[i] + .03*level)
	}
}

// floats is the memory of a continuous Mat of floats.
func floats(m *gocv.Mat) []float32 {
	data, _ := m.DataPtrFloat32() // fails only for another kind of Mat
	return data
}

// softmax turns log odds into probabilities.
func softmax(values []float64) {
	most := slices.Max(values)
	for i, v := range values {
		values[i] = math.Exp(v - most)
	}
	normalise(values)
}

func normalise(values []float64) {
	var sum float64
	for _, v := range values {
		sum += v
	}
	for i := range values {
		values[i] /= sum
	}
}

func likeliest(values []float64) int { return slices.Index(values, slices.Max(values)) }

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }
