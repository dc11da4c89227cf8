package keypad

import (
	"fmt"
	"slices"
	"strings"
	"time"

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

func (d *Dialogue) backOption() option { return option{"*", d.say("keypad.back"), d.back} }

func (d *Dialogue) view() view {
	switch {
	case d.off:
		return view{title: d.say("keypad.switching_off"), text: d.say("keypad.unplug")}
	case d.onTrial():
		return d.trialView()
	case d.notice != nil && !d.news:
		return d.noticeView()
	case len(d.stack) > 0:
		v := d.top().view()
		if d.news {
			v.title = d.headline()
		}
		return v
	}
	return d.gameView()
}

// headline is the news that typing is holding up.
func (d *Dialogue) headline() string {
	if d.notice != nil || d.state.Question != nil || len(d.state.Sheet) == 0 {
		return d.say("keypad.referee_waits")
	}
	line := d.state.Sheet[len(d.state.Sheet)-1]
	return fmt.Sprintf("%s %+d", clip(d.name(line.Player), 7), line.Score)
}

// Screen returns what the display should show now.
func (d *Dialogue) Screen() display.Screen {
	d.catchUp()
	v := d.view()
	s := display.Screen{Title: v.title, Big: v.big, Lines: display.Wrap(v.text), Large: d.LargeType}
	s.Dim = d.DimAfter > 0 && d.untilDim() <= 0 && !d.clockRuns()
	if v.scores {
		s.Scores = d.scores()
	}
	if v.qr != "" {
		s.QR, _ = display.QR(v.qr) // text too long for a code is still there to read
	}
	for _, o := range v.options {
		s.Keys = append(s.Keys, d.keyName(o.key)+" "+o.label)
	}
	return s
}

// Stopped is the screen to leave behind when the daemon ends.
func (d *Dialogue) Stopped() display.Screen {
	if d.off {
		return d.Screen()
	}
	return display.Screen{Title: "Scrabbletron", Lines: display.Wrap(d.say("keypad.stopped")), Dim: true}
}

func (d *Dialogue) keyName(key string) string {
	if i := strings.Index("ABCD#", key); d.numpad && i >= 0 {
		return []string{"/", "-", "+", ".", "↵"}[i]
	}
	return key
}

// NextChange says how soon the screen may change by itself, if it may at all.
func (d *Dialogue) NextChange() (time.Duration, bool) {
	switch {
	case d.clockRuns():
		return (d.timeLeft(d.state.Turn)%time.Second+time.Second)%time.Second + time.Millisecond, true
	case d.onTrial():
		return trialLasts, true
	case len(d.pending) > 0, d.news, d.notice != nil && d.notice.warning != nil, d.Now().Sub(d.lastKey) <= peekFor:
		return time.Second / 2, true
	}
	return d.untilDim(), d.untilDim() > 0
}

func (d *Dialogue) untilDim() time.Duration { return d.DimAfter - d.Now().Sub(d.active) }

func (d *Dialogue) clockRuns() bool { return d.state.Clock != nil && d.state.Clock.Running }

func (d *Dialogue) timeLeft(player int) time.Duration {
	left := time.Duration(d.state.Clock.LeftMs[player]) * time.Millisecond
	if d.clockRuns() && player == d.state.Turn {
		left -= d.Now().Sub(d.stateAt)
	}
	return left
}

func (d *Dialogue) scores() []display.Score {
	scores := make([]display.Score, len(d.state.Players))
	for i, player := range d.state.Players {
		scores[i] = display.Score{Name: player.Name, Points: player.Score, Turn: i == d.state.Turn}
		if d.state.Phase == api.PhaseOver {
			scores[i].Turn = slices.Contains(d.state.Winners, i)
		} else if d.state.Clock != nil {
			scores[i].Clock = clockText(d.timeLeft(i))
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
