package analysis

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// The chart is narrow enough to read on a phone.
const (
	chartWidth  = 480.0
	chartMargin = 16.0
)

// seriesColours stay apart for the colour-blind.
var seriesColours = [...]string{"#0072b2", "#e69f00", "#009e73", "#cc79a7"}

// seriesHatches tell the series apart with no colour at all. Each is a path across a tile of 6 by 6.
var seriesHatches = [len(seriesColours)]string{"", "M0 6L6 0", "M0 3H6", "M0 0L6 6M0 6L6 0"}

// A drawing uses attributes and no style sheet, so that a page with a strict content policy can show it.
type drawing struct {
	Chart
	body bytes.Buffer
}

// SVG draws the chart as a picture that stands alone.
func (c Chart) SVG() []byte {
	d := &drawing{Chart: c}
	for i, hatch := range seriesHatches[1:] {
		fmt.Fprintf(&d.body, `<pattern id="series%d" width="6" height="6" patternUnits="userSpaceOnUse">`+
			`<rect width="6" height="6" fill="%s"/><path d="%s" stroke="#222" stroke-width=".7"/></pattern>`+"\n", i+1, seriesColours[i+1], hatch)
	}
	d.text(chartMargin, 28, 18, "start", chartTitle)
	y := d.legend(52)
	const wholeHeight = 170
	d.panel(chartMargin, y+12, chartWidth-2*chartMargin, wholeHeight, -1)
	y += 12 + wholeHeight
	for b, band := range bands {
		x := chartMargin + (chartWidth-2*chartMargin)*(float64(b)+0.5)/float64(len(bands))
		d.text(x, y+16, 11, "middle", band.name)
		d.text(x, y+30, 10, "middle", band.zipf)
	}
	d.text(chartWidth/2, y+50, 11, "middle", "Zipf scale: each step is heard ten times as often")
	if y += 64; c.ByLength {
		y = d.lengths(y)
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img" font-family="sans-serif" fill="#222">`+
		"\n<title>%s</title>\n"+`<rect width="%[1]g" height="%[2]g" fill="#fff"/>`+"\n%[4]s</svg>\n", chartWidth, y, chartTitle, d.body.Bytes())
}

func seriesFill(i int) string {
	if i %= len(seriesColours); i > 0 {
		return fmt.Sprintf("url(#series%d)", i)
	}
	return seriesColours[0]
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder takes everything
	return out.String()
}

func (d *drawing) text(x, y float64, size int, anchor, text string) {
	fmt.Fprintf(&d.body, `<text x="%.1f" y="%.1f" font-size="%d" text-anchor="%s">%s</text>`+"\n", x, y, size, anchor, escaped(text))
}

func (d *drawing) box(x, y, width, height float64, fill string) {
	fmt.Fprintf(&d.body, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n", x, y, width, height, fill)
}

func (d *drawing) legend(y float64) float64 {
	const longestName = 40
	for i, series := range d.Series {
		name := []rune(series.Name)
		if len(name) > longestName {
			name = append([]rune("…"), name[len(name)-longestName:]...)
		}
		d.box(chartMargin, y-11, 12, 12, seriesFill(i))
		d.text(chartMargin+18, y, 13, "start", fmt.Sprintf("%s (words: %d)", string(name), series.Words.all.total()))
		y += 18
	}
	return y
}

// panel draws the bars for one length of word, or with their figures for all lengths (-1).
func (d *drawing) panel(x, y, width, height float64, length int) {
	slot, tallest := width/float64(len(bands)), d.tallest(length >= 0)
	bar := slot * 0.8 / float64(len(d.Series))
	for i, series := range d.Series {
		counts := series.Words.all
		if length >= 0 {
			counts = series.Words.byLength[length]
		}
		for b := range bands {
			left, tall := x+slot*(float64(b)+0.1)+bar*float64(i), d.height(counts, b)/tallest*height
			d.box(left, y+height-tall, bar, tall, seriesFill(i))
			if length < 0 {
				d.text(left+bar/2, y+height-tall-4, 11, "middle", d.label(d.height(counts, b)))
			}
		}
	}
	d.box(x, y+height, width, 1, "#666")
}

func (d *drawing) lengths(top float64) (bottom float64) {
	const across, gap, height, pitch = 2, 24.0, 64.0, 112.0
	width := (chartWidth - 2*chartMargin - gap) / across
	d.text(chartMargin, top+14, 15, "start", "By length (the tallest bar is "+d.label(d.tallest(true))+")")
	for i := range longest - shortest + 1 {
		x, y := chartMargin+float64(i%across)*(width+gap), top+38+float64(i/across)*pitch
		var totals []string
		for _, series := range d.Series {
			totals = append(totals, fmt.Sprint(series.Words.byLength[i].total()))
		}
		d.text(x, y, 12, "start", fmt.Sprintf("%s letters (words: %s)", lengthName(i), strings.Join(totals, ", ")))
		d.panel(x, y+8, width, height, i)
		d.text(x, y+height+22, 10, "start", bands[0].name)
		d.text(x+width, y+height+22, 10, "end", bands[len(bands)-1].name)
		bottom = y + height + 36
	}
	return bottom
}
