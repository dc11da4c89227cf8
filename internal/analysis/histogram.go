package analysis

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Words are counted by length from shortest to longest, which takes all that are longer.
const (
	shortest = 2
	longest  = 8
)

// A band is a step of the Zipf scale: each is heard ten times as often as the one before.
type band struct {
	name, zipf string
	from       float64
}

var bands = [...]band{
	{"unheard", "0", 0}, {"very rare", "under 2", 0.1}, {"rare", "2 to 3", 2}, {"uncommon", "3 to 4", 3}, {"common", "4 to 5", 4}, {"very common", "5 and up", 5},
}

type bandCounts [len(bands)]int

func (c bandCounts) total() int {
	sum := 0
	for _, n := range c {
		sum += n
	}
	return sum
}

// A Histogram counts the main words of plays by how common and how long they are.
type Histogram struct {
	all      bandCounts
	byLength [longest - shortest + 1]bandCounts
}

func (h *Histogram) count(length int, commonness float64) {
	b := len(bands) - 1
	for commonness < bands[b].from {
		b--
	}
	h.all[b]++
	h.byLength[min(length, longest)-shortest][b]++
}

func (h *Histogram) add(other *Histogram) {
	for length, counts := range other.byLength {
		for b, n := range counts {
			h.all[b] += n
			h.byLength[length][b] += n
		}
	}
}

func lengthName(i int) string {
	if i+shortest == longest {
		return strconv.Itoa(longest) + "+"
	}
	return strconv.Itoa(i + shortest)
}

// MarshalJSON writes an object for each band, the rarest first.
func (h Histogram) MarshalJSON() ([]byte, error) {
	type counted struct {
		Band     string         `json:"band"`
		From     float64        `json:"zipf_from"`
		Words    int            `json:"words"`
		ByLength map[string]int `json:"by_length"`
	}
	all := make([]counted, len(bands))
	for b, band := range bands {
		all[b] = counted{band.name, band.from, h.all[b], map[string]int{}}
		for i, counts := range h.byLength {
			all[b].ByLength[lengthName(i)] = counts[b]
		}
	}
	return json.Marshal(all)
}

// A Series is one player's words, or those of a set of games.
type Series struct {
	Name  string
	Words Histogram
}

// A Chart lays up to four histograms over each other.
type Chart struct {
	Series   []Series
	Shares   bool // per cent of each series and not counts, so that sets of different sizes compare
	ByLength bool // also a histogram for each length of word
}

const chartTitle = "How common the played words were"

func (c Chart) height(counts bandCounts, b int) float64 {
	if c.Shares && counts[b] > 0 {
		return 100 * float64(counts[b]) / float64(counts.total())
	}
	return float64(counts[b])
}

func (c Chart) label(height float64) string {
	if c.Shares {
		return fmt.Sprintf("%.0f%%", height)
	}
	return fmt.Sprintf("%.0f", height)
}

// tallest returns the greatest height in the whole histograms, or in those by length.
func (c Chart) tallest(byLength bool) float64 {
	most := 1.0
	for _, series := range c.Series {
		panels := []bandCounts{series.Words.all}
		if byLength {
			panels = series.Words.byLength[:]
		}
		for _, counts := range panels {
			for b := range bands {
				most = max(most, c.height(counts, b))
			}
		}
	}
	return most
}

// Text draws the chart in characters.
func (c Chart) Text() string {
	const barWidth = 30
	rows := []string{"\tZipf\t\t\t"}
	for b, band := range bands {
		heading := band.name + "\t" + band.zipf
		for _, series := range c.Series {
			height := c.height(series.Words.all, b)
			bar := strings.Repeat("#", int(height/c.tallest(false)*barWidth+0.5))
			rows, heading = append(rows, fmt.Sprintf("%s\t%s\t%4s\t%s", heading, series.Name, c.label(height), bar)), "\t"
		}
	}
	text := chartTitle + "\n" + columns(rows)
	if c.ByLength {
		text += "\nBy length\n" + columns(c.lengthRows())
	}
	return text
}

func (c Chart) lengthRows() []string {
	rows := []string{"Letters\t\tWords"}
	for _, band := range bands {
		rows[0] += "\t" + band.name
	}
	for i := range longest - shortest + 1 {
		for _, series := range c.Series {
			counts := series.Words.byLength[i]
			row := fmt.Sprintf("%s\t%s\t%5d", lengthName(i), series.Name, counts.total())
			for b := range bands {
				row += fmt.Sprintf("\t%4s", c.label(c.height(counts, b)))
			}
			rows = append(rows, row)
		}
	}
	return rows
}
