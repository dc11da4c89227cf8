package keypad

import (
	"fmt"
	"slices"

	"github.com/scrabbletron/scrabbletron/display"
)

// rows is how many rows of the smallest display the options take.
func rows(options ...option) int {
	n, used := 0, display.Columns
	for _, o := range options {
		width := 2 + length(o.label)
		used += 1 + width
		if used > display.Columns {
			n, used = n+1, width
		}
	}
	return n
}

// A menu shows as many of its options as the smallest display has rows for.
type menu struct {
	more string // the key that turns the page
	at   int    // an option on the page that is showing
}

// menuView pages the options above the footer. Those with no key get one, from 1 on each page.
func (d *Dialogue) menuView(m *menu, title string, options []option, footer ...option) view {
	const menuRows = 4
	first, end := 0, len(options)
	if rows(slices.Concat(options, footer)...) > menuRows || end > 9 && options[0].key == "" {
		footer = slices.Insert(footer, 0, option{m.more, d.say("keypad.more"), func() { m.at = end % len(options) }})
		for end = 0; end <= min(m.at, len(options)-1); {
			first, end = end, end+1
			fits := func() bool { return rows(slices.Concat(options[first:end+1], footer)...) <= menuRows }
			for end < len(options) && end-first < 9 && fits() {
				end++
			}
		}
	}
	v := view{title: title}
	for i, o := range options {
		do := o.do
		o.do = func() {
			m.at = i
			do()
		}
		if i < first || i >= end {
			v.unlisted = append(v.unlisted, o)
			continue
		}
		if o.key == "" {
			o.key = padKeys[i-first:][:1]
		}
		v.options = append(v.options, o)
	}
	v.options = append(v.options, footer...)
	return v
}

// choose opens a menu.
func (d *Dialogue) choose(title string, options ...option) {
	m := menu{more: "#"}
	show := func() view { return d.menuView(&m, title, options, d.backOption()) }
	d.stack = append(d.stack, page{lasts: d.top().lasts, view: show})
}

// confirm asks before something that a slip of the finger should not do. Any other
// key is a no, so that tiles typed at the wrong screen seldom add up to a yes.
func (d *Dialogue) confirm(title, text string, yes func(), others ...option) {
	d.open(func() view {
		v := view{title: title, text: text}
		v.options = slices.Concat([]option{{"1", d.say("keypad.yes"), yes}}, others, []option{d.backOption()})
		for _, key := range padKeys + "#" {
			v.unlisted = append(v.unlisted, option{string(key), "", d.back})
		}
		return v
	})
}

// choosePlayer calls then with one of those still playing, asking which only if it must.
func (d *Dialogue) choosePlayer(title string, may func(player int) bool, then func(player int)) {
	var options []option
	for i, player := range d.state.Players {
		if !player.Resigned && may(i) {
			options = append(options, option{fmt.Sprint(i + 1), clip(player.Name, 16), func() { then(i) }})
		}
	}
	if len(options) == 1 {
		options[0].do()
		return
	}
	d.choose(title, options...)
}

func anyone(int) bool { return true }
