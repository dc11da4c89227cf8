package keypad

import (
	"fmt"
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
func (p *Panel) erase(n int, deleteLast func()) option {
	if n == 0 {
		return option{"*", "Esc", p.back}
	}
	return option{"*", "Del", deleteLast}
}

func (p *Panel) entryView(e *entry) view {
	shown := tilesText(e.tiles)
	if e.masked && !p.Now().Before(e.peekUntil) {
		shown = strings.Repeat("*", len(e.tiles))
	}
	shown += strings.Repeat("_", e.size-len(e.tiles))
	erase := p.erase(len(e.tiles), func() { e.tiles, e.peekUntil = e.tiles[:len(e.tiles)-1], time.Time{} })
	ok := option{"#", "OK", func() { e.done(tilesText(e.tiles)) }}
	if len(e.tiles) < e.size {
		return e.view(e.title, shown, func(tile string) { e.tiles = append(e.tiles, tile) }, erase, ok)
	}
	// A letter too many on a keyboard must not be taken for the key that shows the rack.
	v := view{title: e.title, big: shown, options: []option{erase, ok}, letter: func(string) {}}
	if e.masked {
		v.options = slices.Insert(v.options, 0, option{"D", "Show", func() { e.peekUntil = p.Now().Add(peekFor) }})
	}
	return v
}

func (p *Panel) openEntry(e *entry, lasts bool) {
	e.picker = picker{code: p.code()}
	p.stack = append(p.stack, page{view: func() view { return p.entryView(e) }, typing: true, lasts: lasts})
}

// lacking lists the players who hold tiles that they have not typed.
func (p *Panel) lacking() (players []int) {
	if p.state.NoRacks || p.state.Friendly {
		return nil
	}
	for i, player := range p.state.Players {
		if hand := p.hand(i); len(hand.Rack) < hand.Size && !player.Resigned {
			players = append(players, i)
		}
	}
	return players
}

func (p *Panel) tracksRack(player int) bool { return !p.state.NoRacks && len(p.hand(player).Rack) > 0 }

// openRack goes straight to the tiles just drawn when only one player has any to type.
func (p *Panel) openRack() {
	switch who := p.lacking(); {
	case p.state.Friendly:
		p.open(p.openRacks)
	case len(who) == 1:
		p.typeDraw(who[0], nil)
	default:
		p.choosePlayer("Whose rack?", anyone, func(player int) {
			if slices.Contains(p.lacking(), player) {
				p.typeDraw(player, nil)
			} else {
				p.wholeRack(player)
			}
		})
	}
}

// openRacks shows everyone's tiles, which in a friendly deal lie face up.
func (p *Panel) openRacks() view {
	var lines []string
	for _, player := range p.state.Players {
		lines = append(lines, fit("%s: "+tilesText(player.Rack), player.Name))
	}
	// The tile that was named may be lost, or a child may have taken another.
	retype := option{"1", "Retype", func() { p.choosePlayer("Whose rack?", anyone, func(player int) { p.typeRack(player, nil) }) }}
	return view{text: strings.Join(lines, "\n"), options: []option{retype, p.backOption()}}
}

// wholeRack offers to type a rack again, and shows it only to the player on turn.
func (p *Panel) wholeRack(player int) {
	var until time.Time
	p.open(func() view {
		rack := p.hand(player).Rack
		v := view{title: fit("%s's rack", p.name(player)), big: strings.Repeat("*", len(rack))}
		if p.Now().Before(until) {
			v.big = tilesText(rack)
		}
		v.options = []option{{"1", "Retype", func() { p.typeRack(player, nil) }}}
		if player == p.state.Turn {
			v.options = append(v.options, option{"D", "Show", func() { until = p.Now().Add(peekFor) }})
		}
		v.options = append(v.options, p.backOption())
		return v
	})
}

// typeDraw asks only for the tiles that are not known to be on the rack.
func (p *Panel) typeDraw(player int, then func()) {
	hand := p.hand(player)
	if len(hand.Rack) == 0 {
		p.typeRack(player, then)
		return
	}
	size := hand.Size - len(hand.Rack)
	p.typeTiles(api.CmdDraw, player, fmt.Sprintf("%s drew %d", clip(p.name(player), 13), size), size, then)
}

func (p *Panel) typeRack(player int, then func()) {
	p.typeTiles(api.CmdRack, player, fit("%s's rack", p.name(player)), p.hand(player).Size, then)
}

// typeTiles takes up where the player left off, if the game interrupted.
func (p *Panel) typeTiles(cmd string, player int, title string, size int, then func()) {
	e := p.drafts[player]
	if e == nil || e.title != title || e.size != size {
		e = &entry{title: title, size: size, masked: !p.state.Friendly}
		p.drafts[player] = e
	}
	var send func(tiles string, short bool)
	send = func(tiles string, short bool) {
		p.ask(api.Command{Cmd: cmd, Player: &player, Tiles: api.Tiles{Rack: tiles}, Short: short}, func(r api.Reply) {
			p.conclude(r)
			switch {
			case r.Status == api.StatusOK:
				delete(p.drafts, player)
				if then != nil {
					then()
				}
			case r.Cause == api.CauseShort:
				p.notice.options = []option{{"1", "Bag is empty", func() { send(tiles, true) }}}
			case cmd == api.CmdDraw:
				p.notice.options = []option{{"1", "Retype all", func() { p.back(); p.typeRack(player, then) }}}
			}
		})
	}
	e.done = func(tiles string) {
		switch {
		case p.state.Phase == api.PhaseCounting || p.state.Phase == api.PhaseOver:
			p.closePages() // play stopped during the typing
		case tiles == "" && cmd == api.CmdDraw:
			p.choose("No tiles typed",
				option{"1", "Retype whole rack", func() { p.closePages(); p.typeRack(player, then) }},
				option{"2", "The bag was empty", func() { p.back(); send("", true) }})
		default:
			send(tiles, false)
		}
	}
	p.openEntry(e, true)
}

// exchange asks which tiles go back, so that the rest need not be typed again.
func (p *Panel) exchange() {
	player := p.state.Turn
	send := func(tiles string) { p.doNow(api.Command{Cmd: api.CmdExchange, Tiles: api.Tiles{Rack: tiles}}) }
	unsaid := func() { p.confirm(fit("%s swaps tiles?", p.name(player)), "", func() { send("") }) }
	if !p.tracksRack(player) {
		unsaid()
		return
	}
	p.openEntry(&entry{title: "Put back", size: p.hand(player).Size, masked: !p.state.Friendly, done: func(tiles string) {
		if tiles == "" {
			unsaid()
		} else {
			send(tiles)
		}
	}}, false)
}

// askLeftover takes any number of tiles, since a set may have lost some.
func (p *Panel) askLeftover(player int) {
	send := func(tiles string) {
		p.do(api.Command{Cmd: api.CmdLeftover, Player: &player, Tiles: api.Tiles{Rack: tiles}})
	}
	p.openEntry(&entry{title: fit("%s still has", p.name(player)), size: board.RackSize, done: func(tiles string) {
		if tiles == "" {
			p.confirm(fit("%s has none?", p.name(player)), "", func() { send("") })
		} else {
			send(tiles)
		}
	}}, false)
}
