package record

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/referee"
)

func (r *Record) lay(e event, m *move) error {
	play, err := r.readPlay(e.action, e.word)
	if err == nil {
		err = r.layout.Check(&r.board, play)
	}
	if err == nil && r.caseless {
		play, err = r.findBlanks(play, m)
	}
	if err != nil {
		return fmt.Errorf("%s at %s: %w", e.word, e.action, err)
	}
	m.kind, m.play, m.score = referee.Play, play, r.layout.Score(&r.board, r.set, play)
	r.board = *r.board.With(play)
	return nil
}

// parsePlace reads 8H as across from H8, and H8 as down from there.
func parsePlace(text string) (board.Square, board.Direction, error) {
	column := strings.TrimLeft(text, digits)
	direction, name := board.Across, column+text[:len(text)-len(column)]
	if column == text {
		direction = board.Down
	}
	square, err := board.ParseSquare(name)
	if err != nil {
		return 0, 0, errors.New("a place is like 8H for a word across, or H8 for one down, from A1 to O15")
	}
	return square, direction, nil
}

// readPlay takes the new tiles from a word whose old ones are dots, spelled out, or spelled in parentheses.
func (r *Record) readPlay(place, word string) (board.Play, error) {
	start, direction, err := parsePlace(place)
	if err != nil {
		return nil, err
	}
	if r.caseless {
		word = strings.ToUpper(word)
	}
	marks := slices.DeleteFunc(oneSquare.FindAllString(bracketed(word), -1), func(mark string) bool { return mark == "(" || mark == ")" })
	var play board.Play
	for i, mark := range marks {
		square, ok := start.Step(direction, i)
		if !ok {
			return nil, errors.New("the word runs off the board")
		}
		old := r.board[square]
		if mark == "." && old == board.Empty {
			return nil, fmt.Errorf("there is no tile on %v to play through", square)
		} else if mark == "." {
			continue
		}
		tile, err := r.set.ParseTile(mark)
		switch {
		case err != nil:
			return nil, err
		case old == board.Empty:
			play = append(play, board.Placement{Square: square, Tile: tile})
		case old.Letter() != tile.Letter() && old != board.Blank:
			return nil, fmt.Errorf("%v already holds %s", square, r.set.Text(old))
		}
	}
	return play, nil
}

// isCaseless reports whether a whole file has been put in one case, pragmas and all.
func isCaseless(lines []gcgLine) bool {
	var capitals, small, pragmas bool
	for _, line := range lines {
		capitals = capitals || line.Text != strings.ToLower(line.Text)
		small = small || line.Text != strings.ToUpper(line.Text)
		pragmas = pragmas || strings.HasPrefix(line.keyword, "#player")
	}
	return pragmas && capitals != small
}

// findBlanks marks the fewest blanks that make a play fit its rack and its written score.
func (r *Record) findBlanks(play board.Play, m *move) (board.Play, error) {
	for blanks := range m.rack.Count(board.Blank) + 1 {
		var fits []board.Play
		for chosen := range uint(1) << len(play) {
			if bits.OnesCount(chosen) != blanks {
				continue
			}
			tried := slices.Clone(play)
			for i := range tried {
				tried[i].Tile |= board.Blank * board.Tile(chosen>>i&1)
			}
			if _, missing := m.rack.Without(tried.Rack()); len(missing) == 0 && r.layout.Score(&r.board, r.set, tried) == m.score {
				fits = append(fits, tried)
			}
		}
		if len(fits) == 1 {
			return fits[0], nil
		} else if len(fits) > 1 {
			return nil, errors.New("the file is all in one case, so which tile is the blank cannot be told: write blanks alone in lower case")
		}
	}
	return play, nil
}
