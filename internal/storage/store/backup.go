package store

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/referee"
)

// The limits of a backup that is restored.
const (
	MaxBackupSize   = 64 << 20
	maxUnpackedSize = 1 << 30
	maxBackupLine   = 4 << 20
)

const (
	backupKind   = "scrabbletron backup"
	backupFormat = 2
)

// A backupHead is the first line of a backup, which is JSON lines in gzip. Each line after it is a gameText.
type backupHead struct {
	Kind     string    `json:"kind"`
	Format   int       `json:"format"`
	OnTable  string    `json:"on_table,omitempty"`
	OwnWords []OwnWord `json:"own_words"`
}

// Backup writes every game and the players' own words as they stand at one moment, without holding up play.
// It returns how many games it wrote, and how many it left out as damaged. A daemon's store is repaired first.
func (s *Store) Backup(ctx context.Context, to io.Writer) (games, damaged int, err error) {
	return s.backUp(ctx, to, "")
}

// BackupHidingRacks is [Store.Backup] for somebody who may not know the racks of one game.
func (s *Store) BackupHidingRacks(ctx context.Context, to io.Writer, game string) (games, damaged int, err error) {
	return s.backUp(ctx, to, game)
}

func (s *Store) backUp(ctx context.Context, to io.Writer, secret string) (games, damaged int, err error) {
	if s.lock != nil {
		if err := s.Check(ctx); err != nil {
			return 0, 0, err
		}
	}
	packed := gzip.NewWriter(to)
	lines := json.NewEncoder(packed)
	_, err = s.try(func(db *sql.DB) error {
		return atOneMoment(db, func(tx querier) error {
			table, err := readSnapshot(tx)
			if err != nil {
				return err
			}
			if err := lines.Encode(backupHead{backupKind, backupFormat, table.Game.ID, table.OwnWords}); err != nil {
				return err
			}
			games, err = backUpGames(tx, lines, secret)
			damaged = table.Games - games
			return err
		})
	})
	if err != nil {
		return 0, 0, err
	}
	return games, damaged, packed.Close()
}

func backUpGames(tx querier, lines *json.Encoder, secret string) (games int, err error) {
	numbers, err := gameNumbers(tx)
	if err != nil {
		return 0, err
	}
	for _, number := range numbers {
		text, err := textReader{db: tx}.read("number", number)
		if isDamage(err) {
			continue
		} else if err != nil {
			return games, err
		}
		if text.ID == secret {
			text = text.withoutRacks()
		}
		if err := lines.Encode(text); err != nil {
			return games, err
		}
		games++
	}
	return games, nil
}

// A Backup is a file from [Store.Backup] that has been found sound.
type Backup struct {
	data []byte
	head backupHead
}

// validID is what an id must look like, since it goes into addresses and the names of files.
var validID = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

// ReadBackup checks a whole backup, and replays every game in it. Its error is a message for the owner.
func ReadBackup(ctx context.Context, data []byte) (*Backup, error) {
	b := &Backup{data: data}
	// Unpacked once before anything is replayed, so that damage and excess are refused quickly.
	if err := b.each(func(gameText) error { return ctx.Err() }); err != nil {
		return nil, err
	}
	err := b.each(func(text gameText) error {
		if _, err := text.game(); err != nil {
			return message.New("backup.bad_game", "id", text.ID, "why", err)
		}
		return ctx.Err()
	})
	return b, err
}

func (b *Backup) each(visit func(gameText) error) error {
	tooLarge := message.New("backup.too_large", "size", MaxBackupSize>>20)
	if len(b.data) > MaxBackupSize {
		return tooLarge
	}
	packed, err := gzip.NewReader(bytes.NewReader(b.data))
	if err != nil {
		return message.New("backup.not_one")
	}
	unpacked := &io.LimitedReader{R: packed, N: maxUnpackedSize}
	lines := bufio.NewScanner(unpacked)
	lines.Buffer(nil, maxBackupLine)
	lines.Scan()
	err = json.Unmarshal(lines.Bytes(), &b.head)
	switch {
	case lines.Err() != nil && !errors.Is(lines.Err(), bufio.ErrTooLong):
		return message.New("backup.damaged")
	case err != nil || b.head.Kind != backupKind:
		return message.New("backup.not_one")
	case b.head.Format > backupFormat:
		return message.New("backup.newer")
	}
	sound := true
	for sound && lines.Scan() {
		var text gameText
		sound = json.Unmarshal(lines.Bytes(), &text) == nil && validID.MatchString(text.ID)
		if !sound {
			break
		}
		if err := visit(text); err != nil {
			return err
		}
	}
	switch {
	case unpacked.N == 0:
		return tooLarge
	case !sound || lines.Err() != nil:
		return message.New("backup.damaged")
	}
	return nil
}

// Restored counts the games of a backup.
type Restored struct {
	Added int `json:"added"` // the store lacked them, or had only their beginning
	Kept  int `json:"kept"`  // the store's own version stands
}

// restoreBatch is how many games are restored in a transaction, and so how many a move may have to wait for.
const restoreBatch = 20

// Restore adds a backup's games and own words to those in the store. It removes nothing, and leaves the game on the
// table alone, so it is safe during play and safe to repeat. A table that has had no game, and whose daemon
// is not running, gets the backup's.
func (s *Store) Restore(b *Backup) (count Restored, err error) {
	defer s.signal()
	var batch []gameText
	flush := func() error {
		added, err := s.restoreGames(batch)
		if err == nil {
			count.Added += added
			count.Kept += len(batch) - added
		}
		batch = nil
		return err
	}
	err = b.each(func(text gameText) error {
		batch = append(batch, text)
		if len(batch) < restoreBatch {
			return nil
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return count, err
	}
	return count, s.write(func(tx *sql.Tx) error {
		w := writer{tx: tx}
		w.addOwnWords(b.head.OwnWords)
		if !s.daemonRuns() {
			w.exec("INSERT OR IGNORE INTO tabletop VALUES (1, ?, 1, 'null')", b.head.OnTable)
		}
		return w.err
	})
}

func (s *Store) restoreGames(batch []gameText) (added int, err error) {
	// Replayed outside the transaction, which leaves the table its turn to write.
	games := make([]Game, len(batch))
	for i, text := range batch {
		if games[i], err = text.game(); err != nil {
			return 0, err
		}
	}
	err = s.write(func(tx *sql.Tx) error {
		added = 0
		onTable, err := gameOnTable(tx)
		if err != nil {
			return err
		}
		for i, text := range batch {
			stored, err := textReader{db: tx}.read("id", text.ID)
			if err != nil && !errors.Is(err, ErrNoSuchGame) && !errors.Is(err, errDamaged) {
				return err
			}
			if err == nil && (!text.continues(stored) || text.ID == onTable && s.daemonRuns()) {
				continue
			}
			if err := writeText(tx, text, games[i].Game); err != nil {
				return err
			}
			added++
		}
		return nil
	})
	return added, err
}

// continues holds also if the earlier game came from a backup that hid its racks, and this one adds only those.
func (t gameText) continues(earlier gameText) bool {
	n, hidden, earlierHidden := len(earlier.Events), t.withoutRacks().Events, earlier.withoutRacks().Events
	addsRacks := slices.Equal(earlier.Events, earlierHidden) && !slices.Equal(t.Events, hidden)
	return (len(hidden) > n || len(hidden) == n && addsRacks) && slices.Equal(hidden[:n], earlierHidden)
}

// storedTile matches one tile of a stored rack.
var storedTile = regexp.MustCompile(`\[[^\]]*\]|.`)

// withoutRacks keeps every event, and no tile that has not been shown. A short rack stays, as it empties the bag.
func (t gameText) withoutRacks() gameText {
	t.Events = slices.Clone(t.Events)
	for i, body := range t.Events {
		var event storedEvent
		_ = json.Unmarshal([]byte(body), &event) // it has been replayed, or has its checksum
		for e := &event; e != nil; e = e.With {
			if e.Kind != referee.Leftover && e.Kind != referee.Recount && !e.Short {
				e.Count = max(e.Count, len(storedTile.FindAllString(e.Returned, -1)))
				e.Rack, e.Returned = "", ""
			}
		}
		hidden, _ := json.Marshal(event) // it holds only text and numbers
		t.Events[i] = string(hidden)
	}
	return t
}
