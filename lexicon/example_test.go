package lexicon_test

import (
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func Example() {
	set := board.English()
	words, err := lexicon.Open(lexicon.Builtin, set, "")
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"QUEEN", "QANAT", "QZ"} {
		word, _ := set.ParseTiles(text)
		fmt.Println(text, words.Has(word), words.Within(word, lexicon.Everyday))
	}
	// Output:
	// QUEEN true true
	// QANAT true false
	// QZ false false
}
