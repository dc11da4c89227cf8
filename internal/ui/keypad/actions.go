package keypad

import (
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (d *Dialogue) menuOption() option {
	return option{"#", d.say("keypad.menu"), func() {
		m := menu{more: "#"}
		d.open(func() view {
			title := d.say("keypad.menu")
			if d.inGame() {
				title = d.say("keypad.menu_bag", "count", d.state.Bag)
			}
			return d.menuView(&m, title, d.actions(), d.backOption())
		})
	}}
}

// actions is the menu. Each keeps its key in every game, and works from the scoreboard too.
func (d *Dialogue) actions() []option {
	s := &d.state
	var actions []option
	offer := func(when bool, key, label string, do func()) {
		if when {
			actions = append(actions, option{key, label, do})
		}
	}
	hintShown := d.may(api.CmdPass) && d.hand(s.Turn).Hint != nil
	holdFirst := d.may(api.CmdHold) && s.Clock != nil && s.Phase == api.PhasePlaying

	offer(d.may(api.CmdRack) && s.Phase == api.PhasePlaying, "1", d.say("keypad.rack"), d.openRack)
	offer(d.may(api.CmdHint) || hintShown, "2", d.say("keypad.hint"), d.openHint)
	offer(d.may(api.CmdLeftover) && s.Phase == api.PhaseOver, "2", d.say("keypad.leftovers"), func() {
		d.choosePlayer(d.say("keypad.whose_were_wrong"), anyone, d.askLeftover)
	})
	offer(holdFirst, "3", d.say("keypad.hold"), func() { d.doNow(api.Command{Cmd: api.CmdHold}) })
	offer(d.may(api.CmdChallenge) && !holdFirst, "3", d.say("keypad.challenge"), func() {
		d.confirm(d.say("keypad.confirm_challenge"), d.lastPlay(), d.challenge)
	})
	offer(d.may(api.CmdJudge) && !d.challengeable(), "3", d.say("keypad.judge"), d.openJudge)
	offer(d.may(api.CmdPass), "4", d.say("keypad.pass"), d.confirmPass)
	offer(d.may(api.CmdExchange), "5", d.say("keypad.swap"), d.exchange)
	offer(d.may(api.CmdPlay), "6", d.say("keypad.by_hand"), d.enterByHand)
	if d.may(api.CmdComputerMove) {
		actions = append(actions, d.withoutCamera())
	}
	offer(d.may(api.CmdUndo), "7", d.say("keypad.undo"), d.confirmUndo)
	offer(d.may(api.CmdPause), "8", d.say("keypad.pause"), d.togglePause)
	offer(d.may(api.CmdResume) && s.Paused, "8", d.say("keypad.carry_on"), d.togglePause)
	offer(d.may(api.CmdCheck), "9", d.say("keypad.check"), d.checkPlay)
	offer(d.may(api.CmdFinish), "0", d.say("keypad.finish_now"), d.confirmFinish)
	offer(true, "A", d.say("keypad.phones"), d.openPhones)
	offer(true, "B", d.say("keypad.new_game"), d.openSetUp)
	offer(true, "C", d.say("keypad.table"), d.openTable)
	offer(d.may(api.CmdEndTurn), "D", d.say("keypad.end_turn"), func() {
		d.closePages()
		d.pressButton("button")
	})
	return actions
}

func (d *Dialogue) confirmPass() {
	title := d.fit("keypad.confirm_pass", "name", d.name(d.state.Turn))
	d.confirm(title, "", func() { d.doNow(api.Command{Cmd: api.CmdPass}) })
}

func (d *Dialogue) confirmUndo() {
	text := ""
	if d.state.Undoes != "" {
		text = capital(d.word(d.state.Undoes, d.state.UndoesWording))
	}
	if line, ok := d.lastTurn(); ok && text == "" {
		text = d.say("keypad.last_turn", "line", d.describe(line))
	}
	d.confirm(d.say("keypad.confirm_undo"), text, func() { d.doNow(api.Command{Cmd: api.CmdUndo}) })
}

func (d *Dialogue) confirmFinish() {
	resign := func(player int) {
		title := d.fit("keypad.confirm_resign", "name", d.name(player))
		d.confirm(title, "", func() { d.do(api.Command{Cmd: api.CmdResign, Player: &player}) })
	}
	finish := func() { d.do(api.Command{Cmd: api.CmdFinish}) }
	d.confirm(d.say("keypad.confirm_finish"), d.say("keypad.finish_note"), finish,
		option{"2", d.say("keypad.resign"), func() { d.choosePlayer(d.say("keypad.who_resigns"), anyone, resign) }})
}

// checkPlay shows what the tiles on the board would score, and leaves the turn open.
func (d *Dialogue) checkPlay() {
	d.open(func() view { return view{scores: true, text: d.say("keypad.reading")} })
	d.ask(api.Command{Cmd: api.CmdCheck}, d.concludeCheck)
}

func (d *Dialogue) concludeCheck(r api.Reply) {
	d.closePages()
	d.report(r)
	switch {
	case r.Status == api.StatusQuestion:
		d.checking = true
	case r.Move != nil:
		title := d.say("keypad.would_score", "score", r.Move.Score)
		d.notice = &notice{title: title, text: strings.Join(r.Move.Words, ", ")}
	}
}
