package safefile

import (
	"errors"
	"io/fs"
	"os"
)

// A Switch is a choice that is kept as a file, which exists while it is on. It is for one goroutine at a time.
type Switch struct {
	path string
	on   bool
}

// OpenSwitch returns the switch at a path.
func OpenSwitch(path string) *Switch {
	_, err := os.Stat(path)
	return &Switch{path, err == nil}
}

// On reports how it is set.
func (s *Switch) On() bool { return s.on }

// Set changes nothing if it fails.
func (s *Switch) Set(on bool) error {
	var err error
	if on {
		err = Write(s.path, nil)
	} else if err = os.Remove(s.path); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err == nil {
		s.on = on
	}
	return err
}
