package hints_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func Example() {
	set := board.English()
	words, _ := lexicon.FromWords("ours", []string{"quiz", "quit", "it"}, set)
	solver, _ := hints.New(words)
	rack, _ := set.ParseRack("EIQTUVZ")

	found, err := solver.Find(context.Background(), hints.Position{Board: new(board.Board), Rack: rack}, hints.Options{Top: 1})
	if err != nil {
		log.Fatal(err)
	}
	word := found[0].Word()
	fmt.Println(word.Place(), set.Word(word.Tiles), found[0].Score)
	// Output: 8E QUIZ 44
}
