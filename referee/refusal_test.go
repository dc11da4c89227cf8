package referee

import (
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
)

func TestAChoiceMayBeginWithALetterOfSeveralBytes(t *testing.T) {
	german, err := board.OpenTileSet("german")
	if err != nil {
		t.Fatal(err)
	}
	first, _ := german.ParsePlay(map[string]string{"H8": "J", "I8": "A"})
	more, _ := german.ParsePlay(map[string]string{"J8": "Ä", "H9": "O", "H10": "D"})
	m := start(t, Home(), func(s *Setup) { s.Tiles = german }).do(Event{Kind: Play, Tiles: first})
	sight := &board.Sight{}
	for square, tile := range m.Board().With(more) {
		sight.Squares[square] = certainly(tile)
	}
	_, question, err := Seen(sight).Verdict(m.Game)
	if question == nil {
		t.Fatalf("no question, and the error %v", err)
	}
	const want = "Ä at J8 was in the last play"
	if !slices.ContainsFunc(question.Choices, func(c Choice) bool { return c.Label == want }) {
		t.Errorf("%q is not among %v", want, question.Choices)
	}
}

func TestWhatTheRefereeSaysIsAMessage(t *testing.T) {
	m := start(t, Home()).knowing("CAT", "CATS", "AT").do(playing(cat), playing("K8=S"))
	for key, e := range map[string]Event{
		"referee.not_a_word":  playing("H9=Q"),
		"board.gap":           playing("H9=O H11=W"),
		"referee.misfit.play": {Kind: Remove, Turn: 1},
	} {
		_, err := m.Apply(e)
		if said := message.Of(err); said == nil || said.Key != key || said.String() != err.Error() {
			t.Errorf("%v comes as %#v, want the key %s", err, said, key)
		}
	}
	_, question, _ := Seen(m.clearly("")).Verdict(m.Game)
	if question.Message.Key != "referee.ask.pass_or_exchange" || question.Choices[0].Message.String() != "Pass" {
		t.Errorf("the question is %+v", question)
	}
	if m.EndingMessage() != nil || m.Ending() != "" {
		t.Errorf("a game in play has the ending %q", m.Ending())
	}
	if m.do(Event{Kind: Resign}); m.EndingMessage().Key != "referee.ending.resigned" || m.Ending() != "Ann resigned" {
		t.Errorf("the ending is %#v", m.EndingMessage())
	}
	if own := (&Refusal{Text: "not now"}); own.Message().String() != "not now" {
		t.Errorf("a refusal made by hand says %q", own.Message())
	}
}
