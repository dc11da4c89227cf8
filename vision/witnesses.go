package vision

import (
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
)

// valueChecks says, for each square whose tile was read surely, whether its printed value was the set's:
// 1 if so, -1 if not. Many sets print no values, or other values than the game uses.
type valueChecks [board.Squares]int8

func (v *valueChecks) record(a *analysis, letters *alphabet) {
	for s, c := range a.closeups {
		if c == nil || min(a.squares[s].kind[lettered], c.kind[lettered]) < sure {
			continue
		}
		likely := letters.fromTileNet(c)
		best, value := likeliest(likely), likeliest(c.value[:])
		if likely[best] < sure || c.value[value] < legibleValue {
			continue
		}
		if v[s] = -1; value == letters.letters[best].valueOutput {
			v[s] = 1
		}
	}
}

// trust is how likely it is that the next tile's printed value is the set's.
func (v *valueChecks) trust() float64 {
	var agree, disagree float64
	for _, check := range v {
		agree, disagree = agree+float64(max(check, 0)), disagree+float64(max(-check, 0))
	}
	return mostValueTrust * agree / (agree + valueMismatch*disagree + 1)
}

// fromValue is the likelihood of each letter by the value printed on the tile.
func (a *alphabet) fromValue(c *closeup, trust float64) []float64 {
	likely := make([]float64, len(a.letters))
	for i, l := range a.letters {
		likely[i] = (1 - trust) / valueChoices
		if l.valueOutput >= 0 {
			likely[i] += trust * (c.value[l.valueOutput] + c.value[0]/valueChoices)
		}
	}
	return likely
}

// joint is the probability of each letter by independent witnesses.
func joint(witnesses ...[]float64) []float64 {
	all := slices.Clone(witnesses[0])
	for _, witness := range witnesses[1:] {
		for i, p := range witness {
			all[i] *= p
		}
	}
	normalise(all)
	return all
}

// letterOdds weighs the two networks and the printed value. A share of the result comes from leaving out each
// network in turn, so that a letter is sure only if it does not rest on one of them.
func (r *Reader) letterOdds(g *prediction, c *closeup, trust float64) []float64 {
	byBoard := r.alphabet.fromBoardNet(g)
	if c == nil {
		return joint(byBoard)
	}
	byTile, byValue := r.alphabet.fromTileNet(c), r.alphabet.fromValue(c, trust)
	if !r.uses(stepBoardLetters) {
		return joint(byTile, byValue)
	}
	all := joint(byBoard, byTile, byValue)
	if !r.uses(stepTwoWitnesses) {
		return all
	}
	withoutBoard := joint(byTile, byValue)
	withoutTile := withoutBoard
	if g.turn[0] >= askew {
		withoutTile = r.alphabet.reshared(all, joint(byBoard, byValue))
	}
	for i := range all {
		all[i] = (1-2*dissent)*all[i] + dissent*(withoutBoard[i]+withoutTile[i])
	}
	return all
}

// reshared divides what the letters known to the board network have between them by another opinion.
func (a *alphabet) reshared(all, opinion []float64) []float64 {
	var had, has float64
	for i, l := range a.letters {
		if l.boardOutput >= 0 {
			had, has = had+all[i], has+opinion[i]
		}
	}
	shared := slices.Clone(all)
	for i, l := range a.letters {
		if l.boardOutput >= 0 {
			shared[i] = had * opinion[i] / has
		}
	}
	return shared
}

// doubtAgainstValue keeps a letter from being sure if the tile plainly prints another value. It has the last word,
// since the networks, the templates and Tesseract can all be fooled by the same crumb.
func (a *alphabet) doubtAgainstValue(reading *board.Reading, c *closeup, trust float64) {
	likely := reading.Letters[1:][:len(a.letters)]
	best, value := slices.Index(likely, slices.Max(likely)), likeliest(c.value[:])
	own := a.letters[best].valueOutput
	if trust < vetoTrust || own < 0 || c.value[own] > vetoValue || c.value[value] < legibleValue {
		return
	}
	rival := -1
	for i, l := range a.letters {
		if l.valueOutput == value && (rival < 0 || likely[i] > likely[rival]) {
			rival = i
		}
	}
	if rival >= 0 {
		ceded := max(vetoShare*(likely[best]+likely[rival])-likely[rival], 0)
		likely[best], likely[rival] = likely[best]-ceded, likely[rival]+ceded
	}
}
