package web_test

import (
	"net/http"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/remote/seats"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
)

func TestBrowserJudgesWordsAndTellsTheirMeanings(t *testing.T) {
	c := newClub(t)
	visitor := c.phone("")
	visitor.tap("Is it a word?")
	visitor.fill("Word", "geese zqx")
	visitor.tap("Look it up")
	visitor.sees("GEESE is a word.")
	visitor.sees("ZQX is not a word.")
	visitor.sees("birds")
	visitor.inspect("judge")
	visitor.tap("Close")

	c.NewGame("Ann", "Ben")
	c.Must(daemontest.Play("H8=O I8=W J8=L"))
	visitor.tapOn(".sheet button")
	visitor.sees("bird of prey")

	ben := c.seated("Ben")
	ben.enterRack("AEINRST")
	ben.tap("Hint", "Where?", "Which word?")
	ben.tapOn(".dock .quiet")
	ben.sees("is a word.")

	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, Rules: "international"})
	visitor.lacks("dialog")
	c.want(http.StatusOK, "table.judge_shut", seats.Credential{}, "GET /api/judge?words=owl", nil)
}
