package keypad

import (
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

// trialLasts is how soon the keys work again once the phone that is trying them has gone.
const trialLasts = 3 * time.Second

// A trial is a test of the wiring, during which a press is noted and does nothing else.
type trial struct {
	until   time.Time
	locale  message.Locale
	pressed []string // each key once, the latest last
}

// Trial begins a test of the keys, or keeps one going, and returns the keys that it has seen.
// Every button is called "button". A game in play is never interrupted.
func (d *Dialogue) Trial(locale message.Locale) (pressed []string) {
	if !d.onTrial() {
		d.trial = trial{}
	}
	d.active = d.Now()
	d.trial.until, d.trial.locale = d.active.Add(trialLasts), locale
	return slices.Clone(d.trial.pressed)
}

func (d *Dialogue) onTrial() bool { return d.Now().Before(d.trial.until) && !d.inGame() }

func (t *trial) note(key string) {
	if key == "long" || strings.HasPrefix(key, "button") {
		key = "button"
	}
	t.pressed = slices.DeleteFunc(t.pressed, func(earlier string) bool { return earlier == key })
	t.pressed = append(t.pressed, key)
}

func (d *Dialogue) trialView() view {
	v := view{title: d.say("keypad.trial"), text: d.say("keypad.trial_how")}
	if n := len(d.trial.pressed); n > 0 {
		last := d.trial.pressed[n-1]
		v.big = either(last == "button", d.say("keypad.button"), last)
	}
	return v
}
