package doctor

import (
	"archive/zip"
	"bytes"
	"image"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/demo/sim"
	"github.com/scrabbletron/scrabbletron/internal/testkit/nstest"
	"github.com/scrabbletron/scrabbletron/vision"
)

func expect(t *testing.T, f Finding, status Status, text string) {
	t.Helper()
	if f.Status != status || !strings.Contains(f.String(), text) || (f.Remedy != "") != (status == Failed) {
		t.Errorf("want %s with %q, got\n%v", status, text, f)
	}
}

func TestPictureNamesWhatIsWrong(t *testing.T) {
	set := board.English()
	reader, err := vision.NewReader(set)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	for name, c := range map[string]struct {
		spoil func(*sim.Scene)
		fails string
	}{
		"good":    {func(*sim.Scene) {}, ""},
		"dim":     {func(s *sim.Scene) { s.Light = .1 }, "light"},
		"black":   {func(s *sim.Scene) { s.Light = 0 }, "board light"},
		"glare":   {func(s *sim.Scene) { s.Glare = &sim.Spot{Centre: 112, Radius: 1.5} }, "light"},
		"blurred": {func(s *sim.Scene) { s.Blur = .1 }, "focus"},
		"hand":    {func(s *sim.Scene) { s.Hand = &sim.Hand{Over: 112} }, "board"},
		"small":   {func(s *sim.Scene) { s.Size = image.Pt(640, 480) }, "board"},
		"away":    {func(s *sim.Scene) { s.Pose.Right = 40 }, "board"},
	} {
		scene := sim.NewScene(set)
		c.spoil(&scene)
		findings, _ := Picture(t.Context(), sim.NewCamera(scene), reader)
		var failed []string
		for _, f := range findings {
			if f.Status == Failed && f.Remedy != "" {
				failed = append(failed, f.Check)
			}
		}
		if strings.Join(failed, " ") != c.fails || Healthy(findings) != (c.fails == "") {
			t.Errorf("%s: want %q to fail, got %q", name, c.fails, findings)
		}
	}
}

func TestDisk(t *testing.T) {
	nstest.Run(t, func() {
		dir := t.TempDir()
		nstest.Do(t, "mount -t tmpfs -o size=200m disk "+dir)
		defer nstest.Do(t, "umount "+dir)
		state := filepath.Join(dir, "not", "yet")
		expect(t, Disk(state), Passed, "200 MB free")
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("it left %v", left)
		}
		nstest.Do(t, "mount -o remount,size=20m "+dir)
		expect(t, Disk(state), Failed, "20 MB free")
		nstest.Do(t, "mount -o remount,ro "+dir)
		expect(t, Disk(state), Failed, "read-only")
	})
}

func TestPermissions(t *testing.T) {
	nobody, err := user.Lookup("nobody")
	if err != nil {
		t.Fatal(err)
	}
	state := t.TempDir()
	games, device := filepath.Join(state, "games.db"), filepath.Join(t.TempDir(), "i2c-1")
	for _, path := range []string{games, device} {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, barred := range []string{state, games, device} {
		expect(t, Permissions(nobody, state, []string{device}), Failed, barred+"\n")
		if err := os.Chmod(barred, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, Permissions(nobody, state, []string{device}), Passed, "1 device")
}

func TestServiceReads(t *testing.T) {
	nstest.Run(t, func() {
		nobody, err := user.Lookup("nobody")
		if err != nil {
			t.Fatal(err)
		}
		nstest.Do(t, "mount -t tmpfs -o mode=755 files /mnt", "mount -t tmpfs -o mode=755 files /home", "install -d -m 700 /mnt/shut",
			"install -m 644 /dev/null /mnt/open", "install -m 600 /dev/null /mnt/own", "install -m 644 /dev/null /mnt/shut/in",
			"install -m 644 /dev/null /home/words", "ln -s /home/words /mnt/link")
		t.Chdir("/mnt")
		if err := ServiceReads(nobody, "/mnt/open"); err != nil {
			t.Error(err)
		}
		for path, want := range map[string]string{
			"open": "full path", "/home/words": "cannot see", "/mnt/link": "cannot see", "/mnt/own": `a+rX /mnt/own"`, "/mnt/shut/in": `a+rX /mnt/shut"`,
		} {
			if err := ServiceReads(nobody, path); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v, want %q", path, err, want)
			}
		}
	})
}

func TestBundleStrikesOutCredentials(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	const journalctl = `#!/bin/sh
echo 'refused sesame-now at tcp://ann:retired@hall:1883 owner_code=12345678 {"password":"a b"} by al, always'
`
	if err := os.WriteFile(filepath.Join(dir, "journalctl"), []byte(journalctl), 0o700); err != nil {
		t.Fatal(err)
	}
	packed, err := Bundle{Report: "sesame failed", Secrets: []string{"sesame", "", "sesame-now", "al"}}.Zip(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"report.txt": "[hidden] failed",
		"log.txt":    `refused [hidden] at tcp://[hidden]@hall:1883 owner_code=[hidden] {"password":[hidden]} by [hidden], always` + "\n",
	} {
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
}
