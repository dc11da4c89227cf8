package keypad

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A view is a screen and what its keys do.
type view struct {
	title, big, text string
	scores           bool
	qr               string
	options          []option
	unlisted         []option     // keys that work too: those on a menu's other pages
	letter           func(string) // takes a keyboard's letter, in upper case
}

type option struct {
	key, label string
	do         func()
}

// padKeys are the keys that can choose something, in the order that they are given out.
const padKeys = "1234567890ABCD"

func (p *Panel) backOption() option { return option{"*", "Back", p.back} }

func (p *Panel) view() view {
	switch {
	case p.off:
		return view{title: "Switching off", text: "The game is saved. Unplug when the green light stops."}
	case p.notice != nil && !p.news:
		return p.noticeView()
	case len(p.stack) > 0:
		v := p.top().view()
		if p.news {
			v.title = p.headline()
		}
		return v
	}
	return p.gameView()
}

// headline is the news that typing is holding up.
func (p *Panel) headline() string {
	if p.notice != nil || p.state.Question != nil || len(p.state.Sheet) == 0 {
		return "Referee waits"
	}
	line := p.state.Sheet[len(p.state.Sheet)-1]
	return fmt.Sprintf("%s %+d", clip(p.name(line.Player), 7), line.Score)
}

// Screen returns what the display should show now.
func (p *Panel) Screen() display.Screen {
	p.catchUp()
	v := p.view()
	s := display.Screen{Title: v.title, Big: v.big, Lines: display.Wrap(v.text), Dim: p.DimAfter > 0 && p.untilDim() <= 0 && !p.clockRuns()}
	if v.scores {
		s.Scores = p.scores()
	}
	if v.qr != "" {
		s.QR, _ = display.QR(v.qr) // text too long for a code is still there to read
	}
	for _, o := range v.options {
		s.Keys = append(s.Keys, p.keyName(o.key)+" "+o.label)
	}
	return s
}

// Stopped is the screen to leave behind when the daemon ends.
func (p *Panel) Stopped() display.Screen {
	if p.off {
		return p.Screen()
	}
	return display.Screen{Title: "Scrabbletron", Lines: display.Wrap("The referee has stopped. The game is saved."), Dim: true}
}

func (p *Panel) keyName(key string) string {
	if i := strings.Index("ABCD#", key); p.numpad && i >= 0 {
		return []string{"/", "-", "+", ".", "↵"}[i]
	}
	return key
}

// NextChange says how soon the screen may change by itself, if it may at all.
func (p *Panel) NextChange() (time.Duration, bool) {
	switch {
	case p.clockRuns():
		return (p.timeLeft(p.state.Turn)%time.Second+time.Second)%time.Second + time.Millisecond, true
	case len(p.pending) > 0 || p.news || p.notice != nil && p.notice.warning != nil || p.Now().Sub(p.lastKey) <= peekFor:
		return time.Second / 2, true
	}
	return p.untilDim(), p.untilDim() > 0
}

func (p *Panel) untilDim() time.Duration { return p.DimAfter - p.Now().Sub(p.active) }

func (p *Panel) clockRuns() bool { return p.state.Clock != nil && p.state.Clock.Running }

func (p *Panel) timeLeft(player int) time.Duration {
	left := time.Duration(p.state.Clock.LeftMs[player]) * time.Millisecond
	if p.clockRuns() && player == p.state.Turn {
		left -= p.Now().Sub(p.stateAt)
	}
	return left
}

func (p *Panel) scores() []display.Score {
	scores := make([]display.Score, len(p.state.Players))
	for i, player := range p.state.Players {
		scores[i] = display.Score{Name: player.Name, Points: player.Score, Turn: i == p.state.Turn}
		if p.state.Phase == api.PhaseOver {
			scores[i].Turn = slices.Contains(p.state.Winners, i)
		} else if p.state.Clock != nil {
			scores[i].Clock = clockText(p.timeLeft(i))
		}
	}
	return scores
}

// clockText rounds up, as a game clock does: 0:00 is the last second that costs nothing.
func clockText(left time.Duration) string {
	sign, seconds := "", (left+time.Second-1)/time.Second
	if left <= -time.Second {
		sign, seconds = "-", -left/time.Second
	}
	return fmt.Sprintf("%s%d:%02d", sign, seconds/60, seconds%60)
}

func length(text string) int { return len([]rune(text)) }

func clip(text string, width int) string {
	r := []rune(text)
	return strings.TrimSpace(string(r[:min(len(r), max(width, 0))]))
}

// fit puts a name into a line, shortening the name if the line would be too long.
func fit(format, name string) string {
	return fmt.Sprintf(format, clip(name, display.Columns-length(fmt.Sprintf(format, ""))))
}

func capital(text string) string {
	r := []rune(text)
	if len(r) > 0 {
		r[0] = unicode.ToUpper(r[0])
	}
	return string(r)
}

// rows is how many rows of the smallest display the options take.
func rows(options ...option) int {
	n, used := 0, display.Columns
	for _, o := range options {
		width := 2 + length(o.label)
		if used += 1 + width; used > display.Columns {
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

// view pages the options above the footer. Those with no key get one, from 1 on each page.
func (m *menu) view(title string, options []option, footer ...option) view {
	const menuRows = 4
	first, end := 0, len(options)
	if rows(slices.Concat(options, footer)...) > menuRows || end > 9 && options[0].key == "" {
		footer = slices.Insert(footer, 0, option{m.more, "More", func() { m.at = end % len(options) }})
		for end = 0; end <= min(m.at, len(options)-1); {
			first, end = end, end+1
			for end < len(options) && end-first < 9 && rows(slices.Concat(options[first:end+1], footer)...) <= menuRows {
				end++
			}
		}
	}
	v := view{title: title}
	for i, o := range options {
		do := o.do
		o.do = func() { m.at = i; do() }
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
func (p *Panel) choose(title string, options ...option) {
	m := menu{more: "#"}
	p.stack = append(p.stack, page{lasts: p.top().lasts, view: func() view { return m.view(title, options, p.backOption()) }})
}

// confirm asks before something that a slip of the finger should not do. Any other
// key is a no, so that tiles typed at the wrong screen seldom add up to a yes.
func (p *Panel) confirm(title, text string, yes func(), others ...option) {
	p.open(func() view {
		v := view{title: title, text: text, options: slices.Concat([]option{{"1", "Yes", yes}}, others, []option{p.backOption()})}
		for _, key := range padKeys + "#" {
			v.unlisted = append(v.unlisted, option{string(key), "", p.back})
		}
		return v
	})
}

// choosePlayer calls then with one of those still playing, asking which only if it must.
func (p *Panel) choosePlayer(title string, may func(player int) bool, then func(player int)) {
	var options []option
	for i, player := range p.state.Players {
		if !player.Resigned && may(i) {
			options = append(options, option{fmt.Sprint(i + 1), clip(player.Name, 16), func() { then(i) }})
		}
	}
	if len(options) == 1 {
		options[0].do()
		return
	}
	p.choose(title, options...)
}

func anyone(int) bool { return true }
