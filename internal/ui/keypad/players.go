package keypad

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// maxName is the longest name that the keypad types.
const maxName = 12

func (u *setUp) seated(name string) bool {
	return slices.ContainsFunc(u.seats, func(s seat) bool { return strings.EqualFold(s.name, name) })
}

func (d *Dialogue) openPlayers(u *setUp) {
	m, standIns := menu{more: "0"}, d.standIns()
	d.openLasting(func() view {
		var options []option
		for i, s := range u.seats {
			options = append(options, option{fmt.Sprint(i + 1), clip(s.name, labelWidth), func() { d.openSeat(u, i) }})
		}
		if len(u.seats) < len(standIns) {
			options = append(options, option{fmt.Sprint(len(u.seats) + 1), d.say("keypad.add"), func() {
				free := slices.IndexFunc(standIns, func(name string) bool { return !u.seated(name) })
				hints := api.Options{NoHints: u.seats[0].NoHints, HintLevel: u.seats[0].HintLevel}
				u.seats = append(u.seats, seat{standIns[free], hints})
			}})
		}
		v := d.menuView(&m, d.say("keypad.players_in_order"), options, d.backOption())
		v.unlisted = append(v.unlisted, option{"#", "", d.back})
		return v
	})
}

// openSeat sets one player's name, helps and handicaps.
func (d *Dialogue) openSeat(u *setUp, i int) {
	m := menu{more: "#"}
	d.openLasting(func() view {
		graded := u.graded(d.state.Menu)
		s := &u.seats[i]
		options := []option{{"1", d.say("keypad.name"), func() { d.chooseName(u, s) }}}
		if len(u.seats) > 2 && u.hasPersonBeside(i) {
			options = append(options, option{"2", d.say("keypad.remove"), func() {
				u.seats, u.starter = slices.Delete(u.seats, i, i+1), 0
				d.back()
			}})
		}
		kind := d.strengthOption(u, i, "7")
		if s.Computer != "" {
			return d.menuView(&m, s.name, append(options, kind...), d.backOption())
		}
		limit := either(s.HintLimit == 0, d.say("keypad.no_hint_limit"),
			d.say("keypad.hint_limit", "count", s.HintLimit))
		options = append(options,
			option{"3", d.hintsLabel(s.hints(graded)), func() { s.setHints(nextHints(s.hints(graded), graded)) }},
			option{"4", limit, func() { s.HintLimit = next(s.HintLimit, 0, 1, 3, 5) }},
			option{"5", d.say("keypad.may_play." + cmp.Or(s.PlayLevel, "all")), func() {
				s.PlayLevel = next(s.PlayLevel, "", "familiar", "everyday")
			}},
			option{"6", d.say("keypad.head_start", "points", s.Handicap), func() {
				s.Handicap = next(s.Handicap, 0, 25, 50, 75, 100, 150, 200)
			}},
		)
		return d.menuView(&m, s.name, append(options, kind...), d.backOption())
	})
}

// chooseName offers the names that the table knows before asking for one to be typed.
func (d *Dialogue) chooseName(u *setUp, s *seat) {
	players := len(d.stack) - 1
	take := func(name string) {
		if name != s.name && u.seated(name) {
			d.Tell(message.New("keypad.already_playing", "name", name))
			return
		}
		if name != s.name {
			// A handicap or a limit was for whoever had this place before.
			*s = seat{name, api.Options{NoHints: s.NoHints, HintLevel: s.HintLevel, Computer: s.Computer}}
		}
		d.stack = d.stack[:players]
		d.remember(name)
	}
	options := []option{{"", d.say("keypad.type_a_name"), func() { d.typeName(take) }}}
	given := slices.Concat(d.standIns(), d.computerNames())
	for _, name := range d.names {
		if !u.seated(name) && !slices.Contains(given, name) {
			options = append(options, option{"", clip(name, labelWidth), func() { take(name) }})
		}
	}
	if len(options) == 1 {
		d.typeName(take)
		return
	}
	d.choose(d.say("keypad.name"), options...)
}

// accent takes the blank's place in the code, and steps the last letter through its forms.
const accent = "´"

var accentedForms = strings.Fields("AÁÀÂÄÃÅĂĄ CÇČĆ DĎ EÉÈÊËĘĚ GĞ IÍÌÎÏ LŁ NÑŃŇ OÓÒÔÖÕØŐ RŘ SȘŞŠŚ TȚŤ UÚÙÛÜŰŮ YÝŸ ZŽŹŻ")

// alphabet is the tile set's letters with any of A to Z that it lacks.
func (d *Dialogue) alphabet() []api.Letter {
	letters := slices.DeleteFunc(slices.Clone(d.state.Letters), func(l api.Letter) bool {
		return l.Text == "?" || length(l.Text) > 1
	})
	letters = letters[:min(len(letters), 36)] // the code has room for 66
	for r := 'A'; r <= 'Z'; r++ {
		if !slices.ContainsFunc(letters, func(l api.Letter) bool { return l.Text == string(r) }) {
			after := slices.IndexFunc(letters, func(l api.Letter) bool { return l.Text == string(r-1) })
			letters = slices.Insert(letters, after+1, api.Letter{Text: string(r)})
		}
	}
	return append(letters, api.Letter{Text: accent})
}

func (d *Dialogue) typeName(done func(string)) {
	var letters []rune
	k := picker{code: NewCode(d.alphabet())}
	take := func(letter string) {
		last := len(letters) - 1
		if letter != accent && letter != "?" {
			letters = append(letters, []rune(letter)...)
			letters = letters[:min(len(letters), maxName)]
			return
		}
		for _, forms := range accentedForms {
			if last >= 0 && strings.ContainsRune(forms, letters[last]) {
				letters[last] = next(letters[last], []rune(forms)...)
			}
		}
	}
	d.openLasting(func() view {
		name := capital(strings.ToLower(string(letters)))
		ok := option{"#", d.say("keypad.ok"), func() { done(name) }}
		if name == "" {
			ok.do = d.back
		}
		erase := d.erase(len(letters), func() { letters = letters[:len(letters)-1] })
		v := d.pickerView(&k, d.say("keypad.name"), clip(name+"_", maxName), take, erase, ok)
		v.letter = take
		return v
	})
}
