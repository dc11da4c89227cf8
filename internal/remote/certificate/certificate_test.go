package certificate

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
)

func TestTheCertificateIsKeptPrivatelyAndReplacedWhenDamaged(t *testing.T) {
	dir := t.TempDir()
	serial := func() string {
		certificate, err := Open(dir, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		return certificate.Leaf.SerialNumber.String()
	}
	first := serial()
	if serial() != first {
		t.Error("a second start made another certificate, so every phone would warn again")
	}
	path := filepath.Join(dir, "https.pem")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the key's file is %v, %v", info, err)
	}
	if err := os.WriteFile(path, []byte("torn"), 0o600); err != nil {
		t.Fatal(err)
	}
	if serial() == first {
		t.Error("a damaged certificate was not replaced")
	}
}
