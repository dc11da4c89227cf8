package keypad

import (
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// challengeable reports whether the key that otherwise opens the judge holds or challenges a play.
func (d *Dialogue) challengeable() bool { return d.may(api.CmdChallenge) || d.may(api.CmdHold) }

// openJudge reads a word, and shows whether it is valid and what it means.
func (d *Dialogue) openJudge() {
	var tiles []string
	k := picker{code: d.code()}
	take := func(tile string) {
		if tile != "?" && len(tiles) < board.Size {
			tiles = append(tiles, tile)
		}
	}
	ask := func() {
		if len(tiles) > 0 {
			d.ask(api.Command{Cmd: api.CmdJudge, Value: strings.Join(tiles, "")}, d.showVerdict)
		}
	}
	d.stack = append(d.stack, page{typing: true, lasts: true, view: func() view {
		erase := d.erase(len(tiles), func() { tiles = tiles[:len(tiles)-1] })
		ok := option{"#", d.say("keypad.ok"), ask}
		return d.pickerView(&k, d.say("keypad.judge_word"), strings.Join(tiles, "")+"_", take, erase, ok)
	}})
}

func (d *Dialogue) showVerdict(r api.Reply) {
	d.conclude(r)
	if len(r.Verdicts) == 0 {
		return
	}
	verdict := r.Verdicts[0]
	text := d.say(either(verdict.Valid, "keypad.is_a_word", "keypad.is_no_word"))
	if len(verdict.Meanings) > 0 {
		text += "\n" + verdict.Meanings[0].Text
	}
	d.openLasting(func() view {
		return view{title: verdict.Word, text: text, options: []option{d.backOption()}}
	})
}
