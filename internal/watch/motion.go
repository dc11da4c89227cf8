package watch

import (
	"image"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	// A pixel has changed if a colour differs by more than the grain and a share of the picture's brightness.
	grain, brightnessShare = 6, 12
	// armShare is the share of the board that must change for something to be moving: about three squares. Less is a
	// glint, or a tile whose hand fell between two frames.
	armShare = 0.013
	// armWidth is a forearm's width, as a share of the board's.
	armWidth = 0.12
)

// A change is how two thumbnails differ over the board.
type change struct {
	area     image.Rectangle // that was compared
	pixels   int
	rows     []int // changed pixels in each row of the area
	columns  []int
	reshaped bool // the thumbnails are of different sizes, or one is missing
}

// compare looks at a part of two thumbnails, given as fractions. An empty part is the whole.
func compare(a, b camera.Thumbnail, part [4]float64) change {
	if a.Size != b.Size || a.Pix == nil {
		return change{reshaped: true}
	}
	area := within(a.Size, part)
	c := change{area: area, rows: make([]int, area.Dy()), columns: make([]int, area.Dx())}
	limit := grain + brightness(a)/brightnessShare
	differs := func(p, q byte) bool { return uint(int(p)-int(q)+limit) > uint(2*limit) }
	for y := range area.Dy() {
		start := 3 * ((area.Min.Y+y)*a.Size.X + area.Min.X)
		p, q := a.Pix[start:start+3*area.Dx()], b.Pix[start:start+3*area.Dx()]
		for i := 0; i+2 < len(p); i += 3 {
			if differs(p[i], q[i]) || differs(p[i+1], q[i+1]) || differs(p[i+2], q[i+2]) {
				c.pixels++
				c.rows[y]++
				c.columns[i/3]++
			}
		}
	}
	return c
}

func within(size image.Point, part [4]float64) image.Rectangle {
	width, height := float64(size.X), float64(size.Y)
	whole := image.Rectangle{Max: size}
	area := image.Rect(int(part[0]*width), int(part[1]*height), int(part[2]*width), int(part[3]*height))
	if area = area.Intersect(whole); area.Empty() {
		return whole
	}
	return area
}

func brightness(t camera.Thumbnail) int {
	const every = 3 * 37 // pixels enough, and never in step with the rows
	sum, n := 0, 0
	for i := 0; i < len(t.Pix); i += every {
		sum += int(t.Pix[i])
		n++
	}
	return sum / n
}

// none reports whether not one pixel has changed.
func (c change) none() bool { return !c.reshaped && c.pixels == 0 }

// slight reports whether less has changed than a letter would.
func (c change) slight() bool { return !c.reshaped && c.pixels <= 2 }

func (c change) moving() bool {
	return c.reshaped || float64(c.pixels) > armShare*float64(c.area.Dx()*c.area.Dy())
}

// side returns the edge from which the changed part reaches in, as an arm does. An arm that lies along an edge touches
// more of it than of its own, but does not reach far from it.
func (c change) side() api.Side {
	const clearLead = 1.4
	if c.reshaped || 2*c.pixels > c.area.Dx()*c.area.Dy() {
		return api.NoSide
	}
	reaches := [...]float64{
		api.Top: reach(c.rows, false, c.area.Dx()), api.Bottom: reach(c.rows, true, c.area.Dx()),
		api.Left: reach(c.columns, false, c.area.Dy()), api.Right: reach(c.columns, true, c.area.Dy()),
	}
	best := api.NoSide
	for side, r := range reaches {
		if r > reaches[best] {
			best = api.Side(side)
		}
	}
	for side, r := range reaches {
		if api.Side(side) != best && r*clearLead > reaches[best] {
			return api.NoSide
		}
	}
	return best
}

// reach weighs how far changed lines run unbroken from one end by how much of an arm's width touches that end.
func reach(lines []int, fromEnd bool, lineLength int) float64 {
	width := armWidth * float64(lineLength)
	line := func(i int) float64 {
		if fromEnd {
			i = len(lines) - 1 - i
		}
		return float64(lines[i])
	}
	depth := 0
	for depth < len(lines) && line(depth) > width/8 {
		depth++
	}
	return float64(depth) / float64(len(lines)) * min(1, line(0)/width)
}
