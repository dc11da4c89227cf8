package web

import (
	"bytes"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/referee"
)

// backup is made whole before it is sent, so that a failure is a refusal and not a short file.
func (s *Server) backup(c *call) error {
	var secret string
	switch game, err := s.Store.Load(s.Table.State().Game); {
	case err != nil || !s.hidesRacks(game) || game.Setup().Friendly: // a friendly deal's racks are open
	case game.Setup().NoBoard && game.Phase() != referee.Over: // the table deals, so the game needs its racks
		return refuse(http.StatusConflict, "web.backup_shows_racks")
	case !game.Setup().NoBoard:
		secret = game.ID
	}
	var file bytes.Buffer
	if _, _, err := s.Store.BackupHidingRacks(c.Context(), &file, secret); err != nil {
		return err
	}
	return c.attach("scrabbletron-"+time.Now().Format(time.DateOnly)+".gz", "application/gzip", file.Bytes())
}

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
