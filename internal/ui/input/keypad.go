package input

import (
	"context"
	"errors"
	"strings"
	"time"

	"periph.io/x/conn/v3/gpio"
)

const (
	idleAfter = 2 * time.Second
	idleEvery = 20 * time.Millisecond
	// lineSettles is how long a weak pull-up needs to raise a long lead.
	lineSettles = 50 * time.Microsecond
)

// A matrix is a keypad with no diodes. Its rows are only ever driven low or left
// as inputs: a high one would be shorted by two keys in a column.
type matrix struct{ rows, columns []gpio.PinIO }

// What a scan finds when it is not one key.
const (
	noKey    = 0
	manyKeys = -1 // among which there may be a ghost
)

func (w Wiring) watchKeypad(ctx context.Context, open Opener, press func(string)) error {
	rows, rowErr := open.claim(w.Rows, asInput)
	columns, err := open.claim(w.Columns, asInput)
	if rowErr != nil {
		return rowErr
	}
	m := matrix{rows, columns}
	var held debouncer[int]
	for err == nil && ctx.Err() == nil {
		if held.latest == noKey && time.Since(held.since) > idleAfter {
			err = m.idle(ctx)
		}
		key, scanErr := m.scan()
		err = errors.Join(err, scanErr)
		if key == manyKeys {
			held.since, held.samples = time.Now(), 0
		} else if held.see(key, time.Now()) && key != noKey {
			press(strings.ToUpper(w.Keys[key-1 : key]))
		}
		time.Sleep(pollEvery)
	}
	return err
}

// scan returns the key that is down, counted from 1.
func (m matrix) scan() (int, error) {
	key := noKey
	for r, row := range m.rows {
		if err := asOutput(row); err != nil {
			return noKey, err
		}
		time.Sleep(lineSettles)
		for c, column := range m.columns {
			if down := column.Read() == gpio.Low; down && key == noKey {
				key = r*len(m.columns) + c + 1
			} else if down {
				key = manyKeys
			}
		}
		if err := asInput(row); err != nil {
			return noKey, err
		}
	}
	return key, nil
}

// idle waits cheaply for any key: with every row low, four reads see them all.
func (m matrix) idle(ctx context.Context) (err error) {
	for _, row := range m.rows {
		err = errors.Join(err, asOutput(row))
	}
	for touched := false; !touched && err == nil && ctx.Err() == nil; {
		time.Sleep(idleEvery)
		for _, column := range m.columns {
			touched = touched || column.Read() == gpio.Low
		}
	}
	for _, row := range m.rows {
		err = errors.Join(err, asInput(row))
	}
	return err
}
