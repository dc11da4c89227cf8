package keypad

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// enterByHand asks for a play's first square, its direction and its tiles.
func (p *Panel) enterByHand() {
	p.askLine("Word's first column", "A=1 E=5 H=8 L=12", true, func(column int) {
		p.askLine(fmt.Sprintf("Column %c. Which row?", 'A'+column), "Top=1 middle=8", false, func(row int) {
			start := board.At(row, column)
			p.choose("From "+start.String(),
				option{"1", "Across", func() { p.typeWord(start, board.Across) }},
				option{"2", "Down", func() { p.typeWord(start, board.Down) }})
		})
	})
}

// askLine reads a number from 1 to 15, and passes it on counted from 0. Only a 1
// needs a second key.
func (p *Panel) askLine(title, guide string, byLetter bool, then func(int)) {
	teen := false
	p.open(func() view {
		v := view{title: title, text: guide + "\nType 1 to 15", options: []option{p.backOption()}}
		number := func(key string, n int) {
			v.unlisted = append(v.unlisted, option{key, "", func() { teen = false; then(n - 1) }})
		}
		if teen {
			v.text, v.big = "Then 0 to 5", "1_"
			v.options = []option{{"#", "Just 1", func() { teen = false; then(0) }}, {"*", "Del", func() { teen = false }}}
			for n := 10; n <= board.Size; n++ {
				number(fmt.Sprint(n-10), n)
			}
			return v
		}
		v.unlisted = []option{{"1", "", func() { teen = true }}}
		for n := 2; n <= 9; n++ {
			number(fmt.Sprint(n), n)
		}
		for n := 0; byLetter && n < board.Size; n++ {
			number(string(rune('A'+n)), n+1)
		}
		return v
	})
}

// A word is a play being typed. The tiles already on the board fill themselves in.
type word struct {
	start     board.Square
	direction board.Direction
	tiles     []string
}

// lay returns the new tiles by square, the word so far, and whether another tile would fit.
func (w *word) lay(old map[string]string) (squares map[string]string, text string, room bool) {
	squares = map[string]string{}
	for at, on := w.start, true; on; at, on = at.Step(w.direction, 1) {
		tile := old[at.String()]
		if tile == "" && len(squares) == len(w.tiles) {
			return squares, text, len(squares) < board.RackSize
		}
		if tile == "" {
			tile = w.tiles[len(squares)]
			squares[at.String()] = tile
		}
		text += tile
	}
	return squares, text, false
}

func (p *Panel) typeWord(start board.Square, direction board.Direction) {
	w, k, blank := word{start: start, direction: direction}, picker{code: p.code()}, false
	take := func(tile string) {
		if tile == "?" {
			blank = true
			return
		}
		if blank {
			tile = strings.ToLower(tile)
		}
		w.tiles, blank = append(w.tiles, tile), false
	}
	p.stack = append(p.stack, page{typing: true, view: func() view {
		squares, text, room := w.lay(p.state.Board)
		if blank {
			return k.view("Blank is", text+"?", take, option{"*", "Del", func() { blank = false }})
		}
		erase := p.erase(len(w.tiles), func() { w.tiles = w.tiles[:len(w.tiles)-1] })
		ok := option{"#", "OK", func() { p.doNow(api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: squares}}) }}
		title := fmt.Sprint(start, " ", direction)
		if !room {
			return view{title: title, big: text, options: []option{erase, ok}}
		}
		return k.view(title, text+"_", take, erase, ok)
	}})
}
