package keypad

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (p *Panel) answer(value string) {
	then := p.conclude
	if p.checking {
		then = p.concludeCheck
	}
	p.ask(api.Command{Cmd: api.CmdAnswer, Value: value, Revision: new(p.state.Revision)}, then)
}

// questionView puts the referee's question. Any kind can be answered from its
// choices; those about a tile also take any letter.
func (p *Panel) questionView() view {
	q := *p.state.Question
	if whole := p.hand(q.Player).Question; whole != nil && whole.Kind == q.Kind && whole.Square == q.Square {
		q = *whole
	}
	cancel := option{"*", "Cancel", func() { p.do(api.Command{Cmd: api.CmdCancel}) }}
	v := view{text: q.Text}
	for i, choice := range q.Choices[:min(len(q.Choices), 9)] {
		v.options = append(v.options, option{padKeys[i:][:1], choice.Label, func() { p.answer(choice.Value) }})
		if q.Kind == api.AskNoTiles && choice.Value == "exchange" && p.tracksRack(q.Player) {
			v.options[i].do = p.exchange
		}
	}
	switch q.Kind {
	case api.AskLeftover:
		v.options = []option{{"1", "Type them", func() { p.askLeftover(q.Player) }}, p.menuOption()}
		return v
	case api.AskBlank, api.AskTile:
		if len(v.options) == 0 && q.Kind == api.AskBlank {
			return p.spellView(q, option{"*", "Esc", cancel.do})
		}
		other := option{"0", "Other", func() { p.open(func() view { return p.spellView(q, option{"*", "Esc", p.back}) }) }}
		for len(v.options) > 1 && rows(append(slices.Clone(v.options), other, cancel)...) > 2 {
			v.options = v.options[:len(v.options)-1]
		}
		v.options = append(v.options, other)
		v.letter = p.code().typed(p.answer)
	}
	v.options = append(v.options, cancel)
	v.unlisted = []option{p.menuOption()}
	return v
}

// spellView answers a question about a square with the keypad's code for a tile.
func (p *Panel) spellView(q api.Question, leave option) view {
	title, none := "Tile at "+q.Square, option{"#", "No", func() { p.confirm("Is "+q.Square+" empty?", "", func() { p.answer(".") }) }}
	if q.Kind == api.AskBlank {
		title = "Blank at " + q.Square
		none.do = func() { p.confirm("No blank at "+q.Square+"?", "", func() { p.answer("!") }) }
	}
	p.speller.code = p.code()
	return p.speller.view(title, "_", p.answer, leave, none)
}
