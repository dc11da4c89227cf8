package strategy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/strategy"
)

func Example() {
	set := board.English()
	words, _ := lexicon.FromWords("ours", []string{"quiz", "quit", "it"}, set)
	solver, _ := hints.New(words)
	rack, _ := set.ParseRack("EIQTUVZ")

	view := strategy.View{Board: new(board.Board), Rack: rack}
	advice, err := strategy.New(solver).Advise(context.Background(), view, strategy.Options{Iterations: 100})
	if err != nil {
		log.Fatal(err)
	}
	best := advice.Choices[0]
	fmt.Println(set.Word(best.Play().Rack()), best.Score(), advice.Reason.Message())
	// Output: QUIZ 44 scores the most
}
