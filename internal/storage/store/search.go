package store

import (
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/search"
	"golang.org/x/text/unicode/norm"
)

// A Query picks games. Its zero value picks all.
type Query struct {
	Player      string    // a part of a name, in any case, with or without its accents
	Name        string    // a player's whole name, as a [Career] has it
	Word        string    // any word made by a play that stands
	From, Until time.Time // started at or after From, and before Until
	Skip, Limit int       // Limit 0 is no limit
}

// A Summary is a game's line in a list.
type Summary struct {
	ID       string
	Started  time.Time
	Language string
	Rules    string
	Friendly bool
	Finished bool
	Players  []Standing
}

// A Standing is a player's result in a game, so far.
type Standing struct {
	Name     string
	Score    int
	Won      bool // alone or in a tie
	Computer int  // its strength; 0 for a person
}

// Search lists games, the latest first.
func (s *Store) Search(q Query) ([]Summary, error) {
	where, args := []string{"true"}, []any{}
	add := func(wanted bool, condition string, arg any) {
		if wanted {
			where, args = append(where, condition), append(args, arg)
		}
	}
	if q.Player != "" {
		names, err := s.namesWith(q.Player)
		if err != nil {
			return nil, err
		}
		add(true, "number IN (SELECT game FROM players WHERE folded IN (SELECT value FROM json_each(?)))", names)
	}
	add(q.Name != "", "number IN (SELECT game FROM players WHERE folded = ?)", fold(q.Name))
	add(q.Word != "", "EXISTS (SELECT 1 FROM plays WHERE game = number AND instr(words, ?))",
		" "+strings.ToUpper(norm.NFC.String(strings.TrimSpace(q.Word)))+" ")
	add(!q.From.IsZero(), "started >= ?", q.From.Unix())
	add(!q.Until.IsZero(), "started < ?", q.Until.Unix())
	if q.Limit <= 0 {
		q.Limit = -1
	}
	query := `SELECT id, started, language, rules, friendly, finished,
		(SELECT json_group_array(
			json_object('Name', name, 'Score', score, 'Won', json(iif(won, 'true', 'false')), 'Computer', computer)
			ORDER BY seat)
			FROM players WHERE game = number), ` + indexText + `, index_checksum
		FROM games WHERE ` + strings.Join(where, " AND ") + " ORDER BY number DESC LIMIT ? OFFSET ?"
	return ask(s, func(db *sql.DB) ([]Summary, error) {
		return collect(db, scanSummary, query, append(args, q.Limit, q.Skip)...)
	})
}

// namesWith returns, as a JSON array, the folded names that hold a text.
func (s *Store) namesWith(part string) (string, error) {
	names, err := ask(s, func(db *sql.DB) ([]string, error) {
		return column[string](db, "SELECT DISTINCT folded FROM players")
	})
	if err != nil {
		return "", err
	}
	part = fold(part)
	pattern := search.New(language.Und, search.Loose).CompileString(part)
	found, err := json.Marshal(slices.DeleteFunc(names, func(name string) bool {
		at, _ := pattern.IndexString(name)
		return at < 0 && !strings.Contains(name, part)
	}))
	return string(found), err
}

func scanSummary(rows *sql.Rows, game *Summary) error {
	var started, sum int64
	var players []byte
	var index string
	err := rows.Scan(&game.ID, &started, &game.Language, &game.Rules, &game.Friendly, &game.Finished, &players,
		&index, &sum)
	if err != nil {
		return err
	}
	if err := checkIndex(index, sum); err != nil {
		return err
	}
	game.Started = time.Unix(started, 0)
	return json.Unmarshal(players, &game.Players)
}
