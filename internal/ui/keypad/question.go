package keypad

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (d *Dialogue) answer(value string) {
	then := d.conclude
	if d.checking {
		then = d.concludeCheck
	}
	d.ask(api.Command{Cmd: api.CmdAnswer, Value: value, Revision: new(d.state.Revision)}, then)
}

// questionView puts the referee's question. Any kind can be answered from its
// choices; those about a tile also take any letter.
func (d *Dialogue) questionView() view {
	q := *d.state.Question
	if whole := d.hand(q.Player).Question; whole != nil && whole.Kind == q.Kind && whole.Square == q.Square {
		q = *whole
	}
	cancel := option{"*", d.say("keypad.cancel"), func() { d.do(api.Command{Cmd: api.CmdCancel}) }}
	v := view{text: capital(d.word(q.Text, q.Wording))}
	for i, choice := range q.Choices[:min(len(q.Choices), 9)] {
		label := capital(d.word(choice.Label, choice.Wording))
		v.options = append(v.options, option{padKeys[i:][:1], label, func() { d.answer(choice.Value) }})
		if q.Kind == api.AskNoTiles && choice.Value == "exchange" && d.tracksRack(q.Player) {
			v.options[i].do = d.exchange
		}
	}
	switch q.Kind {
	case api.AskLeftover:
		v.options = []option{{"1", d.say("keypad.type_them"), func() { d.askLeftover(q.Player) }}, d.menuOption()}
		return v
	case api.AskBlank, api.AskTile:
		if len(v.options) == 0 && q.Kind == api.AskBlank {
			return d.spellView(q, option{"*", d.say("keypad.esc"), cancel.do})
		}
		spell := func() view { return d.spellView(q, option{"*", d.say("keypad.esc"), d.back}) }
		other := option{"0", d.say("keypad.other"), func() { d.open(spell) }}
		for len(v.options) > 1 && rows(append(slices.Clone(v.options), other, cancel)...) > 2 {
			v.options = v.options[:len(v.options)-1]
		}
		v.options = append(v.options, other)
		v.letter = d.code().typed(d.answer)
	}
	v.options = append(v.options, cancel)
	v.unlisted = []option{d.menuOption()}
	return v
}

// spellView answers a question about a square with the keypad's code for a tile.
func (d *Dialogue) spellView(q api.Question, leave option) view {
	title, answer := d.say("keypad.tile_at", "square", q.Square), "."
	sure := d.say("keypad.confirm_empty", "square", q.Square)
	if q.Kind == api.AskBlank {
		title, answer = d.say("keypad.blank_at", "square", q.Square), "!"
		sure = d.say("keypad.confirm_no_blank", "square", q.Square)
	}
	none := option{"#", d.say("keypad.no"), func() { d.confirm(sure, "", func() { d.answer(answer) }) }}
	d.speller.code = d.code()
	return d.pickerView(&d.speller, title, "_", d.answer, leave, none)
}
