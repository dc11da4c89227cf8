package strategy

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/hints"
	"github.com/scrabbletron/scrabbletron/internal/leave"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// scorelessRounds without a play end a game while the bag holds tiles. Once it is empty, one round does.
const scorelessRounds = 3

// A Vocabulary is the words that a player uses. The zero value is the whole list.
type Vocabulary struct {
	Level  lexicon.Level  // applies to every word that a play makes
	Polite bool           // leaves out plays that make an offensive word
	Extra  [][]board.Tile // count as part of the list, at every level
}

func (v Vocabulary) options() hints.Options {
	return hints.Options{Level: v.Level, Polite: v.Polite, Extra: v.Extra}
}

// A Position is a light game: a board, the racks, and a bag in the order of drawing.
// It trusts its moves, keeps no clock and knows no challenge. It is not safe for concurrent use.
type Position struct {
	state
	engine          *Engine
	grid            *hints.Grid
	layout          *board.Layout
	board           board.Board
	players         int
	exchangeMinimum int
	// tiles[next:] is the bag. Tiles that are drawn stay in place, and those that are put back go to a new copy.
	tiles   board.Rack
	offside leave.Pool // the tiles that are not on the board
	history []undo

	worths hints.Worths
	found  []hints.Move
	ending *endgame // with no tables, and made when it is first needed
}

// A state is the part of a position that is saved whole before each move.
type state struct {
	racks     [maxPlayers]rack
	scores    [maxPlayers]int32
	boardHash uint64
	turn      int
	next      int
	scoreless int
	over      bool
}

type undo struct {
	state
	move  Move
	tiles board.Rack
}

// NewGame deals a game on the standard board. It panics unless there are two to four players.
// The same seed gives the same bag.
func (e *Engine) NewGame(players int, words Vocabulary, seed uint64) *Position {
	if players < 2 || players > maxPlayers {
		panic("strategy: a game has two to four players")
	}
	p := e.newPosition(View{Board: new(board.Board), Scores: make([]int, players)}, words)
	p.tiles = e.set.Unseen(&p.board)
	shuffle(p.tiles, seed)
	for seat := range players {
		p.draw(seat, board.RackSize)
	}
	return p
}

// newPosition sets up a view that has passed its check. The other racks and the bag are left empty.
func (e *Engine) newPosition(v View, words Vocabulary) *Position {
	p := &Position{
		engine: e, layout: v.Layout, board: *v.Board, players: max(len(v.Scores), 2),
		exchangeMinimum: cmp.Or(v.ExchangeMinimum, board.RackSize),
	}
	if p.layout == nil {
		p.layout = board.Standard()
	}
	p.grid = p.newGrid(words, nil)
	p.racks[0] = rackOf(v.Rack)
	for seat, score := range v.Scores {
		p.scores[seat] = int32(score)
	}
	for _, tile := range e.set.Unseen(v.Board) {
		p.offside[tile.Letter()]++
	}
	for _, laid := range v.Board.Tiles() {
		p.boardHash ^= tileHash(laid.Square, laid.Tile)
	}
	return p
}

func (p *Position) newGrid(words Vocabulary, tiles board.Rack) *hints.Grid {
	position := hints.Position{Board: &p.board, Layout: p.layout, Rack: tiles}
	grid, err := p.engine.solver.NewGrid(position, words.options())
	if err != nil {
		panic(err) // the board was checked
	}
	return grid
}

func shuffle(tiles board.Rack, seed uint64) {
	var random rand.PCG
	random.Seed(seed, mix(seed, 1))
	for i := len(tiles) - 1; i > 0; i-- {
		j, _ := bits.Mul64(random.Uint64(), uint64(i+1))
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
}

// deal gives the players after the first some of the unseen tiles each, in order, and makes the rest the bag.
func (p *Position) deal(unseen board.Rack, held []int) {
	p.tiles, p.next = unseen, 0
	for i, size := range held {
		p.racks[i+1] = rack{}
		p.draw(i+1, size)
	}
}

func (p *Position) draw(seat, upTo int) {
	for r := &p.racks[seat]; int(r.size) < upTo && p.next < len(p.tiles); p.next++ {
		r.add(p.tiles[p.next])
	}
}

// Turn is the seat of the player to move, from 0.
func (p *Position) Turn() int { return p.turn }

// Over reports whether the game has ended. The scores then include the leftover tiles.
func (p *Position) Over() bool { return p.over }

// Score is a seat's points.
func (p *Position) Score(seat int) int { return int(p.scores[seat]) }

// Rack returns a copy of a seat's tiles.
func (p *Position) Rack(seat int) board.Rack { return slices.Clone(p.racks[seat].held()) }

// Bag returns a copy of the bag, in the order of drawing.
func (p *Position) Bag() board.Rack { return slices.Clone(p.tiles[p.next:]) }

func (p *Position) inBag() int { return len(p.tiles) - p.next }

// View returns what the player on turn knows.
func (p *Position) View() View {
	b := p.board
	v := View{Board: &b, Layout: p.layout, Rack: p.Rack(p.turn), ExchangeMinimum: p.exchangeMinimum}
	for i := range p.players {
		seat := (p.turn + i) % p.players
		v.Scores = append(v.Scores, p.Score(seat))
		if i > 0 {
			v.Held = append(v.Held, int(p.racks[seat].size))
		}
	}
	return v
}

// Hash covers the board, the racks, the turn and the run of scoreless turns, and not the scores or the bag's order.
func (p *Position) Hash() uint64 {
	hash := mix(p.boardHash, uint64(p.scoreless*maxPlayers+p.turn))
	for seat := range p.players {
		hash = mix(hash, p.racks[seat].key())
	}
	return hash
}

// Redraw gives a seat other tiles in place of some that it holds, for deals that are not left to chance.
// The choice is made from the bag with those tiles in it, and must be as many.
func (p *Position) Redraw(seat int, kept board.Rack, choose func(b *board.Board, bag board.Rack) board.Rack) {
	returned, _ := p.racks[seat].held().Without(kept)
	bag := slices.Concat(returned, p.tiles[p.next:])
	drawn := choose(&p.board, bag)
	p.tiles, _ = bag.Without(drawn)
	p.racks[seat], p.next = rackOf(slices.Concat(kept, drawn)), 0
}

// Play makes a move that was found for the player on turn, and draws.
func (p *Position) Play(m Move) {
	p.history = append(p.history, undo{p.state, m, p.tiles})
	r := &p.racks[p.turn]
	*r = r.only(^m.packed.Used)
	p.draw(p.turn, board.RackSize)
	p.scoreless++
	if m.isPlay() {
		p.grid.Lay(&m.packed)
		p.mark(&m.packed, true)
		p.boardHash ^= m.hash()
		p.scores[p.turn] += m.packed.Score
		p.scoreless = 0
	} else if m.size() > 0 {
		p.putBack(m.packed.Tiles[:m.size()])
	}
	if r.size == 0 || p.scoreless >= p.players*scorelessRounds || p.inBag() == 0 && p.scoreless >= p.players {
		p.finish()
	}
	p.turn = (p.turn + 1) % p.players
}

// Unplay takes back the last move that stands. There must be one.
func (p *Position) Unplay() {
	last := &p.history[len(p.history)-1]
	p.grid.Lift(&last.move.packed)
	p.mark(&last.move.packed, false)
	p.state, p.tiles, p.history = last.state, last.tiles, p.history[:len(p.history)-1]
}

func (p *Position) mark(m *hints.Move, laid bool) {
	for n, rest := 0, m.Squares; rest != 0; n, rest = n+1, rest&(rest-1) {
		square, kind := m.Square(bits.TrailingZeros16(rest)), m.Tiles[n].OnRack().Letter()
		if laid {
			p.board[square] = m.Tiles[n]
			p.offside[kind]--
		} else {
			p.board[square] = board.Empty
			p.offside[kind]++
		}
	}
}

// putBack mixes tiles into the bag, and moves few of the others, so that simulated moves still share their draws.
func (p *Position) putBack(tiles []board.Tile) {
	bag := slices.Concat(p.tiles[p.next:], tiles)
	seed := p.Hash()
	for i := len(bag) - len(tiles); i < len(bag); i++ {
		j := mix(seed, uint64(i)) % uint64(i+1)
		bag[i], bag[j] = bag[j], bag[i]
	}
	p.tiles, p.next = bag, 0
	p.draw(p.turn, board.RackSize) // the rules may allow an exchange of more tiles than the bag holds
}

// finish takes each player's leftover tiles from their score, and gives them to one who went out.
func (p *Position) finish() {
	p.over = true
	for seat := range p.players {
		left := p.engine.sum(p.racks[seat].held())
		p.scores[seat] -= left
		if p.racks[p.turn].size == 0 {
			p.scores[p.turn] += left
		}
	}
}
