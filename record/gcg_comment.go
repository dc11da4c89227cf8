package record

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/scrabbletron/scrabbletron/referee"
)

// A comment is all that a record's own #note lines say at one place. An empty line stands between two notes.
type comment struct {
	after int // how many moves come before it
	lines []string
}

// keepComment takes a #note, or the free text that continues one, and reports whether the line was either.
func (r *Record) keepComment(line gcgLine, continues bool) bool {
	text := line.Text
	switch n := len(r.comments); {
	case line.keyword == "" && continues:
	case line.keyword != "#note" || isOurNote(line):
		return false
	case n > 0 && r.comments[n-1].after == len(r.moves):
		text = "\n" + line.rest
	default:
		text = line.rest
		r.comments = append(r.comments, comment{after: len(r.moves)})
	}
	last := &r.comments[len(r.comments)-1]
	last.lines = append(last.lines, text)
	return true
}

func (c comment) text() string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, unescape(strings.TrimSpace(strings.Join(c.lines, "\n"))))
}

// annotate gives the game the comment that follows so many moves, if there is one.
func (p *replay) annotate(moves int) error {
	for _, c := range p.comments {
		if c.after != moves || c.text() == "" {
			continue
		}
		ending := count(p.moves[:moves], func(m move) bool {
			return m.kind == referee.Out || m.kind == referee.Leftover
		})
		return p.apply(referee.Event{Kind: referee.Note, Reason: c.text(), Count: ending})
	}
	return nil
}

// placeComments returns a game's comments by how many of the exported lines stand above them.
func placeComments(g *referee.Game, exported int) map[int][]string {
	placed := map[int][]string{}
	for _, c := range g.Comments() {
		recounts := count(g.Sheet()[:c.After], func(line referee.Line) bool { return line.Kind == referee.Recount })
		after := min(c.After-recounts, exported)
		placed[after] = append(placed[after], strings.Split(c.Text, "\n\n")...)
	}
	return placed
}

func (w *gcgWriter) comments(notes []string) {
	for _, note := range notes {
		w.text.WriteString("#note " + escape(note) + "\n")
	}
}

// Macondo looks for a pragma or a move anywhere in a line. In free text, what could pass for one has a wide # or >.
const pragmaNames = `(?:(?:player|rack)\d|character-encoding|title|description|id|lexicon|note|incomplete|` +
	`tile|board-layout|game-type)\b`

var (
	likePragma    = regexp.MustCompile(`#(` + pragmaNames + `)`)
	likeMove      = regexp.MustCompile(`>(\S+:)`)
	escapedPragma = regexp.MustCompile(`＃(` + pragmaNames + `)`)
	escapedMove   = regexp.MustCompile(`＞(\S+:)`)
)

func escape(text string) string {
	text = strings.NewReplacer("\n#", "\n＃", "\n>", "\n＞").Replace(text)
	return likeMove.ReplaceAllString(likePragma.ReplaceAllString(text, "＃$1"), "＞$1")
}

func unescape(text string) string {
	text = strings.NewReplacer("\n＃", "\n#", "\n＞", "\n>").Replace(text)
	return escapedMove.ReplaceAllString(escapedPragma.ReplaceAllString(text, "#$1"), ">$1")
}
