package keypad

import (
	"maps"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (d *Dialogue) lastPlay() string {
	if d.state.Last == nil {
		return ""
	}
	return d.say("keypad.words_for", "words", d.state.Last.Words, "score", d.state.Last.Score)
}

func (d *Dialogue) challenge() {
	last, _ := d.lastTurn()
	isOpponent := func(player int) bool { return player != last.Player }
	d.choosePlayer(d.say("keypad.who_challenges"), isOpponent, func(player int) {
		d.chooseWords(
			func(words []string) { d.doNow(api.Command{Cmd: api.CmdChallenge, Player: &player, Words: words}) })
	})
}

// chooseWords asks which words of the last play are meant, if it made several. None stands for all.
func (d *Dialogue) chooseWords(then func(words []string)) {
	if d.state.Last == nil || len(d.state.Last.Words) < 2 {
		then(nil)
		return
	}
	made, chosen, m := d.state.Last.Words, map[string]bool{}, menu{more: "0"}
	d.open(func() view {
		var options []option
		for i, word := range made {
			label := clip(either(chosen[word], "+", "")+word, labelWidth)
			options = append(options, option{padKeys[i:][:1], label, func() {
				if chosen[word] {
					delete(chosen, word)
				} else {
					chosen[word] = true
				}
			}})
		}
		label := either(len(chosen) == 0, d.say("keypad.all"), d.say("keypad.ok"))
		done := option{"#", label, func() { then(slices.Sorted(maps.Keys(chosen))) }}
		return d.menuView(&m, d.say("keypad.which_words"), options, option{"*", d.say("keypad.esc"), d.back}, done)
	})
}

func (d *Dialogue) challengeView() view {
	title := d.say("keypad.on_hold")
	if d.state.Phase == api.PhaseLastPlay {
		title = d.say("keypad.the_last_play")
	}
	return view{title: title, text: d.lastPlay(), options: []option{
		{"1", d.say("keypad.challenge"), d.challenge},
		{"2", d.say("keypad.accept"), func() { d.doNow(api.Command{Cmd: api.CmdAccept}) }},
		d.menuOption(),
	}}
}
