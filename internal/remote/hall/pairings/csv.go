package pairings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// The columns of a CSV file, in the order in which they are written.
const (
	roundColumn = iota
	tableColumn
	playerColumn
	opponentColumn
	starterColumn
	scoreColumn
	opponentScoreColumn
)

// headings are what each column may be called, without case, spaces or punctuation. The first is the one written.
var headings = [][]string{
	roundColumn:         {"round", "rd", "rnd", "roundno", "roundnumber"},
	tableColumn:         {"table", "board", "tableno", "tablenumber", "tableid"},
	playerColumn:        {"player", "player1", "playera", "first", "firstplayer", "name"},
	opponentColumn:      {"opponent", "player2", "playerb", "second", "secondplayer"},
	starterColumn:       {"starter", "starts", "start", "goesfirst", "whostarts"},
	scoreColumn:         {"score", "score1", "scorea", "playerscore", "player1score", "firstscore"},
	opponentScoreColumn: {"opponent_score", "score2", "scoreb", "player2score", "secondscore"},
}

const byeWord = "bye"

var (
	notInHeading = regexp.MustCompile(`[^\pL\d]`)
	// decimal is a number as a spreadsheet may write one, or as people write a round or a table.
	decimal  = regexp.MustCompile(`(?i)^(?:(?:round|table|board) +)?([-+]?\d+(?:\.\d\d?)?(?:e\+\d\d)?)$`)
	asParsed = strings.NewReplacer("−", "-", ",", ".")
)

// A sheet is a CSV file that is being read.
type sheet struct {
	Division
	separator rune
	places    map[int]int // of the columns that it has
	width     int
	names     map[string]string // by Key, as first spelt
	busy      map[booking]int   // the index of the pairing
}

// A booking is a player's Key, or a table, in one round.
type booking struct {
	round         int
	player, table string
}

func readCSV(data []byte) (Division, error) {
	rows, err := textfile.Rows(data)
	if err != nil || len(rows) == 0 {
		return Division{}, err
	}
	s := sheet{names: map[string]string{}, busy: map[booking]int{}}
	at := slices.IndexFunc(rows, s.readHeadings) // titles may stand above
	if at < 0 {
		return Division{}, atLine(rows[0].Line, message.New("pairings.no_headings"))
	}
	for _, row := range rows[at+1:] {
		if row.Text == rows[at].Text {
			continue
		}
		if err := s.readRow(row); err != nil {
			return Division{}, atLine(row.Line, err)
		}
	}
	return s.Division, nil
}

// readHeadings reports whether a row names the columns that a file must have.
func (s *sheet) readHeadings(row textfile.Row) bool {
	for _, s.separator = range textfile.Separators {
		cells := textfile.Split(row.Text, s.separator)
		s.places, s.width = map[int]int{}, len(cells)
		for place, cell := range cells {
			cell = bare(cell)
			column := slices.IndexFunc(headings, func(names []string) bool {
				return cell == bare(names[0]) || slices.Contains(names, cell)
			})
			if s.has(column) && (column == playerColumn || column == scoreColumn) {
				column++ // the second "Player" or "Score" is the opponent's
			}
			if column >= 0 && !s.has(column) {
				s.places[column] = place
			}
		}
		if s.has(roundColumn) && s.has(playerColumn) && s.has(opponentColumn) {
			return true
		}
	}
	return false
}

func (s *sheet) has(column int) bool {
	_, found := s.places[column]
	return found
}

func (s *sheet) readRow(row textfile.Row) (err error) {
	record := textfile.Split(row.Text, s.separator)
	if len(record) > s.width && strings.TrimSpace(strings.Join(record[s.width:], "")) != "" {
		return message.New("pairings.extra_cells")
	}
	cells := make([]string, len(headings))
	for column, place := range s.places {
		if place < len(record) {
			cells[column] = fromSpreadsheet(tidy(record[place]))
		}
	}
	p := Pairing{Players: []string{cells[playerColumn], cells[opponentColumn]}}
	if p.Round, err = number(digits(cells[roundColumn]), 1, maxRounds); err != nil {
		return err
	}
	scores := cells[scoreColumn:]
	if bare(p.Players[0]) == byeWord {
		slices.Reverse(p.Players)
		slices.Reverse(scores)
	}
	if second := p.Players[1]; second == "" || second == "-" || bare(second) == byeWord {
		p.Players, p.Scores, scores = p.Players[:1], []int{usualBye}, scores[:1]
	}
	for i, name := range p.Players {
		if p.Players[i], err = s.enrol(name); err != nil {
			return err
		}
	}
	if strings.Join(scores, "") != "" {
		p.Scores = make([]int, len(scores))
		for i, text := range scores {
			if p.Scores[i], err = number(digits(text), -MaxScore, MaxScore); err != nil {
				return err
			}
		}
	}
	if !p.IsBye() {
		p.Table = clip(digits(cells[tableColumn]))
		if err := s.readStarter(&p, cells[starterColumn]); err != nil {
			return err
		}
	}
	return s.book(p)
}

// fromSpreadsheet undoes [textfile.AsText].
func fromSpreadsheet(cell string) string {
	if text := strings.TrimPrefix(cell, "'"); textfile.AsText(text) == cell {
		return text
	}
	return cell
}

// digits returns a number in its plainest form, and any other text as it is.
func digits(text string) string {
	parts := decimal.FindStringSubmatch(asParsed.Replace(text))
	if parts == nil {
		return text
	}
	value, _ := strconv.ParseFloat(parts[1], 64) // it has the form of one
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// bare returns a heading or a keyword without case, spaces or punctuation.
func bare(text string) string { return notInHeading.ReplaceAllString(strings.ToLower(text), "") }

// enrol returns a name as the file first spelt it.
func (s *sheet) enrol(name string) (string, error) {
	if known, found := s.names[Key(name)]; found {
		return known, nil
	}
	if len(s.Players) == maxPlayers {
		return "", tooLarge()
	}
	s.names[Key(name)], s.Players = name, append(s.Players, Player{Name: name})
	return name, CheckName(name)
}

// readStarter puts the starter first. With no such column that is the player who is named first.
func (s *sheet) readStarter(p *Pairing, cell string) error {
	switch starter := Key(cell); {
	case !s.has(starterColumn), starter == Key(p.Players[0]), digits(starter) == "1":
	case starter == Key(p.Players[1]), digits(starter) == "2":
		slices.Reverse(p.Players)
		slices.Reverse(p.Scores)
	case starter == "":
		p.Draw = true
	default:
		return message.New("pairings.bad_starter", "text", clip(cell))
	}
	return nil
}

// book adds a pairing, unless it only repeats one from the other player's side.
func (s *sheet) book(p Pairing) error {
	for _, name := range p.Players {
		place := booking{round: p.Round, player: Key(name)}
		i, busy := s.busy[place]
		switch {
		case !busy:
			s.busy[place] = len(s.Pairings)
		case i < len(s.Pairings) && s.repeats(s.Pairings[i], p):
			s.Pairings[i].Draw = s.Pairings[i].Draw || s.Pairings[i].Players[0] != p.Players[0]
			return nil
		default:
			return message.New("pairings.mismatch", "name", name, "round", p.Round)
		}
	}
	place := booking{round: p.Round, table: p.Table}
	if _, taken := s.busy[place]; taken && p.Table != "" {
		return message.New("pairings.table_taken", "table", p.Table, "round", p.Round)
	}
	s.busy[place], s.Pairings = len(s.Pairings), append(s.Pairings, p)
	return nil
}

func (s *sheet) repeats(old, p Pairing) bool {
	if PairKey(old.Players) != PairKey(p.Players) || old.Table != p.Table {
		return false
	}
	sameStarter := old.Draw && p.Draw || old.Draw == p.Draw && old.Players[0] == p.Players[0]
	return (sameStarter || !s.has(starterColumn)) && slices.Equal(old.Scores, InOrder(p.Scores, p.Players, old.Players))
}

// Rows returns the division for a CSV file, headings first, with a row for each game and each bye.
func (d Division) Rows() [][]string {
	rows := [][]string{nil}
	for _, names := range headings {
		rows[0] = append(rows[0], names[0])
	}
	for _, p := range d.Pairings {
		row := make([]string, len(headings))
		row[roundColumn], row[tableColumn] = strconv.Itoa(p.Round), textfile.AsText(p.Table)
		row[opponentColumn] = byeWord
		for i, name := range p.Players {
			row[playerColumn+i] = textfile.AsText(name)
		}
		for i, score := range p.Scores {
			row[scoreColumn+i] = strconv.Itoa(score)
		}
		if !p.IsBye() && !p.Draw {
			row[starterColumn] = row[playerColumn]
		}
		rows = append(rows, row)
	}
	return rows
}
