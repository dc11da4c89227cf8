package keypad

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// gameView is what the state of the game calls for when no page is open.
func (d *Dialogue) gameView() view {
	s := &d.state
	pressed, _ := d.waitingFor()
	switch {
	case s.Phase == "":
		return view{title: "Scrabbletron", text: d.say("keypad.starting")}
	case s.Phase == api.PhaseIdle:
		return d.welcome()
	case s.Phase == api.PhaseOver:
		rematch := func() { d.do(api.Command{Cmd: api.CmdRematch}) }
		return d.scoreboard(d.result(), option{"1", d.say("keypad.rematch"), rematch})
	case s.Reading || pressed:
		v := view{scores: true, text: d.say("keypad.reading")}
		if len(d.lacking()) > 0 {
			v.options = []option{{"1", d.say("keypad.rack"), d.openRack}}
		}
		return v
	case s.Paused:
		return d.scoreboard(d.say("keypad.paused"), option{"8", d.say("keypad.carry_on"), d.togglePause})
	case s.Question != nil:
		return d.questionView()
	case s.Held || s.Phase == api.PhaseLastPlay:
		return d.challengeView()
	case d.clockWaits():
		return d.scoreboard(d.say("keypad.start_clock"), d.shortcuts()...)
	case s.Computer != nil:
		return d.computerView(s.Computer)
	}
	return d.scoreboard(strings.Join(d.status(), "\n"), d.shortcuts()...)
}

func (d *Dialogue) scoreboard(text string, options ...option) view {
	return view{scores: true, text: text, options: append(options, d.menuOption()), unlisted: d.actions()}
}

// shortcuts are the likeliest actions that fit on one row beside the menu's key.
func (d *Dialogue) shortcuts() []option {
	var shown []option
	actions := d.actions()
	for _, key := range []string{"3", "1", "2", "4", "7"} {
		i := slices.IndexFunc(actions, func(o option) bool { return o.key == key })
		if key == "3" && !d.challengeable() {
			continue
		}
		if i >= 0 && rows(append(slices.Clone(shown), actions[i], d.menuOption())...) == 1 {
			shown = append(shown, actions[i])
		}
	}
	slices.SortFunc(shown, func(a, b option) int { return strings.Compare(a.key, b.key) })
	return shown
}

// status is the lines under the scores, which a small display shows by turns.
func (d *Dialogue) status() []string {
	s := &d.state
	lines := strings.Split(d.fit("keypad.first_turn", "name", d.name(s.Turn)), "\n")
	last, begun := d.lastTurn()
	if begun {
		lines = []string{d.describe(s.Sheet[len(s.Sheet)-1])}
	}
	if slices.ContainsFunc(s.Warnings, func(w api.Warning) bool { return w.Kind == api.WarnPress }) {
		return strings.Split(d.fit("keypad.press_missing", "name", d.name(s.Turn)), "\n")
	} else if s.Preview != nil {
		return []string{d.say("keypad.preview", "word", s.Preview.Words[0], "score", s.Preview.Score)}
	}
	for i, player := range s.Players {
		if len(player.Draw) > 0 && (!begun || i == last.Player) {
			lines = append(lines, d.fit("keypad.takes", "name", player.Name, "tiles", tilesText(player.Draw)))
		}
	}
	for _, i := range d.lacking() {
		if d.isComputer(i) {
			lines = append(lines, d.fit("keypad.computer.draw", "name", d.name(i)))
		}
	}
	// Those who have stopped typing their racks are not nagged.
	if who := d.lacking(); len(who) > 0 && (!begun || slices.Contains(who, last.Player) && len(who) < len(s.Players)) {
		lines = append(lines, d.say("keypad.type_tiles"))
	}
	if s.NoBoard {
		return append(lines, d.say("keypad.computer.use_phone", "key", d.keyName("A")))
	}
	for _, w := range s.Warnings {
		switch w.Kind {
		case api.WarnCamera:
			lines = append(lines, d.say("keypad.no_camera"))
		case api.WarnStorage:
			lines = append(lines, d.say("keypad.cannot_save", "key", d.keyName("C")))
		}
	}
	return lines
}

func (d *Dialogue) lastTurn() (api.Line, bool) {
	for _, line := range slices.Backward(d.state.Sheet) {
		if slices.Contains([]string{"play", "pass", "exchange"}, line.Kind) {
			return line, true
		}
	}
	return api.Line{}, false
}

// describe puts a line of the score sheet on one row, if it can.
func (d *Dialogue) describe(line api.Line) string {
	what := d.word(line.Text, line.Wording)
	if line.Score != 0 || line.Kind == "play" {
		what = fmt.Sprintf("%s %+d", what, line.Score)
	}
	if room := display.Columns - length(what) - 2; room >= 3 {
		return clip(d.name(line.Player), room) + ": " + what
	}
	if line.Kind == "play" {
		return what
	}
	return d.name(line.Player) + ": " + what
}

func (d *Dialogue) result() string {
	if len(d.state.Winners) == 1 {
		return d.fit("keypad.wins", "name", d.name(d.state.Winners[0]))
	}
	return d.say("keypad.it_is_a_tie")
}
