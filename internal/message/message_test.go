package message

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"
)

func typed(count int) *Message {
	return New("table.rack_size", "count", count, "name", "Ann", "size", 7)
}

func TestAMessageReadsTheSameBeforeAndAfterJSON(t *testing.T) {
	for want, m := range map[string]*Message{
		"that is 1 tile, and Ann holds 7":        typed(1),
		"that is 0 tiles, and Ann holds 7":       typed(0),
		"that is 2000000 tiles, and Ann holds 7": typed(2000000),
		"A":                                      And([]string{"A"}),
		"A, B and C":                             And([]string{"A", "B", "C"}),
		"A or that is 2 tiles, and Ann holds 7":  Or([]*Message{Verbatim("A"), typed(2)}),
		"{{.text}} <b>&":                         Verbatim("{{.text}} <b>&"),
		"1s":                                     New("common.verbatim", "text", time.Second),
		"counted, not split":                     New("common.verbatim", "text", "counted, not split", "count", 1),
		"":                                       Verbatim(""),
		"nothing.such":                           {Key: "nothing.such"},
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
	inner := typed(3)
	if got := Of(fmt.Errorf("line 2: %w", inner)).Error(); got != "line 2: that is 3 tiles, and Ann holds 7" ||
		Of(inner) != inner {
		t.Errorf("a wrapped message reads %q", got)
	}
}

func TestCapitaliseTakesAWholeLetter(t *testing.T) {
	if got := Capitalise("ärger"); got != "Ärger" {
		t.Errorf("got %q", got)
	}
}
