package follow

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

var english = board.English()

func isWord(tiles []board.Tile) bool {
	return slices.Contains(strings.Fields("CAT CATS CUT TO TOP TOPS COW COWL COWLS AT"), english.Word(tiles))
}

// A step is an arm that comes after a pause, and changes squares: "H8=Q" lays a tile, "H8=" lifts it, "H8=Q~" is read
// in doubt, and "H8=#" hides the square. A photo has no pause.
type step struct {
	pause   time.Duration
	side    api.Side
	changes string
}

func watched(steps []step) *Game {
	layout, _ := board.OpenLayout("")
	g := New(english, layout, isWord, &board.Board{})
	var sight board.Sight
	for s := range sight.Squares {
		sight.Squares[s].Empty = 1
	}
	var now time.Duration
	for _, step := range steps {
		for change := range strings.FieldsSeq(step.changes) {
			name, text, _ := strings.Cut(change, "=")
			square, _ := board.ParseSquare(name)
			letter, faint := strings.CutSuffix(text, "~")
			tile, _ := english.ParseTile(letter)
			reading := &sight.Squares[square]
			switch *reading = (board.Reading{}); {
			case text == "":
				reading.Empty = 1
			case text == "#":
				reading.Hidden = 1
			case faint:
				reading.Letters[tile], reading.Letters[1] = 0.6, 0.4
			default:
				reading.Letters[tile] = 1
			}
		}
		now += step.pause
		g.See(&api.Sighting{Sight: &sight, At: now, Pause: step.pause, Side: step.side})
	}
	return g
}

func TestTilesAreDividedIntoPlays(t *testing.T) {
	const (
		near, far, unseen = api.Bottom, api.Top, api.NoSide
		brief, long       = time.Second, 11 * time.Second
	)
	cat, to := step{long, near, "H8=C I8=A J8=T"}, step{long, far, "J9=O"}
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"a word laid bit by bit":    {[]step{{long, near, "H8=C"}, {brief, near, "I8=A J8=T"}}, "CAT 10"},
		"a long pause in mid-word":  {[]step{cat, to, {long, far, "J10=P"}}, "CAT 10, OP 11"},
		"another arm in one word":   {[]step{cat, to, {long, near, "J10=P"}}, "CAT 10, O 2, P 11"},
		"no arm, and a long pause":  {[]step{cat, {long, unseen, "K8=S"}}, "CATS 12 turns"},
		"second thoughts":           {[]step{cat, to, {brief, far, "J9="}, {brief, far, "H9=O H10=W"}}, "CAT 10, OW 8"},
		"a tile missed in one look": {[]step{cat, {long, far, "I8= J9=O"}, {long, far, "I8=A"}}, "CAT 10 tile, O 2"},
		"a word the list lacks":     {[]step{{long, near, "H8=C I8=X"}}, "CX 22 word"},
		"a hidden square beyond":    {[]step{cat, {long, far, "J9=O J10=#"}}, "CAT 10, O 2 tile"},
		"a tile off by itself":      {[]step{cat, {long, far, "J9=O A1=E"}}, "CAT 10, O 2 stray"},
		"a photo of each turn":      {[]step{{0, unseen, cat.changes}, {0, unseen, "K8=S"}}, "CAT 10, S 6"},
		"two plays in one photo":    {[]step{{0, unseen, "H8=C I8=A J8=T J9=O J10=P"}}, "CAT 10, OP 11"},
		"one doubt, seen often": {
			[]step{{long, near, "H8=C I8=U~ J8=T"}, {long, far, ""}, {long, far, ""}, {long, far, ""}}, "CUT 10 tile",
		},
		"a play challenged off": {[]step{cat, to, {long, near, "J9="}}, "CAT 10, withdrawn O"},
		"a start in mid-game": {
			[]step{{long, unseen, "H8=C I8=A J8=T J9=O J10=P H9=O H10=W"}}, "CAT 10 turns, OP 11 turns, OW 8 turns",
		},
	} {
		g := watched(c.steps)
		letters := func(p Play) (text string) {
			for _, t := range p.Tiles {
				text += english.Text(t.Tile)
			}
			return text
		}
		var got []string
		for _, p := range g.Plays() {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %d %s", letters(p), p.Score, p.Doubt)))
		}
		for _, p := range g.Withdrawn() {
			got = append(got, "withdrawn "+letters(p))
		}
		want := strings.Split(c.want, ", ")
		if name == "a start in mid-game" {
			slices.Sort(got) // their order is anybody's guess
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
