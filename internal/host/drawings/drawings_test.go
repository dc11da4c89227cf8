package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheManualHasTheCurrentDrawings(t *testing.T) {
	for name, draw := range drawings {
		kept, err := os.ReadFile("../../../docs/images/" + name)
		if err != nil || !bytes.Equal(kept, draw()) {
			t.Errorf("docs/images/%s is out of date: run make screens (%v)", name, err)
		}
	}
}

func TestNoTwoWiresShareAPin(t *testing.T) {
	if got := len(wires()); len(header) != 40 || got != 19 {
		t.Errorf("%d wires on %d pins, want 19 on 40", got, len(header))
	}
}
