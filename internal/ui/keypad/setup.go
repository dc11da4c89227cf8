package keypad

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A setUp is the next game's choices, which begin as the last game's.
type setUp struct {
	api.NewGame
	seats   []seat
	starter int
	changes map[string]any // to the rules' preset
	pairing api.Offer      // the hall's, once it has been seated
}

// labelWidth is the room for an option that has a row of the smallest display to itself.
const labelWidth = display.Columns - 2

// The catalogue's names for the values of settings begin with these.
const (
	languageNames  = "keypad.value.language."
	ruleNames      = "keypad.value.rules."
	listNames      = "keypad.value.list."
	challengeNames = "keypad.value.challenge."
)

type seat struct {
	name string
	api.Options
}

// standIns let a first game start with no typing, and fit a quarter of the display.
func (d *Dialogue) standIns() []string {
	return []string{d.say("keypad.red"), d.say("keypad.blue"), d.say("keypad.green"), d.say("keypad.gold")}
}

func newSetUp(m api.Menu, standIns []string) *setUp {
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

// wordList returns the list that is chosen, or else the language's first.
func (u *setUp) wordList(m api.Menu) string {
	if lists := u.wordLists(m); u.WordList == "" && len(lists) > 0 {
		return lists[0]
	}
	return u.WordList
}

// graded reports whether that list has vocabulary levels.
func (u *setUp) graded(m api.Menu) bool {
	i := slices.Index(languages(m), u.Language)
	return i < 0 || !slices.Contains(m.Languages[i].Ungraded, u.wordList(m))
}

// next returns the value after now, going round.
func next[T comparable](now T, values ...T) T {
	return values[(slices.Index(values, now)+1)%len(values)]
}

func (u *setUp) command(m api.Menu) api.Command {
	game := u.NewGame
	game.WordList = u.wordList(m)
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

func (d *Dialogue) openLasting(v func() view) { d.stack = append(d.stack, page{view: v, lasts: true}) }

func (d *Dialogue) openSetUp() {
	u, m := newSetUp(d.state.Menu, d.standIns()), menu{more: "0"}
	start := func() { d.do(u.command(d.state.Menu)) }
	d.stack = append(d.stack, page{lasts: true, language: &u.Language, view: func() view {
		u.seatPair(d.pairing)
		leave, begin := option{"*", d.say("keypad.esc"), d.back}, option{"#", d.say("keypad.start"), start}
		if d.inGame() {
			begin.do = func() { d.confirm(d.say("keypad.confirm_leave"), d.say("keypad.it_is_not_finished"), start) }
		}
		return d.menuView(&m, d.setUpTitle(u), d.setUpOptions(u), leave, begin)
	}})
}

// setLanguage also translates the names that stand in for players'.
func (d *Dialogue) setLanguage(u *setUp, language string) {
	before := d.standIns()
	u.Language, u.WordList = language, ""
	for i, s := range u.seats {
		if n := slices.Index(before, s.name); n >= 0 && !u.seated(d.standIns()[n]) {
			u.seats[i].name = d.standIns()[n]
		}
	}
}

func (d *Dialogue) setUpOptions(u *setUp) []option {
	m := d.state.Menu
	var names []string
	for _, s := range u.seats {
		names = append(names, clip(s.name, 20/len(u.seats)-2+len(u.seats)/4))
	}
	name := func(setting, value string) string { return clip(capital(d.nameOf(setting, value)), labelWidth) }
	pick := func(title, setting string, values []string, set func(string)) func() {
		return func() {
			var options []option
			for _, value := range values {
				options = append(options, option{"", name(setting, value), func() {
					set(value)
					d.back()
				}})
			}
			d.choose(title, options...)
		}
	}
	setLanguage := func(v string) { d.setLanguage(u, v) }
	setRules := func(v string) { u.Rules, u.changes = v, map[string]any{} }
	list := d.say("keypad.word_list_is", "list", d.nameOf(listNames, cmp.Or(u.wordList(m), "none")))
	challenge := d.nameOf(challengeNames, fmt.Sprint(cmp.Or[any](u.changes["challenge"], "usual")))
	return append([]option{
		{"1", clip(strings.Join(names, ", "), labelWidth), func() { d.openPlayers(u) }},
		{"2", d.fitIn(labelWidth, "keypad.starts", "name", u.seats[u.starter].name), func() {
			u.starter = (u.starter + 1) % len(u.seats)
		}},
		{
			"3",
			name(languageNames, u.Language),
			pick(d.say("keypad.language"), languageNames, languages(m), setLanguage),
		},
		{"4", name(ruleNames, u.Rules), pick(d.say("keypad.rules"), ruleNames, m.Rules, setRules)},
		{"5", d.hintsLabel(u.hints(u.graded(m))), func() { u.nextHints(u.graded(m)) }},
		{"6", either(u.NoRacks, d.say("keypad.no_racks"), d.say("keypad.racks_typed")), func() {
			u.NoRacks, u.Friendly, u.NoBoard = !u.NoRacks, false, false
		}},
		{"7", clip(list, labelWidth), pick(d.say("keypad.word_list"), listNames, u.wordLists(m), func(v string) {
			u.WordList = v
		})},
		{"8", d.clockLabel(u), func() { u.change("clock", nil, 0.0, 600.0, 900.0, 1500.0, 1800.0) }},
		{"9", d.say("keypad.challenge_is", "rule", challenge), func() {
			u.change("challenge", nil, "void", "single", "double")
		}},
		{"A", either(u.Friendly, d.say("keypad.friendly_deal"), d.say("keypad.from_bag")), func() {
			u.Friendly, u.NoRacks = !u.Friendly, false
		}},
	}, d.computerOptions(u)...)
}

func (d *Dialogue) hintsLabel(level string) string { return d.say("keypad.hints." + level) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// change steps a setting through its values, of which nil leaves it to the rules.
func (u *setUp) change(setting string, values ...any) {
	u.changes[setting] = next(u.changes[setting], values...)
	if u.changes[setting] == nil {
		delete(u.changes, setting)
	}
}

func (d *Dialogue) clockLabel(u *setUp) string {
	seconds, changed := u.changes["clock"].(float64)
	switch {
	case !changed:
		return d.say("keypad.clock_usual")
	case seconds == 0:
		return d.say("keypad.clock_off")
	}
	return d.say("keypad.clock_minutes", "count", math.Round(seconds/60))
}

// hints returns "all" for any level of a list that has none.
func (s seat) hints(graded bool) string {
	return either(s.NoHints, "off", either(graded, cmp.Or(s.HintLevel, "all"), "all"))
}

func (s *seat) setHints(level string) {
	s.NoHints, s.HintLevel = level == "off", either(level == "off", "", level)
}

func nextHints(now string, graded bool) string {
	if !graded {
		return next(now, "all", "off")
	}
	return next(now, "everyday", "familiar", "all", "off")
}

func (u *setUp) hints(graded bool) string {
	mixed := slices.ContainsFunc(u.seats, func(s seat) bool { return s.hints(graded) != u.seats[0].hints(graded) })
	return either(mixed, "mixed", u.seats[0].hints(graded))
}

func (u *setUp) nextHints(graded bool) {
	level := nextHints(u.hints(graded), graded)
	for i := range u.seats {
		u.seats[i].setHints(level)
	}
}
