package strategy

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scrabbletron/scrabbletron/hints"
)

const (
	candidates    = 24      // of the best static moves are simulated
	maxIterations = 1 << 14 // bounds the memory, and leaves a sampling error of about a tenth of a percent
	batch         = 16      // iterations that a candidate gains in a round
	challengers   = 3       // candidates that are sampled in a round, beside the one they are compared with
	optimism      = 2.5     // standard errors by which a candidate may yet turn out better than it looks
	staticError   = 4.5     // points by which static equity commonly misjudges one move against another
	playOutBelow  = 15      // tiles in the bag, from which every simulated game is played to its end
)

// A candidate is a move and what is known of it.
type candidate struct {
	rated
	prospect
	samples [][2]float32 // the chance and the lead, by iteration
	// gap is its utility less that of the simulation's reference, and doubt the standard error of that.
	gap, doubt float64
	changes    hints.Lines // the lines on which it alters the opponent's plays
}

// A simulation plays each candidate, then a round of static moves on random racks.
// Every candidate meets the same racks and draws in the same iteration, and they are
// compared in those pairs. Each round samples those that could most plausibly be the best.
type simulation struct {
	*question
	all       []*candidate
	reference *candidate // it has the most samples
	workers   []*simulator
	replies   []*replies // by iteration
}

// simulate ranks candidates, until one has had some iterations or the context is done.
func (q *question) simulate(ctx context.Context, all []*candidate, iterations int, each func(iterations int)) int {
	s := simulation{question: q, all: all, reference: all[0]}
	for range q.threads() {
		s.workers = append(s.workers, &simulator{Position: q.engine.newPosition(q.view, Vocabulary{Extra: q.Extra})})
	}
	for _, c := range all {
		c.changes = s.workers[0].changedBy(&c.packed)
	}
	done, chosen := 0, slices.Clone(all)
	for done < iterations && s.sample(ctx, chosen, iterations) {
		s.estimate()
		done = len(s.reference.samples)
		each(done)
		chosen = slices.DeleteFunc(append(chosen[:0], all...), func(c *candidate) bool { return c == s.reference })
		slices.SortStableFunc(chosen, func(a, b *candidate) int {
			return cmp.Compare(b.gap+optimism*b.doubt, a.gap+optimism*a.doubt)
		})
		included := slices.IndexFunc(chosen, q.isIncluded)
		if included >= challengers {
			chosen[challengers-1] = chosen[included]
		}
		chosen = chosen[:min(challengers, len(chosen))]
	}
	return done
}

// sample gives some candidates another batch, and the reference as many as it needs to keep up.
// It reports false, and its samples must not be used, if it was stopped.
func (s *simulation) sample(ctx context.Context, chosen []*candidate, limit int) bool {
	var jobs []rollout
	extend := func(c *candidate, to int) {
		for len(c.samples) < min(to, limit) {
			jobs = append(jobs, rollout{c, len(c.samples)})
			c.samples = append(c.samples, [2]float32{})
		}
	}
	most := len(s.reference.samples)
	for _, c := range chosen {
		// The likeliest rival sets the pace. The others catch up, and the better they look the faster.
		to := len(c.samples) + batch
		if c.gap > 0 {
			to = max(to, min(most, to+2*batch))
		}
		if c == chosen[0] {
			most = max(most, to)
		}
		extend(c, min(to, most))
	}
	extend(s.reference, most)
	for len(s.replies) < most {
		s.replies = append(s.replies, new(replies))
	}
	var taken atomic.Int32
	work := func(w *simulator) {
		for i := int(taken.Add(1)) - 1; i < len(jobs) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
			job := jobs[i]
			result := w.roll(s.question, job, s.replies[job.iteration])
			job.samples[job.iteration] = [2]float32{float32(result.win), float32(result.lead)}
		}
	}
	var others sync.WaitGroup
	for _, w := range s.workers[1:] {
		others.Go(func() { work(w) })
	}
	work(s.workers[0])
	others.Wait()
	return ctx.Err() == nil
}

// estimate sets every candidate's prospect, and sorts them by it.
func (s *simulation) estimate() {
	s.compareAll()
	for _, c := range s.all {
		if len(c.samples) == len(s.reference.samples) && c.gap > 0 {
			s.reference = c
			s.compareAll()
			break
		}
	}
}

func (s *simulation) compareAll() {
	var mean prospect
	for _, sample := range s.reference.samples {
		mean.win += float64(sample[0]) / float64(len(s.reference.samples))
		mean.lead += float64(sample[1]) / float64(len(s.reference.samples))
	}
	// slope is what a point is worth in utility.
	slope := mean.win*(1-mean.win)/scaleFor(s.bag) + perPointOfLead
	for _, c := range s.all {
		c.compare(s.reference, mean, slope)
	}
	slices.SortStableFunc(s.all, func(a, b *candidate) int { return cmp.Compare(b.gap, a.gap) })
}

// compare weighs the paired differences from the reference against what static equity expects of them.
func (c *candidate) compare(reference *candidate, mean prospect, slope float64) {
	var sum prospect
	var squares float64
	for i, sample := range c.samples {
		other := reference.samples[i]
		difference := prospect{float64(sample[0] - other[0]), float64(sample[1] - other[1])}
		sum = prospect{sum.win + difference.win, sum.lead + difference.lead}
		squares += difference.utility() * difference.utility()
	}
	spread := staticError * slope
	n, prior := float64(len(c.samples)), spread*spread
	// The prior's share of the variance keeps a few samples that happen to agree from seeming certain.
	variance := (squares - sum.utility()*sum.utility()/n + 4*batch*prior) / n
	weight := variance / prior // the samples that static equity counts as
	points := float64(c.equity-reference.equity) / perPoint
	gap := prospect{
		win:  (sum.win + weight*points*(slope-perPointOfLead)) / (n + weight),
		lead: (sum.lead + weight*points) / (n + weight),
	}
	c.gap, c.doubt = gap.utility(), math.Sqrt(variance/(n+weight))
	c.prospect = prospect{min(max(mean.win+gap.win, 0), 1), mean.lead + gap.lead}
}
