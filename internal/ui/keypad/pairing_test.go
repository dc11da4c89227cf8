package keypad_test

import (
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func TestAHallsPairIsSeatedWithItsStarter(t *testing.T) {
	b := newBench(t)
	b.State.Menu.Last = api.NewGame{
		Players: []string{"Ed", "Flo", "Gus"}, Friendly: true, Options: []api.Options{{NoHints: true, Handicap: 50}},
	}
	b.Restart()
	offer := func(o api.Offer) { b.SetRoster(api.Roster{Pairings: []api.Offer{o}}) }
	const rest = ",rules:home,language:english,word_list:builtin,options:[{no_hints:true},{no_hints:true}]"

	b.Keys("1")
	b.shows("New game")
	offer(api.Offer{Round: 1, Players: []string{"Ann Lee", "Bo Ray"}}) // while the set-up is open
	b.shows("Round 1", "Ann Lee starts")
	b.Keys("#")
	b.sent("new_game,players:[Ann Lee,Bo Ray]" + rest)

	b.Restart()
	offer(api.Offer{Round: 12, Players: []string{"Cy", "Di"}, Draw: true})
	b.Keys("1")
	b.shows("Rd 12: who starts?")
	b.Keys("2#")
	b.sent("new_game,players:[Di,Cy]" + rest)
}
