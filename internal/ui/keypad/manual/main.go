// Command manual makes the parts of the manual that come from the dialogue itself.
//
//	go run ./internal/ui/keypad/manual pictures DIR [LOCALE]   the screens and the keypad legends
//	go run ./internal/ui/keypad/manual presses FILE.gcg...     the key presses that the games' racks take
package main

import (
	"errors"
	"log"
	"os"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 3 && args[0] == "pictures":
		err = writeScreens(args[1], message.Locale(args[2]))
	case len(args) == 2 && args[0] == "pictures":
		err = errors.Join(writeScreens(args[1], message.English), writeLegends(args[1]))
	case len(args) > 1 && args[0] == "presses":
		err = countPresses(args[1:])
	default:
		err = errors.New("usage: manual pictures DIR [LOCALE] | manual presses FILE...")
	}
	if err != nil {
		log.Fatal(err)
	}
}
