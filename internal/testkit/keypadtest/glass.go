package keypadtest

import (
	"image"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/display"
)

// matches reports whether a part of a specimen is on the glass with its corner at a point.
func matches(glass *image.Gray, at image.Point, specimen *image.Gray, part image.Rectangle) bool {
	for y := range part.Dy() {
		for x := range part.Dx() {
			if glass.GrayAt(at.X+x, at.Y+y) != specimen.GrayAt(part.Min.X+x, part.Min.Y+y) {
				return false
			}
		}
	}
	return true
}

// Shows reports whether a line of small text is anywhere on an OLED's glass.
func Shows(glass *image.Gray, text string) bool {
	specimen, part := display.Screen{Lines: []string{text}}.Image(), image.Rect(0, 0, 6*len([]rune(text))-1, 9)
	for y := range glass.Bounds().Dy() {
		for x := range glass.Bounds().Dx() {
			if matches(glass, image.Pt(x, y), specimen, part) {
				return true
			}
		}
	}
	return false
}

// ReadScores reads a two-player scoreboard off the glass, a digit at a time.
func ReadScores(glass *image.Gray) (scores [2]string) {
	part := image.Rect(25, 13, 41, 39) // where a lone digit is drawn
	var specimens [10]*image.Gray
	for digit := range specimens {
		specimens[digit] = display.Screen{Scores: []display.Score{{Points: digit}, {}}}.Image()
	}
	for x := range glass.Bounds().Dx() {
		for digit, specimen := range specimens {
			if matches(glass, image.Pt(x, part.Min.Y), specimen, part) {
				scores[x/64] += strconv.Itoa(digit)
			}
		}
	}
	return scores
}

// Sketch draws the glass as text, for a test that fails.
func Sketch(glass *image.Gray) string {
	var text strings.Builder
	for y := 0; y < glass.Bounds().Dy(); y += 2 {
		for x := range glass.Bounds().Dx() {
			text.WriteRune([]rune(" ▀▄█")[glass.GrayAt(x, y).Y&1|glass.GrayAt(x, y+1).Y&2])
		}
		text.WriteByte('\n')
	}
	return text.String()
}
