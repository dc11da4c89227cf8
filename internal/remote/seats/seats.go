// Package seats keeps a table's credentials: the table's own password, the
// owner's code, the joining code, and the seats that players have taken.
//
// The two codes are short enough to type, so they never log in by themselves.
// Each is exchanged, at a limited rate, for a long random [Credential], which
// the broker and the web pages both check with [Keeper.Identify].
package seats

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// The user names of the table and the owner. A seat's user name is its id.
const (
	TableUser = "table"
	OwnerUser = "owner"
)

// The refusals, as sentences for players.
var (
	ErrWrongCode       error = message.New("seats.wrong_code")
	ErrTooManyGuesses  error = message.New("seats.too_many_guesses")
	ErrWrongCredential error = message.New("seats.wrong_credential")
	ErrNoSuchPlayer    error = message.New("seats.no_such_player")
	ErrSeatTaken       error = message.New("seats.seat_taken")
)

// A Credential is a user name and password.
type Credential struct {
	User     string `json:"user"`
	Password string `json:"password"`
}

// An Identity is who a credential belongs to. The zero value is a spectator.
type Identity struct {
	api.Sender
	User string
}

// A Keeper holds one table's credentials. It is safe for concurrent use.
type Keeper struct {
	dir           string
	log           *slog.Logger
	tablePassword string
	codes, logins *guessLimiter
	saving        sync.Mutex // orders writes, so that a slow disk holds up no login
	background    sync.WaitGroup

	mu      sync.Mutex
	secrets secrets
	players []string
	watcher func(seat Identity)
	owned   func()
}

// Open reads the credentials in the state folder, and makes them on first use.
// A tablePassword that is not empty is used in place of the stored one.
// On a disk that cannot be written, new credentials last until the next start.
func Open(stateDir, tablePassword string, log *slog.Logger) (*Keeper, error) {
	k := &Keeper{
		dir: stateDir, log: log, tablePassword: tablePassword, codes: newGuessLimiter(), logins: newGuessLimiter(),
		owned: func() {},
	}
	if err := k.load(); err != nil {
		return nil, fmt.Errorf("reading the table's credentials: %w", err)
	}
	return k, nil
}

// Close waits for the last change to reach the disk.
func (k *Keeper) Close() { k.background.Wait() }

// Table returns the table's own credential.
func (k *Keeper) Table() Credential { return Credential{TableUser, k.tablePassword} }

// JoinCode returns the digits that let a player take a seat.
func (k *Keeper) JoinCode() string { return k.secrets.JoinCode }

// OwnerCode returns the digits that make somebody the table's owner.
func (k *Keeper) OwnerCode() string { return k.secrets.OwnerCode }

// Installation returns 16 hex digits that are the same at every start, differ
// between installations, and give no credential away.
func (k *Keeper) Installation() string {
	sum := sha256.Sum256([]byte("installation " + k.secrets.OwnerPassword))
	return hex.EncodeToString(sum[:8])
}

// CheckJoinCode tests a guess from the network address remote. The owner's code passes too.
func (k *Keeper) CheckJoinCode(remote, code string) error {
	code = digitsOf(code)
	return k.codes.try(remote, same(code, k.JoinCode()) || same(code, k.OwnerCode()), ErrWrongCode)
}

// Own exchanges the owner's code for the owner's credential.
func (k *Keeper) Own(remote, code string) (Credential, error) {
	if err := k.codes.try(remote, same(digitsOf(code), k.OwnerCode()), ErrWrongCode); err != nil {
		return Credential{}, err
	}
	k.mu.Lock()
	first, owned := k.secrets.Unowned, k.owned
	k.secrets.Unowned = false
	k.mu.Unlock()
	if first {
		k.background.Go(k.save)
		owned()
	}
	return Credential{OwnerUser, k.secrets.OwnerPassword}, nil
}

// Unowned reports whether the owner's code has never been used.
func (k *Keeper) Unowned() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.secrets.Unowned
}

// WatchOwner sets the function that is called when the owner's code is first used.
func (k *Keeper) WatchOwner(owned func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.owned = owned
}

// Join exchanges the joining code for the free seat of a player in the current game.
func (k *Keeper) Join(remote, code, player string) (Credential, error) {
	if err := k.CheckJoinCode(remote, code); err != nil {
		return Credential{}, err
	}
	taken := seat{Player: player, Credential: Credential{strings.ToLower(rand.Text()[:12]), rand.Text()}}
	k.mu.Lock()
	var err error
	switch {
	case !slices.Contains(k.players, player):
		err = ErrNoSuchPlayer
	case slices.ContainsFunc(k.secrets.Seats, func(s seat) bool { return s.Player == player }):
		err = ErrSeatTaken
	default:
		k.secrets.Seats = append(k.secrets.Seats, taken)
	}
	k.mu.Unlock()
	if err != nil {
		return Credential{}, err
	}
	k.tell(taken)
	k.save()
	return taken.Credential, nil
}

// Identify says who a credential from the network address remote belongs to.
// An empty credential is a spectator's.
func (k *Keeper) Identify(remote string, c Credential) (Identity, error) {
	switch {
	case c == Credential{}:
		return Identity{}, nil
	case c.User == TableUser:
		// This password alone may have been chosen by a person, so it alone can be guessed.
		if err := k.logins.try(remote, same(c.Password, k.tablePassword), ErrWrongCredential); err != nil {
			return Identity{}, err
		}
		return Identity{api.Sender{Role: api.RoleTable}, TableUser}, nil
	case c.User == OwnerUser && same(c.Password, k.secrets.OwnerPassword):
		return Identity{api.Sender{Role: api.RoleOwner}, OwnerUser}, nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, s := range k.secrets.Seats {
		if s.User == c.User && same(c.Password, s.Password) {
			return s.identity(), nil
		}
	}
	return Identity{}, ErrWrongCredential
}

// Taken lists the seats that are taken.
func (k *Keeper) Taken() []Identity {
	k.mu.Lock()
	defer k.mu.Unlock()
	taken := make([]Identity, len(k.secrets.Seats))
	for i, s := range k.secrets.Seats {
		taken[i] = s.identity()
	}
	return taken
}

// Free ends a player's seat, if it is taken. Its credential never works again.
func (k *Keeper) Free(player string) {
	if k.free(func(s seat) bool { return s.Player == player }) {
		k.save()
	}
}

// SetPlayers names the current game's players, and frees the seat of everybody
// else. It does not wait for the disk.
func (k *Keeper) SetPlayers(names []string) {
	k.mu.Lock()
	k.players = slices.Clone(names)
	k.mu.Unlock()
	if k.free(func(s seat) bool { return !slices.Contains(names, s.Player) }) {
		k.background.Go(k.save)
	}
}

// Watch sets the function that is called after a seat is taken or freed.
func (k *Keeper) Watch(watcher func(seat Identity)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.watcher = watcher
}

func (k *Keeper) free(chosen func(seat) bool) bool {
	var kept, freed []seat
	k.mu.Lock()
	for _, s := range k.secrets.Seats {
		if chosen(s) {
			freed = append(freed, s)
		} else {
			kept = append(kept, s)
		}
	}
	k.secrets.Seats = kept
	k.mu.Unlock()
	for _, s := range freed {
		k.tell(s)
	}
	return len(freed) > 0
}

func (k *Keeper) tell(s seat) {
	k.mu.Lock()
	watcher := k.watcher
	k.mu.Unlock()
	if watcher != nil {
		watcher(s.identity())
	}
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// digitsOf drops the spaces and dashes with which people group a code.
func digitsOf(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, "-", " ")), "")
}
