package strategy

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// nodesPerIteration makes a limit on iterations give an endgame about as much time as a simulation.
const nodesPerIteration = 40

// Options say how to think. The zero value thinks on every core, until the context is done or little is left to learn.
type Options struct {
	Vocabulary
	// Top is the most choices wanted; 0 is one.
	Top int
	// Static ranks by equity alone, at once.
	Static bool
	// Iterations, if not 0, limits the work. With the same Seed, the advice is then the same on any number of threads.
	Iterations int
	Seed       uint64
	// Threads is how many goroutines share a simulation; 0 is one for each core. An endgame uses one.
	Threads int
	// Progress, if not nil, is given the static advice at once, and then the advice so far whenever its
	// first choice changes. It is called on the goroutine that asked.
	Progress func(Advice)
}

// A Method is how advice was reached.
type Method string

// The methods.
const (
	Static    Method = "static"    // by equity
	Simulated Method = "simulated" // by simulation
	Draws     Method = "draws"     // by the endgame after each possible draw
	Endgame   Method = "endgame"   // by a search to the end of the game
)

// Advice is the best moves of a position.
type Advice struct {
	// Choices has at least one move, the likeliest winner first. Only the leaders of a
	// simulation, or the first of an endgame, are ranked by its method. The rest follow by equity.
	Choices    []Choice
	Reason     Reason // for the first choice
	Method     Method
	Iterations int     // of a simulation, for the move that had the most
	Ending     *Ending // nil unless there are two players and the bag is empty
}

// A Choice is a move and its worth.
type Choice struct {
	Move
	Equity float64 // the score plus the worth of the tiles kept
	// Win is the chance of winning, from 0 to 1, and Lead the expected final lead over the best of the others.
	// They are rough unless Weighed.
	Win, Lead float64
	Weighed   bool // by the advice's method
}

// An Ending is a way to finish the game. Going out earns twice the opponent's tiles.
// Two passes running end the game too, and each player loses their own.
type Ending struct {
	Value int    // what the line gains over the opponent
	Line  []Move // the players' moves in turn, to the end
	Exact bool   // it is proved that best play by both gains Value, and begins with the line's first move
}

// A question is one call of Advise.
type question struct {
	Options
	engine   *Engine
	view     View
	unseen   board.Rack
	held     []int
	bag      int
	root     *Position
	included *Move // a move that must be weighed
	told     *Move // the first choice when Progress was last called
}

// Advise returns the best moves. When the context is done it returns its best answer so
// far, which is at least the static one, and no error. It fails only if [Engine.Check] does.
func (e *Engine) Advise(ctx context.Context, v View, o Options) (Advice, error) {
	q, err := e.ask(v, o)
	if err != nil {
		return Advice{}, err
	}
	return q.answer(ctx), nil
}

func (e *Engine) ask(v View, o Options) (*question, error) {
	unseen, held, err := e.unseen(v)
	if err != nil {
		return nil, err
	}
	o.Top = max(o.Top, 1)
	q := &question{Options: o, engine: e, view: v, unseen: unseen, held: held, root: e.newPosition(v, o.Vocabulary)}
	q.root.deal(unseen, held)
	q.bag = q.root.inBag()
	return q, nil
}

func (q *question) threads() int {
	const most = 64
	return min(cmp.Or(max(q.Threads, 0), runtime.GOMAXPROCS(0)), most)
}

func (q *question) maxNodes() int { return nodesPerIteration * max(q.Iterations, 0) }

func (q *question) isIncluded(c *candidate) bool { return q.included != nil && q.included.same(c.Move) }

// candidates returns the best static moves, and how many of them are worth a simulation.
func (q *question) candidates() (all []*candidate, leaders int) {
	for _, m := range q.ranked(max(q.Top, candidates)) {
		all = append(all, &candidate{rated: m})
	}
	leaders = min(candidates, len(all))
	if q.included != nil && !slices.ContainsFunc(all, q.isIncluded) {
		all = slices.Insert(all, leaders, &candidate{rated: q.root.rate(*q.included)})
		leaders++
	}
	for _, c := range all {
		c.prospect = q.root.prospectAfter(c.rated)
	}
	return all, leaders
}

// ranked returns the top static moves. With everyday words they are plays, if there are any: an exchange
// earns its turn back by the long words of the whole list, which that player will not find.
func (q *question) ranked(top int) []rated {
	if q.Level == lexicon.Everyday {
		const others = 1 << board.RackSize // the exchanges and the pass
		plays := slices.DeleteFunc(q.root.ranked(max(top, top+others)), func(m rated) bool { return !m.isPlay() })
		if len(plays) > 0 {
			return plays[:min(top, len(plays))]
		}
	}
	return q.root.ranked(top)
}

func (q *question) answer(ctx context.Context) Advice {
	all, leaders := q.candidates()
	if q.bag == 0 && len(q.held) == 1 {
		return q.answerEndgame(ctx, all)
	}
	result := Advice{Method: Static}
	weighed := len(all)
	tell := func() { q.tell(result, all, weighed) }
	tell()
	if q.Static {
		return q.complete(result, all, weighed)
	}
	iterations := min(cmp.Or(max(q.Iterations, 0), maxIterations), maxIterations)
	byDraws := len(q.held) == 1 && q.bag <= lastDraws
	if byDraws || leaders == 1 {
		iterations = min(iterations, screeningIterations)
	}
	q.simulate(ctx, all[:leaders], iterations, func(done int) {
		result.Method, result.Iterations, weighed = Simulated, done, leaders
		tell()
	})
	if byDraws && ctx.Err() == nil {
		q.tryDraws(ctx, all[:leaders], func() {
			result.Method = Draws
			tell()
		})
	}
	return q.complete(result, all, weighed)
}

func (q *question) answerEndgame(ctx context.Context, all []*candidate) Advice {
	result := Advice{Method: Static, Ending: q.staticEnding()}
	settle := func() {
		first := result.Ending.Line[0]
		all = slices.DeleteFunc(all, func(c *candidate) bool { return first.same(c.Move) })
		q.root.weighLeaves()
		lead := q.root.scores[0] - q.root.scores[1] + int32(result.Ending.Value)
		all = slices.Insert(all, 0, &candidate{rated: q.root.rate(first), prospect: finalProspect(lead)})
		for _, c := range all[1:] {
			c.prospect = prospect{min(c.win, all[0].win), min(c.lead, all[0].lead)}
		}
	}
	settle()
	q.tell(result, all, 1)
	if q.Static || ctx.Err() != nil {
		return q.complete(result, all, 1)
	}
	g := q.endgame(ctx)
	take := func() {
		if g.best != nil {
			result.Method, result.Ending = Endgame, &Ending{Value: int(g.bestValue.value), Line: g.best}
			settle()
			q.tell(result, all, 1)
		}
	}
	if g.solve(0, false, take) {
		q.Progress = nil
		take()
		result.Ending.Exact = true
	}
	return q.complete(result, all, 1)
}

func (q *question) endgame(ctx context.Context) *endgame {
	g := newEndgame(ctx, q.root, q.Vocabulary, slices.Concat(q.view.Rack, q.unseen), q.maxNodes())
	g.racks = [2]rack(q.root.racks[:2])
	return g
}

func (q *question) staticEnding() *Ending {
	p, ending := q.root, new(Ending)
	before := p.Score(0) - p.Score(1)
	for !p.over {
		ending.Line = append(ending.Line, p.Best())
		p.Play(ending.Line[len(ending.Line)-1])
	}
	ending.Value = p.Score(0) - p.Score(1) - before
	p.rewind(0)
	return ending
}

func (q *question) tell(result Advice, all []*candidate, weighed int) {
	if q.Progress != nil && (q.told == nil || *q.told != all[0].Move) {
		q.told = &all[0].Move
		q.Progress(q.complete(result, all, weighed))
	}
}

// complete adds the choices and the reason.
func (q *question) complete(result Advice, all []*candidate, weighed int) Advice {
	for i, c := range all {
		if i < q.Top || q.isIncluded(c) {
			choice := Choice{c.Move, float64(c.equity) / perPoint, c.win, c.lead, i < weighed}
			result.Choices = append(result.Choices, choice)
		}
	}
	result.Reason = q.reason(all[0].Move, result.Ending)
	return result
}
