package web

import (
	"bytes"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
)

// backup is made whole before it is sent, so that a failure is a refusal and not a short file.
func (s *Server) backup(c *call) error {
	var secret string
	if game, err := s.Store.Load(s.Table.State().Game); err == nil && s.hidesRacks(game) && !hasOpenRacks(game) {
		secret = game.ID
	}
	var file bytes.Buffer
	if _, _, err := s.Store.BackupHidingRacks(c.Context(), &file, secret); err != nil {
		return err
	}
	return c.attach("scrabbletron-"+time.Now().Format(time.DateOnly)+".gz", "application/gzip", file.Bytes())
}

// hasOpenRacks holds where the table deals the tiles, and so could not go on without them.
func hasOpenRacks(game store.Game) bool { return game.Setup().Friendly || game.Setup().NoBoard }

func (s *Server) restore(c *call) error {
	data, err := c.body("backup", store.MaxBackupSize)
	if err != nil {
		return err
	}
	backup, err := store.ReadBackup(c.Context(), data)
	if err != nil {
		return unusable(err)
	}
	count, err := s.Store.Restore(backup)
	if err != nil {
		return err
	}
	return c.reply(count)
}
