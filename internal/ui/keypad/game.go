package keypad

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// gameView is what the state of the game calls for when no page is open.
func (p *Panel) gameView() view {
	s := &p.state
	pressed, _ := p.waitingFor()
	switch {
	case s.Phase == "":
		return view{title: "Scrabbletron", text: "Starting…"}
	case s.Phase == api.PhaseIdle:
		return p.welcome()
	case s.Phase == api.PhaseOver:
		return p.scoreboard(p.result(), option{"1", "Rematch", func() { p.do(api.Command{Cmd: api.CmdRematch}) }})
	case s.Reading || pressed:
		v := view{scores: true, text: "Reading the board…"}
		if len(p.lacking()) > 0 {
			v.options = []option{{"1", "Rack", p.openRack}}
		}
		return v
	case s.Paused:
		return p.scoreboard("Paused", option{"8", "Carry on", p.togglePause})
	case s.Question != nil:
		return p.questionView()
	case s.Held || s.Phase == api.PhaseLastPlay:
		return p.challengeView()
	case p.clockWaits():
		return p.scoreboard("Press the button to\nstart the clock", p.shortcuts()...)
	}
	return p.scoreboard(strings.Join(p.status(), "\n"), p.shortcuts()...)
}

func (p *Panel) scoreboard(text string, options ...option) view {
	return view{scores: true, text: text, options: append(options, p.menuOption()), unlisted: p.actions()}
}

// shortcuts are the likeliest actions that fit on one row beside the menu's key.
func (p *Panel) shortcuts() []option {
	var shown []option
	actions := p.actions()
	for _, key := range []string{"3", "1", "2", "4", "7"} {
		i := slices.IndexFunc(actions, func(o option) bool { return o.key == key })
		if i >= 0 && rows(append(slices.Clone(shown), actions[i], p.menuOption())...) == 1 {
			shown = append(shown, actions[i])
		}
	}
	slices.SortFunc(shown, func(a, b option) int { return strings.Compare(a.key, b.key) })
	return shown
}

// status is the lines under the scores, which a small display shows by turns.
func (p *Panel) status() []string {
	s := &p.state
	lines := []string{fit("%s to play, then", p.name(s.Turn)), "press the button"}
	last, begun := p.lastTurn()
	if begun {
		lines = []string{p.describe(s.Sheet[len(s.Sheet)-1])}
	}
	for i, player := range s.Players {
		if len(player.Draw) > 0 && (!begun || i == last.Player) {
			lines = append(lines, fit("%s takes "+tilesText(player.Draw), player.Name))
		}
	}
	// Those who have stopped typing their racks are not nagged.
	if who := p.lacking(); len(who) > 0 && (!begun || slices.Contains(who, last.Player) && len(who) < len(s.Players)) {
		lines = append(lines, "1 to type your tiles")
	}
	for _, w := range s.Warnings {
		if short := map[string]string{"camera": "No camera: 6 by hand", "storage": "Cannot save: see C"}[w.Kind]; short != "" {
			lines = append(lines, strings.Replace(short, "see C", "see "+p.keyName("C"), 1))
		}
	}
	return lines
}

func (p *Panel) lastTurn() (api.Line, bool) {
	for _, line := range slices.Backward(p.state.Sheet) {
		if slices.Contains([]string{"play", "pass", "exchange"}, line.Kind) {
			return line, true
		}
	}
	return api.Line{}, false
}

// describe puts a line of the score sheet on one row, if it can.
func (p *Panel) describe(line api.Line) string {
	what := line.Text
	if line.Score != 0 || line.Kind == "play" {
		what = fmt.Sprintf("%s %+d", what, line.Score)
	}
	if room := display.Columns - length(what) - 2; room >= 3 {
		return clip(p.name(line.Player), room) + ": " + what
	}
	if line.Kind == "play" {
		return what
	}
	return p.name(line.Player) + ": " + what
}

func (p *Panel) result() string {
	if len(p.state.Winners) == 1 {
		return fit("%s wins!", p.name(p.state.Winners[0]))
	}
	return "It is a tie"
}

func (p *Panel) menuOption() option {
	return option{"#", "Menu", func() {
		m := menu{more: "#"}
		p.open(func() view {
			title := "Menu"
			if p.inGame() {
				title = fmt.Sprintf("Menu: %d in the bag", p.state.Bag)
			}
			return m.view(title, p.actions(), p.backOption())
		})
	}}
}

// actions is the menu. Each keeps its key in every game, and works from the scoreboard too.
func (p *Panel) actions() []option {
	s := &p.state
	playing := s.Phase == api.PhasePlaying
	onTurn := playing && !s.Paused
	challenge := option{"3", "Challenge", func() { p.confirm("Challenge?", p.lastPlay(), p.challenge) }}
	if s.Clock != nil && playing && !s.Held {
		challenge = option{"3", "Hold", func() { p.doNow(api.Command{Cmd: api.CmdHold}) }}
	}
	pause := option{"8", "Pause", p.togglePause}
	if s.Paused {
		pause.label = "Carry on"
	}
	var actions []option
	offer := func(when bool, o option) {
		if when {
			actions = append(actions, o)
		}
	}
	offer(playing && !s.NoRacks, option{"1", "Rack", p.openRack})
	offer(onTurn && !s.NoRacks && (s.Players[s.Turn].CanHint || p.hand(s.Turn).Hint != nil), option{"2", "Hint", p.openHint})
	offer(s.Phase == api.PhaseOver, option{"2", "Leftovers", func() { p.choosePlayer("Whose were wrong?", anyone, p.askLeftover) }})
	offer(s.CanChallenge, challenge)
	offer(onTurn, option{"4", "Pass", p.confirmPass})
	offer(onTurn, option{"5", "Swap", p.exchange})
	offer(onTurn, option{"6", "By hand", p.enterByHand})
	offer(s.CanUndo, option{"7", "Undo", p.confirmUndo})
	offer(playing || s.Paused, pause)
	offer(onTurn && !s.Rules.Tournament, option{"9", "Check", p.checkPlay})
	offer(p.inGame(), option{"0", "Finish now", p.confirmFinish})
	offer(true, option{"A", "Phones", p.openPhones})
	offer(true, option{"B", "New game", p.openSetUp})
	offer(true, option{"C", "Table", p.openTable})
	offer(onTurn, option{"D", "End turn", func() { p.closePages(); p.pressButton("button") }})
	return actions
}

func (p *Panel) confirmPass() {
	p.confirm(fit("%s passes?", p.name(p.state.Turn)), "", func() { p.doNow(api.Command{Cmd: api.CmdPass}) })
}

func (p *Panel) confirmUndo() {
	text := p.state.Undoes
	if line, ok := p.lastTurn(); ok && text == "" {
		text = "Last turn:\n" + p.describe(line)
	}
	p.confirm("Undo?", text, func() { p.doNow(api.Command{Cmd: api.CmdUndo}) })
}

func (p *Panel) confirmFinish() {
	resign := func(player int) {
		p.confirm(fit("%s resigns?", p.name(player)), "", func() { p.do(api.Command{Cmd: api.CmdResign, Player: &player}) })
	}
	p.confirm("Finish now?", "Leftover tiles will be counted.", func() { p.do(api.Command{Cmd: api.CmdFinish}) },
		option{"2", "Resign", func() { p.choosePlayer("Who resigns?", anyone, resign) }})
}

// checkPlay shows what the tiles on the board would score, and leaves the turn open.
func (p *Panel) checkPlay() {
	p.open(func() view { return view{scores: true, text: "Reading the board…"} })
	p.ask(api.Command{Cmd: api.CmdCheck}, p.concludeCheck)
}

func (p *Panel) concludeCheck(r api.Reply) {
	p.closePages()
	p.report(r)
	switch {
	case r.Status == api.StatusQuestion:
		p.checking = true
	case r.Move != nil:
		p.notice = &notice{title: fmt.Sprintf("Would score %d", r.Move.Score), text: strings.Join(r.Move.Words, ", ")}
	case r.Cause == api.CauseWord || r.Cause == api.CauseLevel:
		p.notice.options = nil // only a word that was played can be allowed
	}
}

func (p *Panel) lastPlay() string {
	if p.state.Last == nil {
		return ""
	}
	return fmt.Sprintf("%s for %d", strings.Join(p.state.Last.Words, ", "), p.state.Last.Score)
}

func (p *Panel) challenge() {
	last, _ := p.lastTurn()
	p.choosePlayer("Who challenges?", func(player int) bool { return player != last.Player }, func(player int) {
		p.doNow(api.Command{Cmd: api.CmdChallenge, Player: &player})
	})
}

func (p *Panel) challengeView() view {
	title := "On hold"
	if p.state.Phase == api.PhaseLastPlay {
		title = "The last play"
	}
	return view{title: title, text: p.lastPlay(), options: []option{
		{"1", "Challenge", p.challenge},
		{"2", "Accept", func() { p.doNow(api.Command{Cmd: api.CmdAccept}) }},
		p.menuOption(),
	}}
}

// openHint takes the first step of a hint, or shows again the steps already taken.
func (p *Panel) openHint() {
	player := p.state.Turn
	if slices.Contains(p.lacking(), player) {
		p.typeDraw(player, func() {
			if p.state.Turn == player {
				p.showHint(player)
			}
		})
		return
	}
	p.showHint(player)
}

func (p *Panel) showHint(player int) {
	step := func() {
		p.ask(api.Command{Cmd: api.CmdHint, Player: &player}, func(r api.Reply) {
			if r.Status == api.StatusRefused {
				p.closePages()
				p.report(r)
			}
		})
	}
	if p.hand(player).Hint == nil {
		step()
	}
	p.open(func() view {
		v := view{title: fit("Hint for %s", p.name(player)), text: "Thinking…"}
		if hint := p.hand(player).Hint; hint != nil {
			v.text = hint.Text
			if hint.Step < api.HintSteps && hint.Score > 0 {
				v.options = []option{{"2", []string{"Where?", "The word"}[min(hint.Step, 2)/2], step}}
			}
		}
		v.options = append(v.options, option{"*", "Hide", p.closePages})
		return v
	})
}
