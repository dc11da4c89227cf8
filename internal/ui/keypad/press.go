package keypad

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// numpadKeys are the keypad's keys as a USB numpad has them.
var numpadKeys = map[string]string{"/": "A", "-": "B", "+": "C", ".": "D", "enter": "#", "backspace": "*"}

// Press takes a press as package input names it.
func (d *Dialogue) Press(key string) {
	d.active = d.Now()
	switch pad, onNumpad := numpadKeys[key]; {
	case d.off || d.state.Phase == "" && key != "keyboard":
	case key == "keyboard":
		d.numpad = true
	case d.onTrial():
		d.trial.note(cmp.Or(pad, key))
	case key == "long":
		d.togglePause()
	case strings.HasPrefix(key, "button"):
		d.pressButton(key)
	case onNumpad:
		d.numpad = true
		d.pressKey(pad)
	default:
		d.numpad = d.numpad && !strings.Contains("ABCD#", key)
		d.pressKey(key)
	}
}

func (d *Dialogue) pressKey(key string) {
	// A key that came twice must not answer the next question too.
	if _, waiting := d.waitingFor(); waiting {
		return
	}
	v := d.view()
	d.lastKey = d.Now()
	if v.letter != nil && !strings.Contains(padKeys+"*#", key) {
		v.letter(strings.ToUpper(key))
		return
	}
	for _, o := range slices.Concat(v.options, v.unlisted) {
		if o.key == strings.ToUpper(key) {
			o.do()
			return
		}
	}
}

func (d *Dialogue) togglePause() {
	if d.state.Paused {
		d.do(api.Command{Cmd: api.CmdResume})
	} else if d.inGame() {
		d.do(api.Command{Cmd: api.CmdPause})
	}
}

func (d *Dialogue) clockWaits() bool { return d.state.Clock != nil && !d.state.Clock.Started }

// pressButton ends the turn. A player's own button is theirs from the first turn
// that it ends in a game, so nobody has to say who sits where.
func (d *Dialogue) pressButton(button string) {
	if reading, _ := d.waitingFor(); reading {
		return
	}
	d.notice = nil
	player, known := d.buttons[button]
	forComputer := d.state.Computer != nil // anybody may have laid its tiles
	if !known || forComputer {
		player = d.state.Turn
	}
	// Were an opponent's button learnt for a player who has one, its owner would be locked out.
	another := !known && button != "button" && slices.Contains(slices.Collect(maps.Values(d.buttons)), player)
	switch {
	case d.state.Phase == api.PhaseIdle && len(d.stack) == 0:
		d.openSetUp()
	case !d.inGame():
	case d.state.Paused || d.clockWaits():
		d.do(api.Command{Cmd: api.CmdResume})
	case player != d.state.Turn || another:
		d.Tell(message.New("keypad.not_your_turn", "name", d.name(d.state.Turn)))
	default:
		d.ask(api.Command{Cmd: api.CmdEndTurn, Player: &player}, func(r api.Reply) {
			if r.Status == api.StatusRefused && !r.InHand {
				d.interrupt(d.word(r.Reason, r.Wording), r.Cause)
			} else if r.Status == api.StatusOK && button != "button" && !forComputer {
				d.buttons[button] = player
			}
		})
	}
}
