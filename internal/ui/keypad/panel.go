// Package keypad is the dialogue at the table: key presses and the game's state
// go in, and commands and screens come out. It knows no rules and touches no
// device. A Panel is used by one goroutine.
//
// What is on show is, in order: a notice, the top of a stack of pages that the
// players have opened, or the view that the state of the game calls for.
package keypad

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Config connects a Panel. None of its functions may block, and all but Send may be nil.
type Config struct {
	Send     func(api.Command)
	Scored   func()
	Look     func() // the display needs attention
	PowerOff func() // reports a failure with Tell
	DimAfter time.Duration
	Now      func() time.Time
}

const (
	replyWithin = 12 * time.Second // the table promises ten
	// typingPause is how long typing holds the screen against news from the game,
	// so that the next key of a rack does not answer somebody else's question.
	typingPause = 4 * time.Second
)

// A Panel is one table's keypad and display.
type Panel struct {
	Config
	state   api.State
	stateAt time.Time
	hands   []api.Hand
	info    api.Info
	names   []string // to offer for a new game

	stack   []page
	notice  *notice
	speller picker // for the answer to a question
	news    bool   // the game has moved on behind a page that is being typed into
	// checking is true while the open question is about a play that is only being checked.
	checking bool
	pending  map[string]pending
	session  string
	sent     int

	drafts  map[int]*entry // racks half typed, by player
	buttons map[string]int // whose each player's button has turned out to be
	refused uint64         // the revision of the last refusal shown from a Hand
	warned  []api.Warning
	numpad  bool // keys are named as on a USB numpad
	lastKey time.Time
	active  time.Time
	off     bool
}

// A page draws itself afresh from the state each time.
type page struct {
	view   func() view
	typing bool // it is not snatched away in mid-word
	lasts  bool // it does not belong to this turn
}

// A pending command has not been answered yet.
type pending struct {
	cmd   string
	since time.Time
	then  func(api.Reply)
}

// New returns a panel that waits for its first State.
func New(config Config) *Panel {
	nothing := func() {}
	if config.Scored == nil {
		config.Scored = nothing
	}
	if config.Look == nil {
		config.Look = nothing
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Panel{
		Config: config, active: config.Now(), session: "panel-" + rand.Text()[:6],
		pending: map[string]pending{}, drafts: map[int]*entry{}, buttons: map[string]int{},
	}
}

// SetInfo gives the panel the dashboard's address and the codes.
func (p *Panel) SetInfo(info api.Info) { p.info = info }

// SetRoster offers a hall's players for a new game.
func (p *Panel) SetRoster(roster api.Roster) { p.remember(roster.Players...) }

func (p *Panel) remember(names ...string) {
	for _, name := range names {
		if !slices.Contains(p.names, name) {
			p.names = append(p.names, name)
		}
	}
}

// SetHands gives the panel the players' racks, hints and refusals.
func (p *Panel) SetHands(hands []api.Hand) {
	p.hands = hands
	for _, hand := range hands {
		if r := hand.Refusal; r != nil && r.Revision != p.refused {
			p.refused = r.Revision
			p.interrupt(r.Reason, r.Cause)
		}
	}
}

func (p *Panel) hand(player int) api.Hand {
	if player < len(p.hands) {
		return p.hands[player]
	}
	return api.Hand{}
}

// SetState moves the dialogue on with the game.
func (p *Panel) SetState(state api.State) {
	before := p.state
	p.state, p.stateAt = state, p.Now()
	if state.Revision != before.Revision {
		p.active = p.stateAt
	}
	p.remember(state.Menu.Last.Players...)
	if state.Game != before.Game {
		p.stack = nil
		clear(p.buttons)
	}
	if state.Game != before.Game || len(state.Sheet) < len(before.Sheet) {
		clear(p.drafts)
	} else if before.Phase != "" {
		p.noteTurns(state.Sheet[len(before.Sheet):])
	}
	if situation(state) != situation(before) {
		p.moveOn()
	}
	if before.Phase == "" && p.inGame() {
		p.offerToCarryOn()
	}
}

// situation changes whenever what was on the screen may no longer be shown or acted on.
func situation(s api.State) string {
	q := cmp.Or(s.Question, &api.Question{})
	return fmt.Sprint(s.Game, s.Phase, s.Turn, len(s.Sheet), s.Paused, s.Held, q.Kind, q.Square, q.Player, q.Text)
}

func (p *Panel) noteTurns(lines []api.Line) {
	for _, line := range lines {
		delete(p.drafts, line.Player)
	}
	if slices.ContainsFunc(lines, func(l api.Line) bool { return l.Kind == "play" }) {
		p.Scored()
	}
}

// moveOn clears away what belonged to the last turn, racks and hints above all.
func (p *Panel) moveOn() {
	p.notice, p.speller = nil, picker{}
	p.checking = p.checking && p.state.Question != nil
	if p.state.Question != nil {
		p.Look()
	}
	for _, draft := range p.drafts {
		draft.peekUntil = time.Time{}
	}
	if top := p.top(); top.lasts && (top.typing || p.state.Question == nil) {
		p.stack = slices.DeleteFunc(p.stack, func(pg page) bool { return !pg.lasts })
		p.news = top.typing
		return
	}
	p.closePages()
}

func (p *Panel) closePages() {
	p.stack, p.news = nil, false
	if q := p.state.Question; q != nil && q.Kind == api.AskLeftover {
		p.askLeftover(q.Player)
	}
}

func (p *Panel) top() page {
	if len(p.stack) == 0 {
		return page{}
	}
	return p.stack[len(p.stack)-1]
}

func (p *Panel) open(v func() view) { p.stack = append(p.stack, page{view: v}) }

func (p *Panel) back() {
	p.stack = p.stack[:max(0, len(p.stack)-1)]
	p.news = p.news && len(p.stack) > 0
}

func (p *Panel) inGame() bool {
	return p.state.Phase != "" && p.state.Phase != api.PhaseIdle && p.state.Phase != api.PhaseOver
}

func (p *Panel) name(player int) string {
	if player < 0 || player >= len(p.state.Players) {
		return ""
	}
	return p.state.Players[player].Name
}

// ask sends a command, and hands its reply to then.
func (p *Panel) ask(c api.Command, then func(api.Reply)) {
	p.sent++
	c.ID = fmt.Sprint(p.session, "-", p.sent)
	p.pending[c.ID] = pending{c.Cmd, p.Now(), then}
	p.Send(c)
}

// do sends a command. Success closes the pages that led to it; a refusal is shown over them.
func (p *Panel) do(c api.Command) { p.ask(c, p.conclude) }

// doNow is do for a command that must not land on a later turn than the one on show.
func (p *Panel) doNow(c api.Command) {
	c.Revision = new(p.state.Revision)
	p.do(c)
}

func (p *Panel) conclude(r api.Reply) {
	if r.Status != api.StatusRefused {
		p.closePages()
	}
	p.report(r)
}

func (p *Panel) report(r api.Reply) {
	if r.Status == api.StatusRefused {
		p.refuse(r.Reason, r.Cause)
	} else if r.Text != "" {
		p.notice = &notice{text: r.Text}
	}
}

// Reply takes a reply from the table. Those to other senders are ignored.
func (p *Panel) Reply(r api.Reply) {
	if waiting, ours := p.pending[r.ID]; ours {
		delete(p.pending, r.ID)
		waiting.then(r)
	}
}

// waitingFor reports whether a press, or any other command, is unanswered.
func (p *Panel) waitingFor() (press, other bool) {
	for _, waiting := range p.pending {
		press, other = press || waiting.cmd == api.CmdEndTurn, other || waiting.cmd != api.CmdEndTurn
	}
	return press, other
}

// catchUp does what has become due.
func (p *Panel) catchUp() {
	now := p.Now()
	for id, waiting := range p.pending {
		if now.Sub(waiting.since) > replyWithin {
			delete(p.pending, id)
			p.Tell("The referee did not answer. Try again.")
		}
	}
	if p.news && now.Sub(p.lastKey) > typingPause {
		p.closePages()
	}
	p.noteWarnings()
}

// numpadKeys are the keypad's keys as a USB numpad has them.
var numpadKeys = map[string]string{"/": "A", "-": "B", "+": "C", ".": "D", "enter": "#", "backspace": "*"}

// Press takes a press as package input names it.
func (p *Panel) Press(key string) {
	p.active = p.Now()
	switch pad, onNumpad := numpadKeys[key]; {
	case p.off || p.state.Phase == "" && key != "keyboard":
	case key == "keyboard":
		p.numpad = true
	case key == "long":
		p.togglePause()
	case strings.HasPrefix(key, "button"):
		p.pressButton(key)
	case onNumpad:
		p.numpad = true
		p.pressKey(pad)
	default:
		p.numpad = p.numpad && !strings.Contains("ABCD#", key)
		p.pressKey(key)
	}
}

func (p *Panel) pressKey(key string) {
	// A key that came twice must not answer the next question too.
	if _, waiting := p.waitingFor(); waiting {
		return
	}
	v := p.view()
	p.lastKey = p.Now()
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

func (p *Panel) togglePause() {
	if p.state.Paused {
		p.do(api.Command{Cmd: api.CmdResume})
	} else if p.inGame() {
		p.do(api.Command{Cmd: api.CmdPause})
	}
}

func (p *Panel) clockWaits() bool { return p.state.Clock != nil && !p.state.Clock.Started }

// pressButton ends the turn. A player's own button is theirs from the first turn
// that it ends in a game, so nobody has to say who sits where.
func (p *Panel) pressButton(button string) {
	if reading, _ := p.waitingFor(); reading {
		return
	}
	p.notice = nil
	player, known := p.buttons[button]
	if !known {
		player = p.state.Turn
	}
	// Were an opponent's button learnt for a player who has one, its owner would be locked out.
	another := !known && button != "button" && slices.Contains(slices.Collect(maps.Values(p.buttons)), player)
	switch {
	case p.state.Phase == api.PhaseIdle && len(p.stack) == 0:
		p.openSetUp()
	case !p.inGame():
	case p.state.Paused || p.clockWaits():
		p.do(api.Command{Cmd: api.CmdResume})
	case player != p.state.Turn || another:
		p.Tell("It is " + p.name(p.state.Turn) + "'s turn.")
	default:
		p.ask(api.Command{Cmd: api.CmdEndTurn, Player: &player}, func(r api.Reply) {
			if r.Status == api.StatusRefused {
				p.interrupt(r.Reason, r.Cause)
			} else if r.Status == api.StatusOK && button != "button" {
				p.buttons[button] = player
			}
		})
	}
}
