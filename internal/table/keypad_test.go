package table

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/keypad"
)

// A typist is the real keypad dialogue in front of a rig.
type typist struct {
	*rig
	panel  *keypad.Dialogue
	outbox []api.Command
	now    time.Time
}

// newKeypad has 18 tiles: CATS, the rest of SEDATION, and AEEOQXZ, worth 32.
func newKeypad(t *testing.T) *typist { return newKeypadWith(t, "CATSEDATIONAEEOQXZ") }

func newKeypadWith(t *testing.T, box string) *typist {
	set, dir := board.English(), t.TempDir()
	var letters []board.Letter
	for tile := range board.Tile(set.Letters()) {
		text := set.Text(tile + 1)
		letters = append(letters, board.Letter{Text: text, Count: strings.Count(box, text), Value: set.Value(tile + 1)})
	}
	small, err := board.NewTileSet("small", letters)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := small.MarshalText()
	tiles, words := filepath.Join(dir, "small"), filepath.Join(dir, "club")
	for path, data := range map[string][]byte{tiles: text, words: []byte("CAT\nCATS\nSEDATION\n")} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	lists, err := wordlists.Open(dir, tiles, "", words)
	if err != nil {
		t.Fatal(err)
	}
	return keypadAt(newRigWith(t, lists))
}

func keypadAt(r *rig) *typist {
	k := &typist{rig: r}
	k.plugIn()
	return k
}

// plugIn makes a new panel, which hears only what is retained.
func (k *typist) plugIn() {
	k.panel = keypad.New(keypad.Config{
		Send: func(c api.Command) { k.outbox = append(k.outbox, c) }, Now: func() time.Time { return k.now },
	})
	state := k.State()
	k.with(func() { k.heard = []api.Update{{State: state, Hands: k.hands}} })
	k.listen()
}

func (k *typist) powerCut() {
	k.restart()
	k.plugIn()
}

func (k *typist) listen() {
	var heard []api.Update
	k.with(func() { heard, k.heard = k.heard, nil })
	for _, update := range heard {
		k.panel.Update(update)
		k.panel.Screen()
	}
}

func (k *typist) press(presses ...string) {
	for _, press := range presses {
		k.listen()
		for k.panel.Press(press); len(k.outbox) > 0; k.outbox = k.outbox[1:] {
			reply := <-k.raw(byTable, asJSON(k.outbox[0]))
			k.listen()
			k.panel.Reply(reply)
		}
	}
}

func (k *typist) keys(keys string) { k.press(strings.Split(keys, "")...) }

func (k *typist) spell(tiles string) {
	for _, tile := range tiles {
		k.keys(keypad.NewCode(k.State().Letters).Keys(string(tile)))
	}
}

func (k *typist) shows(want ...string) {
	k.Helper()
	k.listen()
	s := k.panel.Screen()
	for _, text := range want {
		if !strings.Contains(strings.Join(slices.Concat([]string{s.Title, s.Big}, s.Lines, s.Keys), " "), text) {
			k.Fatalf("want %q on\n%s", text, s)
		}
	}
}

func (k *typist) wantClock(running bool, turn int) {
	k.Helper()
	if state := k.State(); state.Clock.Running != running || state.Turn != turn {
		k.Fatalf("player %d is on turn and the clock is %+v; want player %d, running %v", state.Turn, state.Clock, turn, running)
	}
}

const (
	catLaid      = "H8=C I8=A J8=T"
	sedationLaid = catLaid + " K8=S K9=E K10=D K11=A K12=T K13=I K14=O K15=N"
)

func TestATournamentGameAtTheKeypad(t *testing.T) {
	k := newKeypad(t)
	k.keys("142#")
	k.shows("start the clock")
	k.press("button2")
	k.wantClock(true, 0)

	k.show("H8=Q I8=Z")
	k.press("button1")
	k.shows("Red: QZ +40", "3 Hold")
	k.wantClock(true, 1)
	k.keys("3")
	k.shows("On hold", "QZ for 40")
	k.wantClock(false, 1)
	k.keys("1")
	k.shows("QZ challenged off")
	k.wantClock(true, 1)
	k.press("button2")
	k.shows("The Q at H8 was challenged off")
	k.wantClock(false, 1)
	k.show(catLaid)
	k.press("button2")
	k.shows("Blue: CAT +10")

	k.powerCut()
	k.shows("The game was saved")
	k.wantClock(false, 0)
	k.keys("1" + "31")
	k.shows("Red: lost a turn")
	k.wantClock(true, 1)
	k.show(catLaid + " K8=S")
	k.press("button2")
	k.keys("32")
	k.wantClock(true, 0)

	k.show(sedationLaid)
	k.press("button1")
	k.shows("The last play", "SEDATION for 68")
	k.wantClock(false, 1)
	k.powerCut()
	k.keys("1" + "1" + "*")
	k.shows("Red wins!")
	k.keys("7")
	k.shows("Undo?", "Blue's challenge")
	k.keys("1" + "2")
	k.shows("Red wins!")
	k.wantSheet("Red QZ 40, Red QZ challenged off -40, Blue CAT 10, Red lost a turn to a failed challenge 0, " +
		"Blue CATS 6, Red SEDATION 68, Red went out: AEEOQXZ 64")
}

func TestTheOpponentsButtonIsNotLearntForAPlayerWhoHasOne(t *testing.T) {
	k := newKeypad(t)
	k.do(newGame)
	k.show(catLaid)
	k.press("button1")
	k.do("pass")
	k.show(catLaid + " K8=S")
	k.press("button2")
	k.shows("It is Ann's turn")
	k.press("button1")
	k.show(sedationLaid)
	k.press("button2")
	k.shows("Bo wins!")
}

func TestARackBeingTypedAsTheGameEndsStartsNoRematch(t *testing.T) {
	k := newKeypad(t)
	k.do(newGame, "play 'tiles':{'H8':'C','I8':'A','J8':'T','K8':'S'}")
	k.keys("11")
	k.spell("QZ")
	k.show(sedationLaid)
	k.press("button")
	k.keys("1")
	if phase := k.State().Phase; phase != api.PhaseOver {
		t.Fatalf("the phase is %s", phase)
	}
	k.spell("EEOX")
	k.keys("#")
	k.shows("Bo wins!")
}

func TestCheckingAPlayAtTheKeypad(t *testing.T) {
	k := keypadAt(newRig(t))
	k.do(newGame)
	k.show("")
	k.keys("9")
	k.shows("no new tiles to check")
	k.show("H8=Q I8=?")
	k.keys("*9")
	k.shows("blank at I8")
	k.keys("1")
	k.shows("Would score 20", "QI")
	k.wantSheet("")
}

func TestAWordBeyondTheLevelCanBeAllowedAtTheKeypad(t *testing.T) {
	k := keypadAt(newRig(t))
	k.do(newGame + ",'options':[{'play_level':'everyday'}]")
	k.show("H8=Q I8=A J8=N K8=A L8=T")
	k.press("button")
	k.shows("leaves out QANAT", "1 Allow once")
	k.keys("1")
	k.wantSheet("Ann QANAT 30")
}

func TestAFriendlyRackCanBeRetypedWhenItsTileCannotBeFound(t *testing.T) {
	k := newKeypad(t)
	k.do(newGame+",'friendly':true", "rack 'tiles':'AEEETXZ'")
	k.show(catLaid)
	k.press("button")
	k.shows("is not on your rack", "1 Retype rack")
	k.keys("*" + "111")
	k.spell("CATEEOX")
	k.shows("CATEEOX")
	k.keys("#")
	k.press("button")
	k.wantSheet("Ann CAT 10")
}

func TestLeftoversAreAskedForAgainAtTheKeypad(t *testing.T) {
	k := newKeypad(t)
	k.do(newGame, playCat)
	k.keys("01")
	k.shows("Ann still has")
	k.spell("Q")
	k.keys("#")
	k.shows("That is 1 tile", "1 That is all")
	k.keys("1")
	k.powerCut()
	k.keys("1")
	k.shows("Bo still has")
	k.spell("QZ")
	k.keys("#1")
	k.shows("Ann still has")
	k.keys("#1")
	k.wantSheet("Ann CAT 10, Ann went out: QZ 20, Bo left with QZ -20")
}
