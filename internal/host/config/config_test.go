package config

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func newFlags() (*flag.FlagSet, *Config) {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	for _, name := range []string{"table", "tiles", "lexicon", "state-dir", "broker"} {
		flags.String(name, "default", "")
	}
	flags.Bool("mdns", true, "")
	flags.Int("pin", 17, "")
	flags.Duration("clock", time.Minute, "")
	flags.Func("broker-password", "", func(string) error { return errors.New("too short") })
	return flags, New(flags)
}

func load(t *testing.T, file string, environ []string, args ...string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("my.conf", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	flags, c := newFlags()
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return c, c.Load(append(environ, "SCRABBLETRON_CONFIG=my.conf"))
}

func (c *Config) value(key string) string { return c.flags.Lookup(key).Value.String() }

func TestPrecedence(t *testing.T) {
	c, err := load(t, "table = file\ntiles = file\nstate-dir = file\n",
		[]string{"SCRABBLETRON_TABLE=env", "SCRABBLETRON_TILES=env", "SCRABBLETRON_STATE_DIR=", "LEXICON=other"}, "--table", "default")
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string][2]string{
		"table":     {"default", "the command line"},
		"tiles":     {"env", "SCRABBLETRON_TILES"},
		"state-dir": {"file", "my.conf line 3"},
		"lexicon":   {"default", ""},
	} {
		if got := [2]string{c.value(key), c.Origin(key)}; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const plain = "# ours\nstate-dir = /srv/Küche #1\n\nmdns = false\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	latin, _ := charmap.ISO8859_1.NewEncoder().String(plain)
	for _, file := range []string{
		plain, utf16, latin, "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"),
		"\tState_Dir:\t/srv/Küche  \n; note\nMDNS=No",
		"--state-dir=\"/srv/Küche\" # here\nmdns = 'off'",
		"SCRABBLETRON_STATE_DIR=“/srv/Küche”\nmdns\u00a0=\u00a00",
	} {
		c, err := load(t, file, nil)
		if err != nil || c.value("state-dir") != "/srv/Küche" || c.value("mdns") != "false" {
			t.Errorf("%q gave %q, %s, %v", file, c.value("state-dir"), c.value("mdns"), err)
		}
	}
}

func TestValuesKeepTheirPunctuation(t *testing.T) {
	for written, want := range map[string]string{
		"tcp://a:b#c=d@hall:1883": "tcp://a:b#c=d@hall:1883",
		`" a # b "`:               " a # b ",
		"#1":                      "#1",
		"# not yet":               "",
	} {
		if c, err := load(t, "broker = "+written, nil); err != nil || c.value("broker") != want {
			t.Errorf("%s gave %q, %v", written, c.value("broker"), err)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"lexikon = a":              `there is no setting "lexikon"; did you mean "lexicon"?`,
		"weather = fine":           `there is no setting "weather"`,
		"pin = seven":              `pin cannot be "seven": write a whole number`,
		"clock = 25":               `clock cannot be "25": write a time with its unit, such as 30s or 25m`,
		"mdns = maybe":             `mdns cannot be "maybe": write true or false`,
		"broker-password = sesame": `broker-password cannot be "[hidden]": too short`,
		"table = b":                "table is already set on line 2",
		"tiles german":             `write a setting as "key = value", or start a comment with #`,
		`tiles = "german`:          "the closing quote is missing",
		`tiles = "a" b`:            "only a comment may follow the closing quote",
		"[serve]":                  "this file has no [sections]; remove the line",
		"config = other.conf":      "one configuration file cannot name another",
	} {
		_, err := load(t, "# ours\r\ntable = a\r\n"+line, nil)
		if want = "my.conf line 3: " + want; err == nil || err.Error() != want {
			t.Errorf("%s\n got %v\nwant %s", line, err, want)
		}
	}
}

func TestAllMistakesAreReportedTogether(t *testing.T) {
	c, err := load(t, strings.Repeat("nonsense\n", 500), []string{"SCRABBLETRON_PIN=x", "SCRABBLETRON_TILS=dutch", "SCRABBLETRON_BUILD_CACHE=/x"})
	if err == nil || !strings.HasPrefix(err.Error(), "SCRABBLETRON_PIN: pin cannot") || strings.Count(err.Error(), "my.conf line") != maxMistakes {
		t.Errorf("got %v", err)
	}
	if len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0], "did you mean SCRABBLETRON_TILES") {
		t.Errorf("warnings: %q", c.Warnings)
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing.conf")
	_, c := newFlags()
	*c.path = missing
	if err := c.Load(nil); err != nil {
		t.Errorf("as the default: %v", err)
	}
	if _, err := load(t, "", nil, "--config", missing); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("when named: %v", err)
	}
	if _, err := load(t, "nonsense", nil, "--config", "none"); err != nil {
		t.Errorf("with none: %v", err)
	}
	if _, err := load(t, strings.Repeat("#", maxFileSize+1), nil); err == nil || !strings.Contains(err.Error(), "256 kB") {
		t.Errorf("when huge: %v", err)
	}
}

func TestLocate(t *testing.T) {
	c, err := load(t, "table = a\ntiles = klingon\nlexicon = /srv/words.txt", nil, "--broker", "nowhere")
	if err != nil {
		t.Fatal(err)
	}
	for message, prefix := range map[string]string{
		`--tiles: "klingon" is not a tile set`: "my.conf line 2: ",
		"/srv/words.txt: no such file":         "my.conf line 3: ",
		"--broker: nowhere has no port":        "",
		"--tiles-file cannot be had":           "",
	} {
		cause := errors.New(message)
		if got := c.Locate(cause); got.Error() != prefix+message || !errors.Is(got, cause) {
			t.Errorf("got %q, want %q", got, prefix+message)
		}
	}
}

func TestRedact(t *testing.T) {
	for _, c := range [][3]string{
		{"broker", "tcp://ann:p@ss/word@hall:1883", "tcp://[hidden]@hall:1883"},
		{"broker", "ann:sesame@hall", "[hidden]@hall"},
		{"broker", "tcp://hall:1883", "tcp://hall:1883"},
		{"broker-password", "sesame", "[hidden]"},
		{"broker-password", "", ""},
	} {
		if got := Redact(c[0], c[1]); got != c[2] {
			t.Errorf("%s = %s is shown as %q", c[0], c[1], got)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add("table = \"a\" # b\npin: 3\n--mdns=no\n[x]\ntiles = “")
	f.Fuzz(func(t *testing.T, text string) {
		_, c := newFlags()
		if err := c.loadText("f", text); err != nil && !strings.HasPrefix(err.Error(), "f line ") {
			t.Errorf("no line in %q", err)
		}
		if c.Origin("table") != "" && !strings.Contains(text, c.value("table")) {
			t.Errorf("the value %q is not in the file", c.value("table"))
		}
	})
}
