package keypad_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/keypadtest"
)

type bench struct {
	*keypadtest.Bench
	t *testing.T
}

func newBench(t *testing.T, players ...string) bench {
	return bench{keypadtest.New(board.English(), players...), t}
}

func (b bench) text() string {
	s := b.Screen()
	return strings.Join(slices.Concat([]string{s.Title, s.Big}, s.Lines, s.Keys), " ")
}

func (b bench) shows(want ...string) {
	b.t.Helper()
	for _, text := range want {
		if hidden, must := strings.CutPrefix(text, "not "); strings.Contains(b.text(), hidden) == must {
			b.t.Fatalf("want %q on\n%s", text, b.Screen())
		}
	}
}

// sent checks the commands since the last check, without their ids and revisions.
func (b bench) sent(want ...string) {
	b.t.Helper()
	var got []string
	for _, c := range b.Sent {
		c.Revision = nil
		text, _ := json.Marshal(c)
		_, fields, _ := strings.Cut(strings.ReplaceAll(string(text), `"`, ""), ",cmd:")
		got = append(got, strings.TrimSuffix(fields, "}"))
	}
	if b.Sent = nil; !slices.Equal(got, want) {
		b.t.Fatalf("sent %q, want %q, with\n%s", got, want, b.Screen())
	}
}

func (b bench) refuseNext(cause, reason string) {
	b.Next = &api.Reply{Status: api.StatusRefused, Cause: cause, Reason: reason}
}

func (b bench) ask(q *api.Question) { b.State.Question = q; b.Publish() }

func TestATrialNotesKeysAndDoesNothingElse(t *testing.T) {
	b := keypadtest.New(board.English())
	before := b.Screen()
	b.Trial("")
	b.Presses("1", "enter", "button2", "1")
	if got, want := b.Trial(""), []string{"#", "button", "1"}; !slices.Equal(got, want) || b.Screen().Big != "1" {
		t.Errorf("the trial saw %q, want %q, and shows\n%s", got, want, b.Screen())
	}
	b.Time = b.Time.Add(4 * time.Second)
	if after := b.Screen(); after.String() != before.String() {
		t.Errorf("after the trial the display shows\n%s", after)
	}
}

func TestOnlyDrawnTilesAreTypedMaskedAndCorrected(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Hold(1, "AEINRST")
	b.Score("QUIZ", 44, "ERS")
	b.shows("Ann: QUIZ +44", "type your tiles")
	b.Keys("1" + b.Spell("JX") + "*" + b.Spell("?"))
	b.shows("Ann drew 4", "**__", "not J?")
	b.Presses("z", "z")
	b.refuseNext(api.CauseRack, "the set has only one Z")
	b.Keys("#")
	b.shows("The set has only one Z")
	b.Keys("**" + b.Spell("E") + "D")
	b.shows("J?ZE")
	b.Time = b.Time.Add(4 * time.Second)
	b.shows("****")
	b.Keys("#")
	b.sent("draw,player:0,tiles:J?ZZ", "draw,player:0,tiles:J?ZE")
	b.shows("# Menu")
	if b.Beeps != 1 || b.Alerts != 1 {
		t.Errorf("%d beeps and %d alerts, want one of each", b.Beeps, b.Alerts)
	}
}

func TestASetThatHasLostTiles(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.refuseNext(api.CauseShort, "Bo should have 7 tiles")
	b.Keys("12" + b.Spell("AE") + "#1")
	b.sent("rack,player:1,tiles:AE", "rack,player:1,tiles:AE,short:true")
	b.State.Phase = api.PhaseCounting
	b.ask(&api.Question{Kind: api.AskLeftover})
	b.Keys("#1")
	b.ask(&api.Question{Kind: api.AskLeftover, Player: 1})
	b.Keys(b.Spell("Q") + "#")
	b.sent("leftover,player:0", "leftover,player:1,tiles:Q")
}

func TestTypingDoesNotAnswerAnothersQuestion(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Keys("12" + b.Spell("AE"))
	b.ask(&api.Question{Kind: api.AskNoTiles, Text: "Pass?", Choices: []api.Choice{{Value: "pass", Label: "Pass"}}})
	b.Keys("1")
	b.sent()
	b.shows("Referee waits", "***____")
	b.Time = b.Time.Add(5 * time.Second)
	b.shows("Pass?")
	b.Keys("1")
	b.sent("answer,value:pass")
	b.ask(nil)
	b.Keys("12")
	b.shows("Bo's rack", "***____")
}

func TestSecretsLeaveWhenTheTurnPasses(t *testing.T) {
	for keys, secret := range map[string]string{"2": "RETAINS", "11D": "AEINRST", "121111111D": "AAAAAAA"} {
		b := newBench(t, "Ann", "Bo", "Cy")
		b.Hands[0].Hint = &api.Hint{Step: 3, Text: "RETAINS for 66"}
		b.Hold(0, "AEINRST")
		b.Keys(keys)
		b.shows(secret)
		b.State.Turn++
		b.Publish()
		b.shows("not " + secret)
	}
	b := newBench(t, "Ann", "Bo")
	b.Hold(1, "AEINRST")
	b.Hold(0, "QUIZERS")
	b.Keys("12D")
	b.shows("Bo's rack", "not AEINRST")
}

func TestHintInStepsAsksForTheRackFirst(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Keys("2" + b.Spell("RETAINS") + "#")
	b.sent("rack,player:0,tiles:RETAINS", "hint,player:0")
	b.Hands[0].Hint = &api.Hint{Step: 1, Score: 66, Text: "66 is possible"}
	b.Hold(0, "RETAINS")
	b.Keys("*2")
	b.sent() // looking again costs no step
	b.shows("66 is possible", "2 Where?")
	b.Keys("2")
	b.sent("hint,player:0")
}

func TestNoRacksAreNeverAskedFor(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.State.NoRacks = true
	b.Score("QI", 22, "")
	for _, keys := range []string{"", "1", "2", "#", "#", "5"} {
		b.Keys(keys)
		b.shows("not Rack", "not your tiles", "not _")
	}
	b.Keys("1")
	b.sent("exchange")
}

func TestActions(t *testing.T) {
	for keys, want := range map[string]string{
		"41": "pass", "#41": "pass", "51#": "exchange,tiles:A", "71": "undo", "8": "pause", "9": "check", "01": "finish",
		"0211": "resign,player:0", "31": "challenge,player:1", "D": "end_turn,player:1",
		// QUIZ lies from H8, so QUIZZE-with-a-blank takes two tiles; then a word down the first column.
		"6881D3D413#": "play,tiles:{L8:Z,M8:a,N8:E}", "6A14213" + "9#": "play,tiles:{A14:A,A15:E}", "61#1#21#": "play,tiles:{A1:A}",
	} {
		b := newBench(t, "Ann", "Bo")
		b.State.CanChallenge, b.State.Board = true, map[string]string{"H8": "Q", "I8": "U", "J8": "I", "K8": "Z"}
		b.Hold(1, "AEINRST")
		b.Score("QUIZ", 44, "")
		b.Keys(keys)
		b.sent(want)
		b.shows("# Menu")
	}
}

func TestTilesTypedAtTheScoreboardDoNotFinishTheGame(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Keys(b.Spell("TEA"))
	b.sent()
}

func TestRefusedWordCanBeAllowedOrAdded(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	for key, want := range map[string]string{"1": "allow", "2": "add_word"} {
		b.Hands[0].Refusal = &api.Refusal{Revision: b.State.Revision, Cause: api.CauseWord, Reason: "QZ is not a word"}
		b.Publish() // a phone pressed
		b.shows("QZ is not a word")
		b.Keys(key)
		b.Publish()
		b.sent(want)
		b.shows("not QZ")
	}
}

func TestQuestions(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Hands[0].Question = &api.Question{
		Kind:    api.AskTile,
		Square:  "H9",
		Choices: []api.Choice{{Value: "O", Label: "O"}},
	}
	b.ask(&api.Question{Kind: api.AskTile, Square: "H9"})
	b.Keys("1" + "0" + b.Spell("Q") + "0#1")
	b.ask(&api.Question{Kind: api.AskBlank, Square: "H9"})
	b.Presses("x")
	b.Keys(b.Spell("K") + "#1")
	b.ask(&api.Question{Kind: "yet to be invented", Choices: []api.Choice{{Value: "a"}, {Value: "b"}}})
	b.Keys("2*")
	b.sent("answer,value:O", "answer,value:Q", "answer,value:.", "answer,value:X", "answer,value:K", "answer,value:!",
		"answer,value:b", "cancel")

	b.Press("1")
	b.Press("1") // came twice, and the table is slow
	b.sent("answer,value:a")
	b.Time = b.Time.Add(time.Minute)
	b.shows("did not answer")
}

func TestClocksAndOwnButtons(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.State.Clock = &api.Clock{LeftMs: []int64{1500, 60_000}}
	b.Publish()
	b.Presses("button1")
	b.sent("resume")
	b.State.Clock.Started, b.State.Clock.Running = true, true
	b.Publish()
	var readings []string
	for range 5 {
		readings = append(readings, b.Screen().Scores[0].Clock)
		wait, _ := b.NextChange()
		b.Time = b.Time.Add(wait)
	}
	if got := fmt.Sprint(readings, b.Screen().Scores[1].Clock); got != "[0:02 0:01 0:00 -0:01 -0:02]1:00" {
		t.Errorf("the clocks read %s", got)
	}
	b.Presses("button2")
	b.Score("QI", 22, "")
	b.Presses("button2")
	b.shows("It is Bo's turn")
	b.Presses("button1", "long")
	b.State.Paused = true
	b.Publish()
	b.Presses("button")
	b.sent("end_turn,player:0", "end_turn,player:1", "pause", "resume")
}

func TestNewGameOffersAndRemembers(t *testing.T) {
	b := newBench(t)
	b.Presses("button")
	b.Keys("#")
	b.sent(
		"new_game,players:[Red,Blue],rules:home,language:english,word_list:builtin," +
			"options:[{hint_level:everyday},{hint_level:everyday}]",
	)

	b.SetRoster(api.Roster{Players: []string{"Cy"}})
	b.Keys("1" + "1" + "111" + b.Spell("ZOE") + "D4D4D4D4#" + "212" + "*" + "2" + "33" + "42" + "5" + "88" + "#")
	b.State.Menu.Last = b.Sent[0].NewGame
	want := "new_game,players:[Cy,Zoë],rules:north-american,settings:{clock:600},language:" + board.TileSetNames()[2] +
		",word_list:builtin,options:[{hint_level:familiar},{hint_level:familiar}]"
	b.sent(want)
	b.Restart()
	b.Keys("1#")
	b.sent(want)

	b = newBench(t, "Ann", "Bo")
	b.Keys("B#")
	b.shows("Leave this game?")
	b.State.Phase, b.State.Winners = api.PhaseOver, []int{1}
	b.Publish()
	b.shows("Bo wins!")
	b.Keys("1")
	b.sent("rematch")
}

func TestPowerCutShutDownAndDimming(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.State.Paused = true
	b.Restart()
	b.shows("The game was saved")
	b.Keys("1")
	b.sent("resume")

	b.Time = b.Time.Add(time.Minute)
	wait, _ := b.NextChange()
	b.Time = b.Time.Add(wait)
	if _, again := b.NextChange(); !b.Screen().Dim || again || wait != 4*time.Minute {
		t.Errorf("after a further %v: dim %v, wants waking %v", wait, b.Screen().Dim, again)
	}
	b.Keys("C2")
	if b.Screen().Dim || b.PowerOffs != 0 {
		t.Error("still dim, or switched off without asking")
	}
	b.Keys("11")
	b.shows("Switching off")
	b.Tell(message.Verbatim("Cannot shut down"))
	b.shows("Cannot shut down")
	if b.PowerOffs != 1 {
		t.Errorf("switched off %d times", b.PowerOffs)
	}
}

func TestCameraFaultIsNamedUntilItMends(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.State.Warnings = []api.Warning{{Kind: "camera", Text: "the camera was unplugged"}}
	b.Publish()
	b.shows("The camera was unplugged")
	b.Time = b.Time.Add(time.Minute)
	b.shows("No camera", "# Menu")
	b.State.Warnings = nil
	b.Publish()
	b.shows("not camera")
}

func TestAHeadStartDoesNotGoToTheNextNameInThatPlace(t *testing.T) {
	b := newBench(t)
	b.State.Menu.Last = api.NewGame{Players: []string{"Ann", "Bo"}, Options: []api.Options{{Handicap: 50}, {}}}
	b.Publish()
	b.Keys("1111")
	b.Presses("c", "y")
	b.Keys("#*#")
	if game := b.Sent[0].NewGame; game.Players[0] != "Cy" || game.Options[0].Handicap != 0 {
		t.Errorf("the game is %+v", game)
	}
}

func TestFriendlyDealNamesTheDraw(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.State.Friendly = true
	b.State.Players[0].Draw, b.State.Players[1].Draw = []string{"E", "T"}, []string{"Q"}
	b.Score("QI", 22, "")
	b.shows("Ann takes ET", "not Bo takes", "not type")
}

func TestNumpadNamesItsOwnKeys(t *testing.T) {
	b := newBench(t, "Ann", "Bo")
	b.Presses("keyboard", "1", "1")
	b.shows("/ B-H", "↵ OK")
	b.Presses("/", "1", "1", "backspace", "enter")
	b.sent("rack,player:0,tiles:B")
}
