package grid

import "github.com/scrabbletron/scrabbletron/vision/internal/native"

// run is how many pixels are stepped evenly: so short a run is straight and even, to a small part of a pixel.
const run = native.Run

// redraw shows side by side lattice points, step apart from (first, first), as seen from above, in rows of BGR.
// It is quicker than OpenCV's Remap, and needs no map of places.
func (p *pyramid) redraw(v view, side int, first, step float64) []uint8 {
	source := p.forPitch(v.pitch(), 1/step)
	pixels, count := source.pixels(), (side-1)/run+2
	place := func(knots []native.Knot, row int) {
		for i := range knots {
			at, _ := v.at(first+float64(i*run)*step, first+float64(row)*step)
			knots[i] = native.Knot{X: toFixed(at.X, source.shrink), Y: toFixed(at.Y, source.shrink)}
		}
	}
	above, below, knots := make([]native.Knot, count), make([]native.Knot, count), make([]native.Knot, count)
	out := make([]uint8, 3*(side*side+run)) // the last run of a row spills into the next
	place(below, 0)
	for row := range side {
		down := int32(row % run)
		if down == 0 {
			above, below = below, above
			place(below, row+run)
		}
		for i, a := range above {
			knots[i] = native.Knot{X: a.X + (below[i].X/run-a.X/run)*down, Y: a.Y + (below[i].Y/run-a.Y/run)*down}
		}
		native.SampleRow(pixels, source.size, knots, out[3*row*side:])
	}
	return out[:3*side*side]
}

// toFixed converts a coordinate for a copy of the picture that is shrink times smaller.
func toFixed(v, shrink float64) int32 {
	const one, least, most = 1 << 16, -1 << 8, 1<<15 - 1
	return int32(max(least, min(most, (v+.5)/shrink-.5)) * one)
}
