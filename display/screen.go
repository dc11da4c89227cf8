// Package display says what the table's small screen holds, and draws it on an
// SSD1306 or SH1106 OLED, a 20x4 HD44780 LCD or a terminal.
//
// A Screen is also the message that the table publishes over MQTT. Its text is
// already wrapped and its QR code already encoded, so that a microcontroller
// need only print what it is given. Whatever does not fit is shortened or shown
// a page at a time; no Screen, however odd, makes drawing fail.
package display

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"github.com/boombuler/barcode/qr"
	"golang.org/x/text/unicode/norm"
)

// Columns is the length of a line of text, in characters.
const Columns = 20

// A Screen is what the display shows, from the top down. Every part is optional.
type Screen struct {
	Title  string   `json:"title,omitempty"`
	Scores []Score  `json:"scores,omitempty"`
	Big    string   `json:"big,omitempty"`   // a few characters to draw large: a word, a code, what is being typed
	Lines  []string `json:"lines,omitempty"` // at most Columns characters each; see Wrap
	Keys   []string `json:"keys,omitempty"`  // a key, a space and what it does: "1 Rack"
	QR     []string `json:"qr,omitempty"`    // see QR
	Dim    bool     `json:"dim,omitempty"`   // nobody has touched the table for a while
	Large  bool     `json:"large,omitempty"` // an OLED is to use large type, and more pages
}

// A Score is one player's part of the scoreboard.
type Score struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Clock  string `json:"clock,omitempty"` // time left, as "24:59" or "-0:07"
	Turn   bool   `json:"turn,omitempty"`  // this player is on turn, or has won
}

// Wrap breaks text into Lines, between words where it can and at each newline.
func Wrap(text string) []string { return wrap(text, Columns) }

func wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		var line []rune
		for word := range strings.FieldsFuncSeq(paragraph, separatesWords) {
			word = strings.TrimSpace(printable(word))
			if word == "" {
				continue
			}
			if len(line) > 0 && len(line)+1+length(word) > width {
				lines, line = append(lines, string(line)), nil
			}
			if len(line) > 0 {
				line = append(line, ' ')
			}
			line = append(line, []rune(word)...)
			for len(line) > width {
				at := breakIn(line[:width])
				lines, line = append(lines, string(line[:at])), line[at:]
			}
		}
		if len(line) > 0 {
			lines = append(lines, string(line))
		}
	}
	return lines
}

// separatesWords leaves out the no-break space, which keeps a French question mark with its word.
func separatesWords(r rune) bool {
	return r != '\u00a0' && (unicode.IsSpace(r) || unicode.IsControl(r))
}

// breakIn says where to split a word that overfills line: after punctuation,
// which keeps the numbers of an address whole.
func breakIn(line []rune) int {
	for i := len(line); i > len(line)/2; i-- {
		if strings.ContainsRune("./:-", line[i-1]) {
			return i
		}
	}
	return len(line)
}

// printable joins accents to their letters, and turns what would move a
// terminal's cursor into spaces.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r), unicode.Is(unicode.Cf, r):
			return -1
		case !unicode.IsPrint(r):
			return ' '
		}
		return r
	}, norm.NFC.String(text))
}

func length(text string) int { return len([]rune(text)) }

// shorten cuts text to width characters.
func shorten(text string, width int) string {
	r := []rune(printable(text))
	switch {
	case len(r) <= width:
		return string(r)
	case width < 7: // too narrow to spend a place on the mark
		return string(r[:max(width, 0)])
	}
	return string(r[:width-1]) + "…"
}

// QR encodes text for Screen.QR: a string of hexadecimal digits for each row of
// the square code, with the leftmost module in the highest bit and 1 for dark.
// Up to 53 bytes are drawn at two pixels a module on an OLED.
func QR(text string) ([]string, error) {
	code, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return nil, fmt.Errorf("making a QR code: %w", err)
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		bits := make([]byte, (len(rows)+7)/8)
		for x := range rows {
			if color.GrayModel.Convert(code.At(x, y)).(color.Gray).Y < 128 {
				bits[x/8] |= 0x80 >> (x % 8)
			}
		}
		rows[y] = hex.EncodeToString(bits)
	}
	return rows, nil
}

// dark reports whether a module of the QR code is dark. All around it is light.
func (s Screen) dark(x, y int) bool {
	if y < 0 || y >= len(s.QR) || x < 0 || x >= len(s.QR) || x/4 >= len(s.QR[y]) {
		return false
	}
	digit := strings.IndexByte("0123456789abcdef", s.QR[y][x/4]|0x20)
	return digit >= 0 && digit&(8>>(x%4)) != 0
}

// maxQR is the side of the largest QR code that is drawn: one pixel a module on
// an OLED.
const maxQR = 57

// tidy returns the screen within the bounds that the drawing code relies on.
func (s Screen) tidy() Screen {
	s.Scores = s.Scores[:min(len(s.Scores), 4)]
	s.Keys = s.Keys[:min(len(s.Keys), 16)]
	var lines []string
	for _, line := range s.Lines[:min(len(s.Lines), 40)] {
		if length(line) > Columns {
			lines = append(lines, Wrap(line)...)
		} else {
			lines = append(lines, printable(line))
		}
	}
	s.Lines = lines
	if len(s.QR) > maxQR {
		s.QR = nil
	}
	return s
}

// page returns the nth group of rows lines, going round, and how many groups
// there are.
func page[T any](lines []T, rows, n int) ([]T, int) {
	if len(lines) <= rows {
		return lines, 1
	}
	if rows < 1 {
		return nil, 1
	}
	pages := (len(lines) + rows - 1) / rows
	first := n % pages * rows
	return lines[first:min(first+rows, len(lines))], pages
}
