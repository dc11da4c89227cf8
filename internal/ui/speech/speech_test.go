package speech

import (
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/emulator"
)

var players = []api.Player{{Name: "Ann"}, {Name: "Bob"}}

func playing(events ...api.Event) api.Update {
	state := api.State{Phase: api.PhasePlaying, Language: "english", Players: players, Turn: 1}
	hands := []api.Hand{{Rack: []string{"Z"}, Hint: &api.Hint{Text: "ZEBRA"}}}
	return api.Update{State: state, Hands: hands, Events: events}
}

func played(word string, score int) api.Event {
	return api.Event{Kind: api.EventLine, Line: &api.Line{Kind: "play", Words: []string{word}, Score: score}}
}

func asking(text string) api.Update {
	update := playing()
	update.State.Question = &api.Question{Wording: api.WordingOf(message.Verbatim(text))}
	return update
}

func TestWhatIsSaidOfEachUpdate(t *testing.T) {
	refused, over := playing(), playing(
		api.Event{Line: &api.Line{Kind: "leftover"}, Wording: api.WordingOf(message.Verbatim("left with QZ"))},
		api.Event{Kind: api.EventGameOver, Wording: api.WordingOf(message.Verbatim("Ann wins"))})
	refused.State.Refusal = &api.Refusal{Revision: 7, Wording: api.WordingOf(message.Verbatim("not a word"))}
	over.State.Phase = api.PhaseOver
	const silence, hush = "(nothing)", ""
	s := New("", slog.New(slog.DiscardHandler))
	for i, step := range []struct {
		update api.Update
		want   string
	}{
		{asking("from before the power cut?"), silence},
		{playing(played("QUIZ", 44)), "Ann: quiz, 44 points.\nBob to play."},
		{playing(), silence},
		{asking("Which letter?"), "Which letter?"},
		{asking("Which letter?"), silence},
		{playing(), hush},
		{refused, "not a word"},
		{refused, silence},
		{over, "Ann wins"},
	} {
		s.Update(step.update)
		got := silence
		if len(s.next) > 0 {
			got = (<-s.next).text
		}
		if got != step.want {
			t.Errorf("step %d: said %q, want %q", i, got, step.want)
		}
	}
}

func run(t *testing.T, log *slog.Logger) *Speaker {
	s := New("", log)
	var running sync.WaitGroup
	running.Go(func() { s.Run(t.Context()) })
	t.Cleanup(running.Wait)
	s.Update(playing())
	return s
}

func TestANameIsNeverAnOptionOrMarkup(t *testing.T) {
	speaker := emulator.NewLoudspeaker(t)
	run(t, slog.New(slog.DiscardHandler)).Update(asking("--version [[h@loU]] <break/> \x0150S"))
	heard := speaker.Await("version")
	if !strings.Contains(heard.Phonemes, "br'eIk") || strings.Contains(heard.Phonemes, "h@l'oU") ||
		!strings.Contains(heard.Phonemes, "f'Ifti") {
		t.Errorf("eSpeak made %q of %q", heard.Phonemes, heard.Text)
	}
}

func TestNewsCutsOffWhatIsStillBeingSaid(t *testing.T) {
	speaker := emulator.NewLoudspeaker(t)
	speaker.Stall()
	s := run(t, slog.New(slog.DiscardHandler))
	s.Update(asking("first"))
	speaker.Await("first")
	s.Update(playing(played("QI", 1)))
	speaker.Await("Ann: qi, 1 point.")
}

type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestWithNoSpeechProgramTheTableIsToldOnceAndNeverWaits(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	logged := make(lines, 1000)
	s := run(t, slog.New(slog.NewTextHandler(logged, nil)))
	for score := range 500 {
		s.Update(playing(played("QI", score)))
	}
	if line := <-logged; !strings.Contains(line, "plays on in silence") {
		t.Errorf("the log has %q", line)
	}
}
