package referee

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// How sure the referee must be. Racks and words may confirm the picture's first
// choice. They never pick its second, or a misspelt word
// and a mistyped rack would be silently "corrected".
const (
	sure      = 0.97 // a square is scored unasked when all the evidence makes it this likely
	plain     = 0.98 // the picture alone decides a square that it reads this surely
	legible   = 0.25 // other evidence confirms no reading that the picture finds less likely than this,
	veiled    = 0.2  // and has no say on a square this likely to be hidden
	strayTile = 0.9  // a tile seen this surely cannot be left out of the play
)

// read returns the new plays that the picture shows: one, or two after a forgotten press.
func (q *Inquiry) read(g *Game) ([]board.Play, error) {
	if q.split != nil {
		return q.split, nil
	}
	if err := checkFlaw(q.sight.Flaw); err != nil {
		return nil, err
	}
	sight := q.corrected()
	if err := q.checkOldTiles(g, sight); err != nil {
		return nil, err
	}
	seen := newTiles(&g.state.board, sight)
	if err := q.checkWithdrawn(g, seen); err != nil {
		return nil, err
	}
	play, err := q.readOnePlay(g, sight, seen)
	if err != nil {
		return nil, err
	}
	if err := q.checkWithdrawn(g, play); err != nil { // the rack may have confirmed a tile that was hardly seen
		return nil, err
	}
	if err := q.checkHiddenSplit(g, play); err != nil {
		return nil, err
	}
	if held, ok := q.disputedByRack(g, sight, play); ok {
		return nil, q.askTile(g, sight, held.Square, held.Tile)
	}
	return []board.Play{play}, nil
}

func checkFlaw(flaw board.Flaw) error {
	switch flaw {
	case board.Covered:
		// Even with the play in full view, the hand may be about to add to it.
		return refuseFor(Covered, "referee.covered")
	case board.Dark:
		return refuseFor(Dark, "referee.dark")
	case board.Blurred:
		return refuseFor(Blurred, "referee.blurred")
	default:
		return nil
	}
}

// corrected returns the sight with the players' answers in place of the camera's readings.
func (q *Inquiry) corrected() *board.Sight {
	sight := *q.sight
	for square := range q.notBlank {
		r := &sight.Squares[square]
		r.Hidden, r.Blank = r.Hidden+r.Blank, 0
	}
	for square, tile := range q.told {
		sight.Squares[square] = certainly(tile)
	}
	return &sight
}

func certainly(tile board.Tile) (r board.Reading) {
	switch {
	case tile == board.Empty:
		r.Empty = 1
	case tile.IsBlank():
		r.Blank = 1
	default:
		r.Letters[tile] = 1
	}
	return r
}

// occupied returns how likely it is that a tile was seen on a square.
func occupied(r *board.Reading) float64 { return max(0, float64(1-r.Empty-r.Hidden)) }

// newTiles returns what the picture alone says is new.
func newTiles(old *board.Board, sight *board.Sight) board.Play {
	var seen board.Play
	for square := range board.Square(board.Squares) {
		if r := sight.Squares[square]; old[square] == board.Empty && occupied(&r) > 0.5 {
			r.Empty = 0
			tile, _ := r.Best()
			seen = append(seen, board.Placement{Square: square, Tile: tile})
		}
	}
	return seen
}

func (q *Inquiry) readOnePlay(g *Game, sight *board.Sight, seen board.Play) (board.Play, error) {
	for _, square := range slices.Sorted(maps.Keys(q.notBlank)) {
		if _, told := q.told[square]; !told {
			return nil, q.askTile(g, sight, square)
		}
	}
	pinned := *sight
	for square := range pinned.Squares {
		if tile, p := pinned.Squares[square].Best(); p >= plain {
			pinned.Squares[square] = certainly(tile)
		}
	}
	found := weigh(g, &pinned)
	if slices.ContainsFunc(seen, func(p board.Placement) bool {
		return found.best[p.Square] == board.Empty && occupied(&pinned.Squares[p.Square]) >= strayTile
	}) {
		return nil, q.explainStrays(g, sight, seen)
	}
	if len(found.play) == 0 {
		return nil, q.explainNothing(g, sight, seen)
	}
	if square, ok := found.overruled(&pinned); ok {
		if pinned.Squares[square].Empty == 1 && len(seen) > 0 {
			return nil, q.explainStrays(g, sight, seen)
		}
		return nil, q.askTile(g, sight, square)
	}
	if square, certainty := found.leastSure(); certainty < sure {
		return nil, q.askTile(g, sight, square)
	}
	if square, ok := leftOut(g, &pinned, found.play); ok {
		return nil, q.askTile(g, sight, square)
	}
	return found.play, nil
}

// explainNothing deals with a picture in which no play was found.
func (q *Inquiry) explainNothing(g *Game, sight *board.Sight, seen board.Play) error {
	old := &g.state.board
	playable := func(s board.Square) bool {
		return old[s] == board.Empty && (old.Touches(s) || s == g.setup.Layout.Start)
	}
	for square := range board.Square(board.Squares) {
		switch {
		case !playable(square) || sight.Squares[square].Hidden <= 0.5:
		case sight.Flaw == board.Glare:
			return refuseFor(Glare, "referee.glare", "square", square)
		case sight.Flaw == board.Cropped:
			return refuseFor(Covered, "referee.cropped", "square", square)
		default:
			return q.askTile(g, sight, square)
		}
	}
	// A doubtful blank that the other evidence has rejected is a shadow between tiles.
	if i := slices.IndexFunc(seen, func(p board.Placement) bool { return playable(p.Square) && p.Tile != board.Blank }); i >= 0 {
		return q.askTile(g, sight, seen[i].Square)
	}
	pass := newChoice("pass", message.New("referee.choice.pass"), func() { q.instead = Pass })
	if g.state.bag < max(1, g.setup.Rules.ExchangeMinimum) {
		return questionError{newQuestion(AskNoTiles, "", message.New("referee.ask.pass"), pass)}
	}
	exchange := newChoice("exchange", message.New("referee.choice.exchange"), func() { q.instead = Exchange })
	return questionError{newQuestion(AskNoTiles, "", message.New("referee.ask.pass_or_exchange"), pass, exchange)}
}

// explainStrays deals with new tiles that are not all part of one play.
func (q *Inquiry) explainStrays(g *Game, sight *board.Sight, seen board.Play) error {
	weakest := slices.MinFunc(seen, func(a, b board.Placement) int {
		return cmp.Compare(occupied(&sight.Squares[a.Square]), occupied(&sight.Squares[b.Square]))
	})
	if len(seen) > 2*board.RackSize {
		return refuseFor(Misplaced, "referee.too_many_new_tiles", "count", len(seen))
	}
	if occupied(&sight.Squares[weakest.Square]) < plain {
		return q.askTile(g, sight, weakest.Square)
	}
	if square, ok := unclearAmong(&g.state.board, sight, seen); ok {
		return q.askTile(g, sight, square)
	}
	misplaced := g.state.checkPlay(seen)
	if g.setup.Layout.Check(&g.state.board, seen) != nil && !g.liesAsTwoPlays(seen) {
		return q.offerToLeaveOut(g, seen, misplaced)
	}
	for _, p := range seen {
		if sight.Squares[p.Square].Of(p.Tile) < sure {
			return q.askTile(g, sight, p.Square)
		}
	}
	splits := g.splits(seen)
	if len(splits) == 0 {
		return cmp.Or(q.offerToLeaveOut(g, seen, misplaced), q.askTile(g, sight, weakest.Square))
	}
	return q.askSplit(g, splits, misplaced)
}

const tileChoices = 3

// askTile offers the likeliest readings of a square, and any suspects that other evidence points to.
func (q *Inquiry) askTile(g *Game, sight *board.Sight, square board.Square, suspects ...board.Tile) error {
	set, reading := g.setup.Tiles, &sight.Squares[square]
	text := message.New("referee.ask.tile", "square", square)
	if reading.Hidden > 0.5 && sight.Flaw == board.Glare {
		text = message.New("referee.ask.tile_in_glare", "square", square)
	} else if reading.Hidden > 0.5 && sight.Flaw == board.Cropped {
		text = message.New("referee.ask.tile_cropped", "square", square)
	}
	question := newQuestion(AskTile, square.String(), text)
	question.other = func(value string) error {
		tile, err := set.ParseTile(strings.ToUpper(value))
		if err != nil && value != "." {
			return refuse("board.at_square", "square", square, "why", err)
		}
		q.told[square] = tile
		return nil
	}
	tiles := append(allTiles(set), board.Empty)
	likelihood := func(t board.Tile) float32 {
		if t == board.Empty {
			return reading.Empty + reading.Hidden/2
		}
		if slices.Contains(suspects, t) {
			return max(reading.Of(t), 2*conceivable)
		}
		return reading.Of(t)
	}
	slices.SortStableFunc(tiles, func(a, b board.Tile) int { return cmp.Compare(likelihood(b), likelihood(a)) })
	for i, tile := range tiles[:min(tileChoices, len(tiles))] {
		value, label := set.Text(tile), tileName(set, tile)
		if tile == board.Empty {
			value, label = ".", message.New("referee.choice.nothing")
		}
		if i == 0 || likelihood(tile) > conceivable {
			question.Choices = append(question.Choices, newChoice(value, label, func() { q.told[square] = tile }))
		}
	}
	return questionError{question}
}

func allTiles(set *board.TileSet) []board.Tile {
	tiles := make([]board.Tile, 0, set.Letters()+2)
	for t := range board.Tile(set.Letters()) {
		tiles = append(tiles, t+1)
	}
	return append(tiles, board.Blank)
}
