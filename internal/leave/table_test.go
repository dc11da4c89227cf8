package leave

import (
	"math"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
)

func TestTableAgreesWithTheWeights(t *testing.T) {
	v := For(board.English())
	var worths [1 << board.RackSize]int32
	for _, text := range []string{"AEINRST", "EEEEEQ?", "IIUUV??", "Z"} {
		rack, _ := v.set.ParseRack(text)
		rack = rack.Sorted()
		v.Table().Fill(&worths, rack)
		for chosen := range 1 << len(rack) {
			var kept board.Rack
			lastTwins := true
			for i, tile := range rack {
				if chosen>>i&1 != 0 {
					kept = append(kept, tile)
					lastTwins = lastTwins && (i+1 == len(rack) || rack[i+1] != tile || chosen>>(i+1)&1 != 0)
				}
			}
			if want := 100 * v.Worth(kept); lastTwins && math.Abs(float64(worths[chosen])-want) > 0.01 {
				t.Errorf("%s is worth %d, and by the weights %.0f", v.set.Format(kept), worths[chosen], want)
			}
		}
	}
}

func TestAVowelIsWorthMoreWhenFewAreUnseen(t *testing.T) {
	set := board.English()
	gain := func(unseen string) int32 {
		var pool Pool
		var worths [1 << board.RackSize]int32
		tiles, _ := set.ParseRack(unseen)
		for _, tile := range tiles {
			pool[tile]++
		}
		rack, _ := set.ParseRack("AT")
		For(set).Table().Adjust(&worths, rack, &pool, 7)
		return worths[1] - worths[2]
	}
	if few, many := gain("BDGLNRST"), gain("AAEEIOOU"); few <= 0 || many >= 0 {
		t.Errorf("A gains %d on T among consonants, and %d among vowels", few, many)
	}
}
