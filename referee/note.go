package referee

import (
	"slices"
	"strings"
)

// maxNotesSize bounds all of a game's notes together, in bytes.
const maxNotesSize = 256 << 10

// A Comment is the text of a [Note], and its place on the score sheet.
type Comment struct {
	After int    // how many lines stand above it
	Text  string // may have several lines
}

// Comments returns the game's notes in the order of the sheet.
func (g *Game) Comments() []Comment {
	comments := slices.Clone(g.state.notes)
	for i := range comments {
		comments[i].After = min(comments[i].After, len(g.state.sheet))
	}
	return comments
}

func (s *state) note(e Event) {
	s.notes = append(s.notes, Comment{len(s.sheet) + max(0, e.Count), e.Reason})
}

func (s *state) checkNote(e Event) error {
	size := len(e.Reason)
	for _, comment := range s.notes {
		size += len(comment.Text)
	}
	if size > maxNotesSize || !isPlainText(strings.ReplaceAll(e.Reason, "\n", "")) {
		return refuse("referee.notes_too_long", "size", maxNotesSize>>10)
	}
	return nil
}
