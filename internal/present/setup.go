package present

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// Rules returns a game's settings.
func Rules(r referee.Rules) api.Rules {
	return api.Rules{
		Name: r.Name, Tournament: r.Tournament, ExchangeMinimum: r.ExchangeMinimum,
		Challenge: string(r.Challenge), ChallengePoints: r.ChallengePoints,
		PerWord: r.PerWord, FromChallenger: r.FromChallenger,
		PassRounds: r.PassRounds, ScorelessRounds: r.ScorelessRounds,
		DoubleLeftover: r.DoubleLeftover, BreakTies: r.BreakTies,
		Clock: int(r.Clock / time.Second), OvertimeLimit: int(r.OvertimeLimit / time.Second),
		OvertimePoints: r.OvertimePoints,
	}
}

func options(o referee.Player) api.Options {
	level := func(l lexicon.Level) string {
		if l == lexicon.All {
			return ""
		}
		return l.String()
	}
	return api.Options{
		NoHints: o.NoHints, HintLimit: o.HintLimit, HintLevel: level(o.HintLevel), PlayLevel: level(o.PlayLevel),
		Handicap: o.Handicap, Computer: Strength(o.Computer),
	}
}

// Strength names a player's strength as a computer. It is empty for a person.
func Strength(computer int) string {
	if names := api.Strengths(); computer > 0 && computer <= len(names) {
		return names[computer-1]
	}
	return ""
}

// Choices returns what would set a game up again.
func Choices(g *referee.Game) api.NewGame {
	setup := g.Setup()
	choice := api.NewGame{
		Players: names(g), Rules: setup.Rules.Name, Language: setup.Tiles.Name(), WordList: setup.WordList,
		NoRacks: setup.NoRacks, Friendly: setup.Friendly, NoBoard: setup.NoBoard, DealComputer: setup.DealComputer,
	}
	if !slices.Contains(referee.Presets(), setup.Rules) {
		choice.Settings, _ = json.Marshal(Rules(setup.Rules)) // it holds only text and numbers
	}
	if _, err := referee.Preset(choice.Rules); err != nil {
		choice.Rules = referee.Home().Name // an imported game's rules have no preset
	}
	for _, seat := range g.Seats() {
		choice.Options = append(choice.Options, options(seat.Player))
	}
	return choice
}
