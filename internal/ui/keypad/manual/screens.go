package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
)

// A sheet is screens with captions, three to a row.
type sheet struct {
	locale   message.Locale
	captions []string
	screens  []display.Screen
}

func (s *sheet) add(caption string, b *keypadtest.Bench, keys string) {
	b.Locale = s.locale
	b.Keys(keys)
	s.captions, s.screens = append(s.captions, caption), append(s.screens, b.Screen())
}

func writeScreens(dir string, locale message.Locale) error {
	var errs []error
	for name, fill := range map[string]func(*sheet){"start": start, "turn": turn, "referee": questions, "club": club} {
		s := sheet{locale: locale}
		var file bytes.Buffer
		fill(&s)
		errs = append(errs, png.Encode(&file, s.draw()),
			os.WriteFile(filepath.Join(dir, name+".png"), file.Bytes(), 0o644))
	}
	return errors.Join(errs...)
}

func (s *sheet) draw() image.Image {
	const scale, bezel, across, cellWidth, cellHeight = 2, 8, 3, 288, 180
	paper, ink, glow := color.White, color.Gray{Y: 16}, color.RGBA{R: 190, G: 230, B: 255, A: 255}
	page := image.NewPaletted(image.Rect(0, 0, across*cellWidth, (len(s.screens)+across-1)/across*cellHeight),
		color.Palette{paper, ink, glow})
	for i, screen := range s.screens {
		at, pixels := image.Pt(i%across*cellWidth+2*bezel, i/across*cellHeight+2*bezel), screen.Image()
		glass := image.Rectangle{Max: pixels.Bounds().Max.Mul(scale)}
		draw.Draw(page, glass.Add(at).Inset(-bezel), image.NewUniform(ink), image.Point{}, draw.Src)
		for y := range glass.Dy() {
			for x := range glass.Dx() {
				if pixels.GrayAt(x/scale, y/scale).Y > 0 {
					page.Set(at.X+x, at.Y+y, glow)
				}
			}
		}
		pen := font.Drawer{
			Dst:  page,
			Src:  image.NewUniform(ink),
			Face: inconsolata.Bold8x16,
			Dot:  fixed.P(at.X-bezel, at.Y+glass.Dy()+bezel+17),
		}
		pen.DrawString(s.captions[i])
	}
	return page
}

var info = api.Info{
	URL:       "http://192.168.1.23:8080",
	JoinURL:   "http://192.168.1.23:8080/#join=402817",
	JoinCode:  "402817",
	OwnerCode: "55120934",
}

func said(key string, pairs ...any) api.Wording { return api.WordingOf(message.New(key, pairs...)) }

func start(s *sheet) {
	b := keypadtest.New(board.English())
	b.SetInfo(info)
	s.add("Power on", b, "")
	s.add("1: a new game", b, "1")
	s.add("0: more choices", b, "0")
	s.add("1: the players", b, "1")
	s.add("A player's name and helps", b, "2")
	s.add("Typing a name", b, "1"+b.Spell("ZOE")+"D4D4D4D4")
}

func midGame() *keypadtest.Bench {
	b := keypadtest.New(board.English(), "Ann", "Zoë")
	b.State.Players[0].Score, b.State.Players[1].Score, b.State.Bag = 168, 187, 41
	b.Hold(1, "AEGINRT")
	b.Score("QUIZ", 44, "ERS")
	b.SetInfo(info)
	return b
}

func turn(s *sheet) {
	b := midGame()
	s.add("A play is scored", b, "")
	s.add("1: Ann types what she drew", b, "1"+b.Spell("EA"))
	s.add("B: the rarer tiles", b, "B")
	b.Keys("12#")
	b.Hands[1].Hint = &api.Hint{Step: 2, Score: 74}
	b.Hands[1].Hint.Wording = said("hint.place",
		"score", 74, "square", "C9", "direction", message.New("hint.direction.across"))
	b.Hold(0, "AEEHERS")
	s.add("2: a hint, in steps", b, "2")
	s.add("#: the menu", b, "*#")
	b.State.Board = map[string]string{"H8": "Q", "I8": "U", "J8": "I", "K8": "Z"}
	b.Publish()
	s.add("6: a play by hand", b, "6881"+b.Spell("ZE"))
}

func questions(s *sheet) {
	b := midGame()
	b.Locale = s.locale
	b.Next = &api.Reply{
		Status: api.StatusRefused, Cause: api.CauseWord,
		Wording: said("referee.not_a_word", "count", 1, "words", "GRATINE"),
	}
	b.Presses("button")
	s.add("A refusal", b, "")
	ask := func(q api.Question) {
		b.State.Question = &q
		b.Publish()
	}
	ask(api.Question{
		Kind: api.AskBlank, Square: "I9", Wording: said("referee.ask.blank", "square", "I9"),
		Choices: []api.Choice{{Label: "A"}, {Label: "O"}, {Label: "U"}},
	})
	s.add("Naming a blank", b, "")
	ask(api.Question{
		Kind: api.AskNoTiles, Wording: said("referee.ask.pass_or_exchange"),
		Choices: []api.Choice{{Wording: said("referee.choice.pass")}, {Wording: said("referee.choice.exchange")}},
	})
	s.add("Nothing new on the board", b, "")
	b.State.Question = nil
	b.Restart()
	s.add("After a power cut", b, "")
	b.State.Phase = api.PhaseCounting
	ask(api.Question{Kind: api.AskLeftover, Player: 1})
	s.add("Counting leftover tiles", b, b.Spell("GV"))
	b.State.Phase, b.State.Question, b.State.Winners = api.PhaseOver, nil, []int{0}
	b.Publish()
	s.add("The end", b, "")
}

func club(s *sheet) {
	b := keypadtest.New(board.English(), "Ștefan", "Maximiliane", "Jo", "Íñigo")
	for i, score := range []int{104, 87, 9, 132} {
		b.State.Players[i].Score = score
	}
	b.State.NoRacks = true
	b.Score("JAB", 24, "")
	s.add("Four players, no racks", b, "")
	b = midGame()
	b.State.Clock = &api.Clock{LeftMs: []int64{754_000, 612_000}, Started: true, Running: true}
	b.State.CanChallenge = true
	b.Publish()
	b.Time = b.Time.Add(5 * time.Second)
	s.add("With clocks", b, "")
	b.State.Held = true
	b.Publish()
	s.add("3: hold, then challenge", b, "")
	hotspot := info
	hotspot.Hotspot = &api.Hotspot{Name: "Scrabbletron", Password: "k7mq2xbd9r"}
	b.SetInfo(hotspot)
	s.add("A: the table's own Wi-Fi", b, "#A")
	s.add("A seat for a phone", b, "#")
	s.add("C, 1: the owner's code", b, "*C1")
}
