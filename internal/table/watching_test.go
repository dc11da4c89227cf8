package table

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/watch"
)

// A watchedRig is a rig whose board is watched between presses. The test says what is seen, and when.
type watchedRig struct {
	*rig
	glimpses chan api.Glimpse
	tiles    []string
	now      time.Duration
	pause    time.Duration
	latest   *api.Sighting
}

// Where the players sit.
const ann, bo, unseen = api.Bottom, api.Top, api.NoSide

const cat = "H8=C I8=A J8=T"

func newWatchedRig(t *testing.T, liveScore bool) *watchedRig {
	w := &watchedRig{rig: newRig(t), glimpses: make(chan api.Glimpse), pause: time.Second}
	w.equip = func(c *Config) {
		c.Watcher, c.Stream, c.LiveScore = rigStream{c.Watcher, w}, rigStream{c.Watcher, w}, liveScore
		c.HandsFree = safefile.OpenSwitch(filepath.Join(w.dir, "hands-free"))
	}
	w.restart()
	return w
}

func newHandsFreeRig(t *testing.T) *watchedRig {
	w := newWatchedRig(t, true)
	w.do(newGame, "hands_free 'value':'on'")
	return w
}

type rigStream struct {
	Watcher
	w *watchedRig
}

func (rigStream) Live() bool                          { return true }
func (rigStream) Follow(*board.TileSet, *board.Board) {}
func (s rigStream) Glimpses() <-chan api.Glimpse      { return s.w.glimpses }

func (s rigStream) Read(context.Context, *board.TileSet, *board.Board, []byte) (seen *api.Sighting, err error) {
	s.w.with(func() { seen = s.w.latest })
	return seen, nil
}

// lay has an arm come from a side and put tiles down, or lift those written as "H8=".
func (w *watchedRig) lay(side api.Side, tiles string) {
	for tile := range strings.FieldsSeq(tiles) {
		square, letter, _ := strings.Cut(tile, "=")
		w.tiles = slices.DeleteFunc(w.tiles, func(old string) bool { return strings.HasPrefix(old, square+"=") })
		if letter != "" {
			w.tiles = append(w.tiles, tile)
		}
	}
	reading, _ := textReader{}.Read(camera.Frame{Data: []byte(strings.Join(w.tiles, " "))}, nil)
	w.now += time.Second
	w.with(func() {
		w.latest = &api.Sighting{Sight: reading.Sight, Confirm: reading.Confirm, At: w.now, Pause: w.pause, Side: side}
	})
	w.pause = time.Second
	w.glimpse(api.Settled)
}

// play lays tiles, and leaves them for as long as a player thinks.
func (w *watchedRig) play(side api.Side, tiles string) {
	w.lay(side, tiles)
	w.pause = 3 * watch.RestTime
	w.now += w.pause
	w.glimpse(api.Rested)
}

func (w *watchedRig) glimpse(stillness api.Stillness) {
	w.glimpses <- api.Glimpse{Stillness: stillness, Sighting: w.latest}
	w.check(w.Ping(w.Context()))
}

func (w *watchedRig) wantPreview(want string) {
	w.Helper()
	got := ""
	if p := w.State().Preview; p != nil {
		got = strings.TrimSpace(fmt.Sprintf("%s %d %s", p.Words[0], p.Score, strings.Join(p.Unknown, " ")))
	}
	if got != want {
		w.Errorf("the preview is %q, want %q", got, want)
	}
}

func (w *watchedRig) wantPlays(want string) {
	w.Helper()
	var plays []string
	state := w.State()
	for _, line := range state.Sheet {
		word := line.Kind
		if len(line.Words) > 0 {
			word = line.Words[0]
		}
		plays = append(plays, fmt.Sprintf("%s %s %d", state.Players[line.Player].Name, word, line.Score))
	}
	if got := strings.Join(plays, ", "); got != want {
		w.Errorf("the sheet is %q, want %q (question %v, refusal %v)", got, want, state.Question, state.Refusal)
	}
}

func (w *watchedRig) wantQuestion(kind string) {
	w.Helper()
	if q := w.State().Question; q == nil && kind != "" || q != nil && q.Kind != kind {
		w.Fatalf("the question is %+v, want kind %q", q, kind)
	}
}

func (w *watchedRig) missingPress() string {
	for _, warning := range w.State().Warnings {
		if warning.Kind == api.WarnPress {
			return warning.Text
		}
	}
	return ""
}

func TestTheLiveScoreFollowsTheTilesUntilThePress(t *testing.T) {
	w := newWatchedRig(t, true)
	w.do(newGame)
	w.lay(ann, "H8=C I8=X")
	w.wantPreview("CX 22 CX")
	w.lay(ann, "I8=")
	w.wantPreview("")
	w.play(ann, "I8=A J8=T")
	w.wantPreview("CAT 10")
	w.wantPlays("")
	w.ask("end_turn", "ok CAT 10")
	w.wantPreview("")
	w.lay(bo, "K8=S")
	w.wantPreview("CATS 6")
}

func TestTheLiveScoreShowsNothingThatIsKeptBack(t *testing.T) {
	for name, c := range map[string]struct {
		setting    bool
		game, want string
	}{
		"challenges":   {true, ",'settings':{'challenge':'double'}", "CX 22"},
		"tournament":   {true, ",'rules':'north-american'", ""},
		"switched off": {false, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWatchedRig(t, c.setting)
			w.do(newGame + c.game)
			w.play(ann, "H8=C I8=X")
			w.wantPreview(c.want)
		})
	}
}

func TestAForgottenPressIsNamedAndTheTrueSplitOffered(t *testing.T) {
	for name, c := range map[string]struct {
		next, want string
		choices    int
	}{
		"across each other": {"J9=O J10=P", "Ann CAT 10, Bo TOP 11", 1},
		"in one word":       {"K8=S", "Ann CAT 10, Bo CATS 6", 2},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWatchedRig(t, true)
			w.do(newGame)
			w.play(ann, cat)
			if text := w.missingPress(); text != "" {
				t.Errorf("before the next play began: %s", text)
			}
			w.lay(bo, c.next)
			if text := w.missingPress(); !strings.HasPrefix(text, "Ann's press is missing") {
				t.Errorf("the warning is %q", text)
			}
			w.ask("end_turn", "split: Ann did not press")
			if choices := w.State().Question.Choices; len(choices) != c.choices {
				t.Errorf("the choices are %+v", choices)
			}
			w.do("answer 'value':'1'")
			w.wantPlays(c.want)
			if text := w.missingPress(); text != "" {
				t.Errorf("after both were scored: %s", text)
			}
		})
	}
}

func TestTheDisplayShowsTheLiveScoreAndTheMissingPress(t *testing.T) {
	w := newWatchedRig(t, true)
	k := keypadAt(w.rig)
	w.do(newGame + ",'no_racks':true")
	w.play(ann, cat)
	k.listen()
	k.shows("CAT = 10?")
	w.lay(bo, "J9=O")
	k.listen()
	k.shows("Ann's press is")
	k.press("button")
	w.wantQuestion(api.AskSplit)
}

func TestALongThoughtInMidWordIsNoForgottenPress(t *testing.T) {
	w := newWatchedRig(t, true)
	w.do(newGame)
	w.play(ann, cat)
	w.ask("end_turn", "ok CAT 10")
	w.play(bo, "J9=O")
	w.lay(bo, "J10=P")
	w.ask("end_turn", "ok TOP 11")
}

func TestHandsFreeTheSheetFollowsTheBoard(t *testing.T) {
	w := newHandsFreeRig(t)
	w.lay(ann, cat)
	w.wantPlays("")
	w.play(ann, "")
	w.wantPlays("Ann CAT 10")
	w.wantPreview("")
	w.play(bo, "J9=O")
	w.wantPlays("Ann CAT 10, Bo TO 2")
	w.play(bo, "J10=P")
	w.wantPlays("Ann CAT 10, Bo TOP 11")
	w.play(bo, "J9= J10=")
	w.wantPlays("Ann CAT 10")
	w.play(bo, "J9=I J10=N")
	w.play(ann, "J11=S")
	w.wantPlays("Ann CAT 10, Bo TIN 5, Ann TINS 4")
	w.do("pass")
	w.play(ann, "H9=O H10=W")
	w.wantPlays("Ann CAT 10, Bo TIN 5, Ann TINS 4, Bo pass 0, Ann COW 8")
}

func TestHandsFreeAsksWhetherAPlayGrewIfNothingTells(t *testing.T) {
	for answer, want := range map[string]string{"longer": "Ann CATS 12", "next": "Ann CAT 10, Bo CATS 6"} {
		w := newHandsFreeRig(t)
		w.play(unseen, cat)
		w.play(unseen, "K8=S")
		w.wantQuestion(api.AskLonger)
		w.wantPlays("Ann CAT 10")
		w.do("answer 'value':'" + answer + "'")
		w.glimpse(api.Rested)
		w.wantQuestion("")
		w.wantPlays(want)
	}
}

func TestHandsFreeAnUnansweredQuestionComesBackAndLosesNothing(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(unseen, cat)
	w.play(unseen, "K8=S")
	w.play(unseen, "H9=O H10=W")
	w.wantQuestion(api.AskLonger)
	w.do("answer 'value':'next'")
	w.wantPlays("Ann CAT 10, Bo CATS 6, Ann COW 8")
}

func TestHandsFreeAHalfLaidWordIsNotScoredOrHeldAgainstItsPlayer(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(ann, "H8=S I8=Q")
	w.wantPlays("")
	w.play(ann, "J8=U K8=A L8=D")
	w.wantPlays("Ann SQUAD 34")
	if refusal := w.State().Refusal; refusal != nil {
		t.Errorf("still shown: %+v", refusal)
	}
}

func TestHandsFreeABlankHoldsNobodyUp(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(ann, "H8=C I8=? J8=T")
	w.wantQuestion("")
	// The guess may be CAT, but the players meant CUT.
	w.play(bo, "I7=Q I9=I I10=Z")
	w.wantPlays("Ann CUT 8, Bo QUIZ 32")
}

func TestHandsFreeAnUndonePlayIsNotScoredAgainWhileItLiesThere(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(ann, cat)
	w.do("undo")
	w.play(bo, "")
	w.wantPlays("")
	w.play(ann, "H8= I8= J8=")
	w.play(ann, cat)
	w.wantPlays("Ann CAT 10")
}

func TestHandsFreeAPressOutOfHabitIsNoPass(t *testing.T) {
	w := newHandsFreeRig(t)
	w.lay(ann, cat)
	w.ask("end_turn", "ok CAT 10")
	w.play(ann, "")
	w.play(bo, "J9=O")
	w.ask("end_turn", "no_tiles")
	w.play(ann, "H9=O H10=W")
	w.wantPlays("Ann CAT 10, Bo TO 2, Ann COW 8")
}

func TestHandsFreeOutlastsARestartAndKeepsOutOfContests(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(ann, cat)
	w.restart()
	w.play(bo, "J9=O")
	w.wantPlays("Ann CAT 10, Bo TO 2")
	w.do(newGame + ",'settings':{'challenge':'double'}")
	w.play(bo, "J9=")
	w.wantPlays("")
	w.ask("hands_free 'value':'on'", "rules: hands-free play is only for")
	w.ask("hands_free 'value':'yes'", "command")
}

func TestHandsFreeTheLastGamesTilesAreNotPlaysOfTheNext(t *testing.T) {
	w := newHandsFreeRig(t)
	w.play(ann, cat)
	w.play(bo, "J9=O J10=P")
	w.do(newGame)
	w.play(ann, "")
	w.wantPlays("")
	w.play(ann, "J9= J10=")
	w.wantPlays("")
	w.play(ann, "H8= I8= J8=")
	w.play(ann, "H8=D I8=O J8=G")
	w.wantPlays("Ann DOG 10")
}
