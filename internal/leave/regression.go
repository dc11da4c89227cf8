package leave

// Each weight is drawn to its earlier value as if by this many turns, which quiets the rare features.
const shrinkage = 60

// A Regression gathers the normal equations of a least-squares fit.
// Its last feature is in every sample, and takes up what any turn is worth.
type Regression struct {
	together [][]int64 // how often two features meet
	totals   []int64   // of the targets, by feature
}

// NewRegression returns a fit of some features that has no samples.
func NewRegression(features int) *Regression {
	r := &Regression{together: make([][]int64, features+1), totals: make([]int64, features+1)}
	for i := range r.together {
		r.together[i] = make([]int64, features+1)
	}
	return r
}

// Add takes in a sample: its features, and its target in hundredths of a point.
func (r *Regression) Add(features []int, hundredths int64) {
	features = append(features, len(r.totals)-1)
	for _, i := range features {
		r.totals[i] += hundredths
		for _, j := range features {
			r.together[i][j]++
		}
	}
}

// Solve returns the weights in points, by Gaussian elimination. The shrinkage
// makes the matrix positive definite, so it needs no pivoting.
func (r *Regression) Solve(earlier []float64) []float64 {
	n := len(r.totals)
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n+1)
		for j, count := range r.together[i] {
			rows[i][j] = float64(count)
		}
		rows[i][n] = float64(r.totals[i]) / 100
		if i < len(earlier) {
			rows[i][i] += shrinkage
			rows[i][n] += shrinkage * earlier[i]
		}
	}
	for i, pivot := range rows {
		if pivot[i] == 0 {
			return earlier // there were no samples
		}
		for k, row := range rows {
			if factor := row[i] / pivot[i]; k != i && factor != 0 {
				for j := i; j <= n; j++ {
					row[j] -= factor * pivot[j]
				}
			}
		}
	}
	weights := make([]float64, n-1)
	for i := range weights {
		weights[i] = rows[i][n] / rows[i][i]
	}
	return weights
}
