// Command manual makes the parts of the manual that come from the panel itself.
//
//	go run ./internal/ui/keypad/manual pictures docs/screens   the screens and the keypad legends
//	go run ./internal/ui/keypad/manual presses FILE.gcg...     the key presses that the games' racks take
package main

import (
	"errors"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "pictures":
		err = errors.Join(writeScreens(args[1]), writeLegends(args[1]))
	case len(args) > 1 && args[0] == "presses":
		err = countPresses(args[1:])
	default:
		err = errors.New("usage: manual pictures DIR | manual presses FILE...")
	}
	if err != nil {
		log.Fatal(err)
	}
}
