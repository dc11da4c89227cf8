package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
	"github.com/scrabbletron/scrabbletron/referee"
)

// maxMoves bounds the work that a record can ask for. A long game has sixty.
const maxMoves = 1000

// A Record is a game as a GCG file tells it, with every figure found right.
type Record struct {
	set         *board.TileSet
	layout      *board.Layout
	players     []player
	moves       []move
	comments    []comment
	wordList    string
	description string
	incomplete  bool

	board    board.Board
	caseless bool // the file has lost the case that marks its blanks
}

type player struct {
	nick, name string
	total      int
	rack       board.Rack // as the record ends
}

// A move is an event line, or a note that stands for one.
type move struct {
	line   int
	kind   referee.Kind
	player int
	score  int
	rack   board.Rack
	play   board.Play
	tiles  board.Rack // exchanged, or counted at the end
	count  int        // exchanged
	reason string
	noted  bool
}

// ParseGCG reads a game record and works out its plays, withdrawals, points for
// leftover tiles and running totals again. The first figure that differs is an
// error. Words and racks are not judged. A nil set is the one that the record
// names, or English, and a nil layout is the standard one.
func ParseGCG(data []byte, set *board.TileSet, layout *board.Layout) (*Record, error) {
	text, err := textfile.Lines(data)
	if err != nil {
		return nil, err
	}
	lines := gcgLines(text)
	r := &Record{set: set, layout: layout, caseless: isCaseless(lines)}
	if layout == nil {
		r.layout = standardLayout()
	}
	if err := r.readHeader(lines); err != nil {
		return nil, err
	}
	inComment := false
	for _, line := range lines {
		if err := r.readLine(line); err != nil {
			return nil, line.Errorf("%w", err)
		}
		inComment = r.keepComment(line, inComment)
	}
	if len(r.players) == 0 {
		return nil, errors.New("line 1: this is not a GCG record: it has no #player lines and no moves")
	}
	return r, r.checkEnding()
}

// Scores returns the final scores, in the order of the record's #player lines.
func (r *Record) Scores() []int {
	scores := make([]int, len(r.players))
	for i, p := range r.players {
		scores[i] = p.total
	}
	return scores
}

// A gcgLine has a pragma's keyword in lower case, ">" for an event, or "" for free text.
type gcgLine struct {
	textfile.Row
	keyword, rest string
}

func gcgLines(text []string) []gcgLine {
	lines := make([]gcgLine, 0, len(text))
	for i, raw := range text {
		line := gcgLine{Row: textfile.Row{Line: i + 1, Text: oneLine(raw)}}
		switch {
		case line.Text == "":
			continue
		case line.Text[0] == '#':
			line.keyword, line.rest, _ = strings.Cut(line.Text, " ")
			line.keyword = strings.ToLower(line.keyword)
		case line.Text[0] == '>':
			line.keyword, line.rest = ">", line.Text[1:]
		}
		// A note may run over several lines, and quote with > as an e-mail does.
		inNote := len(lines) > 0 && slices.Contains([]string{"", "#note"}, lines[len(lines)-1].keyword)
		if line.keyword == ">" && inNote && !strings.Contains(line.Text, ":") && !endsLikeMove.MatchString(line.Text) {
			line.keyword = ""
		}
		lines = append(lines, line)
	}
	return lines
}

var (
	playerPragma  = regexp.MustCompile(`^#(player|rack)([1-9])$`)
	endsLikeMove  = regexp.MustCompile(` [+-]+\d+ -?\d+$`)
	lacksItsArrow = regexp.MustCompile(`^(\S+): .*[+-]\d+( -?\d+)?$`)
)

func (r *Record) readHeader(lines []gcgLine) error {
	var setName string
	for _, line := range lines {
		switch match := playerPragma.FindStringSubmatch(line.keyword); {
		case match != nil && match[1] == "player":
			if err := r.addPlayer(int(match[2][0]-'1'), line.rest); err != nil {
				return line.Errorf("%w", err)
			}
		case line.keyword == "#lexicon":
			r.wordList = line.rest
		case line.keyword == "#description":
			r.description = line.rest
		case line.keyword == "#tile-distribution":
			setName = line.rest
		}
	}
	if r.set == nil {
		r.set = likelySet(setName, r.wordList)
	}
	return nil
}

// likelySet may guess, because a wrong set shows in the first score that it changes.
func likelySet(name, wordList string) *board.TileSet {
	if name == "" {
		name = board.TileSetNameFor(wordList)
	}
	if set, err := namedSet(name); err == nil {
		return set
	}
	return builtinSets()[""]
}

func (r *Record) addPlayer(i int, text string) error {
	nick, name, _ := strings.Cut(text, " ")
	if i >= referee.MaxPlayers {
		return fmt.Errorf("a game has at most %d players", referee.MaxPlayers)
	}
	for len(r.players) < max(i+1, referee.MinPlayers) {
		r.players = append(r.players, player{})
	}
	switch {
	case nick == "":
		return errors.New("the player has no nickname")
	case r.players[i].nick != "":
		return fmt.Errorf("player %d is named twice: a file holds one game", i+1)
	case slices.ContainsFunc(r.players, func(p player) bool { return p.nick == nick }):
		return fmt.Errorf("two players are called %s", nick)
	}
	r.players[i] = player{nick: nick, name: unescape(name)}
	return nil
}

// findPlayer knows a player by nickname or, failing that, by either name in any case.
func (r *Record) findPlayer(nick string) int {
	if i := slices.IndexFunc(r.players, func(p player) bool { return p.nick == nick }); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.players, func(p player) bool {
		return strings.EqualFold(p.nick, nick) || strings.EqualFold(p.name, nick)
	})
}

// seat gives a stranger the first place that no #player line has taken.
func (r *Record) seat(nick string) (int, error) {
	if i := r.findPlayer(nick); i >= 0 {
		return i, nil
	}
	i := 0
	if len(r.players) > 0 {
		if i = r.findUnnamed(); i < 0 {
			return 0, fmt.Errorf("no #player line names %q", nick)
		}
	}
	err := r.addPlayer(i, "?")
	r.players[i].nick = nick
	return i, err
}

func (r *Record) findUnnamed() int {
	return slices.IndexFunc(r.players, func(p player) bool { return p.nick == "" })
}

func (r *Record) readLine(line gcgLine) error {
	if len(r.moves) >= maxMoves {
		return fmt.Errorf("a record has at most %d moves", maxMoves)
	}
	switch line.keyword {
	case ">":
		return r.readEvent(line)
	case "#note":
		return r.readNote(line)
	case "#incomplete":
		r.incomplete = true
		if n := len(r.moves); n > 0 && line.rest != "" {
			r.players[(r.moves[n-1].player+1)%len(r.players)].rack = r.readRack(line.rest)
		}
	case "":
		if match := lacksItsArrow.FindStringSubmatch(line.Text); match != nil && r.findPlayer(match[1]) >= 0 && r.isNextTotal(match) {
			return errors.New("a move must begin with >")
		}
	default:
		if match := playerPragma.FindStringSubmatch(line.keyword); match != nil && match[1] == "rack" {
			if i := int(match[2][0] - '1'); i < len(r.players) {
				r.players[i].rack = r.readRack(line.rest)
			}
		}
	}
	return nil
}

// isNextTotal tells a mistyped move from a note that discusses one.
func (r *Record) isNextTotal(match []string) bool {
	fields := strings.Fields(match[0])
	score, _ := parsePoints(fields[len(fields)-2])
	total, ok := parsePoints(match[2][min(1, len(match[2])):])
	return ok && total == r.players[r.findPlayer(match[1])].total+score
}

// readRack returns nothing for a rack that cannot be read, as racks are not judged.
// Quackle writes _ for tiles that it does not know, and UNKNOWN for a rack.
func (r *Record) readRack(text string) board.Rack {
	if strings.EqualFold(text, "UNKNOWN") {
		return nil
	}
	rack, _ := r.set.ParseRack(bracketed(strings.ReplaceAll(text, "_", "")))
	return rack
}

var barredTile = regexp.MustCompile(`\|([^|]+)\|`)

// bracketed turns Quackle's |CH| into [CH].
func bracketed(text string) string {
	if !strings.Contains(text, "|") {
		return text
	}
	return barredTile.ReplaceAllString(text, "[$1]")
}
