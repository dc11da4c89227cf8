package vision_test

import (
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/vision"
)

func ExampleReader_ReadStill() {
	set := board.English()
	play, _ := set.ParsePlay(map[string]string{"G8": "Z", "H8": "A", "I8": "p"})
	frame := sim.NewScene(set).With(play).Frame() // or camera.Frame{Data: jpeg}

	reader, err := vision.NewReader(set)
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()
	view, err := reader.ReadStill(frame)
	if err != nil {
		log.Fatal(err)
	}
	for square, reading := range view.Sight.Squares {
		if tile, p := reading.Best(); tile != board.Empty {
			fmt.Println(board.Square(square), set.Text(tile), p > 0.9)
		}
	}
	// Output:
	// G8 Z true
	// H8 A true
	// I8 ? true
}
