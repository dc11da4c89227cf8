package vision

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

func loadNetwork(onnx []byte) (gocv.Net, error) {
	net, err := gocv.ReadNetFromONNXBytes(onnx)
	if err != nil {
		return net, fmt.Errorf("loading the letter network: %w", err)
	}
	if net.Empty() {
		return net, errors.New("this OpenCV cannot load the letter network")
	}
	return net, nil
}

// floats is the memory of a continuous Mat of floats.
func floats(m *gocv.Mat) []float32 {
	data, _ := m.DataPtrFloat32() // fails only for another kind of Mat
	return data
}

func closeMat(m *gocv.Mat) { _ = m.Close() } // Close never fails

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

func logit(p float64) float64 { return math.Log((p + 1e-9) / (1 - p + 1e-9)) }

func sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

func likeliest(values []float64) int { return slices.Index(values, slices.Max(values)) }

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }
