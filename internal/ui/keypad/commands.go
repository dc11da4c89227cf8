package keypad

import (
	"fmt"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// ask sends a command, and hands its reply to then.
func (d *Dialogue) ask(c api.Command, then func(api.Reply)) {
	d.sent++
	c.ID = fmt.Sprint(d.session, "-", d.sent)
	d.pending[c.ID] = pending{c.Cmd, d.Now(), then}
	d.Send(c)
}

// do sends a command. Success closes the pages that led to it; a refusal is shown over them.
func (d *Dialogue) do(c api.Command) { d.ask(c, d.conclude) }

// doNow is do for a command that must not land on a later turn than the one on show.
func (d *Dialogue) doNow(c api.Command) {
	c.Revision = new(d.state.Revision)
	d.do(c)
}

func (d *Dialogue) conclude(r api.Reply) {
	if r.Status != api.StatusRefused {
		d.closePages()
	}
	d.report(r)
}

// report shows a reply, unless the player's hand has brought it already.
func (d *Dialogue) report(r api.Reply) {
	switch {
	case r.InHand:
		d.news = false
	case r.Status == api.StatusRefused:
		d.refuse(d.word(r.Reason, r.Wording), r.Cause)
	case r.Text != "":
		d.notice = &notice{text: d.word(r.Text, r.Wording)}
	}
}

// Reply takes the reply to a command that was sent. One that comes too late is ignored.
func (d *Dialogue) Reply(r api.Reply) {
	if waiting, ours := d.pending[r.ID]; ours {
		delete(d.pending, r.ID)
		waiting.then(r)
	}
}

// waitingFor reports whether a press, or any other command, is unanswered.
func (d *Dialogue) waitingFor() (press, other bool) {
	for _, waiting := range d.pending {
		press, other = press || waiting.cmd == api.CmdEndTurn, other || waiting.cmd != api.CmdEndTurn
	}
	return press, other
}
