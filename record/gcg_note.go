package record

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/referee"
)

// What GCG has no line for travels in notes, which other programs show and do
// not act on: "#note scrabbletron: NICK WHAT [POINTS] [TEXT]".
const notePrefix = "scrabbletron: "

// Notes that are not lines of a score sheet. Each corrects the event line above it.
const (
	noteRack    referee.Kind = "rack"    // only TEXT is known of the rack; the rest stands in
	noteBalance referee.Kind = "balance" // the line only carries the points of earlier notes
)

func isOurNote(line gcgLine) bool {
	return len(line.rest) >= len(notePrefix) && strings.EqualFold(line.rest[:len(notePrefix)], notePrefix)
}

func (r *Record) readNote(line gcgLine) error {
	if !isOurNote(line) {
		return nil
	}
	fields := append(strings.SplitN(line.rest[len(notePrefix):], " ", 4), "", "", "")
	m := move{
		line:   line.Line,
		kind:   referee.Kind(strings.ToLower(fields[1])),
		player: r.findPlayer(fields[0]),
		reason: unescape(fields[3]),
		noted:  true,
	}
	if fields[0] == "" || m.player < 0 {
		return fmt.Errorf("no #player line names %q", fields[0])
	}
	m.score, _ = parsePoints(fields[2])
	switch m.kind {
	case referee.Adjustment,
		referee.Handicap,
		referee.Challenge,
		referee.Overtime,
		referee.Resign,
		referee.Forfeit,
		referee.Finish:
		r.moves = append(r.moves, m)
	case referee.Leftover:
		m.tiles = r.readRack(fields[3])
		if worth := r.set.Sum(m.tiles); m.score != -worth {
			return fmt.Errorf("the tiles %s cost %d, not %d", fields[3], worth, -m.score)
		}
		r.players[m.player].total += m.score
		r.moves = append(r.moves, m)
	default:
		if n := len(r.moves); n > 0 && r.moves[n-1].player == m.player {
			r.correct(&r.moves[n-1], m.kind, fields[2])
		}
	}
	return nil
}

func (r *Record) correct(m *move, note referee.Kind, text string) {
	switch {
	case note == noteRack:
		m.rack = r.readRack(text)
	case note == referee.LostTurn && m.kind == referee.Pass,
		note == noteBalance && (m.kind == referee.Challenge || m.kind == referee.Overtime):
		m.kind = note
	case note == referee.Exchange && (m.kind == referee.Pass || m.kind == referee.Exchange):
		m.kind, m.tiles, m.count = note, nil, 0
		r.readExchange(text, m)
	}
}

// The #description of an exported game is "Scrabbletron: rules=NAME", then the settings that differ from those rules.
const descriptionPrefix = "Scrabbletron: rules="

// settings names the parts of a setup that a description can hold.
func settings(s *referee.Setup) *flag.FlagSet {
	set, r := flag.NewFlagSet("", flag.ContinueOnError), &s.Rules
	for name, value := range map[string]*int{
		"challenge_points": &r.ChallengePoints, "exchange_minimum": &r.ExchangeMinimum, "pass_rounds": &r.PassRounds,
		"scoreless_rounds": &r.ScorelessRounds, "overtime_points": &r.OvertimePoints,
	} {
		set.IntVar(value, name, *value, "")
	}
	for name, value := range map[string]*bool{
		"per_word": &r.PerWord, "from_challenger": &r.FromChallenger, "double_leftover": &r.DoubleLeftover, "break_ties": &r.BreakTies,
		"tournament": &r.Tournament, "friendly": &s.Friendly, "no_racks": &s.NoRacks,
	} {
		set.BoolVar(value, name, *value, "")
	}
	for i := range s.Players {
		set.IntVar(&s.Players[i].Computer, fmt.Sprint("computer", i+1), s.Players[i].Computer, "")
	}
	set.DurationVar(&r.Clock, "clock", r.Clock, "")
	set.DurationVar(&r.OvertimeLimit, "overtime_limit", r.OvertimeLimit, "")
	set.StringVar((*string)(&r.Challenge), "challenge", string(r.Challenge), "")
	set.StringVar(&s.WordList, "word_list", s.WordList, "")
	return set
}

func presetOrHome(name string) referee.Rules {
	rules, err := referee.Preset(name)
	if err != nil {
		rules = referee.Home()
		rules.Name = name
	}
	return rules
}

func describe(s referee.Setup) string {
	parts := []string{descriptionPrefix + s.Rules.Name}
	nobody := make([]referee.Player, len(s.Players))
	preset := settings(&referee.Setup{Rules: presetOrHome(s.Rules.Name), Players: nobody})
	s.Players = slices.Clone(s.Players) // defining a flag writes its variable
	settings(&s).VisitAll(func(f *flag.Flag) {
		if f.DefValue != preset.Lookup(f.Name).DefValue {
			parts = append(parts, f.Name+"="+strings.ReplaceAll(f.DefValue, ";", ","))
		}
	})
	return strings.Join(parts, "; ")
}

// readDescription reports whether the description was one of ours, and then sets what it says.
func readDescription(text string, s *referee.Setup) (bool, error) {
	rest, ours := strings.CutPrefix(text, descriptionPrefix)
	if !ours {
		return false, nil
	}
	parts := strings.Split(rest, "; ")
	s.Rules = presetOrHome(parts[0])
	known := settings(s)
	for _, part := range slices.Delete(parts, 0, 1) {
		name, value, _ := strings.Cut(part, "=")
		if known.Lookup(name) != nil && known.Set(name, value) != nil {
			return true, fmt.Errorf("the #description has %q, which is not a value of %s", value, name)
		}
	}
	return true, nil
}
