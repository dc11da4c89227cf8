package store

import "database/sql"

// bestWords is how many words a Career lists.
const bestWords = 5

// A Career is a player's record over finished games. Friendly deals and games in which no word was played are left
// out, and a computer has none. Names that differ only in case are one player.
type Career struct {
	Name        string     `json:"name"`
	Games       int        `json:"games"`
	Wins        int        `json:"wins"`
	Draws       int        `json:"draws"`
	Losses      int        `json:"losses"`
	AverageGame float64    `json:"average_game"`
	AveragePlay float64    `json:"average_play"`
	BestGame    int        `json:"best_game"`
	BestWords   []BestWord `json:"best_words"`

	folded string
}

// A BestWord is the most that a player has scored with a word, and in which game.
type BestWord struct {
	Word  string `json:"word"`
	Score int    `json:"score"`
	Game  string `json:"game"`
}

const counted = `WITH counted AS (SELECT * FROM (
	SELECT players.*, id, sum(won) OVER (PARTITION BY game) AS winners FROM players JOIN games ON number = game
	WHERE finished AND NOT friendly AND EXISTS (SELECT 1 FROM plays WHERE game = number)
) WHERE NOT computer)`

// Careers lists every player's record, those with the most games first.
func (s *Store) Careers() ([]Career, error) {
	return ask(s, readCareers)
}

func readCareers(db *sql.DB) ([]Career, error) {
	careers, err := collect(db, scanCareer, counted+`
		SELECT folded, (SELECT name FROM players WHERE folded = c.folded ORDER BY game DESC),
			count(*), sum(won AND winners = 1), sum(won AND winners > 1), avg(score), max(score),
			total((SELECT sum(score) FROM plays WHERE game = c.game AND seat = c.seat)) /
				max(1, sum((SELECT count(*) FROM plays WHERE game = c.game AND seat = c.seat)))
		FROM counted c GROUP BY folded ORDER BY count(*) DESC, folded`)
	if err != nil {
		return nil, err
	}
	words, err := bestWordsByPlayer(db)
	for i := range careers {
		careers[i].BestWords = append([]BestWord{}, words[careers[i].folded]...)
	}
	return careers, err
}

func scanCareer(rows *sql.Rows, c *Career) error {
	err := rows.Scan(&c.folded, &c.Name, &c.Games, &c.Wins, &c.Draws, &c.AverageGame, &c.BestGame, &c.AveragePlay)
	c.Losses = c.Games - c.Wins - c.Draws
	return err
}

func bestWordsByPlayer(db *sql.DB) (map[string][]BestWord, error) {
	type owned struct {
		player string
		BestWord
	}
	// Beside max(), SQLite takes id from the row that holds the maximum.
	all, err := collect(db, func(rows *sql.Rows, w *owned) error {
		return rows.Scan(&w.player, &w.Word, &w.Score, &w.Game)
	}, counted+`,
		best AS (SELECT folded, word, max(plays.score) AS points, id
			FROM counted JOIN plays USING (game, seat) GROUP BY folded, word)
		SELECT folded, word, points, id
		FROM (SELECT *, row_number() OVER (PARTITION BY folded ORDER BY points DESC, word) AS place FROM best)
		WHERE place <= ? ORDER BY place`, bestWords)
	words := map[string][]BestWord{}
	for _, w := range all {
		words[w.player] = append(words[w.player], w.BestWord)
	}
	return words, err
}
