package vision

import (
	"image"
	"slices"

	"gocv.io/x/gocv"
)

// readUnshadowed reads the tile at a point with the light made even, if a shadow's edge crosses it.
// The board network takes such an edge for a stroke.
func (n *boardNet) readUnshadowed(p *rectified, centre point, turn int) (g prediction, shadowed bool) {
	const side, pixels = 3, 4 * networkSquare
	p.cut(window{centre, side + 1, turn}, image.Pt(pixels, pixels), &n.bgr)
	gocv.CvtColor(n.bgr, &n.grey, gocv.ColorBGRToGray)
	light, face := groundLight(n.grey)
	dark, bright := float64(face[len(face)/10]), float64(face[len(face)*9/10])
	if dark > shadowDepth*bright {
		return g, false
	}
	bgr, _ := n.bgr.DataPtrUint8() // cannot fail: the Mat is continuous
	for i, v := range bgr {
		bgr[i] = uint8(min(255, float64(v)*bright/max(float64(light[i/3]), dark, 1)))
	}
	return n.predict(centre, image.Pt(side, side), 1, turn)[side*side/2], true
}

// groundLight is a square grey picture with its ink taken out, and the sorted levels of that on the middle tile.
// Closing removes dark strokes and opening pale ones, and both leave a shadow's edge where it is.
func groundLight(grey gocv.Mat) (light, face []byte) {
	const widestStroke, faceSide = networkSquare/4 + 1, networkSquare * 3 / 4
	side := grey.Cols()
	middleOf := func(all []byte) (part []byte) {
		corner := (side - faceSide) / 2
		for row := range faceSide {
			part = append(part, all[(corner+row)*side+corner:][:faceSide]...)
		}
		slices.Sort(part)
		return part
	}
	kernel, ground := gocv.GetStructuringElement(gocv.MorphRect, image.Pt(widestStroke, widestStroke)), gocv.NewMat()
	defer closeMat(&kernel)
	defer closeMat(&ground)
	original, least := middleOf(grey.ToBytes()), 0
	for _, removal := range [...]gocv.MorphType{gocv.MorphClose, gocv.MorphOpen} {
		gocv.MorphologyEx(grey, &ground, removal, kernel)
		all := ground.ToBytes()
		part, change := middleOf(all), 0
		for i, v := range part {
			change += max(int(v)-int(original[i]), int(original[i])-int(v))
		}
		if light == nil || change < least { // ink is what there is less of
			light, face, least = all, part, change
		}
	}
	return light, face
}
