package board_test

import (
	"fmt"

	"github.com/scrabbletron/scrabbletron/board"
)

func Example() {
	set, layout := board.English(), board.Standard()
	var b board.Board
	play, _ := set.ParsePlay(map[string]string{"H8": "Q", "I8": "i"})
	if err := layout.Check(&b, play); err != nil {
		fmt.Println(err)
		return
	}
	word := b.Words(play)[0]
	fmt.Println(word.Place(), set.Format(word.Tiles), layout.Score(&b, set, play))
	// Output: 8H Qi 20
}
