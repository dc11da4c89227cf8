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
			v.text = d.word(hint.Text, hint.Wording)
			if hint.Why != "" {
				v.text += "\n" + d.word(hint.Why, hint.WhyWording)
			}
			if hint.Step < api.HintSteps && (hint.Score > 0 || hint.Swap) {
				v.options = []option{{"2", d.nextStep(hint), step}}
			}
		}
		v.options = append(v.options, option{"*", d.say("keypad.hide"), d.closePages})
		return v
	})
}

func (d *Dialogue) nextStep(hint *api.Hint) string {
	if hint.Swap {
		return either(hint.Step < 2, d.say("keypad.how_many"), d.say("keypad.which"))
	}
	return either(hint.Step < 2, d.say("keypad.where"), d.say("keypad.the_word"))
}
