package pairings

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

// A division file has a line for each player, whose number is that line's place among them:
//
//	Lee, Ann  1620 2 0 3; 401 50; board 1 0 2; p12 1 0 2
//
// After the name and the rating come the opponent's number in each round, with 0 for a bye, and then the player's own
// scores. Each further field begins with its name. A line that begins with # is a comment.
const (
	unknown     = "00" // in any list, a round that has no value
	boardField  = "board"
	startsField = "p12"
	absentField = "off" // the player has left, and gets this spread for each round
)

// The values of startsField.
const (
	sitsOut = iota
	starts
	replies
	draws
	undecided
)

var (
	rating = regexp.MustCompile(`^\d+([.+]\d+)*$`)
	field  = regexp.MustCompile(`(\\.|[^;])*;`) // a backslash hides a semicolon
)

// A scorecard is one player's line. Its lists are by round, and lack the rounds that have no value.
type scorecard struct {
	Player
	line                            int
	opponents, scores, boards, turn map[int]int
	absence                         map[int]int
}

func readTSH(data []byte) (Division, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return Division{}, err
	}
	d := Division{whole: true, UTF8: utf8.Valid(data) && bytes.ContainsFunc(data, isBeyondASCII)}
	var cards []scorecard
	named := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if line[0] == '#' {
			d.Footer = append(d.Footer, line)
			continue
		}
		card, err := readScorecard(line)
		switch {
		case err != nil:
			return Division{}, atLine(i+1, err)
		case named[Key(card.Name)]:
			return Division{}, atLine(i+1, message.New("referee.same_name", "name", card.Name))
		case len(cards) == maxPlayers:
			return Division{}, atLine(i+1, tooLarge())
		}
		card.line, card.Comments, d.Footer = i+1, d.Footer, nil
		named[Key(card.Name)] = true
		cards, d.Players = append(cards, card), append(d.Players, card.Player)
	}
	for round := 1; round <= maxRounds; round++ {
		games, err := pairRound(cards, round)
		if err != nil {
			return Division{}, err
		}
		d.Pairings = append(d.Pairings, games...)
	}
	return d, nil
}

func isBeyondASCII(r rune) bool { return r >= utf8.RuneSelf }

func readScorecard(line string) (card scorecard, err error) {
	fields := field.FindAllString(line+" ; ;", -1)
	for i, text := range fields {
		fields[i] = tidy(strings.TrimSuffix(text, ";"))
	}
	words := strings.Fields(fields[0])
	at := slices.IndexFunc(words, rating.MatchString)
	if at < 1 {
		return card, message.New("pairings.bad_line")
	}
	card.Listed, card.Rating = strings.Join(words[:at], " "), words[at]
	card.Name = givenNameFirst(card.Listed)
	if err := CheckName(card.Name); err != nil {
		return card, err
	}
	if card.opponents, err = byRound(words[at+1:], 0, maxPlayers); err != nil {
		return card, err
	}
	if card.scores, err = byRound(strings.Fields(fields[1]), -MaxScore, MaxScore); err != nil {
		return card, err
	}
	card.Fields = slices.DeleteFunc(fields[2:], func(text string) bool { return text == "" })
	for _, text := range card.Fields {
		switch words := strings.Fields(text); words[0] {
		case boardField:
			card.boards, err = byRound(words[1:], 0, MaxScore)
		case startsField:
			card.turn, err = byRound(words[1:], sitsOut, undecided)
		case absentField:
			card.absence, err = byRound(words[1:], -MaxScore, MaxScore)
		}
		if err != nil {
			return card, err
		}
	}
	return card, nil
}

func byRound(words []string, least, most int) (map[int]int, error) {
	if len(words) > maxRounds {
		return nil, tooLarge()
	}
	values := map[int]int{}
	for i, word := range words {
		if word == unknown {
			continue
		}
		value, err := number(word, least, most)
		if err != nil {
			return nil, err
		}
		values[i+1] = value
	}
	return values, nil
}

// pairRound returns a round's games and byes, if the players' lines agree on them.
func pairRound(cards []scorecard, round int) (games []Pairing, err error) {
	boards := map[string]bool{}
	for i, card := range cards {
		opponent, paired := card.opponents[round]
		score, scored := card.scores[round]
		disagree := func() error {
			return atLine(card.line, message.New("pairings.mismatch", "name", card.Name, "round", round))
		}
		switch {
		case !paired && !scored:
			continue
		case !paired:
			return nil, disagree()
		case opponent == 0:
			if !scored {
				score = card.byeSpread()
			}
			games = append(games, Pairing{Round: round, Players: []string{card.Name}, Scores: []int{score}})
			continue
		case opponent > len(cards) || opponent == i+1 || cards[opponent-1].opponents[round] != i+1:
			return nil, disagree()
		case opponent < i+1:
			continue
		}
		game, agreed := pair(card, cards[opponent-1], round)
		if !agreed {
			return nil, disagree()
		}
		if game.Table != "" && boards[game.Table] {
			return nil, atLine(card.line, message.New("pairings.table_taken", "table", game.Table, "round", round))
		}
		games, boards[game.Table] = append(games, game), true
	}
	return games, nil
}

func (c scorecard) byeSpread() int {
	if c.absence != nil {
		return c.absence[1]
	}
	return usualBye
}

// pair returns the game of two opponents, and whether their lines agree on who starts and on whether it was played.
func pair(a, b scorecard, round int) (game Pairing, agreed bool) {
	if a.turn[round] == replies || b.turn[round] == starts {
		a, b = b, a
	}
	game = Pairing{Round: round, Players: []string{a.Name, b.Name}}
	game.Draw = a.turn[round] != starts && b.turn[round] != replies
	if board := cmp.Or(a.boards[round], b.boards[round]); board != 0 {
		game.Table = strconv.Itoa(board)
	}
	first, hasFirst := a.scores[round]
	second, hasSecond := b.scores[round]
	if hasFirst {
		game.Scores = []int{first, second}
	}
	return game, hasFirst == hasSecond && a.turn[round] != replies && b.turn[round] != starts
}

// TSH returns the division as tsh's file. Comments, ratings and tsh's other fields are as they were read.
func (d Division) TSH() []byte {
	var file strings.Builder
	comment := func(lines []string) {
		for _, line := range lines {
			fmt.Fprintln(&file, line)
		}
	}
	for _, card := range d.scorecards() {
		comment(card.Comments)
		fmt.Fprintf(&file, "%-22s %4s %s; %s", cmp.Or(card.Listed, listable(card.Name)), cmp.Or(card.Rating, "0"),
			list(card.opponents), list(card.scores))
		for _, text := range card.fields() {
			fmt.Fprint(&file, "; ", text)
		}
		fmt.Fprintln(&file)
	}
	comment(d.Footer)
	if latin, err := charmap.Windows1252.NewEncoder().String(file.String()); err == nil && !d.UTF8 {
		return []byte(latin)
	}
	return []byte(file.String())
}

func (d Division) scorecards() []scorecard {
	cards, numbers := make([]scorecard, len(d.Players)), d.numbers()
	for i, p := range d.Players {
		cards[i] = scorecard{
			Player: p, opponents: map[int]int{}, scores: map[int]int{}, boards: map[int]int{}, turn: map[int]int{},
		}
	}
	for _, p := range d.Pairings {
		for i, name := range p.Players {
			card := cards[numbers[Key(name)]-1]
			card.boards[p.Round], _ = strconv.Atoi(p.Table) // 0 for a bye, or a table's id
			if p.Scores != nil {
				card.scores[p.Round] = p.Scores[i]
			}
			switch {
			case p.IsBye():
				card.opponents[p.Round], card.turn[p.Round] = 0, sitsOut
			case p.Draw:
				card.opponents[p.Round], card.turn[p.Round] = numbers[Key(p.Players[1-i])], card.undecidedAs(p.Round)
			default:
				card.opponents[p.Round], card.turn[p.Round] = numbers[Key(p.Players[1-i])], starts+i
			}
		}
	}
	return cards
}

// undecidedAs keeps tsh's word that the players must draw. Otherwise tsh is left to decide who starts.
func (c scorecard) undecidedAs(round int) int {
	for _, text := range c.Fields {
		if words := strings.Fields(text); words[0] == startsField && round < len(words) {
			if words[round] == strconv.Itoa(draws) {
				return draws
			}
		}
	}
	return undecided
}

// fields returns those that follow the scores, with boards and starts as they now are.
func (c scorecard) fields() []string {
	fields := slices.DeleteFunc(slices.Clone(c.Fields), func(text string) bool {
		name, _, _ := strings.Cut(text, " ")
		return name == boardField || name == startsField
	})
	if len(c.opponents) == 0 {
		return fields
	}
	return append([]string{boardField + " " + list(c.boards), startsField + " " + list(c.turn)}, fields...)
}

func list(values map[int]int) string {
	var words []string
	for round, found := 1, 0; found < len(values); round++ {
		value, known := values[round]
		if !known {
			words = append(words, unknown)
			continue
		}
		words, found = append(words, strconv.Itoa(value)), found+1
	}
	return strings.Join(words, " ")
}

// unlistable finds what tsh would take for a comment, the end of a field, or the rating.
var unlistable = regexp.MustCompile(`^#|[;\\]|(^| )\d`)

// listable returns a name from a CSV file as tsh can read it.
func listable(name string) string {
	return unlistable.ReplaceAllStringFunc(name, func(found string) string {
		return "_" + strings.TrimLeft(found, ` #;\`)
	})
}
