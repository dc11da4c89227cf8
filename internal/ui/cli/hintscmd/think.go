package hintscmd

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/ui/cli"
	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/strategy"
)

const maxThink = time.Hour

// SetThink takes the value of --think.
func (o *Options) SetThink(text string) error {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 || limit > maxThink {
		return errors.New("give a time from 0s to 1h, with its unit, such as 1s or 0.2s")
	}
	o.think = &limit
	return nil
}

func (o *Options) checkThinking() error {
	switch {
	case o.think == nil && (o.Iterations != 0 || o.Seed != 0):
		return cli.UsageError("--iterations and --seed go with --think")
	case o.Iterations < 0:
		return cli.UsageError("--iterations cannot be negative")
	}
	return nil
}

// viewOf returns what the player on turn knows, or says why the position cannot be.
// The other racks count only when the bag is empty, and must then be the unseen tiles.
func (o *Options) viewOf(p puzzle, position *record.Position) (strategy.View, error) {
	players := max(o.Players, len(position.Racks), len(position.Scores))
	v := strategy.View{Board: p.Board, Layout: p.Layout, Rack: p.Rack, Scores: make([]int, players)}
	copy(v.Scores, position.Scores)
	if err := p.engine.Check(v); err != nil {
		return v, err
	}
	unseen, _ := p.set.Unseen(p.Board).Without(p.Rack)
	if len(unseen) > (players-1)*board.RackSize || len(position.Racks) < 2 || o.Rack != "" {
		return v, nil
	}
	left, held := unseen, []int{}
	for _, rack := range position.Racks[1:] {
		var missing board.Rack
		if left, missing = left.Without(rack); len(missing) > 0 || len(rack) > board.RackSize {
			return v, fmt.Errorf("the bag is empty, so the other racks hold %s, and %s does not fit that",
				p.set.Format(unseen), p.set.Format(rack))
		}
		held = append(held, len(rack))
	}
	if len(left) == 0 && len(held) == players-1 {
		v.Held = held
	} else if players == 2 && held[0] > 0 {
		return v, fmt.Errorf("the bag is empty, so the other rack is %s, and not %s",
			p.set.Format(unseen), p.set.Format(position.Racks[1]))
	}
	return v, p.engine.Check(v)
}

// thinkAll takes the positions one at a time, so that each has all the threads for its time.
func (o *Options) thinkAll(ctx context.Context, puzzles []puzzle, std cli.Streams) error {
	options := strategy.Options{
		Vocabulary: strategy.Vocabulary{Level: o.Search.Level, Polite: o.Search.Polite},
		Top:        cmp.Or(o.Search.Top, math.MaxInt32), Threads: o.Search.Threads,
		Static: *o.think == 0, Iterations: o.Iterations, Seed: o.Seed,
	}
	for _, p := range puzzles {
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, *o.think-*o.think/50) // the rest is for stopping and ranking
		advice, err := p.engine.Advise(limited, p.view, options)
		cancel()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		answer := p.describe(advice, time.Since(began))
		if o.JSON {
			err = json.NewEncoder(std.Out).Encode(answer)
		} else {
			_, err = std.Out.Write(o.adviceTable(p, advice, answer))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type thought struct {
	Plays      []advised       `json:"plays"`
	Method     strategy.Method `json:"method"`
	Iterations int             `json:"iterations,omitempty"`
	Reason     string          `json:"reason"`
	*ending
	Micros int64 `json:"micros"`
}

type ending struct {
	Value int    `json:"value"`
	Line  []move `json:"line"`
	Exact bool   `json:"exact"`
}

type move struct {
	Score     int               `json:"score"`
	Square    string            `json:"square,omitempty"`
	Direction string            `json:"direction,omitempty"`
	Words     []string          `json:"words,omitempty"`
	Tiles     map[string]string `json:"tiles,omitempty"`
	Exchange  string            `json:"exchange,omitempty"`
}

type advised struct {
	move
	Kept  string   `json:"kept"`
	Value float64  `json:"value"`
	Win   *float64 `json:"win,omitempty"` // in percent
}

func (p puzzle) describe(advice strategy.Advice, took time.Duration) thought {
	t := thought{
		Method: advice.Method, Iterations: advice.Iterations, Reason: advice.Reason.Message().Error(),
		Micros: took.Microseconds(),
	}
	for _, c := range advice.Choices {
		kept, _ := p.Rack.Without(append(c.Play().Rack(), c.Exchange()...))
		a := advised{move: p.move(p.Board, c.Move), Kept: p.set.Format(kept.Sorted()), Value: c.Equity}
		if c.Weighed {
			percent := math.Round(1e4*c.Win) / 100
			a.Win = &percent
		}
		t.Plays = append(t.Plays, a)
	}
	if advice.Ending != nil {
		t.ending = &ending{Value: advice.Ending.Value, Exact: advice.Ending.Exact}
		b := p.Board
		for _, m := range advice.Ending.Line {
			t.Line = append(t.Line, p.move(b, m))
			b = b.With(m.Play())
		}
	}
	return t
}

func (p puzzle) move(b *board.Board, m strategy.Move) move {
	play := m.Play()
	if play == nil {
		return move{Exchange: p.set.Format(m.Exchange())}
	}
	words := b.Words(play)
	described := move{
		Score: m.Score(), Square: words[0].Start.String(), Direction: words[0].Direction.String(),
		Tiles: p.set.FormatPlay(play),
	}
	for _, word := range words {
		described.Words = append(described.Words, p.set.Format(word.Tiles))
	}
	return described
}

func (m move) text() string {
	switch {
	case m.Exchange != "":
		return "exchange " + m.Exchange
	case m.Tiles == nil:
		return "pass"
	}
	return strings.Join(m.Words, ", ")
}

func (o *Options) adviceTable(p puzzle, advice strategy.Advice, t thought) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%sRack %s\n", p.title, p.set.Format(p.Rack))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "  #\tPlace\tDirection\tScore\tKeeps\t Value\t  Wins\tWords")
	for i, a := range t.Plays {
		win := ""
		if a.Win != nil {
			win = fmt.Sprintf("%5.1f%%", *a.Win)
		}
		_, _ = fmt.Fprintf(table, "%3d\t%s\t%s\t%5d\t%s\t%6.1f\t%s\t%s\n",
			i+1, a.Square, a.Direction, a.Score, a.Kept, a.Value, win, a.text())
	}
	_ = table.Flush()
	fmt.Fprintf(&text, "Why the first: %s.\n", t.Reason)
	if t.ending != nil {
		verdict := "The best line found, which is not proved,"
		if t.Exact {
			verdict = "Best play, proved,"
		}
		fmt.Fprintf(&text, "%s changes the lead by %+d:\n", verdict, t.Value)
		for i, m := range t.Line {
			fields := strings.Fields(fmt.Sprint(m.Square, " ", m.Direction, " ", m.text()))
			player := [2]string{"You", "Opponent"}[i%2]
			fmt.Fprintf(&text, "  %-9s %3d  %s\n", player, m.Score, strings.Join(fields, " "))
		}
	}
	if o.Draw > len(advice.Choices) {
		fmt.Fprintf(&text, "There is no play %d to draw.\n", o.Draw)
	} else if o.Draw > 0 {
		text.WriteString(p.drawing(advice.Choices[o.Draw-1].Play()))
	}
	if p.title != "" {
		text.WriteByte('\n')
	}
	return text.Bytes()
}
