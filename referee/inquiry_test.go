package referee

import (
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

// clearly returns a good photo of the game's board with more tiles on it.
func (m *match) clearly(more string) *board.Sight {
	sight := &board.Sight{}
	for square, tile := range m.Board().With(tiles(more)) {
		looksLike(sight, board.Square(square).String(), map[board.Tile]float32{tile.OnRack(): 0.9995})
	}
	return sight
}

// looksLike spreads what the given readings leave over all the others.
func looksLike(sight *board.Sight, name string, likely map[board.Tile]float32) *board.Sight {
	square, _ := board.ParseSquare(name)
	r := board.Reading{}
	rest := float32(1)
	for _, p := range likely {
		rest -= p
	}
	rest /= float32(english.Letters() + 2)
	r.Empty, r.Blank = rest+likely[board.Empty], rest+likely[board.Blank]
	for t := range board.Tile(english.Letters()) {
		r.Letters[t+1] = rest + likely[t+1]
	}
	sight.Squares[square] = r
	return sight
}

func either(a string, p float32, b string, q float32) map[board.Tile]float32 {
	return map[board.Tile]float32{rack(a)[0]: p, rack(b)[0]: q}
}

// converse holds an inquiry to a script: what the referee says, an answer, and so on. "ok" is a scored turn.
func (m *match) converse(q *Inquiry, script ...string) *match {
	m.Helper()
	for i := 0; i < len(script); i += 2 {
		next, question, err := q.Verdict(m.Game)
		said := "ok"
		if err != nil {
			said = "refused: " + err.Error()
		} else if question != nil {
			var labels []string
			for _, choice := range question.Choices {
				labels = append(labels, choice.Label)
			}
			said = string(question.Topic) + ": " + question.Text + " [" + strings.Join(labels, "|") + "]"
		} else {
			m.Game = next
		}
		if !strings.HasPrefix(said, script[i]) {
			m.Fatalf("the referee says\n%s, want\n%s", said, script[i])
		}
		if i+1 < len(script) {
			if err := q.Answer(script[i+1]); err != nil {
				m.Fatal(err)
			}
		}
	}
	return m
}

const cat = "H8=C I8=A J8=T"

func TestAClearPlayIsScored(t *testing.T) {
	m := start(t, Home())
	m.converse(Seen(m.clearly(cat)), "ok").converse(Seen(m.clearly("K8=S")), "ok").wantScores(10, 6)
}

func TestNoNewTilesIsAQuestion(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	m.converse(Seen(m.clearly("")), "no_tiles: No new tiles. Pass or exchange? [Pass|Exchange]", "exchange", "ok")
	m.wantSheet("Ann play 10, Bo exchange 0")
}

func TestBlanksAreNamedOneAtATime(t *testing.T) {
	m := start(t, Home()).knowing("CAT", "COT", "HAT", "HIT")
	m.converse(Seen(m.clearly("H8=? I8=? J8=T")), "blank: Which letter is the blank at H8?", "c", "blank: Which letter is the blank at I8? [A|O]", "O", "ok")
	m.wantScores(2, 0)

	m = start(t, challenging(Double)).knowing("CAT")
	m.converse(Entered(tiles("H8=? I8=A J8=T")), "blank: Which letter is the blank at H8? []", "X", "ok")

	m = start(t, Home())
	m.converse(Seen(m.clearly("H8=? I8=A J8=T")), "blank", "!", "tile: What is on H8?", "C", "ok").wantScores(10, 0)
}

func TestRackAndWordsSettleADoubtfulTile(t *testing.T) {
	doubtful := func(m *match) *Inquiry { return Seen(looksLike(m.clearly(cat), "H8", either("C", 0.6, "G", 0.399))) }
	m := start(t, Home())
	m.converse(doubtful(m), "tile: What is on H8? [C|G", "G", "ok").wantScores(8, 0)
	m = start(t, Home()).do(holding(0, "ACTEEEE"))
	m.converse(doubtful(m), "ok").wantScores(10, 0)
	m = start(t, Home()).knowing("CAT")
	m.converse(doubtful(m), "ok").wantScores(10, 0)
	m = start(t, challenging(Double)).knowing("CAT")
	m.converse(doubtful(m), "tile: What is on H8? [C|G")
}

func TestRackAndWordsNeverOverruleAClearTile(t *testing.T) {
	for p, want := range map[float32][2]string{
		0.995: {"tile: What is on H8? [G|C", "refused: GAT is not a word"},
		0.9:   {"tile: What is on H8? [G|C", "tile: What is on H8? [G|C"},
	} {
		gat := func(m *match) *Inquiry { return Seen(looksLike(m.clearly(cat), "H8", either("G", p, "C", 0.999-p))) }
		m := start(t, Home()).do(holding(0, "ACTEEEE"))
		m.converse(gat(m), want[0])
		m = start(t, Home()).knowing("CAT").do(holding(0, "ACGTEEE"))
		m.converse(gat(m), want[1])
	}
}

func TestARefusedWordCanBeAllowed(t *testing.T) {
	m := start(t, Home()).knowing("AT")
	q := Seen(m.clearly(cat))
	m.converse(q, "refused: CAT is not a word")
	q.Allow([]string{"CAT"}, true)
	if e := m.converse(q, "ok").Events()[0]; !e.Added || len(e.Allowed) != 1 {
		t.Errorf("recorded %+v", e)
	}
}

func TestMisplacedTiles(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	m.converse(Seen(m.clearly("H9=O H11=E")), "refused: the word has a gap at H10")
	m.converse(Seen(m.clearly("K8=S A1=O")), "spare: The O at A1 is not in line with the play")
	m.converse(Seen(m.clearly("K8=S A1=O C3=N")), "refused: A1 and C3 are not in one line")
	m.converse(Seen(m.clearly("A1=O B1=N")), "refused: the play at A1 does not touch")
}

func TestAForgottenPress(t *testing.T) {
	m := start(t, Home()).knowing("CAT", "COW", "CATS")
	m.converse(Seen(m.clearly(cat+" H9=O H10=W")), "split: H8 and H9 are not in one line. Two plays? [Ann CAT, Bo COW|Ann COW, Bo CAT]", "1", "ok")
	m.wantScores(10, 8)
	m.do(undoing).wantScores(10, 0)

	m = start(t, Home()).knowing("CAT", "CATS").do(holding(0, "ACTEEEE"), holding(1, "SIIIIII"))
	m.converse(Seen(m.clearly(cat+" K8=S")), "split: Two plays on the board?", "1", "ok").wantScores(10, 6)
}

func TestOldTilesThatAreAmiss(t *testing.T) {
	begun := func() *match { return start(t, Home()).do(playing(cat)) }
	empty := map[board.Tile]float32{board.Empty: 0.9995}
	m := begun()
	m.converse(Seen(looksLike(m.clearly("K8=S"), "H8", empty)), "missing: The C at H8 is missing", "ignore", "ok").wantScores(10, 6)
	m = begun()
	m.converse(Seen(looksLike(m.clearly("K8=S G8=C"), "H8", empty)), "missing: The C at H8 has slipped to G8", "ignore", "ok").wantScores(10, 6)
	m = begun()
	m.converse(Seen(m.clearly("H8=A I8=C K8=S")), "changed: The C at H8 and the A at I8 are swapped", "keep", "ok").wantScores(10, 6)
	m = begun()
	m.converse(Seen(m.clearly("H8=H K8=S")), "changed: H8 was scored as C, but looks like H", "rescore", "ok").wantScores(12, 7)
	m = begun()
	m.converse(Seen(m.clearly("H8=G K8=S")), "changed", "keep", "ok").converse(Seen(m.clearly("H8=G K9=O")), "ok")
}

func TestWithdrawnTilesMustGo(t *testing.T) {
	m := start(t, challenging(Double)).do(playing("H8=Q I8=Z"), Event{Kind: Challenge, Player: 1, Invalid: true})
	m.converse(Seen(m.clearly("H8=Q I8=Z")), "withdrawn: The Q at H8 was challenged off")
	m.converse(Seen(m.clearly(cat)), "ok").wantScores(0, 10)
}

func TestSpoiltPictures(t *testing.T) {
	m := start(t, Home()).do(playing(cat))
	for flaw, want := range map[board.Flaw]string{
		board.Covered: "refused: something is over the board", board.Dark: "refused: the picture is too dark", board.Blurred: "refused: the picture is blurred",
	} {
		sight := m.clearly("K8=S")
		sight.Flaw = flaw
		m.converse(Seen(sight), want)
	}
	glare := func(more string, square board.Square) *Inquiry {
		sight := m.clearly(more)
		sight.Flaw, sight.Squares[square] = board.Glare, board.Reading{Hidden: 1}
		return Seen(sight)
	}
	m.converse(glare("", board.At(7, 10)), "refused: glare hides K8")
	m.converse(glare("H9=O", board.At(9, 7)), "tile: Glare hides H10", "W", "ok").wantScores(10, 8)
	m.converse(glare("K8=S", board.At(0, 0)), "ok")
}
