package camera_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/camera"
)

func Example() {
	cam, err := camera.Open("file:board.jpg", camera.Options{}) // "auto" at a real table
	if err != nil {
		log.Fatal(err)
	}
	defer cam.Close()

	frame, err := cam.Capture(context.Background())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(frame.Data), "bytes")
	// Output: the camera file board.jpg does not exist
}
