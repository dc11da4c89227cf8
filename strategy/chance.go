package strategy

import "math"

// The chance of winning is a softmax of the players' standings, which for two is a
// logistic curve in the lead. Its scale grows with the root of the tiles still to be drawn.
const (
	// tempo is what being on turn is worth against the player who moves last, in points.
	tempo = 15.0
	// scaleAtEnd and scalePerTile add up to the square of the scale, in points.
	scaleAtEnd, scalePerTile = 330.0, 33.0
	// playedOutScale leaves some doubt about a game that static play finished, since best play might end it otherwise.
	playedOutScale = 5.0
	// perPointOfLead lets the lead decide between moves that win or lose alike.
	perPointOfLead = 0.0001
)

// A prospect is one player's chance of winning, and expected lead over the best of the others in points.
type prospect struct{ win, lead float64 }

func (p prospect) utility() float64 { return p.win + perPointOfLead*p.lead }

func scaleFor(bag int) float64 { return math.Sqrt(scaleAtEnd + scalePerTile*float64(bag)) }

// prospectOf is for seat 0, from each player's points and the worth of the tiles that they last kept.
func prospectOf(standings []float64, turn int, scale float64) prospect {
	best, odds := math.Inf(-1), 1.0
	standing := func(seat int) float64 {
		if turn < 0 {
			return standings[seat]
		}
		wait := (seat - turn + len(standings)) % len(standings)
		return standings[seat] - tempo*float64(wait)/float64(len(standings)-1)
	}
	own := standing(0)
	for seat := 1; seat < len(standings); seat++ {
		best = max(best, standing(seat))
		odds += math.Exp((standing(seat) - own) / scale)
	}
	return prospect{1 / odds, own - best}
}

// prospect is seat 0's, given what each seat's last leave is worth.
func (p *Position) prospect(leaves *[maxPlayers]int32) prospect {
	var standings [maxPlayers]float64
	for seat := range p.players {
		standings[seat] = float64(p.scores[seat])
		if !p.over {
			standings[seat] += float64(leaves[seat]) / perPoint
		}
	}
	if p.over {
		return prospectOf(standings[:p.players], -1, playedOutScale)
	}
	return prospectOf(standings[:p.players], p.turn, scaleFor(p.inBag()))
}

// prospectAfter is seat 0's after one of its moves, by static equity alone.
func (p *Position) prospectAfter(m rated) prospect {
	p.Play(m.Move)
	defer p.Unplay()
	return p.prospect(&[maxPlayers]int32{m.equity - m.packed.Score*perPoint})
}

// finalProspect is that of a game that is sure to end with some lead. A tie is half a win.
func finalProspect(lead int32) prospect {
	return prospect{float64(1+min(max(lead, -1), 1)) / 2, float64(lead)}
}
