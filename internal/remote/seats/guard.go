package seats

import (
	"maps"
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"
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

// A guard limits wrong guesses at a secret.
type guard struct {
	mu        sync.Mutex
	all       *rate.Limiter
	byAddress map[string]*rate.Limiter
}

func newGuard() *guard {
	return &guard{all: rate.NewLimiter(rate.Every(anyGuessEvery), guessesInAll), byAddress: map[string]*rate.Limiter{}}
}

// try counts a guess, and returns wrong if it was not right. Over the limit a
// right guess is refused too, or the refusal would still tell them apart.
func (g *guard) try(remote string, right bool, wrong error) error {
	if host, _, err := net.SplitHostPort(remote); err == nil {
		remote = host
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.byAddress, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= guessesPerAddress })
	own := g.byAddress[remote]
	if own == nil {
		own = rate.NewLimiter(rate.Every(addressGuessEvery), guessesPerAddress)
	}
	switch {
	case own.Tokens() < 1 || g.all.Tokens() < 1:
		return ErrTooManyGuesses
	case right:
		return nil
	}
	own.Allow()
	g.all.Allow()
	g.byAddress[remote] = own
	return wrong
}
