package referee

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

// A Topic is what a [Question] is about.
type Topic string

// The topics.
const (
	AskBlank     Topic = "blank"     // the letter that a blank stands for, or "!" if it is no blank
	AskTile      Topic = "tile"      // what is on a square: a letter, "?" for a blank, "." for nothing
	AskNoTiles   Topic = "no_tiles"  // nothing is new: a pass or an exchange?
	AskSplit     Topic = "split"     // the new tiles are two plays: which came first?
	AskMissing   Topic = "missing"   // an old tile is not on its square
	AskChanged   Topic = "changed"   // an old tile now reads as another
	AskWithdrawn Topic = "withdrawn" // tiles that were challenged off are still there
	AskSpare     Topic = "spare"     // one new tile lies off the line of the play
)

// A Question is a doubt that only the players can settle.
type Question struct {
	Topic   Topic
	Text    string           // in English
	Message *message.Message // the same for any language; it begins a line, so give its words a capital
	Square  string           // "H8", or empty
	Choices []Choice         // likeliest first; AskBlank and AskTile also take any other letter

	// other takes an answer that is none of the choices.
	other func(value string) error
}

// A Choice is one answer to a [Question].
type Choice struct {
	Value, Label string
	Message      *message.Message // the label, for any language

	take func()
}

// newQuestion takes the question's square by name, or "" if it has none.
func newQuestion(topic Topic, square string, text *message.Message, choices ...Choice) *Question {
	return &Question{
		Topic: topic, Text: message.Capitalise(text.String()), Message: text, Square: square, Choices: choices,
	}
}

func newChoice(value string, label *message.Message, take func()) Choice {
	return Choice{Value: value, Label: label.String(), Message: label, take: take}
}

// An Inquiry is one attempt to score a turn, with the answers given so far. It
// changes no game until it has no more questions, so dropping it costs nothing.
type Inquiry struct {
	sight *board.Sight // nil for a play entered by hand
	laid  board.Play

	told     map[board.Square]board.Tile // what the players say is on a square
	notBlank map[board.Square]bool
	names    map[board.Square]board.Tile // the letters of blanks
	repairs  []Event                     // to the old tiles, ahead of the turn itself
	split    []board.Play
	instead  Kind // Pass or Exchange
	relaid   bool // tiles that were challenged off have been played anew
	allowed  []string
	added    bool

	open *Question
}

// Seen begins an inquiry into what a camera saw after a turn.
func Seen(sight *board.Sight) *Inquiry {
	q := Entered(nil)
	q.sight = sight
	return q
}

// Entered begins an inquiry into a play entered by hand. It asks only about unnamed blanks.
func Entered(play board.Play) *Inquiry {
	return &Inquiry{
		laid: play, told: map[board.Square]board.Tile{}, notBlank: map[board.Square]bool{}, names: map[board.Square]board.Tile{},
	}
}

// Verdict returns one of three things: the game with the turn applied, a
// question for [Inquiry.Answer], or a [*Refusal]. It can be called again after
// an answer or [Inquiry.Allow], with the same game or one whose racks have changed.
func (q *Inquiry) Verdict(g *Game) (*Game, *Question, error) {
	next, err := q.conclude(g)
	q.open = nil
	if d, ok := errors.AsType[questionError](err); ok {
		q.open = d.Question
		return nil, q.open, nil
	}
	return next, nil, err
}

// A questionError carries a question up through the steps of a verdict, which stop for it as for an error.
type questionError struct{ *Question }

func (d questionError) Error() string { return d.Text }

// Answer answers the last verdict's question. After an error the question still stands.
func (q *Inquiry) Answer(value string) error {
	if q.open == nil {
		return refuse("referee.no_question")
	}
	value = strings.TrimSpace(value)
	var values []string
	for _, choice := range q.open.Choices {
		if strings.EqualFold(choice.Value, value) {
			choice.take()
			return nil
		}
		values = append(values, strconv.Quote(choice.Value))
	}
	if q.open.other != nil {
		return q.open.other(value)
	}
	return refuse("referee.bad_answer", "answers", message.Or(values))
}

// Allow lets the words of a [NotAWord] or [BeyondLevel] refusal through, and has
// the play record it. With add, it records that they joined the players' own words.
func (q *Inquiry) Allow(words []string, add bool) {
	q.allowed, q.added = append(q.allowed, words...), add
}

func (q *Inquiry) conclude(g *Game) (*Game, error) {
	if err := g.state.checkPlaying(); err != nil {
		return nil, err
	}
	if q.sight == nil {
		return q.score(g, q.laid, false)
	}
	g, err := q.repair(g)
	if err != nil {
		return nil, err
	}
	if q.instead != "" {
		return g.Apply(Event{Kind: q.instead})
	}
	plays, err := q.read(g)
	if err != nil {
		return nil, err
	}
	for _, play := range plays {
		if g, err = q.score(g, play, len(plays) > 1); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (q *Inquiry) repair(g *Game) (*Game, error) {
	for _, e := range q.repairs {
		if e.Kind == Amend {
			// Made anew, because an earlier repair may have amended the same turn.
			p := e.Tiles[0]
			if p.Tile == board.Blank {
				if p.Tile |= q.names[p.Square]; p.Tile == board.Blank {
					return nil, q.askBlank(g, nil, p.Square)
				}
			}
			var err error
			if g.state.board[p.Square] == board.Empty {
				e, err = g.lengthening(p)
			} else {
				e, err = g.Replacing(p.Square, p.Tile)
			}
			if err != nil {
				return nil, err
			}
			e.With.Allowed, e.Allowed, e.Added = q.allowed, q.allowed, q.added
		}
		var err error
		if g, err = g.Apply(e); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// score applies a play once its blanks have letters. Of two plays found together,
// the players have confirmed each, and a rack typed in between may be the other's.
func (q *Inquiry) score(g *Game, play board.Play, confirmed bool) (*Game, error) {
	e := Event{Kind: Play, Tiles: play.Sorted()}
	if _, missing := g.state.seats[g.state.turn].Rack.Without(play.Rack()); confirmed && len(missing) > 0 {
		e.Rack = play.Rack()
	}
	for i, p := range e.Tiles {
		if p.Tile == board.Blank {
			e.Tiles[i].Tile |= q.names[p.Square]
		}
	}
	if i := slices.IndexFunc(e.Tiles, func(p board.Placement) bool { return p.Tile == board.Blank }); i >= 0 {
		// There is no use in naming a blank in a play that cannot stand.
		if err := g.state.checkAgainstRack(e); err != nil {
			return nil, err
		}
		return nil, q.askBlank(g, e.Tiles, e.Tiles[i].Square)
	}
	if len(q.allowed) > 0 && g.state.checkPlay(e.Tiles) == nil {
		for _, word := range g.state.board.Words(e.Tiles) {
			if text := g.setup.Tiles.Word(word.Tiles); slices.Contains(q.allowed, text) {
				e.Allowed, e.Added = append(e.Allowed, text), q.added
			}
		}
	}
	return g.Apply(e)
}

// askBlank always asks, even if only one letter makes a word: the list may lack
// the word that was meant, and the tile may be a letter that lies face down.
func (q *Inquiry) askBlank(g *Game, play board.Play, square board.Square) error {
	set := g.setup.Tiles
	name := func(value string) error {
		if value == "!" && q.sight != nil && play != nil {
			q.notBlank[square], q.split = true, nil
			delete(q.told, square)
			return nil
		}
		t, err := set.ParseTile(strings.ToUpper(value))
		if err != nil || t == board.Blank {
			return refuse("referee.blank_needs_letter",
				"square", square, "set", message.TileSet(set.Name()), "answer", strconv.Quote(value))
		}
		q.names[square] = t
		return nil
	}
	question := newQuestion(AskBlank, square.String(), message.New("referee.ask.blank", "square", square))
	question.other = name
	for _, t := range g.fittingLetters(play, square) {
		choice := newChoice(set.Text(t), tileName(set, t), func() { q.names[square] = t })
		question.Choices = append(question.Choices, choice)
	}
	return questionError{question}
}

// fittingLetters returns the letters that make words of a play if the blank on a square stands for them.
func (g *Game) fittingLetters(play board.Play, square board.Square) []board.Tile {
	if !g.checksWords() || play == nil {
		return nil
	}
	var fitting []board.Tile
	play = slices.Clone(play)
	i := slices.IndexFunc(play, func(p board.Placement) bool { return p.Square == square })
	for t := range board.Tile(g.setup.Tiles.Letters()) {
		play[i].Tile = (t + 1) | board.Blank
		if g.makesWords(play) {
			fitting = append(fitting, t+1)
		}
	}
	if len(fitting) == g.setup.Tiles.Letters() {
		return nil
	}
	return fitting
}

func (g *Game) makesWords(play board.Play) bool {
	return !slices.ContainsFunc(g.state.board.Words(play), func(w board.Word) bool { return !g.isWord(w) })
}
