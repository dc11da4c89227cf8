package cli

import (
	"fmt"
	"io"
	"slices"
)

// Notes are remarks beside a command's results. Each is printed once, however many inputs it is true of.
type Notes struct {
	To   io.Writer
	told []string
}

// Tell prints a note, unless it is empty or has been printed.
func (n *Notes) Tell(text string) {
	if text != "" && !slices.Contains(n.told, text) {
		n.told = append(n.told, text)
		_, _ = fmt.Fprintln(n.To, "Note:", text)
	}
}
