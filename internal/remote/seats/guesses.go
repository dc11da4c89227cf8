package seats

import (
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
)

// Wrong guesses allowed at once, and the time that earns one more. One address
// cannot use up the allowance of all, and many addresses need a month, on
// average, to find a joining code.
const (
	guessesPerAddress = 5
	addressGuessEvery = 30 * time.Second
	guessesInAll      = 30
	anyGuessEvery     = 5 * time.Second
)

// A guessLimiter limits wrong guesses at a secret.
type guessLimiter struct {
	mu             sync.Mutex // makes checking and counting a guess one step
	all, byAddress *limit.Rate
}

func newGuessLimiter() *guessLimiter {
	return &guessLimiter{
		all:       limit.NewRate(anyGuessEvery, guessesInAll),
		byAddress: limit.NewRate(addressGuessEvery, guessesPerAddress),
	}
}

// try counts a guess, and returns wrong if it was not right. Over the limit a
// right guess is refused too, or the refusal would still tell them apart.
func (g *guessLimiter) try(remote string, right bool, wrong error) error {
	const everyone = ""
	host := limit.Host(remote)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.byAddress.Exhausted(host) || g.all.Exhausted(everyone):
		return ErrTooManyGuesses
	case right:
		return nil
	}
	g.byAddress.Allow(host)
	g.all.Allow(everyone)
	return wrong
}
