package keypad

import (
	"reflect"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// seatPair puts a hall's pair in the seats, once, so that the players can still change them.
func (u *setUp) seatPair(pairing *api.Offer) {
	if pairing == nil || reflect.DeepEqual(*pairing, u.pairing) {
		return
	}
	// A handicap or a limit was for whoever sat here before.
	hints := api.Options{NoHints: u.seats[0].NoHints, HintLevel: u.seats[0].HintLevel}
	u.seats = []seat{{pairing.Players[0], hints}, {pairing.Players[1], hints}}
	u.pairing, u.starter, u.Friendly = *pairing, 0, false
}

// setUpTitle names the round for as long as its pair is seated.
func (d *Dialogue) setUpTitle(u *setUp) string {
	absent := func(name string) bool { return !u.seated(name) }
	switch {
	case len(u.seats) != len(u.pairing.Players) || slices.ContainsFunc(u.pairing.Players, absent):
		return d.say("keypad.new_game")
	case u.pairing.Draw:
		return d.say("keypad.round_draw", "round", u.pairing.Round)
	}
	return d.say("hall.round", "round", u.pairing.Round)
}
