package display

import (
	"bytes"
	"strings"
	"testing"
)

func TestLargeTypeShowsEveryPartInTurn(t *testing.T) {
	s := Screen{
		Scores: []Score{{Name: "Ann", Points: 44}, {Name: "Bob"}}, Large: true,
		Lines: Wrap("Which letter is the blank at I5?\nAnn"), Keys: []string{"1 A", "2 O", "* Allow this once"},
	}
	want := make([]bitmap, 4)
	want[0].drawScores(s.Scores, 10)
	for i, row := range []string{"Which letter", "is the blank", "at I5?", "Ann", "1:A 2:O", "*: Allow", "this once"} {
		want[1+i/3].write(large(), 0, i%3*largeRowHeight, row)
	}
	for n := range 2 * len(want) {
		page := want[n%4]
		if n%4 > 0 {
			page.drawScrollBar(0, height, n%4-1, 3)
		}
		if *s.pixels(n) != page {
			t.Errorf("page %d is not as expected", n)
		}
	}
}

func TestWhatIsTypedStaysOnEveryLargePage(t *testing.T) {
	s := Screen{Title: "Put back", Big: "QUI____", Keys: strings.Split("1 A,2 B,3 C,4 D,5 E,6 F,7 G", ","), Large: true}
	var typed bitmap
	typed.write(large(), 0, 0, s.Big)
	for n := range 3 {
		if got := s.pixels(n); !bytes.Equal(got[1][:120], typed[1][:120]) {
			t.Errorf("page %d lacks what was typed", n)
		}
	}
}
