// Package pairings reads who plays whom in each round, from a division file of the tournament program tsh or from
// CSV, and writes both forms again with the results. It pairs nobody itself.
package pairings

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/referee"
)

// The limits of one file.
const (
	MaxFile    = 4 << 20 // bytes
	MaxScore   = 9999    // either side of zero
	maxPlayers = 2000
	maxRounds  = 100
)

// usualBye is the spread that a bye brings where the file gives none.
const usualBye = 50

// A Division is a group of players who are paired with each other.
type Division struct {
	Name     string    `json:"name"`
	Players  []Player  `json:"players"`  // in tsh's order, which numbers them
	Pairings []Pairing `json:"pairings"` // by round, and then by table
	// From tsh's file, to be written back.
	Footer []string `json:"footer,omitempty"` // the comments below the last player
	UTF8   bool     `json:"utf8,omitempty"`   // it was not in tsh's usual Latin-1

	whole bool // the file had every round, as tsh's has
}

// A Player has the name that tables show, and what else tsh's file said.
type Player struct {
	Name     string   `json:"name"`
	Listed   string   `json:"listed,omitempty"` // the name as the file has it, such as "Lee, Ann"
	Rating   string   `json:"rating,omitempty"`
	Fields   []string `json:"fields,omitempty"`   // all that follow the scores
	Comments []string `json:"comments,omitempty"` // the lines above
}

// A Pairing is one game of a round, or one player's bye.
type Pairing struct {
	Round   int      `json:"round"`           // from 1
	Table   string   `json:"table,omitempty"` // a number or a table's id; empty for a bye
	Players []string `json:"players"`         // the starter first; only one for a bye
	Draw    bool     `json:"draw,omitempty"`  // who starts is not decided
	// Scores are in the order of Players, and nil until there is a result. A bye's is the spread that it brings.
	Scores []int `json:"scores,omitempty"`
	// Paper is a result that the director entered. No file holds it: it is the caller's to put into Scores.
	Paper []int `json:"paper,omitempty"`
}

// IsBye reports whether the player has no opponent.
func (p Pairing) IsBye() bool { return len(p.Players) == 1 }

// Key is the same for names that differ only in case or spacing, or as "Lee, Ann" and "Ann Lee" do.
func Key(name string) string { return strings.ToLower(givenNameFirst(name)) }

// PairKey is the same for the same players in any order.
func PairKey(names []string) string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}

// InOrder returns scores, which are in the order of the players from, in the order of the same players to.
func InOrder(scores []int, from, to []string) []int {
	if len(scores) == 2 && Key(from[0]) != Key(to[0]) {
		return []int{scores[1], scores[0]}
	}
	return scores
}

func givenNameFirst(name string) string {
	if family, given, listed := strings.Cut(name, ","); listed {
		name = given + " " + family
	}
	return tidy(name)
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// Read takes a file whose name ends in .t for tsh's, and any other for CSV. An error names the line at fault.
func Read(fileName string, data []byte) (Division, error) {
	extension := path.Ext(fileName)
	read := readCSV
	if strings.EqualFold(extension, ".t") {
		read = readTSH
	}
	d, err := read(data)
	if err != nil {
		return Division{}, err
	}
	if len(d.Players) == 0 {
		return Division{}, message.New("pairings.empty")
	}
	d.Name = strings.TrimSuffix(path.Base(fileName), extension)
	d.numberTables()
	d.sort()
	return d, nil
}

// numberTables gives each game that has no table the lowest number that is free in its round.
func (d *Division) numberTables() {
	type place struct {
		round int
		table string
	}
	taken, last := map[place]bool{}, map[int]int{}
	for _, p := range d.Pairings {
		taken[place{p.Round, p.Table}] = true
	}
	for i, p := range d.Pairings {
		for !p.IsBye() && d.Pairings[i].Table == "" {
			last[p.Round]++
			if table := strconv.Itoa(last[p.Round]); !taken[place{p.Round, table}] {
				d.Pairings[i].Table = table
			}
		}
	}
}

// sort puts 9 before 10, and byes last.
func (d *Division) sort() {
	slices.SortStableFunc(d.Pairings, func(a, b Pairing) int {
		return cmp.Or(a.Round-b.Round, len(b.Players)-len(a.Players),
			len(a.Table)-len(b.Table), strings.Compare(a.Table, b.Table))
	})
}

// Sound reports whether a division that was stored can be used. One that was read always can.
func (d Division) Sound() bool {
	numbers := d.numbers()
	stranger := func(name string) bool { return numbers[Key(name)] == 0 }
	return !slices.ContainsFunc(d.Pairings, func(p Pairing) bool {
		players := len(p.Players)
		fits := func(scores []int) bool { return scores == nil || len(scores) == players }
		return p.Round < 1 || p.Round > maxRounds || players < 1 || players > 2 || p.IsBye() && p.Scores == nil ||
			!fits(p.Scores) || !fits(p.Paper) || slices.ContainsFunc(p.Players, stranger)
	})
}

// Shares reports whether two divisions are versions of one: at least half the players of the smaller are in both.
func (d Division) Shares(other Division) bool {
	numbers, shared := d.numbers(), 0
	for _, p := range other.Players {
		if numbers[Key(p.Name)] != 0 {
			shared++
		}
	}
	return 2*shared >= min(len(d.Players), len(other.Players))
}

// numbers returns each player's number, from 1, by Key.
func (d Division) numbers() map[string]int {
	numbers := make(map[string]int, len(d.Players))
	for i, p := range d.Players {
		numbers[Key(p.Name)] = i + 1
	}
	return numbers
}

// Updated returns d as a file that has just been read changes it. A file of tsh's replaces it, and a CSV file
// replaces the rounds that it has. A result on paper stays with its pair, unless the file brings a new one.
func (d Division) Updated(file Division) Division {
	type game struct {
		round int
		pair  string
	}
	before := map[game]Pairing{}
	for _, p := range d.Pairings {
		before[game{p.Round, PairKey(p.Players)}] = p
	}
	file.Name, file.Pairings = d.Name, slices.Clone(file.Pairings)
	replaced := map[int]bool{}
	for i, p := range file.Pairings {
		replaced[p.Round] = true
		old, known := before[game{p.Round, PairKey(p.Players)}]
		if known && (p.Scores == nil || slices.Equal(p.Scores, InOrder(old.Scores, old.Players, p.Players))) {
			file.Pairings[i].Paper = InOrder(old.Paper, old.Players, p.Players)
		}
	}
	if file.whole {
		return file
	}
	numbers := d.numbers()
	newcomers := slices.DeleteFunc(slices.Clone(file.Players), func(p Player) bool { return numbers[Key(p.Name)] != 0 })
	kept := slices.DeleteFunc(slices.Clone(d.Pairings), func(p Pairing) bool { return replaced[p.Round] })
	d.Players, d.Pairings = slices.Concat(d.Players, newcomers), append(kept, file.Pairings...)
	d.sort()
	return d
}

func atLine(line int, why error) error {
	return message.New("pairings.at_line", "line", line, "why", why)
}

// CheckName refuses a name that a table would refuse.
func CheckName(name string) error {
	switch {
	case name == "":
		return message.New("referee.needs_name")
	case utf8.RuneCountInString(name) > referee.MaxNameLength:
		return message.New("referee.name_too_long", "count", referee.MaxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return message.New("referee.name_has_control", "name", strconv.Quote(name))
	}
	return nil
}

// number reads a whole number from least to most.
func number(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, message.New("pairings.bad_number", "text", clip(text), "least", least, "most", most)
	}
	return n, nil
}

func clip(text string) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), referee.MaxNameLength)])
}

func tooLarge() error {
	return message.New("pairings.too_many", "players", maxPlayers, "rounds", maxRounds)
}
