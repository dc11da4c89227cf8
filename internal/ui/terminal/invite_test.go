package terminal

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheInvitationCanBeScanned(t *testing.T) {
	var text strings.Builder
	if err := Invite(&text, "http://192.168.1.20:8080/#owner=12345678"); err != nil {
		t.Fatal(err)
	}
	const scale = 4
	picture := image.NewGray(image.Rect(0, 0, 60*scale, 60*scale))
	for row, line := range strings.Split(text.String(), "\n") {
		_, cells, _ := strings.Cut(line, "107m")
		cells, _, _ = strings.Cut(cells, "\x1b")
		for column, cell := range []rune(cells) {
			halves := slices.Index([]rune(" ▀▄█"), cell)
			for i := range 2 * scale * scale {
				if x, y := i%scale, i/scale; halves>>(y/scale)&1 == 0 {
					picture.Pix[picture.PixOffset(column*scale+x, 2*row*scale+y)] = 255
				}
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	scanner := exec.CommandContext(t.Context(), "zbarimg", "--quiet", "--raw", "--nodbus", "png:-")
	scanner.Stdin = &file
	if got, err := scanner.Output(); string(got) != "http://192.168.1.20:8080/#owner=12345678\n" {
		t.Errorf("zbarimg read %q, %v", got, err)
	}
}
