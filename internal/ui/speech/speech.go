// Package speech says plays, questions and refusals aloud, through eSpeak NG.
//
// It reads only the public state and events, so it cannot say a rack or a hint. The table never waits for it.
package speech

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// longest bounds one utterance, in case the sound device hangs.
const longest = 30 * time.Second

// A Speaker follows a table and speaks for it.
type Speaker struct {
	locale message.Locale
	log    *slog.Logger
	next   chan utterance // holds only the latest
	script script         // belongs to Update

	queuing sync.Mutex // held to replace what is in next
}

// An utterance is one thing to say. One with no text only ends the one before.
type utterance struct {
	text   string
	locale message.Locale
}

// New returns a Speaker that is silent until Run. With an empty locale it follows the language of the game.
func New(locale message.Locale, log *slog.Logger) *Speaker {
	return &Speaker{locale: locale, log: log, next: make(chan utterance, 1)}
}

// Update follows the game. Calls must not overlap, and never block.
func (s *Speaker) Update(update api.Update) {
	sentences, stale := s.script.follow(update)
	if len(sentences) == 0 && !stale {
		return
	}
	s.Say(message.LocaleOf(update.State.Language), sentences...)
}

// Say cuts off what is being said, and says this instead. The Speaker's own locale, if it has one, comes first.
func (s *Speaker) Say(locale message.Locale, sentences ...*message.Message) {
	locale = cmp.Or(s.locale, locale)
	s.queuing.Lock()
	defer s.queuing.Unlock()
	var lines []string
	for _, sentence := range sentences {
		lines = append(lines, plain(locale.Text(sentence)))
	}
	select {
	case <-s.next:
	default:
	}
	s.next <- utterance{strings.Join(lines, "\n"), locale}
}

// plain leaves only words and punctuation. eSpeak would take [[ for phonemes, and a control character for a command.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune(".,:;?!'’+-", r) {
			return r
		}
		return ' '
	}, text)
}

// Run speaks until the context ends. Each utterance cuts off the one before. A failure is logged once.
func (s *Speaker) Run(ctx context.Context) {
	var speaking sync.WaitGroup
	var failed sync.Once
	defer speaking.Wait()
	hush := func() {}
	for {
		select {
		case <-ctx.Done():
			hush()
			return
		case u := <-s.next:
			hush()
			speaking.Wait()
			turn, cancel := context.WithTimeout(ctx, longest)
			hush = cancel
			speaking.Go(func() {
				if err := u.say(turn); err != nil && turn.Err() == nil {
					failed.Do(func() { s.log.Warn("the table cannot speak, and plays on in silence", "error", err) })
				}
			})
		}
	}
}

func (u utterance) say(ctx context.Context) error {
	if u.text == "" {
		return nil
	}
	// The text goes in on standard input, where no name can pass for an option.
	espeak := exec.CommandContext(ctx, "espeak-ng", "-b", "1", "-s", "150", "-v", string(u.locale))
	espeak.Stdin = strings.NewReader(u.text + "\n")
	espeak.WaitDelay = time.Second
	if output, err := espeak.CombinedOutput(); err != nil {
		return fmt.Errorf("espeak-ng: %w: %s", err, bytes.TrimSpace(output))
	}
	return nil
}
