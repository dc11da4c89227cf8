package keypad

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const warnFor = 15 * time.Second

// A notice lies over everything until it is read or the game moves on.
type notice struct {
	title, text string
	options     []option
	warning     *api.Warning // with which it also goes
	until       time.Time    // for a warning, so that a table with no keypad gets its scores back
}

func (d *Dialogue) noticeView() view {
	n := d.notice
	v := view{title: n.title, text: capital(n.text)}
	for _, o := range n.options {
		v.options = append(v.options, option{o.key, o.label, func() {
			d.notice = nil
			o.do()
		}})
	}
	dismiss := func() { d.notice = nil }
	v.options = append(v.options, option{"*", d.say("keypad.ok"), dismiss})
	v.unlisted = []option{{"#", "", dismiss}}
	return v
}

// Tell shows the players that something went wrong.
func (d *Dialogue) Tell(m *message.Message) {
	d.off = false
	d.alert(notice{text: d.locale().Text(m)})
}

func (d *Dialogue) alert(n notice) {
	d.Alert()
	d.notice, d.active = &n, d.Now()
	d.news = false
}

// interrupt is for a refusal that may not concern whoever is typing a rack.
func (d *Dialogue) interrupt(reason, cause string) {
	d.refuse(reason, cause)
	d.news = d.top().typing && d.top().lasts
}

func (d *Dialogue) refuse(reason, cause string) {
	n := notice{text: reason}
	switch cause {
	case api.CauseWord, api.CauseLevel:
		if d.may(api.CmdAllow) {
			n.options = []option{
				{"1", d.say("keypad.allow_once"), func() { d.doNow(api.Command{Cmd: api.CmdAllow}) }},
				{"2", d.say("keypad.add_word"), func() { d.doNow(api.Command{Cmd: api.CmdAddWord}) }},
			}
		}
	case api.CauseRack:
		if !d.top().typing && d.may(api.CmdRack) {
			n.options = []option{{"1", d.say("keypad.retype_rack"), func() { d.typeRack(d.state.Turn, nil) }}}
		}
	case api.CauseCamera, api.CauseNoBoard, api.CauseCovered, api.CauseGlare, api.CauseDark, api.CauseBlurred:
		n.options = []option{{"6", d.say("keypad.by_hand"), d.enterByHand}}
		if d.may(api.CmdComputerMove) {
			n.options = []option{d.withoutCamera()}
		}
	}
	d.alert(n)
}

func hasWarning(warnings []api.Warning, w api.Warning) bool {
	return slices.ContainsFunc(warnings, func(other api.Warning) bool {
		return other.Kind == w.Kind && other.Key == w.Key && other.Text == w.Text
	})
}

// noteWarnings shows each warning once, when the screen is free for it.
func (d *Dialogue) noteWarnings() {
	over := func(w api.Warning) bool { return !hasWarning(d.state.Warnings, w) }
	d.warned = slices.DeleteFunc(d.warned, over)
	if n := d.notice; n != nil && n.warning != nil && (over(*n.warning) || d.Now().After(n.until)) {
		d.notice = nil
	}
	for _, w := range d.state.Warnings {
		if !hasWarning(d.warned, w) && d.inGame() && d.notice == nil && len(d.stack) == 0 && d.state.Question == nil {
			d.warned = append(d.warned, w)
			d.alert(notice{text: d.word(w.Text, w.Wording), warning: &w, until: d.Now().Add(warnFor)})
		}
	}
}

func (d *Dialogue) offerToCarryOn() {
	carryOn := func() {
		d.closePages()
		if d.state.Paused {
			d.togglePause()
		}
	}
	d.open(func() view {
		return view{scores: true, text: d.say("keypad.was_saved"), options: []option{
			{"1", d.say("keypad.carry_on"), carryOn},
			{"2", d.say("keypad.new"), d.openSetUp},
		}, unlisted: []option{{"*", "", d.closePages}, d.menuOption()}}
	})
}
