package keypad

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func (d *Dialogue) isComputer(player int) bool { return d.state.Players[player].Options.Computer != "" }

// computerView tells the players what to do for the computer on turn.
func (d *Dialogue) computerView(turn *api.ComputerTurn) view {
	player, lines := d.state.Turn, d.status()
	name := d.name(player)
	done := option{"D", d.say("keypad.computer.done"), func() { d.pressButton("button") }}
	v := view{options: []option{done, d.menuOption()}, unlisted: d.actions()}
	switch turn.Step {
	case api.StepRack:
		draw := option{"1", d.say("keypad.rack"), func() { d.typeDraw(player, nil) }}
		return d.scoreboard(lines[0]+"\n"+d.fit("keypad.computer.draw", "name", name), draw)
	case api.StepPlay:
		v.title, v.big = d.placeOf(name, turn.Move), strings.ToUpper(turn.Move.Words[0])
		lines = append(d.blanksOf(turn.Move), lines...)
	case api.StepExchange:
		v.title, v.big = d.fit("keypad.computer.swaps", "name", name), tilesText(turn.Exchange)
	case api.StepPass:
		v.title = d.fit("keypad.computer.passes", "name", name)
	default:
		return d.scoreboard(lines[0] + "\n" + d.fit("keypad.computer.thinks", "name", name))
	}
	v.text = strings.Join(lines, "\n")
	return v
}

// placeOf reads a move's place, in which the row comes first for a word that runs across.
func (d *Dialogue) placeOf(name string, move *api.Move) string {
	column := strings.TrimLeft(move.Place, "0123456789")
	if row := strings.TrimSuffix(move.Place, column); row != "" {
		return d.fit("keypad.computer.across", "name", name, "square", column+row)
	}
	return d.fit("keypad.computer.down", "name", name, "square", move.Place)
}

func (d *Dialogue) blanksOf(move *api.Move) (lines []string) {
	for square, tile := range move.Tiles {
		if !slices.ContainsFunc(d.state.Letters, func(l api.Letter) bool { return l.Text == tile }) {
			lines = append(lines, d.say("keypad.computer.blank", "square", square, "letter", strings.ToUpper(tile)))
		}
	}
	slices.Sort(lines)
	return lines
}

func (d *Dialogue) withoutCamera() option {
	return option{"6", d.say("keypad.computer.no_camera"), func() { d.doNow(api.Command{Cmd: api.CmdComputerMove}) }}
}

// computerNames fit a quarter of the display.
func (d *Dialogue) computerNames() []string {
	return []string{d.say("computer.name.first"), d.say("computer.name.second"), d.say("computer.name.third")}
}

func (u *setUp) hasPersonBeside(place int) bool {
	others := slices.Delete(slices.Clone(u.seats), place, place+1)
	return slices.ContainsFunc(others, func(s seat) bool { return s.Computer == "" })
}

// strengthOption steps a seat through the strengths, and back to a person. The last person's seat has none.
func (d *Dialogue) strengthOption(u *setUp, place int, key string) []option {
	if !u.hasPersonBeside(place) {
		return nil
	}
	s := &u.seats[place]
	return []option{{key, d.say("keypad.computer.strength." + cmp.Or(s.Computer, "none")), func() {
		was := s.Computer
		s.Computer = next(was, append(api.Strengths(), "")...)
		if was != "" && s.Computer != "" {
			return
		}
		names := d.standIns()
		if s.Computer != "" {
			names = slices.Concat(d.computerNames(), names)
		}
		s.name = names[max(0, slices.IndexFunc(names, func(name string) bool { return !u.seated(name) }))]
		s.Handicap, s.PlayLevel = 0, ""
		u.NoBoard = u.NoBoard && s.Computer != ""
	}}}
}

// computerOptions are the set-up's: a computer in the last seat that can have one, and where its tiles come from.
func (d *Dialogue) computerOptions(u *setUp) []option {
	place := slices.IndexFunc(u.seats, func(s seat) bool { return s.Computer != "" })
	if place < 0 && !u.NoBoard {
		return d.strengthOption(u, len(u.seats)-1, "B")
	}
	if place < 0 {
		place = len(u.seats) - 1
	}
	tiles := either(u.NoBoard, "no_board", either(u.DealComputer, "dealt", "typed"))
	return append(d.strengthOption(u, place, "B"), option{"C", d.say("keypad.computer.tiles." + tiles), func() {
		u.DealComputer, u.NoBoard = tiles == "typed", tiles == "dealt"
		u.NoRacks = u.NoRacks && !u.NoBoard
	}})
}
