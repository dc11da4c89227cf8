package keypad

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A setUp is the next game's choices, which begin as the last game's.
type setUp struct {
	api.NewGame
	seats   []seat
	starter int
	changes map[string]any // to the rules' preset
}

type seat struct {
	name string
	api.Options
}

// standIns let a first game start with no typing, and fit a quarter of the display.
var standIns = []string{"Red", "Blue", "Green", "Gold"}

func newSetUp(m api.Menu) *setUp {
	u := &setUp{NewGame: m.Last}
	if len(u.Players) == 0 {
		u.Players, u.Options = standIns[:2], []api.Options{{HintLevel: "everyday"}}
	}
	for i, name := range u.Players {
		u.seats = append(u.seats, seat{name: name})
		if len(u.Options) > 0 {
			u.seats[i].Options = u.Options[i%len(u.Options)]
		}
	}
	if !slices.Contains(m.Rules, u.Rules) && len(m.Rules) > 0 {
		u.Rules = m.Rules[0]
	}
	if !slices.Contains(languages(m), u.Language) && len(m.Languages) > 0 {
		u.Language = m.Languages[0].Name
	}
	if !slices.Contains(u.wordLists(m), u.WordList) {
		u.WordList = ""
	}
	if json.Unmarshal(u.Settings, &u.changes) != nil || u.changes == nil {
		u.changes = map[string]any{}
	}
	return u
}

func languages(m api.Menu) (names []string) {
	for _, language := range m.Languages {
		names = append(names, language.Name)
	}
	return names
}

func (u *setUp) wordLists(m api.Menu) []string {
	if i := slices.Index(languages(m), u.Language); i >= 0 {
		return m.Languages[i].WordLists
	}
	return nil
}

// next returns the value after now, going round.
func next[T comparable](now T, values ...T) T {
	return values[(slices.Index(values, now)+1)%len(values)]
}

func (u *setUp) command() api.Command {
	game := u.NewGame
	game.Players, game.Options = nil, nil
	for _, s := range slices.Concat(u.seats[u.starter:], u.seats[:u.starter]) {
		game.Players, game.Options = append(game.Players, s.name), append(game.Options, s.Options)
	}
	game.Settings = nil
	if len(u.changes) > 0 {
		game.Settings, _ = json.Marshal(u.changes) // it holds only what came from JSON
	}
	return api.Command{Cmd: api.CmdNewGame, NewGame: game}
}

func (p *Panel) openLasting(v func() view) { p.stack = append(p.stack, page{view: v, lasts: true}) }

func (p *Panel) openSetUp() {
	u, m := newSetUp(p.state.Menu), menu{more: "0"}
	start := func() { p.do(u.command()) }
	p.openLasting(func() view {
		begin := option{"#", "Start", start}
		if p.inGame() {
			begin.do = func() { p.confirm("Leave this game?", "It is not finished.", start) }
		}
		return m.view("New game", p.setUpOptions(u), option{"*", "Esc", p.back}, begin)
	})
}

func (p *Panel) setUpOptions(u *setUp) []option {
	m := p.state.Menu
	var names []string
	for _, s := range u.seats {
		names = append(names, clip(s.name, 20/len(u.seats)-2+len(u.seats)/4))
	}
	lists := append(slices.Clone(u.wordLists(m)), "none")
	pick := func(title string, values []string, set func(string)) func() {
		return func() {
			var options []option
			for _, value := range values {
				options = append(options, option{"", clip(capital(value), 18), func() { set(value); p.back() }})
			}
			p.choose(title, options...)
		}
	}
	return []option{
		{"1", clip(strings.Join(names, ", "), 18), func() { p.openPlayers(u) }},
		{"2", clip(u.seats[u.starter].name, 11) + " starts", func() { u.starter = (u.starter + 1) % len(u.seats) }},
		{"3", clip(capital(u.Language), 18), pick("Language", languages(m), func(v string) { u.Language, u.WordList = v, "" })},
		{"4", clip(capital(u.Rules), 18), pick("Rules", m.Rules, func(v string) { u.Rules = v; clear(u.changes) })},
		{"5", "Hints " + u.hints(), u.nextHints},
		{"6", either(u.NoRacks, "No racks", "Racks typed"), func() { u.NoRacks, u.Friendly = !u.NoRacks, false }},
		{"7", clip("Words "+cmp.Or(u.WordList, lists[0]), 18), pick("Word list", u.wordLists(m), func(v string) { u.WordList = v })},
		{"8", "Clock " + u.clock(), func() { u.change("clock", nil, 0.0, 600.0, 900.0, 1500.0, 1800.0) }},
		{"9", fmt.Sprint("Challenge ", cmp.Or[any](u.changes["challenge"], "usual")), func() { u.change("challenge", nil, "void", "single", "double") }},
		{"A", either(u.Friendly, "Friendly deal", "Draw from the bag"), func() { u.Friendly, u.NoRacks = !u.Friendly, false }},
	}
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// change steps a setting through its values, of which nil leaves it to the rules.
func (u *setUp) change(setting string, values ...any) {
	if u.changes[setting] = next(u.changes[setting], values...); u.changes[setting] == nil {
		delete(u.changes, setting)
	}
}

func (u *setUp) clock() string {
	seconds, changed := u.changes["clock"].(float64)
	if !changed {
		return "usual"
	}
	return either(seconds == 0, "off", fmt.Sprintf("%.0f min", seconds/60))
}

func (s seat) hints() string { return either(s.NoHints, "off", cmp.Or(s.HintLevel, "all")) }

func (s *seat) setHints(level string) {
	s.NoHints, s.HintLevel = level == "off", either(level == "off", "", level)
}

func nextHints(now string) string { return next(now, "everyday", "familiar", "all", "off") }

func (u *setUp) hints() string {
	mixed := slices.ContainsFunc(u.seats, func(s seat) bool { return s.hints() != u.seats[0].hints() })
	return either(mixed, "by player", u.seats[0].hints())
}

func (u *setUp) nextHints() {
	level := nextHints(u.hints())
	for i := range u.seats {
		u.seats[i].setHints(level)
	}
}
