package seats

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/storage/safefile"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const (
	passwordFile    = "table-password" // plain text, for scripts
	secretsFile     = "seats.json"
	joinCodeDigits  = 6
	ownerCodeDigits = 8
)

// secrets is the content of secretsFile. Only Seats and Unowned change after loading.
type secrets struct {
	JoinCode      string `json:"join_code"`
	OwnerCode     string `json:"owner_code"`
	OwnerPassword string `json:"owner_password"`
	Seats         []seat `json:"seats"`
	Unowned       bool   `json:"unowned,omitempty"`
}

type seat struct {
	Player string `json:"player"`
	Credential
}

func (s seat) identity() Identity {
	return Identity{api.Sender{Role: api.RoleSeat, Player: s.Player}, s.User}
}

// whole reports whether every secret is there: an empty one would match an empty guess.
func (s *secrets) whole() bool {
	return s.JoinCode != "" && s.OwnerCode != "" && s.OwnerPassword != "" &&
		!slices.ContainsFunc(s.Seats, func(s seat) bool { return s.User == "" || s.Password == "" })
}

// ReadTable returns the table's credential as a daemon stored it in its state folder.
func ReadTable(stateDir string) (Credential, error) {
	text, err := os.ReadFile(filepath.Join(stateDir, passwordFile))
	return Credential{TableUser, strings.TrimSpace(string(text))}, err
}

func (k *Keeper) load() error {
	if err := k.loadTablePassword(); err != nil {
		return err
	}
	path := filepath.Join(k.dir, secretsFile)
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case json.Unmarshal(data, &k.secrets) == nil && k.secrets.whole():
		return nil
	default:
		k.log.Warn("the stored codes are damaged: the table has new ones, and players must take their seats again", "file", path)
	}
	k.secrets = secrets{
		JoinCode: randomDigits(joinCodeDigits), OwnerCode: randomDigits(ownerCodeDigits), OwnerPassword: rand.Text(),
		Unowned: true,
	}
	k.save()
	return nil
}

func (k *Keeper) loadTablePassword() error {
	if k.tablePassword != "" {
		return nil
	}
	stored, err := ReadTable(k.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if k.tablePassword = stored.Password; k.tablePassword == "" {
		k.tablePassword = rand.Text()
		k.write(passwordFile, []byte(k.tablePassword))
	}
	return nil
}

func (k *Keeper) save() {
	k.saving.Lock()
	defer k.saving.Unlock()
	k.mu.Lock()
	data, _ := json.MarshalIndent(k.secrets, "", "  ") // strings always marshal
	k.mu.Unlock()
	k.write(secretsFile, data)
}

// write only warns of a failure: a full disk should not keep a player from a seat.
func (k *Keeper) write(name string, data []byte) {
	if err := safefile.Write(filepath.Join(k.dir, name), append(data, '\n')); err != nil {
		k.log.Warn("codes and seats cannot be stored, and last only until the next start", "err", err)
	}
}

func randomDigits(n int) string {
	var code strings.Builder
	for range n {
		digit, _ := rand.Int(rand.Reader, big.NewInt(10)) // the system's source never fails
		code.WriteString(digit.String())
	}
	return code.String()
}
