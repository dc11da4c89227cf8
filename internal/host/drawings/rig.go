package main

import (
	"fmt"
	"math"

	svg "github.com/ajstarks/svgo"
)

// The recommended build, in centimetres.
const (
	boardWidth = 36 // a home board, with its frame
	viewWidth  = 42 // what the narrower side of the picture has to take in
	armReach   = 28 // from the post to the lens
	// narrowAngle is the Camera Module 3's vertical field of view in degrees, as its makers publish it.
	narrowAngle = 41
)

// lensHeight is how high the lens must be for viewWidth, rounded up.
func lensHeight() int { return int(math.Ceil(viewWidth / 2 / math.Tan(narrowAngle/2.0*math.Pi/180))) }

func drawRig() []byte {
	const scale, lensX, tableY = 8, 420, 560
	const solid, thin, middle = "fill:#444", "stroke:#06c;fill:none", "text-anchor:middle"
	lensY, postX := tableY-lensHeight()*scale, lensX-armReach*scale
	return picture(800, 650, "The rig from the side", func(c *svg.SVG) {
		measure := func(x1, y1, x2, y2, cm int, note string) {
			c.Line(x1, y1, x2, y2, thin)
			label := fmt.Sprint(cm, " cm", note)
			if y1 == y2 {
				c.Path(fmt.Sprintf("M%d %dv12M%d %[2]dv12", x1, y1-6, x2), thin)
				c.Text((x1+x2)/2, y1-6, label, middle+";fill:#06c")
			} else {
				c.Path(fmt.Sprintf("M%d %dh12M%[1]d %[3]dh12", x1-6, y1, y2), thin)
				c.Text(x1+8, (y1+y2)/2, label, "fill:#06c")
			}
		}
		left, right := lensX-viewWidth*scale/2, lensX+viewWidth*scale/2
		c.Polygon([]int{lensX, left, right}, []int{lensY, tableY, tableY}, "fill:#fff3c4")
		c.Rect(postX-20, tableY, 780-postX, 18, "fill:#c9a36b")
		c.Rect(lensX-boardWidth*scale/2, tableY-6, boardWidth*scale, 6, "fill:#276749")
		c.Text(lensX, tableY-14, "Board", middle)

		c.Rect(postX-6, lensY-30, 12, tableY-lensY+30, solid)
		c.Rect(postX-6, lensY-30, lensX-postX+22, 10, solid)
		c.Path(fmt.Sprintf("M%d %dh-40v34h40", postX+14, tableY-8), "stroke:#444;stroke-width:8;fill:none")
		c.Text(postX-38, tableY+14, "Clamp", "text-anchor:end")
		c.Rect(lensX-12, lensY-20, 24, 20, "fill:#276749")
		c.Text(lensX+24, lensY-10, "Camera Module 3, looking down")
		c.Rect(postX-34, tableY-160, 26, 72, "fill:#b83250")
		c.Text(postX-42, tableY-130, "Raspberry Pi,", "text-anchor:end")
		c.Text(postX-42, tableY-110, "tied to the post", "text-anchor:end")
		c.Path(fmt.Sprintf("M%d %dV%dH%dv16", postX-14, tableY-160, lensY-36, lensX), "stroke:#d80;fill:none")
		c.Text(postX-24, lensY+130, "1 m ribbon", "text-anchor:end;fill:#a60")
		c.Rect(660, tableY-36, 90, 36, solid)
		c.Ellipse(705, tableY-38, 22, 8, "fill:#d33")
		c.Text(705, tableY-74, "Button, keypad", middle)
		c.Text(705, tableY-56, "and display", middle)

		measure(right+30, lensY, right+30, tableY, lensHeight(), "")
		measure(postX, lensY-60, lensX, lensY-60, armReach, "")
		measure(left, tableY+62, right, tableY+62, viewWidth, " in view")
	})
}
