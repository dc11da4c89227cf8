package vision_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
	"github.com/scrabbletron/scrabbletron/vision"
)

// These tests draw what happens at real tables, and take each photo through the
// reader and the referee. Ada has opened with HOUSE, and it is Ben's turn:
//
//	   H I J K L
//	 6         t
//	 7         r
//	 8 H O U S E
//	 9         a
//	10 p l a n t
const (
	house = "H8=H I8=O J8=U K8=S L8=E"
	treat = "L6=T L7=R L9=A L10=T"
	plant = "H10=P I10=L J10=A K10=N"

	housePoints, treatPoints, plantPoints = 18, 5, 9
)

// A table is a game in progress under a camera.
type table struct {
	*testing.T
	scene   sim.Scene
	reader  *vision.Reader
	game    *referee.Game
	view    *vision.View
	inquiry *referee.Inquiry
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func emptyTable(t *testing.T, style sim.Style) *table {
	set := board.English()
	words := must(lexicon.FromWords("test", strings.Fields("HOUSE MOUSE TREAT TREATS TREAD PLANT"), set))
	game := must(referee.New(referee.Setup{
		Players: []referee.Player{{Name: "Ada"}, {Name: "Ben"}}, Rules: referee.Home(), Tiles: set, Layout: board.Standard(),
	}))
	tb := &table{T: t, scene: sim.NewScene(set), reader: must(vision.NewReader(set)), game: game.WithWords(words)}
	t.Cleanup(tb.reader.Close)
	tb.scene.Style, tb.scene.Size, tb.scene.Pose = style, image.Pt(760, 720), sim.Pose{Turn: 2, Tilt: 15, Fill: .8}
	return tb
}

func openedTable(t *testing.T, style sim.Style) *table {
	tb := emptyTable(t, style)
	tb.lay(house)
	tb.wantScores(tb.press(), housePoints, 0)
	return tb
}

func at(name string) board.Square { return must(board.ParseSquare(name)) }

func (tb *table) tiles(text string) (play board.Play) {
	for _, field := range strings.Fields(text) {
		square, letter, _ := strings.Cut(field, "=")
		p := board.Placement{Square: at(square)}
		if letter != "" {
			p.Tile = must(tb.scene.Set.ParseTile(letter))
		}
		play = append(play, p)
	}
	return play
}

// lay changes the tiles on the table. "H8=" takes one away.
func (tb *table) lay(text string) {
	for _, p := range tb.tiles(text) {
		tb.scene.Board[p.Square] = p.Tile
	}
}

// press returns what the players are asked or told, or "" if the turn is scored.
func (tb *table) press() string {
	tb.scene.Seed++
	return tb.show(tb.scene.Frame())
}

func (tb *table) show(frame camera.Frame) string {
	view, err := tb.reader.Read(frame, tb.game.Board())
	if err != nil {
		return err.Error()
	}
	tb.view, tb.inquiry = view, referee.Seen(&view.Sight)
	return tb.verdict()
}

func (tb *table) answer(value string) string {
	tb.Helper()
	if err := tb.inquiry.Answer(value); err != nil {
		tb.Fatal(err)
	}
	return tb.verdict()
}

func (tb *table) verdict() string {
	next, question, err := tb.inquiry.Verdict(tb.game)
	switch {
	case err != nil:
		return err.Error()
	case question != nil:
		said := question.Text
		for _, choice := range question.Choices {
			said += " [" + choice.Label + "]"
		}
		return said
	}
	tb.game = next
	tb.reader.Confirm(tb.view, next.Board())
	return ""
}

func (tb *table) wantSaid(said string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.ToLower(said), strings.ToLower(part)) {
			tb.Fatalf("the referee said %q, want %q in it", said, part)
		}
	}
}

func (tb *table) wantScores(said string, scores ...int) {
	tb.Helper()
	seats := tb.game.Seats()
	if got := []int{seats[0].Score, seats[1].Score}; said != "" || !slices.Equal(got, scores) {
		tb.Fatalf("the referee said %q and has the scores %v, want %v", said, got, scores)
	}
}

func TestATurnIsScoredDespite(t *testing.T) {
	for name, tc := range map[string]struct {
		style  sim.Style
		happen func(*sim.Scene)
	}{
		"a lamp switched on": {sim.Wooden, func(s *sim.Scene) { s.Lamp = true }},
		"dusk":               {sim.Classic, func(s *sim.Scene) { s.Light = .3 }},
		"a shadow's edge":    {sim.Sunny, func(s *sim.Scene) { s.Shadow = &sim.Spot{Centre: at("N13"), Radius: 5} }},
		"glare far away":     {sim.Classic, func(s *sim.Scene) { s.Glare = &sim.Spot{Centre: at("C3"), Radius: 1} }},
		"a bumped camera":    {sim.Deluxe, func(s *sim.Scene) { s.Pose = sim.Pose{Turn: -6, Tilt: 35, Fill: .72, Right: .5} }},
		"a turned board":     {sim.Wooden, func(s *sim.Scene) { s.Pose.Turn += 180 }},
		"crooked tiles": {sim.Classic, func(s *sim.Scene) {
			s.Nudges = []sim.Nudge{{Square: at("H8"), Right: -.25, Down: .15, Turn: 12}, {Square: at("L10"), Down: .2, Turn: -10}}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			tb := openedTable(t, tc.style)
			tb.lay(treat)
			tc.happen(&tb.scene)
			tb.wantScores(tb.press(), housePoints, treatPoints)
		})
	}
}

// Each of these has its own message, and once it is put right the turn is scored.
func TestATurnIsHeldUpBy(t *testing.T) {
	for name, tc := range map[string]struct {
		style  sim.Style
		tiles  string
		happen func(*sim.Scene)
		says   []string
	}{
		"a hand on the play": {sim.Wooden, "", func(s *sim.Scene) { s.Hand = &sim.Hand{Over: at("L12")} }, []string{"over the board"}},
		"a sleeve elsewhere": {sim.Classic, "", func(s *sim.Scene) { s.Hand = &sim.Hand{Over: at("C14"), Sleeve: true} }, []string{"over the board"}},
		"glare on the play":  {sim.Classic, "", func(s *sim.Scene) { s.Glare = &sim.Spot{Centre: at("L10"), Radius: 1.2} }, []string{"glare hides"}},
		"the dark":           {sim.Deluxe, "", func(s *sim.Scene) { s.Light = .02 }, []string{"too dark"}},
		"no board":           {sim.Classic, "", func(s *sim.Scene) { s.Pose.Right = 40 }, []string{"no board"}},
		"blur":               {sim.Sunny, "", func(s *sim.Scene) { s.Blur = .3 }, []string{"blurred"}},
		"half a board":       {sim.Classic, "", func(s *sim.Scene) { s.Pose.Right = 7 }, []string{"part of"}},
		"swapped tiles":      {sim.Deluxe, "I8=U J8=O", nil, []string{"O at I8", "U at J8", "swapped"}},
		"a misspelling":      {sim.Classic, "L10=I", nil, []string{"TREAI is not a word"}},
		"a missing tile":     {sim.Wooden, "H8=", nil, []string{"H at H8 is missing"}},
		"a slipped tile":     {sim.Sunny, "H8= G8=H", nil, []string{"H at H8 has slipped to G8"}},
		"a tile out of line": {sim.Classic, "L10= M11=T", nil, []string{"M11", "not in line"}},
		"a gap":              {sim.Wooden, "L10= L11=T", nil, []string{"gap", "L10"}},
	} {
		t.Run(name, func(t *testing.T) {
			tb := openedTable(t, tc.style)
			tb.lay(treat)
			right := tb.scene
			if tb.lay(tc.tiles); tc.happen != nil {
				tc.happen(&tb.scene)
			}
			tb.wantSaid(tb.press(), tc.says...)
			tb.scene = right
			tb.wantScores(tb.press(), housePoints, treatPoints)
		})
	}
}

func TestAForgottenPressScoresBothPlays(t *testing.T) {
	tb := openedTable(t, sim.Classic)
	tb.lay(treat + " " + plant)
	tb.wantSaid(tb.press(), "two plays", "[Ben TREAT, Ada PLANT]")
	tb.wantScores(tb.answer("1"), housePoints+plantPoints, treatPoints)
}

func TestAClearPhotoCorrectsAnEarlierReading(t *testing.T) {
	const mousePoints = 16
	tb := emptyTable(t, sim.Classic)
	tb.game = must(tb.game.Apply(referee.Event{Kind: referee.Play, Tiles: tb.tiles(house)}))
	tb.lay(house + " H8=M " + treat)
	tb.wantSaid(tb.press(), "H8 was scored as H, but looks like M")
	tb.wantScores(tb.answer("rescore"), mousePoints, treatPoints)
}

func TestABlankIsAskedAbout(t *testing.T) {
	for _, style := range sim.Styles() {
		t.Run(style.Name, func(t *testing.T) {
			tb := openedTable(t, style)
			tb.lay(treat + " L10=d")
			tb.wantSaid(tb.press(), "blank at L10", "[D] [T]")
			tb.wantScores(tb.answer("D"), housePoints, treatPoints-1)
		})
	}
}

func TestATileOffTheRackIsReported(t *testing.T) {
	tb := openedTable(t, sim.Classic)
	rack := must(tb.scene.Set.ParseRack("TRADNOU"))
	tb.game = must(tb.game.Apply(referee.Event{Kind: referee.SetRack, Player: 1, Rack: rack}))
	tb.lay(treat)
	tb.wantSaid(tb.press(), "T at L10", "rack")
}

func TestAPressWithNothingNewAsksWhy(t *testing.T) {
	tb := openedTable(t, sim.Wooden)
	tb.scene.Lamp, tb.scene.Shadow = true, &sim.Spot{Centre: at("J10"), Radius: 1.5}
	tb.wantSaid(tb.press(), "no new tiles", "[Pass]")
}

// After a half turn, CAT lies on the same three squares, so only its letters show which way is up.
func TestTilesLaidUpsideDownDoNotTurnTheBoard(t *testing.T) {
	const traveled = "I9=R I10=A I11=V I12=E I13=L I14=E I15=D"
	tb := emptyTable(t, sim.Classic)
	tb.game = tb.game.WithWords(nil)
	tb.lay("G8=C H8=A I8=T")
	tb.wantScores(tb.press(), 10, 0)
	tb.lay(traveled)
	for _, p := range tb.tiles(traveled) {
		tb.scene.Nudges = append(tb.scene.Nudges, sim.Nudge{Square: p.Square, Turn: 180})
	}
	if said := tb.press(); said != "" || *tb.game.Board() != tb.scene.Board {
		t.Errorf("the referee said %q and has %v", said, tb.scene.Set.FormatPlay(tb.game.Board().Tiles()))
	}
}

func TestAShadowsEdgeIsNoStroke(t *testing.T) {
	for _, column := range []float64{11.35, 11.5, 11.65} {
		tb := openedTable(t, sim.Classic)
		tb.game = tb.game.WithWords(nil)
		tb.lay("L9=I L10=L")
		photo := tb.scene.Draw()
		edge, _ := tb.scene.At(column, 9)
		draw.Draw(photo, image.Rect(int(edge), 0, photo.Rect.Dx(), photo.Rect.Dy()),
			image.NewUniform(color.RGBA{A: 150}), image.Point{}, draw.Over)
		var file bytes.Buffer
		if err := png.Encode(&file, photo); err != nil {
			t.Fatal(err)
		}
		tb.wantScores(tb.show(camera.Frame{Data: file.Bytes()}), housePoints, 3)
	}
}
