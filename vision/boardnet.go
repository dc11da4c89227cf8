package vision

import (
	_ "embed"
	"image"
	"math"

	"gocv.io/x/gocv"
)

// boardWeights is made by "make board-weights", from the drawings in training/.
//
//go:embed squares.onnx
var boardWeights []byte

// boardLetters are the letters that the board network knows, as training/glyphs.py lists them.
var boardLetters = [...]string{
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
)

// A prediction is what the board network makes of one square. Each array sums to 1.
type prediction struct {
	kind   [kinds]float64
	letter [len(boardLetters) + 1]float64 // if lettered and upright; the last is any other letter
	turn   [4]float64                     // if lettered: quarter turns clockwise
	face   point                          // if a tile: the middle of its face
}

func (g *prediction) tile() float64 { return g.kind[blank] + g.kind[lettered] }

// A boardNet reads a block of squares at once, each in the light of its neighbours.
type boardNet struct {
	net gocv.Net
	// Working memory, kept between frames.
	input, bgr, grey, detail, spread gocv.Mat
}

func newBoardNet() (*boardNet, error) {
	net, err := loadNetwork(boardWeights)
	if err != nil {
		return nil, err
	}
	return &boardNet{net, gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat()}, nil
}

func (n *boardNet) close() {
	_ = n.net.Close() // never fails
	for _, m := range []*gocv.Mat{&n.input, &n.bgr, &n.grey, &n.detail, &n.spread} {
		closeMat(m)
	}
}

// read predicts so many columns and rows of squares around a point, row by row as they lie once
// the turn is undone. Zoom is the size of the squares, 1 for the grid's own.
func (n *boardNet) read(p *rectified, centre point, size image.Point, zoom float64, turn int) []prediction {
	pixels := size.Add(image.Pt(1, 1)).Mul(networkSquare) // with half a square of margin
	p.cut(window{centre, float64(size.X+1) * zoom, turn}, pixels, &n.bgr)
	return n.predict(centre, size, zoom, turn)
}

// predict runs the network on the picture that has been cut.
func (n *boardNet) predict(centre point, size image.Point, zoom float64, turn int) []prediction {
	closeMat(&n.input)
	n.input = gocv.NewMatWithSizes([]int{1, inputPlanes, n.bgr.Rows(), n.bgr.Cols()}, gocv.MatTypeCV32F)
	n.fillInput()
	n.net.SetInput(n.input, "")
	output := n.net.Forward("")
	defer closeMat(&output)
	values := floats(&output)
	predictions := make([]prediction, size.X*size.Y)
	for i := range predictions {
		g, at := &predictions[i], i
		next := func() float64 {
			at += len(predictions)
			return float64(values[at-len(predictions)])
		}
		for _, head := range [][]float64{g.kind[:], g.letter[:], g.turn[:]} {
			for j := range head {
				head[j] = next() / temperature
			}
			softmax(head)
		}
		square := point{float64(i%size.X) - float64(size.X-1)/2, float64(i/size.X) - float64(size.Y-1)/2}
		g.face = centre.plus(square.plus(point{next(), next()}).turned(turn).times(zoom))
	}
	return predictions
}

// fillInput makes the planes that training/network.py makes: colour relative to
// the mean brightness, and local contrast.
func (n *boardNet) fillInput() {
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
