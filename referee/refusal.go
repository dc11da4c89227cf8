package referee

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
)

// A Refusal is why the referee will not do something. Its text is for players.
type Refusal struct {
	Cause Cause
	Text  string
	Words []string // for NotAWord and BeyondLevel
}

func (r *Refusal) Error() string { return r.Text }

// A Cause is a kind of [Refusal].
type Cause string

// The causes.
const (
	AgainstRules Cause = "rules"
	Misplaced    Cause = "place"
	NotOnRack    Cause = "rack"
	NotAWord     Cause = "word"
	BeyondLevel  Cause = "level"
	Covered      Cause = "covered"
	Glare        Cause = "glare"
	Dark         Cause = "dark"
	Blurred      Cause = "blurred"
)

func refuse(format string, args ...any) *Refusal { return refuseFor(AgainstRules, format, args...) }

func refuseFor(cause Cause, format string, args ...any) *Refusal {
	return &Refusal{Cause: cause, Text: fmt.Sprintf(format, args...)}
}

func tileName(set *board.TileSet, t board.Tile) string {
	if t.IsBlank() {
		return "blank"
	}
	return set.Text(t)
}

// list writes "A", "A and B" or "A, B and C".
func list(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}
