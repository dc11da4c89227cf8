package referee

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

var english = board.English()

// A match is a game under test.
type match struct {
	*testing.T
	*Game
}

func start(t *testing.T, rules Rules, change ...func(*Setup)) *match {
	t.Helper()
	setup := Setup{Players: []Player{{Name: "Ann"}, {Name: "Bo"}}, Rules: rules, Tiles: english, Layout: board.Standard()}
	for _, f := range change {
		f(&setup)
	}
	g, err := New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return &match{t, g}
}

func withCy(s *Setup) { s.Players = append(s.Players, Player{Name: "Cy"}) }

func challenging(rule ChallengeRule) Rules {
	rules, _ := Preset("north-american")
	rules.Challenge = rule
	return rules
}

func (m *match) knowing(words ...string) *match {
	m.Helper()
	list, err := lexicon.FromWords("test", words, m.setup.Tiles)
	if err != nil {
		m.Fatal(err)
	}
	m.Game = m.WithWords(list)
	return m
}

// tiles reads "H8=Q I8=i".
func tiles(text string) board.Play {
	squares := map[string]string{}
	for field := range strings.FieldsSeq(text) {
		square, tile, _ := strings.Cut(field, "=")
		squares[square] = tile
	}
	play, err := english.ParsePlay(squares)
	if err != nil {
		panic(err)
	}
	return play
}

func rack(text string) board.Rack {
	r, err := english.ParseRack(text)
	if err != nil {
		panic(err)
	}
	return r
}

func playing(text string) Event { return Event{Kind: Play, Tiles: tiles(text)} }

func holding(player int, text string) Event {
	return Event{Kind: SetRack, Player: player, Rack: rack(text)}
}

var passing, undoing = Event{Kind: Pass}, Event{Kind: Undo}

func (m *match) do(events ...Event) *match {
	m.Helper()
	for _, e := range events {
		next, err := m.Apply(e)
		if err != nil {
			m.Fatalf("%s: %v", e.Kind, err)
		}
		m.Game = next
	}
	return m
}

func (m *match) refuses(e Event, want string) {
	m.Helper()
	_, err := m.Apply(e)
	if _, ok := errors.AsType[*Refusal](err); !ok || err.Error() != want {
		m.Errorf("%s: got %v, want the refusal %q", e.Kind, err, want)
	}
}

func (m *match) wantScores(want ...int) {
	m.Helper()
	var got []int
	for _, seat := range m.Seats() {
		got = append(got, seat.Score)
	}
	if !slices.Equal(got, want) {
		m.Errorf("the scores are %v, want %v, after %s", got, want, m.summary())
	}
}

func (m *match) summary() string {
	var lines []string
	for _, line := range m.Sheet() {
		lines = append(lines, fmt.Sprintf("%s %s %d", m.setup.Players[line.Player].Name, line.Kind, line.Score))
	}
	return strings.Join(lines, ", ")
}

func (m *match) wantSheet(want string) {
	m.Helper()
	if got := m.summary(); got != want {
		m.Errorf("the sheet is\n%s, want\n%s", got, want)
	}
}

func (m *match) wantRack(player int, want string) {
	m.Helper()
	if got := english.Format(m.Seats()[player].Rack); got != want {
		m.Errorf("player %d's rack is %q, want %q", player, got, want)
	}
}

func (m *match) want(phase Phase, turn int) {
	m.Helper()
	if m.Phase() != phase || phase == Playing && m.Turn() != turn {
		m.Errorf("phase %d with player %d on turn, want %d with %d", m.Phase(), m.Turn(), phase, turn)
	}
}

func TestRefusalsNameTheWordOrSquare(t *testing.T) {
	m := start(t, Home()).knowing("QI", "CAT").do(holding(0, "ACIQTZ?"))
	m.refuses(playing("H8=Q I8=Z"), "QZ is not a word")
	m.refuses(playing("H8=A H9=K"), "K at H9 is not on your rack")
	m.refuses(playing("H8=q I8=i"), "the blank at I8 is not on your rack")
	m.refuses(playing("A1=Q B1=I"), "the first word must cover H8")
	m.do(playing("H8=Q I8=i")).wantScores(20, 0)
	m.wantRack(0, "ACITZ")
	m.refuses(playing("H9=X I9=X"), "the X at I9 is one too many: the set has 1")
	m.refuses(playing("H9=X I9=V"), "XV, QX and IV are not words")
	m.refuses(holding(1, "QAAAAAA"), "one Q too many: the set has 1, and the board holds 1")
	m.refuses(holding(1, "AAAAAAAA"), "that is 8 tiles, and Bo holds 7")
}

func TestOnlyAWholeRackBindsAPlay(t *testing.T) {
	m := start(t, Home()).do(holding(0, "ACTXYZV"), playing("H8=C I8=A J8=T"), passing)
	m.do(playing("K8=S L8=U M8=P N8=E")).wantRack(0, "")
}

func TestAnAllowedWordIsRecordedAndGoesWithItsPlay(t *testing.T) {
	m := start(t, Home()).knowing("QI")
	e := playing("H8=Q I8=Z")
	e.Allowed = []string{"QZ"}
	if got := m.do(e).Sheet()[0].Allowed; !slices.Equal(got, e.Allowed) {
		t.Errorf("the sheet records %v", got)
	}
	m.do(undoing).refuses(playing("H8=Q I8=Z"), "QZ is not a word")
}

func TestALevelLimitsOnePlayer(t *testing.T) {
	m := start(t, Home(), func(s *Setup) { s.Players[0].PlayLevel, s.Players[1].Handicap = lexicon.Everyday, 50 }).knowing("QANAT", "CAT")
	qanat := playing("H8=Q I8=A J8=N K8=A L8=T")
	m.refuses(qanat, "you keep to everyday words, which leaves out QANAT")
	m.do(passing, qanat).wantSheet("Bo handicap 50, Ann pass 0, Bo play 30")
}

func TestUndoKeepsARackTypedMeanwhile(t *testing.T) {
	m := start(t, Home()).do(holding(0, "ACTXYZV"), playing("H8=C I8=A J8=T"), holding(0, "XYZVEEE"), holding(1, "BDFGHIJ"), undoing)
	m.wantRack(0, "ACTVXYZ")
	m.wantRack(1, "BDFGHIJ")
	m.refuses(undoing, "there is nothing to undo")
}

func TestExchanges(t *testing.T) {
	m := start(t, Home()).do(holding(0, "ACTXYZV"))
	m.refuses(Event{Kind: Exchange, Returned: rack("Q")}, "Q is not on your rack")
	m.do(Event{Kind: Exchange, Returned: rack("XYZ")}).wantRack(0, "ACTV")
	m.do(passing, Event{Kind: Exchange, Count: 2}).wantRack(0, "")

	sixInBag := func(s *Setup) { s.Tiles, _ = board.ParseTileSet("small", []byte("A 20 1")) }
	start(t, challenging(Double), sixInBag).refuses(Event{Kind: Exchange, Count: 1}, "this exchange needs 7 tiles in the bag, and it holds 6")
	start(t, Home(), sixInBag).do(Event{Kind: Exchange, Count: 6}).refuses(Event{Kind: Exchange, Count: 7}, "this exchange needs 7 tiles in the bag, and it holds 6")
}

func TestHintsAreCountedAndLimited(t *testing.T) {
	hint := Event{Kind: Hint}
	m := start(t, Home(), func(s *Setup) { s.Players[0].HintLimit, s.Players[1].NoHints = 1, true }).do(hint, hint, hint)
	m.refuses(hint, "that is the whole hint")
	m.do(passing).refuses(hint, "Bo plays without hints")
	m.do(passing).refuses(hint, "Ann has no hints left")
	if got := m.Sheet()[0].Hint; got != 3 {
		t.Errorf("the sheet records %d steps", got)
	}
	start(t, challenging(Double)).refuses(hint, "there are no hints under tournament rules")
	single := Home()
	single.Challenge = Single
	start(t, single).refuses(hint, "there are no hints in a game with challenges")
}

func TestSetupsThatAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Setup){
		"a game needs 2 to 4 players, not 1":        func(s *Setup) { s.Players = s.Players[:1] },
		"two players are called ann":                func(s *Setup) { s.Players[1].Name = "ann" },
		"every player needs a name":                 func(s *Setup) { s.Players[1].Name = " " },
		"a name has at most 40 characters":          func(s *Setup) { s.Players[1].Name = strings.Repeat("é", 41) },
		`the name "a\nb" holds a control character`: func(s *Setup) { s.Players[1].Name = "a\nb" },
		"the friendly deal is not allowed":          func(s *Setup) { s.Rules, s.Friendly = challenging(Double), true },
		"the challenge rule is void, single":        func(s *Setup) { s.Rules.Challenge = "triple" },
		"one Z too many":                            func(s *Setup) { s.From = &Position{Racks: []board.Rack{rack("Z"), rack("Z")}} },
	} {
		setup := start(t, Home()).Setup()
		change(&setup)
		if _, err := New(setup); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
