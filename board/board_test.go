package board

import (
	"reflect"
	"strings"
	"testing"
)

// play reads "H8=Q I8=i".
func play(t *testing.T, set *TileSet, text string) Play {
	t.Helper()
	tiles := map[string]string{}
	for field := range strings.FieldsSeq(text) {
		square, tile, _ := strings.Cut(field, "=")
		tiles[square] = tile
	}
	p, err := set.ParsePlay(tiles)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestScores(t *testing.T) {
	set, layout, b := English(), Standard(), &Board{}
	for _, turn := range []struct {
		tiles, words string
		score        int
	}{
		{"F8=H G8=O H8=R I8=N", "HORN", 14},
		{"H6=F H7=A H9=M", "FARM", 9},
		{"F10=P G10=A H10=S I10=T J10=E", "PASTE FARMS", 25},
		{"I9=O J9=B", "MOB NOT BE", 16},
		{"E11=B F11=I G11=T", "BIT PI AT", 16},
		{"J8=s", "HORNS SBE", 11},
		{"D11=O D12=X D13=I D14=D D15=E", "OXIDE OBIT", 34},
		{"A15=Q B15=U C15=I E15=T F15=E G15=S H15=t", "QUIETEST", 16*9 + 50},
	} {
		p := play(t, set, turn.tiles)
		if err := layout.Check(b, p); err != nil {
			t.Fatalf("%s: %v", turn.tiles, err)
		}
		var words []string
		for _, w := range b.Words(p) {
			words = append(words, set.Word(w.Tiles))
		}
		if got := layout.Score(b, set, p); got != turn.score || strings.Join(words, " ") != turn.words {
			t.Errorf("%s: %v for %d, want %s for %d", turn.tiles, words, got, turn.words, turn.score)
		}
		b = b.With(p)
	}
}

func TestCheckNamesTheSquare(t *testing.T) {
	set := English()
	cat := new(Board).With(play(t, set, "G8=C H8=A I8=T"))
	for _, c := range []struct {
		board       *Board
		tiles, want string
	}{
		{&Board{}, "", "a play needs at least one tile"},
		{&Board{}, "H8=A", "the first word needs at least two tiles"},
		{&Board{}, "A1=A B1=T", "the first word must cover H8"},
		{cat, "H8=O", "H8 already holds a tile"},
		{cat, "J8=S K9=O", "J8 and K9 are not in one line"},
		{cat, "J8=S J9=O K9=N", "J8 and K9 are not in one line"},
		{cat, "O1=A A2=T", "O1 and A2 are not in one line"},
		{cat, "J8=S J10=O", "the word has a gap at J9"},
		{cat, "A1=A B1=T", "the play at A1 does not touch the tiles on the board"},
		{cat, "A9=A B9=A C9=A D9=A E9=A F9=A G9=A H9=A", "8 tiles were laid, and a rack holds 7"},
	} {
		if err := Standard().Check(c.board, play(t, set, c.tiles)); err == nil || err.Error() != c.want {
			t.Errorf("%q: got %v, want %s", c.tiles, err, c.want)
		}
	}
}

func TestParseSquare(t *testing.T) {
	for s := range Square(Squares) {
		if got, err := ParseSquare(strings.ToLower(s.String())); got != s || err != nil {
			t.Errorf("%v: got %v, %v", s, got, err)
		}
	}
	for _, text := range []string{"", "H", "H0", "H16", "P1", "8H", "H+8", "H264"} {
		if _, err := ParseSquare(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestRackWithout(t *testing.T) {
	set := English()
	rack, _ := set.ParseRack("a, e e * t")
	taken, _ := set.ParseTiles("EqZ")
	left, missing := rack.Without(taken)
	if got := []string{set.Format(rack), set.Format(left), set.Format(missing)}; !reflect.DeepEqual(got, []string{"AEE?T", "AET", "Z"}) {
		t.Errorf("got %q", got)
	}
}
