package keypad

import (
	"slices"
	"time"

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

func (p *Panel) noticeView() view {
	n := p.notice
	v := view{title: n.title, text: capital(n.text)}
	for _, o := range n.options {
		v.options = append(v.options, option{o.key, o.label, func() { p.notice = nil; o.do() }})
	}
	dismiss := func() { p.notice = nil }
	v.options = append(v.options, option{"*", "OK", dismiss})
	v.unlisted = []option{{"#", "", dismiss}}
	return v
}

// Tell shows the players that something went wrong.
func (p *Panel) Tell(text string) {
	p.off = false
	p.alert(notice{text: text})
}

func (p *Panel) alert(n notice) {
	// A refusal comes twice, in the reply and in the player's hand.
	if p.notice == nil || p.notice.text != n.text {
		p.Look()
	}
	p.notice, p.active = &n, p.Now()
	p.news = false
}

// interrupt is for a refusal that may not concern whoever is typing a rack.
func (p *Panel) interrupt(reason, cause string) {
	p.refuse(reason, cause)
	p.news = p.top().typing && p.top().lasts
}

func (p *Panel) refuse(reason, cause string) {
	n := notice{text: reason}
	switch cause {
	case api.CauseWord, api.CauseLevel:
		n.options = []option{
			{"1", "Allow once", func() { p.doNow(api.Command{Cmd: api.CmdAllow}) }},
			{"2", "Add word", func() { p.doNow(api.Command{Cmd: api.CmdAddWord}) }},
		}
	case api.CauseRack:
		if !p.top().typing && !p.state.NoRacks {
			n.options = []option{{"1", "Retype rack", func() { p.typeRack(p.state.Turn, nil) }}}
		}
	case api.CauseCamera, api.CauseNoBoard, api.CauseCovered, api.CauseGlare, api.CauseDark, api.CauseBlurred:
		n.options = []option{{"6", "By hand", p.enterByHand}}
	}
	p.alert(n)
}

func hasWarning(warnings []api.Warning, w api.Warning) bool {
	return slices.ContainsFunc(warnings, func(other api.Warning) bool {
		return other.Kind == w.Kind && other.Key == w.Key && other.Text == w.Text
	})
}

// noteWarnings shows each warning once, when the screen is free for it.
func (p *Panel) noteWarnings() {
	over := func(w api.Warning) bool { return !hasWarning(p.state.Warnings, w) }
	p.warned = slices.DeleteFunc(p.warned, over)
	if n := p.notice; n != nil && n.warning != nil && (over(*n.warning) || p.Now().After(n.until)) {
		p.notice = nil
	}
	for _, w := range p.state.Warnings {
		if !hasWarning(p.warned, w) && p.inGame() && p.notice == nil && len(p.stack) == 0 && p.state.Question == nil {
			p.warned = append(p.warned, w)
			p.alert(notice{text: w.Text, warning: &w, until: p.Now().Add(warnFor)})
		}
	}
}

func (p *Panel) offerToCarryOn() {
	carryOn := func() {
		p.closePages()
		if p.state.Paused {
			p.togglePause()
		}
	}
	p.open(func() view {
		return view{scores: true, text: "The game was saved", options: []option{
			{"1", "Carry on", carryOn},
			{"2", "New", p.openSetUp},
		}, unlisted: []option{{"*", "", p.closePages}, p.menuOption()}}
	})
}
