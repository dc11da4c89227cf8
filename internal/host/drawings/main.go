// Command drawings makes the manual's pictures of the rig and its wiring, from the lens's angles and the default pins.
//
//	go run ./internal/host/drawings docs/images
package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"

	svg "github.com/ajstarks/svgo"
)

var drawings = map[string]func() []byte{"rig.svg": drawRig, "wiring.svg": drawWiring}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: drawings DIR")
	}
	for name, draw := range drawings {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), draw(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// picture returns an SVG file on white paper.
func picture(width, height int, title string, draw func(*svg.SVG)) []byte {
	var file bytes.Buffer
	canvas := svg.New(&file)
	canvas.Startview(width, height, 0, 0, width, height)
	canvas.Title(title)
	canvas.Rect(0, 0, width, height, "fill:white")
	canvas.Gstyle("font-family:sans-serif;font-size:15px")
	draw(canvas)
	canvas.Gend()
	canvas.End()
	return file.Bytes()
}
