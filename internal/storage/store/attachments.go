package store

import "database/sql"

// Attach keeps something that was worked out from a game, such as its review, until the game changes or is deleted.
// It keeps nothing if the stored game has moved on from g. Attachments are in no backup, and a repair drops them.
func (s *Store) Attach(g Game, key string, value []byte) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO attachments SELECT number, ?, ?, ? FROM games
			WHERE id = ? AND (SELECT count(*) FROM events WHERE game = number) = ?`,
			key, attachmentChecksum(g, key, value), append([]byte{}, value...), g.ID, len(g.Events()))
		return err
	})
}

// Attachment returns what [Store.Attach] kept for the game as it stands in g. One that cannot be read is not found.
func (s *Store) Attachment(g Game, key string) (value []byte, found bool) {
	var sum int64
	err := s.use(func(db *sql.DB) error {
		return queryRow(db, `SELECT attachments.checksum, value FROM attachments JOIN games ON number = game
			WHERE id = ? AND key = ?`, []any{g.ID, key}, &sum, &value)
	})
	if err != nil || sum != int64(attachmentChecksum(g, key, value)) {
		return nil, false
	}
	return value, true
}

// attachmentChecksum knows a game's state by the number of its events, which are only ever added to.
func attachmentChecksum(g Game, key string, value []byte) uint32 {
	return checksum(0, g.ID, len(g.Events()), key, string(value))
}
