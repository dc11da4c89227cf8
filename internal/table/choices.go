package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/present"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/referee"
)

// parseSetup reads the choices for a new game.
func (t *Table) parseSetup(choice api.NewGame) (referee.Setup, error) {
	setup := referee.Setup{
		Layout: t.Lists.Layout(), WordList: choice.WordList, NoRacks: choice.NoRacks, Friendly: choice.Friendly,
		NoBoard: choice.NoBoard, DealComputer: choice.DealComputer,
	}
	var rulesErr, tilesErr error
	setup.Rules, rulesErr = parseRules(choice)
	setup.Tiles, tilesErr = t.Lists.Tiles(choice.Language)
	if err := cmp.Or(rulesErr, tilesErr); err != nil {
		return setup, err
	}
	if n := len(choice.Options); n > 1 && n != len(choice.Players) {
		return setup, message.New("command.options")
	}
	for i, name := range choice.Players {
		player := referee.Player{Name: norm.NFC.String(strings.TrimSpace(name))}
		if n := len(choice.Options); n > 0 {
			var optionsErr, strengthErr error
			player.Options, optionsErr = parseOptions(choice.Options[i%n])
			player.Computer, strengthErr = parseStrength(choice.Options[i%n].Computer)
			if err := cmp.Or(optionsErr, strengthErr); err != nil {
				return setup, err
			}
		}
		setup.Players = append(setup.Players, player)
	}
	return setup, nil
}

// parseStrength gives 0 for a person.
func parseStrength(name string) (int, error) {
	strength := slices.Index(api.Strengths(), name) + 1
	if strength == 0 && name != "" {
		names := message.Or(api.Strengths())
		return 0, message.New("computer.no_such_strength", "name", strconv.Quote(name), "names", names)
	}
	return strength, nil
}

func parseRules(choice api.NewGame) (referee.Rules, error) {
	preset, err := referee.Preset(cmp.Or(choice.Rules, referee.Home().Name))
	if err != nil || len(choice.Settings) == 0 {
		return preset, err
	}
	r := present.Rules(preset)
	decoder := json.NewDecoder(bytes.NewReader(choice.Settings))
	// A misspelt setting would otherwise be a different game from the one that was meant.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			field := cmp.Or(mistyped.Field, "settings")
			return preset, message.New("command.mistyped", "field", field, "type", mistyped.Value)
		}
		return preset, message.New("command.settings", "why", strings.TrimPrefix(err.Error(), "json: "))
	}
	seconds := func(n int) time.Duration { return time.Duration(max(-1, min(n, 1<<30))) * time.Second }
	return referee.Rules{
		Name: preset.Name, Challenge: referee.ChallengeRule(r.Challenge), ChallengePoints: r.ChallengePoints,
		PerWord: r.PerWord, FromChallenger: r.FromChallenger, ExchangeMinimum: r.ExchangeMinimum,
		PassRounds: r.PassRounds, ScorelessRounds: r.ScorelessRounds,
		DoubleLeftover: r.DoubleLeftover, BreakTies: r.BreakTies, Tournament: r.Tournament,
		Clock: seconds(r.Clock), OvertimePoints: r.OvertimePoints, OvertimeLimit: seconds(r.OvertimeLimit),
	}, nil
}

func parseOptions(o api.Options) (referee.Options, error) {
	options := referee.Options{NoHints: o.NoHints, HintLimit: o.HintLimit, Handicap: o.Handicap}
	hintErr := options.HintLevel.UnmarshalText([]byte(o.HintLevel))
	playErr := options.PlayLevel.UnmarshalText([]byte(o.PlayLevel))
	return options, cmp.Or(hintErr, playErr)
}
