package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

func (c *club) awaitScreen(what string, wanted func(display.Screen) bool) {
	c.t.Helper()
	mqtttest.Eventually(c.t, what, func() bool {
		var screen display.Screen
		return json.Unmarshal(c.Latest(api.TopicScreen), &screen) == nil && wanted(screen)
	})
}

func TestBrowserGuidesTheFirstOwner(t *testing.T) {
	c := newClub(t)
	c.Show(photoOf(board.Board{}))
	c.awaitScreen("the owner's QR code", func(screen display.Screen) bool { return screen.QR != nil })
	var info api.Info
	check(t, json.Unmarshal(c.Latest(api.TopicInfo), &info))
	owner := c.phone(strings.TrimPrefix(info.OwnerURL, info.URL+"/"))
	owner.sees("Which language do you play in?")
	owner.inspect("guide-language")
	c.awaitScreen("the QR code to go", func(screen display.Screen) bool { return screen.QR == nil })

	owner.tap("English")
	owner.shows(".aim img")
	owner.tap("Next")
	c.awaitScreen("the trial", func(screen display.Screen) bool { return screen.Title == "Test" })
	owner.inspect("guide-keys")
	owner.tap("Next", "Make a sound", "Next", "Check the table")
	owner.sees("word list: builtin")
	owner.sees("focus")
	owner.inspect("guide-health")

	french := message.Locale("fr")
	owner.tap("Owner", "Open the guide", "Français")
	owner.sees(french.Say("page.owner.aim_how"))
	await[bool](owner, `location.hash = "#/guide/6"; true`)
	await[bool](owner, `document.querySelector("select[name=language]")?.value === "french"`)

	c.NewGame("Ann", "Ben")
	c.want(http.StatusConflict, "disturb", c.owner(), "POST /api/trial", map[string]any{})
}
