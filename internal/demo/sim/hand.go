package sim

import (
	"image/color"
	"math"
)

// limb is a rod with round ends.
type limb struct {
	from, to point
	radius   float64
	colour   color.RGBA
}

// limbs are the parts of an arm, the lowest first.
type limbs []limb

func (h *Hand) limbs() limbs {
	if h == nil {
		return nil
	}
	skin, cloth, cuff := rgb(0xd9a282), rgb(0x39465e), 3.6
	if h.Sleeve {
		cuff = -.4
	}
	arm := limbs{
		{point{-1, -.8}, point{-1.5, -3.3}, .38, skin},
		{point{-.3, -1}, point{-.45, -3.8}, .39, skin},
		{point{.4, -1}, point{.55, -3.5}, .37, skin},
		{point{1, -.6}, point{1.45, -2.7}, .33, skin},
		{point{-.9, 1}, point{-2.5, -.7}, .45, skin},
		{point{0, 1}, point{0, 6}, 1.1, skin},
		{point{0, -.3}, point{0, .6}, 1.45, skin},
		{point{0, cuff + 1}, point{0, 60}, 1.7, cloth},
	}
	palm, lean := centreOf(h.Over), heading(-18)
	for i, l := range arm {
		arm[i].from, arm[i].to = palm.plus(l.from.turned(lean)), palm.plus(l.to.turned(lean))
	}
	return arm
}

// cover paints the arm and its shadow over the colour at a point.
func (arm limbs) cover(c *[4]float64, p point) {
	const penumbra, edge = .9, .05
	nearest, depth := math.Inf(1), 0.0
	var top color.RGBA
	for _, l := range arm {
		rod, d := l.to.minus(l.from), p.minus(l.from)
		outside := d.minus(rod.times(unit(d.dot(rod)/rod.dot(rod)))).length() - l.radius
		if outside < 0 {
			if top != l.colour {
				top, depth = l.colour, 0
			}
			depth = max(depth, -outside/l.radius)
		}
		nearest = min(nearest, outside)
	}
	if nearest > penumbra {
		return
	}
	shadow, cover, round := 1-.4*unit(1-nearest/penumbra), unit(-nearest/edge), .65+.35*math.Sqrt(depth)
	for i, v := range [3]uint8{top.R, top.G, top.B} {
		c[i] = (1-cover)*shadow*c[i] + cover*round*float64(v)
	}
}
