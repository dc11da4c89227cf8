package web

import (
	"context"
	"net/http"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// A SelfCheck tries the parts of a running table.
type SelfCheck interface {
	// Findings runs doctor's checks.
	Findings(context.Context) []api.Finding
	// Keys puts the keypad and the display on trial for a few seconds, and returns the keys pressed in that trial.
	Keys(context.Context, message.Locale) []string
	// Sound beeps and speaks.
	Sound(message.Locale)
}

// A checkUp is what doctor finds.
type checkUp struct {
	Findings []api.Finding `json:"findings"`
}

// A keyTrial is the keys that have been pressed since a trial began.
type keyTrial struct {
	Pressed []string `json:"pressed,omitempty"`
}

func (s *Server) doctor(c *call) error { return c.reply(checkUp{s.SelfCheck.Findings(c.Context())}) }

func (s *Server) trial(c *call) error {
	var sent struct {
		Locale string
		Sound  bool
	}
	if err := c.decode(&sent, maxJSONSize); err != nil {
		return err
	}
	if inPlay(s.Table.State()) {
		return refuse(http.StatusConflict, "web.not_during_game")
	}
	var locale message.Locale
	if err := locale.Set(sent.Locale); err != nil {
		return unusable(err)
	}
	if sent.Sound {
		s.SelfCheck.Sound(locale)
	}
	return c.reply(keyTrial{s.SelfCheck.Keys(c.Context(), locale)})
}
