package keypad

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// openHint takes the first step of a hint, or shows again the steps already taken.
func (d *Dialogue) openHint() {
	player := d.state.Turn
	if slices.Contains(d.lacking(), player) {
		d.typeDraw(player, func() {
			if d.state.Turn == player {
				d.showHint(player)
			}
		})
		return
	}
	d.showHint(player)
}

func (d *Dialogue) showHint(player int) {
	step := func() {
		d.ask(api.Command{Cmd: api.CmdHint, Player: &player}, func(r api.Reply) {
			if r.Status == api.StatusRefused {
				d.closePages()
				d.report(r)
			}
		})
	}
	if d.hand(player).Hint == nil {
		step()
	}
	d.open(func() view {
		v := view{title: d.fit("keypad.hint_for", "name", d.name(player)), text: d.say("keypad.thinking")}
		if hint := d.hand(player).Hint; hint != nil {
			var next string
			v.text, next = d.hintText(hint)
			if hint.Why != "" {
				v.text += "\n" + d.word(hint.Why, hint.WhyWording)
			}
			if hint.Step < api.HintSteps && next != "" {
				v.options = []option{{"2", next, step}}
			}
		}
		v.options = append(v.options, option{"*", d.say("keypad.hide"), d.closePages})
		return v
	})
}

// hintText returns what a hint says, and the name of its next step if it has any.
func (d *Dialogue) hintText(hint *api.Hint) (text, next string) {
	if instead := hint.Instead; instead != nil {
		next = either(hint.Step < 2, d.say("keypad.how_many"), d.say("keypad.which"))
		return d.word(instead.Text, instead.Wording), either(instead.Kind == api.CmdExchange, next, "")
	}
	next = either(hint.Step < 2, d.say("keypad.where"), d.say("keypad.the_word"))
	return d.word(hint.Text, hint.Wording), either(hint.Score > 0, next, "")
}
