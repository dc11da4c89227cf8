package message

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"
)

func TestAMessageReadsTheSameBeforeAndAfterJSON(t *testing.T) {
	for want, m := range map[string]*Message{
		"1 tile":             New("common.tiles", "count", 1),
		"0 tiles":            New("common.tiles", "count", 0),
		"2000000 tiles":      New("common.tiles", "count", 2000000),
		"A":                  And([]string{"A"}),
		"A, B and C":         And([]string{"A", "B", "C"}),
		"1 tile or 2 tiles":  Or([]*Message{New("common.tiles", "count", 1), New("common.tiles", "count", 2)}),
		"{{.text}} <b>&":     Verbatim("{{.text}} <b>&"),
		"1s":                 New("common.verbatim", "text", time.Second),
		"counted, not split": New("common.verbatim", "text", "counted, not split", "count", 1),
		"":                   Verbatim(""),
		"nothing.such":       {Key: "nothing.such"},
	} {
		data, err := json.Marshal(m)
		var back *Message
		if err := errors.Join(err, json.Unmarshal(data, &back)); err != nil {
			t.Fatal(err)
		}
		if m.Error() != want || back.Error() != want || Locale("xx").Text(m) != want {
			t.Errorf("%s reads %q, and %q from JSON; want %q", data, m, back, want)
		}
	}
}

func TestAnErrorKeepsItsCauseAndItsContext(t *testing.T) {
	if m := New("common.verbatim", "text", io.EOF); !errors.Is(m, io.EOF) || m.Error() != "EOF" {
		t.Errorf("%q does not wrap its cause", m)
	}
	inner := New("common.tiles", "count", 3)
	if got := Of(fmt.Errorf("line 2: %w", inner)).Error(); got != "line 2: 3 tiles" || Of(inner) != inner {
		t.Errorf("a wrapped message reads %q", got)
	}
}

func TestCapitaliseTakesAWholeLetter(t *testing.T) {
	if got := Capitalise("ärger"); got != "Ärger" {
		t.Errorf("got %q", got)
	}
}
