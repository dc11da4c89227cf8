package keypad

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// enterByHand asks for a play's first square, its direction and its tiles.
func (d *Dialogue) enterByHand() {
	d.askLine(d.say("keypad.first_column"), d.say("keypad.column_guide"), true, func(column int) {
		title := d.say("keypad.which_row", "column", string(rune('A'+column)))
		d.askLine(title, d.say("keypad.row_guide"), false, func(row int) {
			start := board.At(row, column)
			d.choose(d.say("keypad.from", "square", start),
				option{"1", d.say("keypad.across"), func() { d.typeWord(start, board.Across) }},
				option{"2", d.say("keypad.down"), func() { d.typeWord(start, board.Down) }})
		})
	})
}

// askLine reads a number from 1 to 15, and passes it on counted from 0. Only a 1
// needs a second key.
func (d *Dialogue) askLine(title, guide string, byLetter bool, then func(int)) {
	teen := false
	take := func(n int) {
		teen = false
		then(n - 1)
	}
	d.open(func() view {
		v := view{title: title, text: guide, options: []option{d.backOption()}}
		number := func(key string, n int) {
			v.unlisted = append(v.unlisted, option{key, "", func() { take(n) }})
		}
		if teen {
			v.text, v.big = d.say("keypad.then_0_to_5"), "1_"
			v.options = []option{
				{"#", d.say("keypad.just_1"), func() { take(1) }},
				{"*", d.say("keypad.del"), func() { teen = false }},
			}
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

func (d *Dialogue) typeWord(start board.Square, direction board.Direction) {
	w, k, blank := word{start: start, direction: direction}, picker{code: d.code()}, false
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
	d.stack = append(d.stack, page{typing: true, view: func() view {
		squares, text, room := w.lay(d.state.Board)
		if blank {
			erase := option{"*", d.say("keypad.del"), func() { blank = false }}
			return d.pickerView(&k, d.say("keypad.blank_is"), text+"?", take, erase)
		}
		erase := d.erase(len(w.tiles), func() { w.tiles = w.tiles[:len(w.tiles)-1] })
		play := api.Command{Cmd: api.CmdPlay, Tiles: api.Tiles{Squares: squares}}
		ok := option{"#", d.say("keypad.ok"), func() { d.doNow(play) }}
		title := d.say("keypad.place."+direction.String(), "square", start)
		if !room {
			return view{title: title, big: text, options: []option{erase, ok}}
		}
		return d.pickerView(&k, title, text+"_", take, erase, ok)
	}})
}
