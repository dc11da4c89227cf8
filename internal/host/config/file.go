package config

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

const maxFileSize = 256 << 10

func readFile(path string) (string, error) {
	data, err := textfile.Read(path, maxFileSize)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

var (
	setting         = regexp.MustCompile(`^([\w-]+)\s*[=:]\s*(.*)$`)
	trailingComment = regexp.MustCompile(`(^#\s|\s#).*$`)
	// Word processors and phones curl the quotes.
	quotes = [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}, {"„", "“"}}
)

// The format is read here because INI and TOML libraries refuse curled quotes or bare values, and quote the
// faulty line in their errors.

// parseLine returns an empty key for a blank line or a comment. Its errors
// do not repeat the line, which may hold a password.
func parseLine(line string) (key, value string, err error) {
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '#' || line[0] == ';' {
		return "", "", nil
	}
	if line[0] == '[' {
		return "", "", errors.New("this file has no [sections]; remove the line")
	}
	parts := setting.FindStringSubmatch(line)
	if parts == nil || flagName(parts[1]) == "" {
		return "", "", errors.New(`write a setting as "key = value", or start a comment with #`)
	}
	value, err = unquote(parts[2])
	return flagName(parts[1]), value, err
}

func unquote(value string) (string, error) {
	for _, quote := range quotes {
		rest, quoted := strings.CutPrefix(value, quote[0])
		if !quoted {
			continue
		}
		inside, after, closed := strings.Cut(rest, quote[1])
		if !closed {
			return "", errors.New("the closing quote is missing")
		}
		if after = strings.TrimSpace(after); after != "" && after[0] != '#' {
			return "", errors.New("only a comment may follow the closing quote")
		}
		return inside, nil
	}
	return strings.TrimSpace(trailingComment.ReplaceAllString(value, "")), nil
}

// flagName takes a key as a flag or a variable would spell it.
func flagName(key string) string {
	key = strings.TrimPrefix(strings.ToUpper(key), envPrefix)
	return strings.TrimLeft(strings.ReplaceAll(strings.ToLower(key), "_", "-"), "-")
}

// isSwitch reports whether a flag stands alone on the command line, with no value.
func isSwitch(f *flag.Flag) bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

func spellBool(value string) string {
	switch strings.ToLower(value) {
	case "yes", "on", "true":
		return "true"
	case "no", "off", "false":
		return "false"
	}
	return value
}

// expected replaces package flag's bare "parse error".
func expected(f *flag.Flag, err error) string {
	if getter, ok := f.Value.(flag.Getter); ok {
		switch getter.Get().(type) {
		case bool:
			return "write true or false"
		case int, int64, uint, uint64:
			return "write a whole number"
		case float64:
			return "write a number, such as 2.5"
		case time.Duration:
			return "write a time with its unit, such as 30s or 25m"
		}
	}
	return err.Error()
}

func (c *Config) unknown(key string) error {
	if near := c.nearest(key); near != "" {
		return fmt.Errorf("there is no setting %q; did you mean %q?", key, near)
	}
	return fmt.Errorf("there is no setting %.40q", key)
}

// nearest returns the flag that key is a slip for, if any.
func (c *Config) nearest(key string) string {
	best, fewest := "", 3
	c.flags.VisitAll(func(f *flag.Flag) {
		if len(key) >= len(f.Name)+fewest {
			return
		}
		if n := levenshtein.ComputeDistance(key, f.Name); n < fewest {
			best, fewest = f.Name, n
		}
	})
	return best
}
