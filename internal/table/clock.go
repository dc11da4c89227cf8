package table

import (
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// clockRefresh is how often the state is published while a clock runs, so that
// the retained one is never far off for a screen that connects.
const clockRefresh = 5 * time.Second

// maxExcused is how long a tournament clock waits for the referee in one turn. A player can bring a question about,
// and must not gain thinking time by leaving it open.
const maxExcused = 90 * time.Second

// A clock is the players' time. It only ever subtracts monotonic readings, so
// the wall clock may jump. A game with no time limit uses it only to be paused.
type clock struct {
	timed           bool
	started, paused bool
	held            bool // while a challenge is considered
	used            []time.Duration
	player          int
	since           time.Time // when player's time last began to run; zero while it does not

	excused      time.Duration // how long it has stood still this turn, while the referee read or asked
	excusedSince time.Time     // when it last began to; zero while it does not
}

// clockOf sets a clock as a stored game left it, but paused: nobody is ready when the power comes back.
func clockOf(g *referee.Game) clock {
	c := clock{timed: g.Setup().Rules.Clock > 0, used: g.Clocks()}
	starts := []referee.Kind{referee.Resume, referee.Play, referee.Pass, referee.Exchange}
	c.started = c.timed && slices.ContainsFunc(g.Events(), func(e referee.Event) bool {
		return slices.Contains(starts, e.Kind)
	})
	c.paused = c.started && g.Phase() == referee.Playing
	return c
}

// ticking reports whether time is being kept, even if nobody's runs just now.
func (c *clock) ticking() bool { return c.timed && c.started && !c.paused }

// stopped reports whether it waits for a player to start it.
func (c *clock) stopped() bool { return c.paused || c.held || c.timed && !c.started }

func (c *clock) running() bool { return !c.since.IsZero() }

func (c *clock) read() []time.Duration {
	used := slices.Clone(c.used)
	if c.running() {
		used[c.player] += time.Since(c.since)
	}
	return used
}

func (c *clock) set(player int, run bool) {
	c.used, c.player, c.since = c.read(), player, time.Time{}
	if run {
		c.since = time.Now()
	}
}

// excuse starts or stops counting the time that the referee takes.
func (c *clock) excuse(on bool) {
	c.excused, c.excusedSince = maxExcused-c.excuseLeft(), time.Time{}
	if on {
		c.excusedSince = time.Now()
	}
}

func (c *clock) excuseLeft() time.Duration {
	if c.excusedSince.IsZero() {
		return maxExcused - c.excused
	}
	return maxExcused - c.excused - time.Since(c.excusedSince)
}

// setClock runs the time of the player on turn, unless the wait is not that player's doing.
func (t *Table) setClock() {
	if t.game.Game == nil {
		return
	}
	ticking := t.clock.ticking() && !t.clock.held && t.game.Phase() == referee.Playing && !t.waitsForHands()
	waiting := t.turn.state == reading || t.turn.state == asking && t.turn.question.Kind != api.AskNoTiles
	_, adjudicating := t.turn.inquiry.(*adjudication)
	limited := t.game.Setup().Rules.Tournament && !adjudicating
	waiting = waiting && (!limited || t.clock.excuseLeft() > 0)
	t.clock.excuse(ticking && waiting && limited)
	t.clock.set(t.game.Turn(), ticking && !waiting)
}

// untilForfeit returns how long the player on turn has before losing on time, if that can happen.
// A forfeit that was undone stays undone.
func (t *Table) untilForfeit() (time.Duration, bool) {
	rules, player := t.game.Setup().Rules, t.game.Turn()
	forgiven := slices.ContainsFunc(t.game.Events(), func(e referee.Event) bool {
		return e.Kind == referee.Forfeit && e.Player == player
	})
	left := rules.Clock + rules.OvertimeLimit + time.Second - t.clock.read()[player]
	return left, rules.OvertimeLimit > 0 && !forgiven
}

// untilTick returns how soon the clock needs attention, if it does.
func (t *Table) untilTick() (wait time.Duration, due bool) {
	if !t.clock.running() {
		return t.clock.excuseLeft(), !t.clock.excusedSince.IsZero()
	}
	wait = clockRefresh - time.Since(t.clock.since)
	if left, ok := t.untilForfeit(); ok {
		return min(left, wait), true
	}
	return wait, true
}

func (t *Table) tick() {
	if left, ok := t.untilForfeit(); ok && left <= 0 {
		t.apply(&call{}, referee.Event{Kind: referee.Forfeit, Player: t.game.Turn()})
		return
	}
	t.publish()
}

func (t *Table) pause(c *call) error {
	if t.clock.paused {
		t.ok(c)
	} else {
		t.apply(c, referee.Event{Kind: referee.Pause, Player: c.player})
	}
	return nil
}

func (t *Table) resume(c *call) error {
	if t.clock.stopped() {
		t.apply(c, referee.Event{Kind: referee.Resume, Player: c.player})
	} else {
		t.ok(c)
	}
	return nil
}

func (t *Table) hold(c *call) error {
	t.clock.held = true
	t.announce()
	t.ok(c)
	return nil
}
