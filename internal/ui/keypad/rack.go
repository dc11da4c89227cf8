package keypad

import (
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// peekFor is how long masked tiles are shown when their player asks.
const peekFor = 3 * time.Second

// An entry is some tiles being typed.
type entry struct {
	picker
	title     string
	size      int // the most there can be
	masked    bool
	tiles     []string
	peekUntil time.Time
	done      func(tiles string)
}

// erase is the key that deletes the last of n things typed, or leaves when there is none.
func (d *Dialogue) erase(n int, deleteLast func()) option {
	if n == 0 {
		return option{"*", d.say("keypad.esc"), d.back}
	}
	return option{"*", d.say("keypad.del"), deleteLast}
}

func (d *Dialogue) entryView(e *entry) view {
	shown := tilesText(e.tiles)
	if e.masked && !d.Now().Before(e.peekUntil) {
		shown = strings.Repeat("*", len(e.tiles))
	}
	shown += strings.Repeat("_", e.size-len(e.tiles))
	erase := d.erase(len(e.tiles), func() { e.tiles, e.peekUntil = e.tiles[:len(e.tiles)-1], time.Time{} })
	ok := option{"#", d.say("keypad.ok"), func() { e.done(tilesText(e.tiles)) }}
	if len(e.tiles) < e.size {
		return d.pickerView(&e.picker, e.title, shown, func(tile string) { e.tiles = append(e.tiles, tile) }, erase, ok)
	}
	// A letter too many on a keyboard must not be taken for the key that shows the rack.
	v := view{title: e.title, big: shown, options: []option{erase, ok}, letter: func(string) {}}
	if e.masked {
		peek := func() { e.peekUntil = d.Now().Add(peekFor) }
		v.options = slices.Insert(v.options, 0, option{"D", d.say("keypad.show"), peek})
	}
	return v
}

func (d *Dialogue) openEntry(e *entry, lasts bool) {
	e.picker = picker{code: d.code()}
	d.stack = append(d.stack, page{view: func() view { return d.entryView(e) }, typing: true, lasts: lasts})
}

// lacking lists the players who hold tiles that they have not typed.
func (d *Dialogue) lacking() (players []int) {
	for i, player := range d.state.Players {
		typed := !d.state.Friendly && (!d.state.NoRacks || d.isComputer(i))
		if hand := d.hand(i); typed && len(hand.Rack) < hand.Size && !player.Resigned {
			players = append(players, i)
		}
	}
	return players
}

func (d *Dialogue) tracksRack(player int) bool {
	return !d.state.NoRacks && len(d.hand(player).Rack) > 0
}

// openRack goes straight to the tiles just drawn when only one player has any to type.
func (d *Dialogue) openRack() {
	switch who := d.lacking(); {
	case d.state.Friendly:
		d.open(d.openRacks)
	case len(who) == 1:
		d.typeDraw(who[0], nil)
	default:
		d.choosePlayer(d.say("keypad.whose_rack"), anyone, func(player int) {
			if slices.Contains(d.lacking(), player) {
				d.typeDraw(player, nil)
			} else {
				d.wholeRack(player)
			}
		})
	}
}

// openRacks shows everyone's tiles, which in a friendly deal lie face up.
func (d *Dialogue) openRacks() view {
	var lines []string
	for _, player := range d.state.Players {
		lines = append(lines, d.fit("keypad.open_rack", "name", player.Name, "tiles", tilesText(player.Rack)))
	}
	// The tile that was named may be lost, or a child may have taken another.
	retype := option{"1", d.say("keypad.retype"), func() {
		d.choosePlayer(d.say("keypad.whose_rack"), anyone, func(player int) { d.typeRack(player, nil) })
	}}
	return view{text: strings.Join(lines, "\n"), options: []option{retype, d.backOption()}}
}

// wholeRack offers to type a rack again, and shows it only to the player on turn.
func (d *Dialogue) wholeRack(player int) {
	var until time.Time
	d.open(func() view {
		rack := d.hand(player).Rack
		v := view{title: d.fit("keypad.rack_of", "name", d.name(player)), big: strings.Repeat("*", len(rack))}
		if d.Now().Before(until) || d.isComputer(player) {
			v.big = tilesText(rack)
		}
		v.options = []option{{"1", d.say("keypad.retype"), func() { d.typeRack(player, nil) }}}
		if player == d.state.Turn {
			v.options = append(v.options, option{"D", d.say("keypad.show"), func() { until = d.Now().Add(peekFor) }})
		}
		v.options = append(v.options, d.backOption())
		return v
	})
}

// typeDraw asks only for the tiles that are not known to be on the rack.
func (d *Dialogue) typeDraw(player int, then func()) {
	hand := d.hand(player)
	if len(hand.Rack) == 0 {
		d.typeRack(player, then)
		return
	}
	size := hand.Size - len(hand.Rack)
	d.typeTiles(api.CmdDraw, player, d.fit("keypad.drew", "name", d.name(player), "count", size), size, then)
}

func (d *Dialogue) typeRack(player int, then func()) {
	d.typeTiles(api.CmdRack, player, d.fit("keypad.rack_of", "name", d.name(player)), d.hand(player).Size, then)
}

// typeTiles takes up where the player left off, if the game interrupted.
func (d *Dialogue) typeTiles(cmd string, player int, title string, size int, then func()) {
	e := d.drafts[player]
	if e == nil || e.title != title || e.size != size {
		e = &entry{title: title, size: size, masked: !d.state.Friendly && !d.isComputer(player)}
		d.drafts[player] = e
	}
	var send func(tiles string, short bool)
	send = func(tiles string, short bool) {
		d.ask(api.Command{Cmd: cmd, Player: &player, Tiles: api.Tiles{Rack: tiles}, Short: short}, func(r api.Reply) {
			d.conclude(r)
			switch {
			case r.Status == api.StatusOK:
				delete(d.drafts, player)
				if then != nil {
					then()
				}
			case r.Cause == api.CauseShort:
				d.notice.options = []option{{"1", d.say("keypad.bag_is_empty"), func() { send(tiles, true) }}}
			case cmd == api.CmdDraw:
				d.notice.options = []option{{"1", d.say("keypad.retype_all"), func() {
					d.back()
					d.typeRack(player, then)
				}}}
			}
		})
	}
	e.done = func(tiles string) {
		switch {
		case d.state.Phase == api.PhaseCounting || d.state.Phase == api.PhaseOver:
			d.closePages() // play stopped during the typing
		case tiles == "" && cmd == api.CmdDraw:
			d.choose(d.say("keypad.no_tiles_typed"),
				option{"1", d.say("keypad.retype_whole_rack"), func() {
					d.closePages()
					d.typeRack(player, then)
				}},
				option{"2", d.say("keypad.bag_was_empty"), func() {
					d.back()
					send("", true)
				}})
		default:
			send(tiles, false)
		}
	}
	d.openEntry(e, true)
}

// exchange asks which tiles go back, so that the rest need not be typed again.
func (d *Dialogue) exchange() {
	player := d.state.Turn
	send := func(tiles string) { d.doNow(api.Command{Cmd: api.CmdExchange, Tiles: api.Tiles{Rack: tiles}}) }
	unsaid := func() { d.confirm(d.fit("keypad.confirm_swap", "name", d.name(player)), "", func() { send("") }) }
	if !d.tracksRack(player) {
		unsaid()
		return
	}
	title, size := d.say("keypad.put_back"), d.hand(player).Size
	d.openEntry(&entry{title: title, size: size, masked: !d.state.Friendly, done: func(tiles string) {
		if tiles == "" {
			unsaid()
		} else {
			send(tiles)
		}
	}}, false)
}

// askLeftover takes any number of tiles, since a set may have lost some. The table says if they are too few.
func (d *Dialogue) askLeftover(player int) {
	var send func(tiles string, short bool)
	send = func(tiles string, short bool) {
		command := api.Command{Cmd: api.CmdLeftover, Player: &player, Tiles: api.Tiles{Rack: tiles}, Short: short}
		d.ask(command, func(r api.Reply) {
			d.conclude(r)
			if r.Cause == api.CauseShort {
				d.notice.options = []option{{"1", d.say("keypad.that_is_all"), func() { send(tiles, true) }}}
			}
		})
	}
	title := d.fit("keypad.still_has", "name", d.name(player))
	d.openEntry(&entry{title: title, size: board.RackSize, done: func(tiles string) { send(tiles, false) }}, false)
}
