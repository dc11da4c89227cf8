package keypad

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// maxName is the longest name that the keypad types.
const maxName = 12

func (u *setUp) seated(name string) bool {
	return slices.ContainsFunc(u.seats, func(s seat) bool { return strings.EqualFold(s.name, name) })
}

func (p *Panel) openPlayers(u *setUp) {
	m := menu{more: "0"}
	p.openLasting(func() view {
		var options []option
		for i, s := range u.seats {
			options = append(options, option{fmt.Sprint(i + 1), clip(s.name, 18), func() { p.openSeat(u, i) }})
		}
		if len(u.seats) < len(standIns) {
			options = append(options, option{fmt.Sprint(len(u.seats) + 1), "Add", func() {
				free := slices.IndexFunc(standIns, func(name string) bool { return !u.seated(name) })
				u.seats = append(u.seats, seat{standIns[free], api.Options{NoHints: u.seats[0].NoHints, HintLevel: u.seats[0].HintLevel}})
			}})
		}
		v := m.view("Players, in order", options, p.backOption())
		v.unlisted = append(v.unlisted, option{"#", "", p.back})
		return v
	})
}

// openSeat sets one player's name, helps and handicaps.
func (p *Panel) openSeat(u *setUp, i int) {
	m := menu{more: "#"}
	p.openLasting(func() view {
		s := &u.seats[i]
		options := []option{{"1", "Name", func() { p.chooseName(u, s) }}}
		if len(u.seats) > 2 {
			options = append(options, option{"2", "Remove", func() {
				u.seats, u.starter = slices.Delete(u.seats, i, i+1), 0
				p.back()
			}})
		}
		return m.view(s.name, append(options,
			option{"3", "Hints " + s.hints(), func() { s.setHints(nextHints(s.hints())) }},
			option{"4", either(s.HintLimit == 0, "No hint limit", fmt.Sprint("Hint limit ", s.HintLimit)), func() { s.HintLimit = next(s.HintLimit, 0, 1, 3, 5) }},
			option{"5", "May play " + cmp.Or(s.PlayLevel, "all"), func() { s.PlayLevel = next(s.PlayLevel, "", "familiar", "everyday") }},
			option{"6", fmt.Sprint("Head start ", s.Handicap), func() { s.Handicap = next(s.Handicap, 0, 25, 50, 75, 100, 150, 200) }},
		), p.backOption())
	})
}

// chooseName offers the names that the table knows before asking for one to be typed.
func (p *Panel) chooseName(u *setUp, s *seat) {
	players := len(p.stack) - 1
	take := func(name string) {
		if name != s.name && u.seated(name) {
			p.Tell(name + " is already playing.")
			return
		}
		s.name, p.stack = name, p.stack[:players]
		p.remember(name)
	}
	options := []option{{"", "Type a name", func() { p.typeName(take) }}}
	for _, name := range p.names {
		if !u.seated(name) && !slices.Contains(standIns, name) {
			options = append(options, option{"", clip(name, 18), func() { take(name) }})
		}
	}
	if len(options) == 1 {
		p.typeName(take)
		return
	}
	p.choose("Name", options...)
}

// accent takes the blank's place in the code, and steps the last letter through its forms.
const accent = "´"

var accentedForms = strings.Fields("AÁÀÂÄÃÅĂĄ CÇČĆ DĎ EÉÈÊËĘĚ GĞ IÍÌÎÏ LŁ NÑŃŇ OÓÒÔÖÕØŐ RŘ SȘŞŠŚ TȚŤ UÚÙÛÜŰŮ YÝŸ ZŽŹŻ")

// alphabet is the tile set's letters with any of A to Z that it lacks.
func (p *Panel) alphabet() []api.Letter {
	letters := slices.DeleteFunc(slices.Clone(p.state.Letters), func(l api.Letter) bool { return l.Text == "?" || length(l.Text) > 1 })
	letters = letters[:min(len(letters), 36)] // the code has room for 66
	for r := 'A'; r <= 'Z'; r++ {
		if !slices.ContainsFunc(letters, func(l api.Letter) bool { return l.Text == string(r) }) {
			after := slices.IndexFunc(letters, func(l api.Letter) bool { return l.Text == string(r-1) })
			letters = slices.Insert(letters, after+1, api.Letter{Text: string(r)})
		}
	}
	return append(letters, api.Letter{Text: accent})
}

func (p *Panel) typeName(done func(string)) {
	var letters []rune
	k := picker{code: NewCode(p.alphabet())}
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
	p.openLasting(func() view {
		name := capital(strings.ToLower(string(letters)))
		ok := option{"#", "OK", func() { done(name) }}
		if name == "" {
			ok.do = p.back
		}
		v := k.view("Name", clip(name+"_", maxName), take, p.erase(len(letters), func() { letters = letters[:len(letters)-1] }), ok)
		v.letter = take
		return v
	})
}
