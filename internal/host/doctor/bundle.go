package doctor

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
	"github.com/scrabbletron/scrabbletron/internal/remote/network"
	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
)

// A Bundle is what a bug report needs.
type Bundle struct {
	Report   string
	Settings string
	Photo    []byte   // a JPEG of the board alone, if one was found
	Secrets  []string // struck out wherever they appear
}

// Zip packs the bundle with a description of the machine and the service's log.
// No file of the state folder goes in.
func (b Bundle) Zip(ctx context.Context) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range []struct {
		name string
		data []byte
	}{
		{"report.txt", b.scrub(b.Report)},
		{"settings.txt", b.scrub(b.Settings)},
		{"machine.txt", b.scrub(describeMachine())},
		{"log.txt", b.scrub(serviceLog(ctx))},
		{"board.jpg", b.Photo},
	} {
		if len(file.data) == 0 {
			continue
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

var storedSecret = regexp.MustCompile(`"\w*(?:password|code)": *"([^"]+)"`)

// StoredSecrets returns the passwords and codes in a state folder.
func StoredSecrets(stateDir string) []string {
	table, _ := seats.ReadTable(stateDir)
	secrets := []string{table.Password, network.StoredLogin(stateDir).Password}
	for _, path := range glob([]string{filepath.Join(stateDir, "*.json")}) {
		data, _ := os.ReadFile(path)
		for _, match := range storedSecret.FindAllSubmatch(data, -1) {
			secrets = append(secrets, string(match[1]))
		}
	}
	return secrets
}

func serviceLog(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, "journalctl", "--unit=scrabbletrond", "--lines=2000", "--no-pager", "--no-hostname").CombinedOutput()
	if err != nil {
		return fmt.Sprintf("%sjournalctl: %v\n", out, err)
	}
	return string(out)
}

// The log reaches back to credentials that have since changed, which only their shape can give away.
var (
	labelled = regexp.MustCompile(`(?i)((?:password|code|secret|token|join)"?[=:] ?)("[^"]*"|[^\s,}]+)`)
	urlLogin = regexp.MustCompile(`(\w://)\S+@`)
)

func (b Bundle) scrub(text string) []byte {
	// Longest first, since one may be part of another.
	for _, secret := range slices.SortedFunc(slices.Values(b.Secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(secret) >= 4 {
			text = strings.ReplaceAll(text, secret, config.Hidden)
		} else if secret != "" {
			// Striking so short a one out of every word would spell it for the reader.
			text = regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(secret)+`($|\W)`).ReplaceAllString(text, "${1}"+config.Hidden+"${2}")
		}
	}
	text = labelled.ReplaceAllString(text, "${1}"+config.Hidden)
	return []byte(urlLogin.ReplaceAllString(text, "${1}"+config.Hidden+"@"))
}
