// Package keypad is the dialogue at the table: key presses and the game's state
// go in, and commands and screens come out. It knows no rules and touches no
// device. A [Dialogue] is used by one goroutine, which a [Driver] provides.
//
// What is on show is, in order: a notice, the top of a stack of pages that the
// players have opened, or the view that the state of the game calls for.
package keypad

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Config connects a Dialogue. None of its functions may block, and all but Send may be nil.
type Config struct {
	Send      func(api.Command)
	Scored    func()
	Alert     func() // the display needs attention
	PowerOff  func() // reports a failure with Tell
	DimAfter  time.Duration
	LargeType bool           // at first; the table's menu changes it
	Locale    message.Locale // empty to follow the language of the game
	Now       func() time.Time
}

const (
	replyWithin = 12 * time.Second // the table promises ten
	// typingPause is how long typing holds the screen against news from the game,
	// so that the next key of a rack does not answer somebody else's question.
	typingPause = 4 * time.Second
)

// A Dialogue is what one table's display shows, and what its keys do.
type Dialogue struct {
	Config
	state   api.State
	stateAt time.Time
	hands   []api.Hand
	info    api.Info
	names   []string // to offer for a new game
	pairing *api.Offer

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
	trial   trial
}

// A page draws itself afresh from the state each time.
type page struct {
	view     func() view
	typing   bool    // it is not snatched away in mid-word
	lasts    bool    // it does not belong to this turn
	language *string // of the game that it sets up, which the display speaks meanwhile
}

// A pending command has not been answered yet.
type pending struct {
	cmd   string
	since time.Time
	then  func(api.Reply)
}

// New returns a Dialogue that waits for its first Update.
func New(config Config) *Dialogue {
	nothing := func() {}
	if config.Scored == nil {
		config.Scored = nothing
	}
	if config.Alert == nil {
		config.Alert = nothing
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Dialogue{
		Config: config, active: config.Now(), session: "keypad-" + rand.Text()[:6],
		pending: map[string]pending{}, drafts: map[int]*entry{}, buttons: map[string]int{},
	}
}

// SetInfo sets the dashboard's address and the codes.
func (d *Dialogue) SetInfo(info api.Info) { d.info = info }

// SetRoster offers a hall's players for a new game, and first of all the pair that it has sent to this table.
func (d *Dialogue) SetRoster(roster api.Roster) {
	d.remember(roster.Players...)
	d.pairing = nil
	if len(roster.Pairings) > 0 {
		d.pairing = &roster.Pairings[0]
	}
}

func (d *Dialogue) remember(names ...string) {
	for _, name := range names {
		if !slices.Contains(d.names, name) {
			d.names = append(d.names, name)
		}
	}
}

func (d *Dialogue) hand(player int) api.Hand {
	if player < len(d.hands) {
		return d.hands[player]
	}
	return api.Hand{}
}

// Update moves the dialogue on with the game.
func (d *Dialogue) Update(update api.Update) {
	d.hands = update.Hands
	if update.AdviceOnly {
		return
	}
	before := d.state
	d.state, d.stateAt = update.State, d.Now()
	if d.state.Revision != before.Revision {
		d.active = d.stateAt
	}
	d.remember(d.state.Menu.Last.Players...)
	for _, event := range update.Events {
		d.noteEvent(event)
	}
	if situationOf(d.state) != situationOf(before) {
		d.moveOn()
	}
	if i := slices.IndexFunc(update.Events, isRecount); i >= 0 {
		d.alert(notice{text: d.word(update.Events[i].Text, update.Events[i].Wording)})
	}
	if before.Phase == "" && d.inGame() {
		d.offerToCarryOn()
	}
	for _, hand := range d.hands {
		if r := hand.Refusal; r != nil && r.Revision != d.refused {
			d.refused = r.Revision
			d.interrupt(d.word(r.Reason, r.Wording), r.Cause)
		}
	}
}

func isRecount(event api.Event) bool { return event.Line != nil && event.Line.Kind == "recount" }

func (d *Dialogue) noteEvent(event api.Event) {
	switch event.Kind {
	case api.EventNewGame:
		d.stack = nil
		clear(d.buttons)
		clear(d.drafts)
	case api.EventUndo, api.EventCorrection:
		clear(d.drafts)
	case api.EventLine:
		delete(d.drafts, event.Line.Player)
		if event.Line.Kind == "play" {
			d.Scored()
		}
	}
}

// A situation changes whenever what was on the screen may no longer be shown or acted on.
type situation struct {
	game, phase  string
	turn, lines  int
	paused, held bool
	question     string
}

func situationOf(s api.State) situation {
	question, _ := json.Marshal(s.Question) // it holds only text and numbers
	return situation{s.Game, s.Phase, s.Turn, len(s.Sheet), s.Paused, s.Held, string(question)}
}

// may reports whether the table would take a command from the keypad now.
func (d *Dialogue) may(cmd string) bool { return slices.Contains(d.state.Actions.Table, cmd) }

// moveOn clears away what belonged to the last turn, racks and hints above all.
func (d *Dialogue) moveOn() {
	d.notice, d.speller = nil, picker{}
	d.checking = d.checking && d.state.Question != nil
	if d.state.Question != nil {
		d.Alert()
	}
	for _, draft := range d.drafts {
		draft.peekUntil = time.Time{}
	}
	if top := d.top(); top.lasts && (top.typing || d.state.Question == nil) {
		d.stack = slices.DeleteFunc(d.stack, func(pg page) bool { return !pg.lasts })
		d.news = top.typing
		return
	}
	d.closePages()
}

func (d *Dialogue) closePages() {
	d.stack, d.news = nil, false
	if q := d.state.Question; q != nil && q.Kind == api.AskLeftover {
		d.askLeftover(q.Player)
	}
}

func (d *Dialogue) top() page {
	if len(d.stack) == 0 {
		return page{}
	}
	return d.stack[len(d.stack)-1]
}

func (d *Dialogue) open(v func() view) { d.stack = append(d.stack, page{view: v}) }

func (d *Dialogue) back() {
	d.stack = d.stack[:max(0, len(d.stack)-1)]
	d.news = d.news && len(d.stack) > 0
}

func (d *Dialogue) inGame() bool {
	return d.state.Phase != "" && d.state.Phase != api.PhaseIdle && d.state.Phase != api.PhaseOver
}

func (d *Dialogue) name(player int) string {
	if player < 0 || player >= len(d.state.Players) {
		return ""
	}
	return d.state.Players[player].Name
}

// catchUp does what has become due.
func (d *Dialogue) catchUp() {
	now := d.Now()
	for id, waiting := range d.pending {
		if now.Sub(waiting.since) > replyWithin {
			delete(d.pending, id)
			d.Tell(message.New("keypad.no_answer"))
		}
	}
	if d.news && now.Sub(d.lastKey) > typingPause {
		d.closePages()
	}
	d.noteWarnings()
}
