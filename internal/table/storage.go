package table

import (
	"context"
	"slices"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/saved"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// checkStore looks for damage in the games that are not on the table. The store reports a repair through Changes.
func (t *Table) checkStore(ctx context.Context) {
	if err := t.Store.Check(ctx); err != nil && ctx.Err() == nil {
		t.Log.Error("the stored games cannot be checked", "error", err)
	}
}

// followStore takes in what a repair or a restored backup has done.
func (t *Table) followStore() {
	if err := t.readOwnWords(); err != nil {
		t.Log.Error("the players' own words cannot be read", "error", err)
	}
	t.noteDamage()
}

func (t *Table) readOwnWords() error {
	own, err := t.Store.OwnWords()
	for _, word := range own {
		t.own[word] = true
	}
	return err
}

func (t *Table) noteDamage() {
	d := t.Store.Damage()
	if d == t.damage {
		return
	}
	t.Log.Warn("the database was damaged, and is set aside", "cause", d.Cause, "file", d.File,
		"games_whole", d.Whole, "games_shortened", d.Shortened, "games_lost", d.Lost)
	t.damage, t.warnings[api.WarnDamage] = d, damageWarning(d)
}

func damageWarning(d saved.Damage) *message.Message {
	switch {
	case d.Shortened > 0 || d.Lost > 0:
		return message.New("warning.damage.some", "whole", d.Whole, "shortened", d.Shortened, "lost", d.Lost)
	case d.Whole == 0:
		return message.New("warning.damage")
	case d.Uncounted:
		return message.New("warning.damage.uncounted", "whole", d.Whole)
	}
	return message.New("warning.damage.all", "count", d.Whole)
}

// recallPhoto shows the newest photo that is stored of the game on the table, or none.
func (t *Table) recallPhoto() {
	t.photo.Store(nil)
	t.photoRevision = 0
	if t.game.Game == nil {
		return
	}
	for _, play := range slices.Backward(t.game.Plays()) {
		if jpeg, err := t.Store.Photo(t.game.ID, play.Event); err == nil {
			t.photo.Store(&jpeg)
			t.photoRevision = t.revision
			return
		}
	}
}
