package vision

import (
	_ "embed"
	"math"
	"strings"

	"gocv.io/x/gocv"
)

// tileWeights is made by "make weights", from the drawings in training/.
//
//go:embed tiles.onnx
var tileWeights []byte

//go:embed letters.txt
var letterList string

// tileLetters are the letters that the tile network knows, in the order of its outputs.
var tileLetters = strings.Fields(letterList)

// printedValues are the values that it can read, after a first output for a tile that prints none.
var printedValues = [...]int{-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15}

const (
	closeupPixels = 48
	closeupSpan   = 1.12 // squares
	// thing is the tile network's kind for what is neither square nor tile. The others are the board network's.
	thing = lettered + 1
)

// A closeup is what the tile network makes of one square. Each list sums to 1.
type closeup struct {
	kind   [thing + 1]float64
	letter []float64 // if lettered and upright; the last is any other letter
	value  [len(printedValues)]float64
	turn   [4]float64 // if lettered: quarter turns clockwise
}

// A tileNet reads one square from close by, in grey. It shares no weights with the board network.
type tileNet struct {
	net   gocv.Net
	input gocv.Mat
}

func newTileNet() (*tileNet, error) {
	net, err := loadNetwork(tileWeights)
	if err != nil {
		return nil, err
	}
	return &tileNet{net, gocv.NewMatWithSizes([]int{1, 1, closeupPixels, closeupPixels}, gocv.MatTypeCV32F)}, nil
}

func (n *tileNet) close() {
	_ = n.net.Close() // never fails
	closeMat(&n.input)
}

// read averages the log odds of views at several sizes, where 1 is that of the grid's squares.
func (n *tileNet) read(image *rectified, centre point, turn int, zooms ...float64) *closeup {
	c := &closeup{letter: make([]float64, len(tileLetters)+1)}
	heads := [][]float64{c.kind[:], c.letter, c.value[:], c.turn[:]}
	for _, zoom := range zooms {
		n.fillInput(image.grey(window{centre, closeupSpan * zoom, turn}, closeupPixels))
		n.net.SetInput(n.input, "")
		output := n.net.Forward("")
		scores := floats(&output)
		for _, head := range heads {
			for i := range head {
				head[i] += float64(scores[i]) / float64(len(zooms))
			}
			scores = scores[len(head):]
		}
		closeMat(&output)
	}
	for _, head := range heads {
		softmax(head)
	}
	return c
}

// fillInput does as training/train_tiles.py: brightness about its mean, in units of its spread.
func (n *tileNet) fillInput(grey []byte) {
	var sum, squares float64
	for _, v := range grey {
		sum, squares = sum+float64(v), squares+float64(v)*float64(v)
	}
	mean := sum / float64(len(grey))
	spread := math.Sqrt(max(squares/float64(len(grey))-mean*mean, 0)) + 2
	input := floats(&n.input)
	for i, v := range grey {
		input[i] = float32((float64(v) - mean) / spread)
	}
}
