package vision

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// combine is the last stage. It weighs the networks against each other and all further evidence.
func (r *Reader) combine(a *analysis, known *board.Board, game *history, still bool) *View {
	view := r.newView(a)
	if r.uses(stepRelief) {
		a.clearRelief(known)
	}
	if view.Sight.Flaw = view.flaw(); view.legible() {
		a.discountCover()
	}
	if view.legible() || still {
		r.readCloseups(a, known)
		a.weighKinds(r.alphabet)
	}
	tiles, empties := a.sampleColours()
	if r.uses(stepGlare) {
		a.hideBurntOut(tiles, empties)
		a.doubtGlinting(tiles)
		a.doubtBleached(tiles)
	}
	if r.uses(stepColours) {
		a.weighColours(known, game.before, tiles, empties)
	}
	if view.legible() {
		view.Sight.Flaw = view.flaw() // the colours can show glare that the network missed
	}
	if r.uses(stepThings) {
		a.hideThings(known)
		if !still {
			a.hideStrays(known)
		}
	}
	if r.uses(stepStraddlers) {
		a.separateStraddlers(known)
	}
	var trust, softness float64
	if game.values.record(a, r.alphabet); r.uses(stepValues) {
		trust = game.values.trust()
	}
	if r.uses(stepSoftness) {
		softness = view.softness()
	}
	for s := range a.squares {
		if known[s] == board.Empty { // a smear gives a gap between tiles their colour
			a.squares[s].againstEmpty(blank, blankSmeared*softness)
		}
		view.Sight.Squares[s] = newReading(&a.squares[s], r.letterOdds(&a.squares[s], a.closeups[s], trust), softness)
	}
	if view.legible() {
		r.secondOpinions(view, known, &game.templates, still)
	}
	for s, c := range a.closeups {
		if c != nil {
			r.alphabet.doubtAgainstValue(&view.Sight.Squares[s], c, trust)
		}
	}
	return view
}

// newReading flattens the odds of a soft picture, since networks stay sure of smears that they misread.
func newReading(g *prediction, letters []float64, softness float64) board.Reading {
	if softness > 0 {
		for _, head := range [][]float64{g.kind[:], letters} {
			for i, p := range head {
				head[i] = math.Pow(p, 1-softness*(1-softestPower))
			}
			normalise(head)
		}
	}
	reading := board.Reading{
		Empty: float32(g.kind[empty]), Blank: float32(g.kind[blank]),
		Hidden: float32(g.kind[covered] + g.kind[glaring]),
	}
	for i, p := range letters {
		reading.Letters[i+1] = float32(p * g.kind[lettered])
	}
	return reading
}

// weighKinds gives the tile network its say in whether a square has a letter.
// In grey and without neighbours, it cannot tell a blank from an empty square.
func (a *analysis) weighKinds(letters *alphabet) {
	for s, c := range a.closeups {
		if c == nil {
			continue
		}
		g := &a.squares[s]
		if c.kind[lettered] > sure && letters.untaught(c) > plainLetter { // to the board network, Φ is a blank's mark
			g.kind[lettered] += g.kind[blank] * (1 - strangeMark)
			g.kind[blank] *= strangeMark
		}
		byTile := clamp(logit(c.kind[lettered])-drawnLetterOdds, -strongestKind, strongestKind)
		if g.kind[empty] > perhapsEmpty { // smeared print looks like a letter, but like none in particular
			byTile = min(byTile, max(logit(slices.Max(c.letter))+namedLetterOdds, 0))
		}
		g.kind[blank] += wordedBlank * g.kind[lettered] * c.kind[empty] // small print may be a maker's name
		g.setKind(lettered, sigmoid(boardKindWeight*logit(g.kind[lettered])+tileKindWeight*byTile))
	}
}

// hideThings marks the squares under a coin, a pencil or a rack as hidden, which matters only where a play could lie.
func (a *analysis) hideThings(known *board.Board) {
	for s, c := range a.closeups {
		switch g := &a.squares[s]; {
		case c == nil || known[s] != board.Empty:
		case c.kind[thing] > plainThing:
			g.cover(c.kind[thing])
		case a.cache.predictions[s].kind[covered] > perhapsCovered && g.kind[lettered] > .5 &&
			slices.Max(c.letter) < plainLetter: // a tile that stands on a rack
			g.cover(1)
		}
	}
}

// hideStrays does the same for what only half passes for a tile and is part of no play: a blank to the board
// network alone that is in line with no new letter, and a poor letter that touches nothing.
func (a *analysis) hideStrays(known *board.Board) {
	var letters []board.Square
	for s := range board.Square(board.Squares) {
		if known[s] == board.Empty && a.squares[s].kind[lettered] > .5 {
			letters = append(letters, s)
		}
	}
	for s := range board.Square(board.Squares) {
		g, c := &a.squares[s], a.closeups[s]
		if c == nil || known[s] != board.Empty || g.tile() < .5 {
			continue
		}
		inLine := func(letter board.Square) bool { return letter.Row() == s.Row() || letter.Column() == s.Column() }
		apart := len(letters) > 0 && !slices.ContainsFunc(letters, inLine)
		alone := !a.touchesTile(s) && s != board.Centre
		if g.kind[blank] > .5 && c.kind[blank] < .5 && (apart || alone) ||
			g.kind[blank] <= .5 && alone && g.kind[lettered]*slices.Max(c.letter) < plainLetter {
			g.cover(1)
		}
	}
}

// cover takes a share of the chance of a tile for something that hides the square.
func (g *prediction) cover(share float64) {
	g.kind[covered] += g.tile() * share
	g.kind[blank], g.kind[lettered] = g.kind[blank]*(1-share), g.kind[lettered]*(1-share)
}

// separateStraddlers deals with a tile that lies across two squares and is read on both.
// It belongs to the square where the game has it; if it is new, both are in doubt.
// So is a new tile that is merely nearer to a known one than two tiles can lie.
func (a *analysis) separateStraddlers(known *board.Board) {
	for s := range board.Square(board.Squares) {
		g := &a.squares[s]
		if known[s] != board.Empty || g.kind[lettered] < trace {
			continue
		}
		for _, n := range neighbours(s) {
			other := &a.squares[n]
			apart := g.face.minus(other.face).length()
			if other.kind[lettered] < .4 || apart > crowded || apart > overlapping && known[n] == board.Empty {
				continue
			}
			share := g.kind[lettered] / (g.kind[lettered] + other.kind[lettered])
			if known[n] != board.Empty && apart <= overlapping {
				share = trace
			}
			g.kind[empty] += g.kind[lettered] * (1 - share)
			g.kind[lettered] *= share
		}
	}
}

// setKind gives one kind a new probability, and shares the rest as before.
func (g *prediction) setKind(kind int, p float64) {
	g.kind[kind] = 0
	g.kind[empty] += 1e-12
	normalise(g.kind[:])
	for i := range g.kind {
		g.kind[i] *= 1 - p
	}
	g.kind[kind] = p
}
