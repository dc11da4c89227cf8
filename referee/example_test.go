package referee_test

import (
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

func Example() {
	set := board.English()
	words, _ := lexicon.FromWords("tiny", []string{"QI"}, set)
	game, _ := referee.New(referee.Setup{
		Players: []referee.Player{{Name: "North"}, {Name: "South"}},
		Rules:   referee.Home(), Tiles: set, Layout: board.Standard(),
	})
	game = game.WithWords(words)

	for _, second := range []string{"Z", "I"} {
		play, _ := set.ParsePlay(map[string]string{"H8": "Q", "I8": second})
		next, err := game.Apply(referee.Event{Kind: referee.Play, Tiles: play})
		if err != nil {
			fmt.Println(err)
			continue
		}
		game = next
	}
	fmt.Println(game.Seats()[0].Score)
	// Output:
	// QZ is not a word
	// 22
}
