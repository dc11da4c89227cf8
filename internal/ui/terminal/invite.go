package terminal

import (
	"fmt"
	"image/color"
	"io"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// Invite prints the QR code that makes a phone the owner of the table that a link leads to.
func Invite(out io.Writer, link string) error {
	const (
		margin       = 2
		blackOnWhite = "\x1b[30;107m" // whatever the terminal's own colours are
		plain        = "\x1b[0m"
	)
	code, err := qr.Encode(link, qr.M, qr.Auto)
	if err != nil {
		return err
	}
	side := code.Bounds().Dx()
	dark := func(x, y int) int {
		if min(x, y) >= 0 && max(x, y) < side && color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
			return 1
		}
		return 0
	}
	var text strings.Builder
	for y := -margin; y < side+margin; y += 2 {
		text.WriteString(blackOnWhite)
		for x := -margin; x < side+margin; x++ {
			text.WriteRune([]rune(" ▀▄█")[dark(x, y)+2*dark(x, y+1)])
		}
		text.WriteString(plain + "\n")
	}
	_, err = fmt.Fprintf(out, "\n%s\nScan this with a phone on the same network, and it is the table's owner.\n"+
		"To start games and see the scores on this computer, open %s\n\n", text.String(), link)
	return err
}
