package scrabbletron_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

func Example() {
	set := board.English()
	words, _ := lexicon.Open("builtin", set, "")
	solver, _ := hints.New(words)
	rack, _ := set.ParseRack("EIQTUVZ")
	position := hints.Position{Board: new(board.Board), Rack: rack}
	plays, _ := solver.Find(context.Background(), position, hints.Options{Top: 1})
	word := plays[0].Word()
	fmt.Println(word.Place(), set.Word(word.Tiles), plays[0].Score)
	// Output: 8D QUIET 48
}

func TestTheREADMEShowsTheExample(t *testing.T) {
	source, _ := os.ReadFile("example_test.go")
	readme, _ := os.ReadFile("README.md")
	_, body, _ := strings.Cut(string(source), "func Example() {")
	body, _, _ = strings.Cut(body, "\n}")
	if body = strings.ReplaceAll(body, "\n\t", "\n"); body == "" || !strings.Contains(string(readme), body) {
		t.Errorf("the README lacks:%s", body)
	}
}
