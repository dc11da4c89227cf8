package leave

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRegressionRecoversWeights(t *testing.T) {
	want, random := []float64{5, -3, 0.5}, rand.New(rand.NewPCG(1, 1))
	fit := NewRegression(len(want))
	for range 50000 {
		features, target := []int{}, 30.0
		for feature, weight := range want {
			if random.IntN(2) == 0 {
				features, target = append(features, feature), target+weight
			}
		}
		fit.Add(features, int64(100*target))
	}
	got := fit.Solve(make([]float64, len(want)))
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.1 }) {
		t.Errorf("got %v", got)
	}
}
