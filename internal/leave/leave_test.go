package leave

import (
	"slices"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func worth(t *testing.T, v *Values, tiles string) float64 {
	t.Helper()
	kept, err := v.set.ParseRack(tiles)
	if err != nil {
		t.Fatal(err)
	}
	return v.Worth(kept.Sorted())
}

func TestLearnedValuesKnowWhatPlayersKnow(t *testing.T) {
	v := For(board.English())
	for _, pair := range [][2]string{{"?", "S"}, {"S", "T"}, {"", "Q"}, {"QU", "Q"}, {"AERST", "AEIOU"}, {"ING", "IIG"}, {"Z", "V"}} {
		if better, worse := worth(t, v, pair[0]), worth(t, v, pair[1]); better <= worse {
			t.Errorf("%q is worth %.1f, and %q %.1f", pair[0], better, pair[1], worse)
		}
	}
}

func TestEverySetHasSensibleValues(t *testing.T) {
	for _, name := range board.TileSetNames() {
		set, err := board.OpenTileSet(name)
		if err != nil {
			t.Fatal(err)
		}
		v := For(set)
		good, bad := "ERS", "UUV"
		others := map[string][2]string{"polish": {"ERS", "UUŹ"}, "greek": {"ΕΡΣ", "ΥΥΒ"}, "russian": {"ЕРС", "УУЪ"}}
		if own, ok := others[name]; ok {
			good, bad = own[0], own[1]
		}
		if worth(t, v, "") != 0 || worth(t, v, "?") < 15 || worth(t, v, good) <= worth(t, v, bad) {
			t.Errorf("%s: ? is worth %.1f, %s %.1f, %s %.1f",
				name, worth(t, v, "?"), good, worth(t, v, good), bad, worth(t, v, bad))
		}
	}
}

func TestWorthAddsTheNamedFeatures(t *testing.T) {
	set, err := board.OpenTileSet("spanish")
	if err != nil {
		t.Fatal(err)
	}
	v := Zero(set)
	if err := v.UnmarshalText([]byte("# a note\nA 1\nA+A 2\nA+CH 4\n?+A 8\n2v1c 16\nC+H 32\nA+A+A 64\n")); err != nil {
		t.Fatal(err)
	}
	if got := worth(t, v, "AA[CH]?"); got != 31 {
		t.Errorf("got %v", got)
	}
	text, _ := v.MarshalText()
	if again := Zero(set); again.UnmarshalText(text) != nil || !slices.Equal(again.Weights, v.Weights) {
		t.Errorf("%s does not read back", text)
	}
	if v.UnmarshalText([]byte("W 1\n")) == nil {
		t.Error("a letter that the set lacks has a weight")
	}
}
