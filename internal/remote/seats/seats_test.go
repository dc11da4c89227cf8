package seats

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const phone = "192.0.2.7:40000"

func open(t *testing.T, dir, password string) *Keeper {
	t.Helper()
	k, err := Open(dir, password, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(k.Close)
	k.SetPlayers([]string{"Ann", "Bob"})
	return k
}

func join(t *testing.T, k *Keeper, player string) Credential {
	t.Helper()
	c, err := k.Join(phone, k.JoinCode(), player)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expect(t *testing.T, k *Keeper, c Credential, want api.Sender, wantErr error) {
	t.Helper()
	if got, err := k.Identify(phone, c); got.Sender != want || !errors.Is(err, wantErr) {
		t.Errorf("%q is %+v, %v; want %+v, %v", c.User, got.Sender, err, want, wantErr)
	}
}

func TestCredentialsSurviveARestartAndDifferElsewhere(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first := open(t, dir, "")
	ann := join(t, first, "Ann")
	owner, _ := first.Own(phone, first.OwnerCode())
	all := func(k *Keeper) []string {
		return []string{k.Table().Password, k.JoinCode() + k.OwnerCode(), k.Installation()}
	}
	again, other := open(t, dir, ""), open(t, t.TempDir(), "")
	for i, secret := range all(first) {
		if secret != all(again)[i] || secret == all(other)[i] {
			t.Errorf("%q became %q, and is %q elsewhere", secret, all(again)[i], all(other)[i])
		}
	}
	stored, _ := ReadTable(dir)
	for c, want := range map[Credential]api.Sender{
		ann: {Role: api.RoleSeat, Player: "Ann"}, owner: {Role: api.RoleOwner}, stored: {Role: api.RoleTable},
	} {
		expect(t, again, c, want, nil)
		expect(t, other, c, api.Sender{}, ErrWrongCredential)
	}
	for _, name := range []string{passwordFile, secretsFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestOnlyTheRightPasswordLogsIn(t *testing.T) {
	k := open(t, t.TempDir(), "chosen")
	ann, bob := join(t, k, "Ann"), join(t, k, "Bob")
	expect(t, k, Credential{}, api.Sender{}, nil)
	expect(t, k, Credential{TableUser, "chosen"}, api.Sender{Role: api.RoleTable}, nil)
	for _, c := range []Credential{
		{TableUser, ""}, {OwnerUser, ""}, {ann.User, ""}, {"", "chosen"}, {ann.User, bob.Password},
		{OwnerUser, k.OwnerCode()}, {OwnerUser, "chosen"}, {ann.User, k.JoinCode()},
	} {
		expect(t, k, c, api.Sender{}, ErrWrongCredential)
	}
	if _, err := k.Own(phone, k.JoinCode()); !errors.Is(err, ErrWrongCode) {
		t.Errorf("the joining code made an owner: %v", err)
	}
}

func TestASeatGoesToOnePhone(t *testing.T) {
	k := open(t, t.TempDir(), "")
	spaced := " " + k.JoinCode()[:3] + " - " + k.JoinCode()[3:]
	var seated atomic.Int32
	var phones sync.WaitGroup
	for range 8 {
		phones.Go(func() {
			if _, err := k.Join(phone, spaced, "Ann"); err == nil {
				seated.Add(1)
			} else if !errors.Is(err, ErrSeatTaken) {
				t.Error(err)
			}
		})
	}
	phones.Wait()
	if seated.Load() != 1 {
		t.Errorf("%d phones took one seat", seated.Load())
	}
	if _, err := k.Join(phone, k.JoinCode(), "Cy"); !errors.Is(err, ErrNoSuchPlayer) {
		t.Errorf("a stranger got %v", err)
	}
}

func TestFreedSeatsStayFree(t *testing.T) {
	for name, free := range map[string]func(*Keeper){
		"by the owner":  func(k *Keeper) { k.Free("Ann") },
		"by a new game": func(k *Keeper) { k.SetPlayers([]string{"Bob", "Cy"}) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			k := open(t, dir, "")
			ann, bob := join(t, k, "Ann"), join(t, k, "Bob")
			free(k)
			k.Close()
			for _, k := range []*Keeper{k, open(t, dir, "")} {
				expect(t, k, ann, api.Sender{}, ErrWrongCredential)
				expect(t, k, bob, api.Sender{Role: api.RoleSeat, Player: "Bob"}, nil)
			}
		})
	}
}

func TestGuessesAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := open(t, t.TempDir(), "")
		try := func(remote, code string, want error) {
			t.Helper()
			if err := k.CheckJoinCode(remote, code); !errors.Is(err, want) {
				t.Fatalf("%q from %s: got %v, want %v", code, remote, err, want)
			}
		}
		for port := range guessesPerAddress {
			try(phone, k.JoinCode(), nil)
			try(fmt.Sprint("192.0.2.7:", port), "", ErrWrongCode)
		}
		for range 10 * guessesInAll {
			try(phone, k.JoinCode(), ErrTooManyGuesses)
		}
		if _, err := k.Own(phone, k.OwnerCode()); !errors.Is(err, ErrTooManyGuesses) {
			t.Errorf("the owner's code can still be guessed: %v", err)
		}
		try("192.0.2.8:1", k.JoinCode(), nil)
		time.Sleep(addressGuessEvery + time.Second)
		try(phone, k.JoinCode(), nil)

		time.Sleep(time.Hour)
		for i := range guessesInAll {
			try(fmt.Sprintf("[2001:db8::%x]:1", i), "x", ErrWrongCode)
		}
		try("192.0.2.9:1", k.JoinCode(), ErrTooManyGuesses)
		expect(t, k, k.Table(), api.Sender{Role: api.RoleTable}, nil)

		for range guessesPerAddress {
			expect(t, k, Credential{TableUser, "guess"}, api.Sender{}, ErrWrongCredential)
		}
		expect(t, k, k.Table(), api.Sender{}, ErrTooManyGuesses)
	})
}

func TestDamagedFilesAdmitNobody(t *testing.T) {
	for _, content := range []string{"", "\x00\x00", "{}", "null", `{"join_code":"1"`, `{"join_code":"1","owner_code":"2"}`,
		`{"join_code":"1","owner_code":"2","owner_password":"3","seats":[{"player":"Ann","user":"a"}]}`} {
		dir := t.TempDir()
		if err := errors.Join(os.WriteFile(filepath.Join(dir, secretsFile), []byte(content), 0o600),
			os.WriteFile(filepath.Join(dir, passwordFile), []byte("\n"), 0o600)); err != nil {
			t.Fatal(err)
		}
		k := open(t, dir, "")
		if len(k.JoinCode()) != joinCodeDigits || len(k.OwnerCode()) != ownerCodeDigits {
			t.Errorf("%q gave the codes %q and %q", content, k.JoinCode(), k.OwnerCode())
		}
		for _, user := range []string{TableUser, OwnerUser, "a"} {
			expect(t, k, Credential{User: user}, api.Sender{}, ErrWrongCredential)
		}
	}
}

func TestASeatWorksThoughItCannotBeStored(t *testing.T) {
	dir := t.TempDir()
	k := open(t, dir, "")
	var log strings.Builder
	k.log, k.dir = slog.New(slog.NewTextHandler(&log, nil)), filepath.Join(dir, secretsFile, "no folder")
	ann := join(t, k, "Ann")
	expect(t, k, ann, api.Sender{Role: api.RoleSeat, Player: "Ann"}, nil)
	if !strings.Contains(log.String(), "cannot be stored") || strings.Contains(log.String(), ann.Password) {
		t.Errorf("the log says %q", log.String())
	}
}
