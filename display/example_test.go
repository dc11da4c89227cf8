package display_test

import (
	"fmt"

	"github.com/scrabbletron/scrabbletron/display"
)

func ExampleScreen() {
	fmt.Print(display.Screen{
		Scores: []display.Score{{Name: "Ann", Points: 112}, {Name: "Björn", Points: 98, Turn: true}},
		Lines:  display.Wrap("Ann: QUIZ +44"),
		Keys:   []string{"1 Rack", "# Menu"},
	})
	// Output:
	// ┌──────────────────────┐
	// │  Ann             112 │
	// │ >Björn            98 │
	// │ Ann: QUIZ +44        │
	// ├──────────────────────┤
	// │ 1:Rack #:Menu        │
	// └──────────────────────┘
}
