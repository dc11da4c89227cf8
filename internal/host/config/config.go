// Package config fills in the flags that the command line left out: first from
// the environment, then from a file. Every setting is a flag, so the three
// sources cannot differ in what they accept.
//
// The flag --state-dir is SCRABBLETRON_STATE_DIR in the environment and
// "state-dir = …" in the file. docs/configuration.md describes the file.
package config

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const (
	// DefaultPath is read, if it exists, when no other file is named.
	DefaultPath = "/etc/scrabbletron/scrabbletron.conf"
	// FileFlag is the flag that names the file.
	FileFlag = "config"

	envPrefix = "SCRABBLETRON_"
)

// envName returns the environment variable that stands for a flag.
func envName(flagName string) string {
	return envPrefix + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

// A Config knows where each of a FlagSet's values came from.
type Config struct {
	// Warnings are things that were passed over, and that the user should hear of.
	Warnings []string

	flags   *flag.FlagSet
	path    *string
	origins map[string]string
}

// New adds --config to flags. Call Load once they are parsed.
func New(flags *flag.FlagSet) *Config {
	return &Config{
		flags:   flags,
		path:    flags.String(FileFlag, DefaultPath, "read settings from this `file`; none reads no file"),
		origins: map[string]string{},
	}
}

const commandLine = "the command line"

// Load sets the flags that the command line did not, from environ (as
// os.Environ gives it) and then from the file. It reports every mistake at once.
func (c *Config) Load(environ []string) error {
	c.flags.Visit(func(f *flag.Flag) { c.origins[f.Name] = commandLine })
	return errors.Join(c.loadEnvironment(environ), c.loadFile())
}

func (c *Config) loadEnvironment(environ []string) error {
	var errs []error
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		if !strings.HasPrefix(name, envPrefix) || value == "" {
			continue
		}
		key := flagName(name)
		if c.flags.Lookup(key) != nil {
			errs = append(errs, c.set(key, value, name))
		} else if near := c.nearest(key); near != "" {
			// Not an error: other programs may share the prefix.
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s is not a setting; did you mean %s?", name, envName(near)))
		}
	}
	return errors.Join(errs...)
}

func (c *Config) loadFile() error {
	if *c.path == "none" {
		return nil
	}
	text, err := readFile(*c.path)
	if _, named := c.origins[FileFlag]; !named {
		if errors.Is(err, fs.ErrPermission) {
			c.Warnings = append(c.Warnings, *c.path+" was not read: only root and the service may")
			return nil
		} else if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	return c.loadText(*c.path, text)
}

// maxMistakes keeps the report short when the file is something else altogether.
const maxMistakes = 10

func (c *Config) loadText(path, text string) error {
	var errs []error
	firstSeen := map[string]int{}
	for i, line := range strings.Split(text, "\n") {
		origin := fmt.Sprintf("%s line %d", path, i+1)
		key, value, err := parseLine(line)
		switch {
		case err != nil:
			err = fmt.Errorf("%s: %w", origin, err)
		case key == "":
		case key == FileFlag:
			err = fmt.Errorf("%s: one configuration file cannot name another", origin)
		case c.flags.Lookup(key) == nil:
			err = fmt.Errorf("%s: %w", origin, c.unknown(key))
		case firstSeen[key] > 0:
			err = fmt.Errorf("%s: %s is already set on line %d", origin, key, firstSeen[key])
		default:
			firstSeen[key] = i + 1
			err = c.set(key, value, origin)
		}
		if err != nil {
			errs = append(errs, err)
		}
		if len(errs) == maxMistakes {
			break
		}
	}
	return errors.Join(errs...)
}

// set gives a flag its value, unless a stronger source has.
func (c *Config) set(key, value, origin string) error {
	if _, taken := c.origins[key]; taken {
		return nil
	}
	f := c.flags.Lookup(key)
	if isSwitch(f) {
		value = spellBool(value)
	}
	if err := f.Value.Set(value); err != nil {
		return fmt.Errorf("%s: %s cannot be %q: %s", origin, key, Redact(key, value), expected(f, err))
	}
	c.origins[key] = origin
	return nil
}

// Path returns the name of the file, whether or not there is one.
func (c *Config) Path() string { return *c.path }

// Origin says where a flag's value came from, or "" for its default.
func (c *Config) Origin(flagName string) string { return c.origins[flagName] }

// Locate adds the line or variable to an error that is about a setting. A path
// or an address is found to be wrong only when it is used, by code that knows
// nothing of files, so the setting is recognised by its flag or its value.
func (c *Config) Locate(err error) error {
	if err == nil {
		return nil
	}
	var named, quoted []string
	for _, key := range slices.Sorted(maps.Keys(c.origins)) {
		origin := c.origins[key]
		switch {
		case origin == commandLine || key == FileFlag:
		case mentions(err.Error(), "--"+key):
			named = append(named, origin)
		case mentions(err.Error(), c.flags.Lookup(key).Value.String()):
			quoted = append(quoted, origin)
		}
	}
	if len(named) == 0 {
		named = quoted
	}
	if len(named) == 0 {
		return err
	}
	return fmt.Errorf("%s: %w", strings.Join(named, ", "), err)
}

// mentions reports whether phrase stands in text other than as part of a longer word.
func mentions(text, phrase string) bool {
	const edges = " \n\"'():,;./"
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(phrase)
		if (start == 0 || strings.IndexByte(edges, text[start-1]) >= 0) && (end == len(text) || strings.IndexByte(edges, text[end]) >= 0) {
			return true
		}
		from = start + 1
	}
	return false
}
