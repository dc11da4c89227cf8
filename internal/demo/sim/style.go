package sim

import "image/color"

// A Style is the look of one physical set, and of the table under it.
type Style struct {
	Name                string
	Table, Frame, Lines color.RGBA
	Squares             [5]color.RGBA // by board.Premium
	Print               color.RGBA    // the premiums' wording
	Tile, Ink           color.RGBA
	LineWidth           float64 // in squares
	TileHeight          float64 // in squares
	Bold                bool    // the tiles' letters
}

// The built-in styles.
var (
	// Classic is a green card board with thin dark lines and cream plastic tiles.
	Classic = Style{
		Name: "classic", Table: rgb(0xa87c50), Frame: rgb(0x17503c), Lines: rgb(0x10352a),
		Squares: [5]color.RGBA{rgb(0x27835f), rgb(0x93c9e3), rgb(0x3079c0), rgb(0xeea79c), rgb(0xd9453a)},
		Print:   rgb(0x1d2a2c), Tile: rgb(0xefe6cb), Ink: rgb(0x1c1c1c), LineWidth: .05, TileHeight: .2, Bold: true,
	}
	// Wooden is a beige board with white lines, and wooden tiles of nearly its colour.
	Wooden = Style{
		Name: "wooden", Table: rgb(0x5d4330), Frame: rgb(0xa82730), Lines: rgb(0xf0ece2),
		Squares: [5]color.RGBA{rgb(0xcbbfa4), rgb(0xa9cfe0), rgb(0x3d9bcc), rgb(0xe9aeb0), rgb(0xdc4b4e)},
		Print:   rgb(0x38302c), Tile: rgb(0xdcb680), Ink: rgb(0x2a1c12), LineWidth: .08, TileHeight: .22,
	}
	// Deluxe has broad pale ridges, and dark tiles with light letters.
	Deluxe = Style{
		Name: "deluxe", Table: rgb(0xc4a273), Frame: rgb(0x2b2326), Lines: rgb(0xe8e4da),
		Squares: [5]color.RGBA{rgb(0xd3cba8), rgb(0x9cc4e4), rgb(0x3566b8), rgb(0xe8a5bd), rgb(0xc8323c)},
		Print:   rgb(0x2c2c34), Tile: rgb(0x5a1f2c), Ink: rgb(0xf5e9c4), LineWidth: .13, TileHeight: .16, Bold: true,
	}
	// Sunny is a yellow board with white tiles.
	Sunny = Style{
		Name: "sunny", Table: rgb(0x77706a), Frame: rgb(0xd79e22), Lines: rgb(0xf6e9c0),
		Squares: [5]color.RGBA{rgb(0xe3b335), rgb(0x7db4e0), rgb(0x2a56a6), rgb(0xc98fc0), rgb(0x9c2f3c)},
		Print:   rgb(0xfaf6ee), Tile: rgb(0xf1f2f4), Ink: rgb(0x18203a), LineWidth: .05, TileHeight: .2,
	}
)

// Styles lists the built-in styles.
func Styles() []Style { return []Style{Classic, Wooden, Deluxe, Sunny} }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{byte(hex >> 16 & 0xff), byte(hex >> 8 & 0xff), byte(hex & 0xff), 0xff}
}

// shade is an opaque colour made darker or lighter.
func shade(c color.RGBA, k float64) color.RGBA {
	return color.RGBA{level(float64(c.R) * k), level(float64(c.G) * k), level(float64(c.B) * k), 0xff}
}

// level is the nearest 8-bit value.
func level(v float64) uint8 {
	switch {
	case v <= 0:
		return 0
	case v >= 255:
		return 255
	}
	return uint8(v + .5)
}
