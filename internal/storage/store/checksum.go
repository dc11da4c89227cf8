package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"time"
)

// checksum continues a CRC-32 over strings, whole numbers and booleans. How it does so is part of the stored format.
func checksum(sum uint32, values ...any) uint32 {
	var text []byte
	for _, value := range values {
		text = append(fmt.Append(text, value), 0)
	}
	return crc32.Update(sum, crc32.IEEETable, text)
}

// A gameText is a game as the database, the second copy and a backup all hold it.
type gameText struct {
	Number  int64    `json:"number"` // its place in the archive; 0 for the next
	ID      string   `json:"id"`
	Started int64    `json:"started"`
	Setup   string   `json:"setup"`
	Events  []string `json:"events"`
}

func textOf(g Game) (gameText, error) {
	setup, err := encodeSetup(g.Setup())
	if err != nil {
		return gameText{}, err
	}
	text := gameText{ID: g.ID, Started: g.Started.Unix(), Setup: string(setup)}
	for _, e := range g.Events() {
		body, err := json.Marshal(encodeEvent(g.Setup().Tiles, e))
		if err != nil {
			return gameText{}, err
		}
		text.Events = append(text.Events, string(body))
	}
	return text, nil
}

func (t gameText) game() (Game, error) {
	g, err := decodeGame(t.Setup, t.Events)
	return Game{ID: t.ID, Started: time.Unix(t.Started, 0), Game: g}, err
}

// checksums returns that of the set-up, and then that of the game up to each event. The last is the whole game's.
func (t gameText) checksums() []uint32 {
	sums := []uint32{checksum(0, t.ID, t.Started, t.Setup)}
	for i, body := range t.Events {
		sums = append(sums, checksum(sums[i], body))
	}
	return sums
}

func (t gameText) checksum() uint32 { return t.checksums()[len(t.Events)] }

// A textReader reads games' rows.
type textReader struct {
	db      querier
	format1 bool // the tables have no columns for checksums
	lenient bool // a row with no checksum is believed, and so is a game that has its checksum among damaged rows
}

// read takes the set-up and the events in one statement, and so from one moment. With an
// error it returns as much of the game as is sound: no set-up, or the events before the damage.
func (r textReader) read(column string, key any) (gameText, error) {
	sums := "games.checksum, events.checksum"
	if r.format1 {
		sums = "NULL, NULL"
	}
	type row struct {
		seq, sum sql.NullInt64
		body     sql.NullString
	}
	var text gameText
	var whole sql.NullInt64
	rows, err := collect(r.db, func(rows *sql.Rows, e *row) error {
		return rows.Scan(&text.Number, &text.ID, &text.Started, &text.Setup, &e.seq, &e.body, &whole, &e.sum)
	}, "SELECT number, id, started, setup, seq, body, "+sums+
		" FROM games LEFT JOIN events ON game = number WHERE "+column+" = ? ORDER BY seq", key)
	if err == nil && len(rows) == 0 {
		return text, ErrNoSuchGame
	}
	sum := text.checksum()
	for i, e := range rows {
		next := checksum(sum, e.body.String)
		if !e.seq.Valid {
			break
		}
		if e.seq.Int64 != int64(i) || !r.agrees(e.sum, next) {
			err = fmt.Errorf("%w: event %d is not as it was stored", errDamaged, i+1)
			break
		}
		text.Events, sum = append(text.Events, e.body.String), next
	}
	if r.lenient && whole.Valid && whole.Int64 == int64(sum) {
		return text, nil // any damage lies beyond the game's last event
	}
	if err == nil && !r.agrees(whole, sum) {
		err = fmt.Errorf("%w: a game is not as it was stored", errDamaged)
	}
	if err != nil && len(text.Events) == 0 {
		text.Setup = ""
	}
	return text, err
}

func (r textReader) agrees(stored sql.NullInt64, sum uint32) bool {
	if !stored.Valid {
		return r.lenient
	}
	return stored.Int64 == int64(sum)
}

// indexText is, for a row of games, all that lists and players' records are answered from.
const indexText = `concat_ws('|', number, id, started, language, rules, friendly, finished,
	(SELECT group_concat(concat_ws(',', seat, name, folded, score, won, computer) ORDER BY seat)
		FROM players WHERE game = number),
	(SELECT group_concat(concat_ws(',', turn, seat, word, words, tiles, score) ORDER BY turn)
		FROM plays WHERE game = number))`

func (w *writer) sumIndex(number int64) {
	var text string
	if w.err == nil {
		w.err = queryRow(w.tx, "SELECT "+indexText+" FROM games WHERE number = ?", []any{number}, &text)
	}
	w.exec("UPDATE games SET index_checksum = ? WHERE number = ?", checksum(0, text), number)
}

func checkIndex(text string, stored int64) error {
	if int64(checksum(0, text)) != stored {
		return fmt.Errorf("%w: a game's result is not as it was stored", errDamaged)
	}
	return nil
}
