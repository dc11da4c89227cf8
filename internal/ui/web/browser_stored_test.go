package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
)

// downloaded taps a button, and returns the file that the page hands to the browser.
func (p *phone) downloaded(button string) []byte {
	p.t.Helper()
	await[bool](p, `window.saved = null;
		URL.createObjectURL = (blob) => {
			blob.bytes().then((bytes) => window.saved = btoa(String.fromCharCode(...bytes)));
			return "data:,";
		};
		HTMLAnchorElement.prototype.click = () => {}; true`)
	p.tap(button)
	return await[[]byte](p, `window.saved`)
}

func TestBrowserCorrectsAndDeletesAStoredGame(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Zoë")
	c.Must(daemontest.Play("H8=A I8=T"))
	c.Must(daemontest.Play("G8=C"))
	c.finish()
	old := c.State().Game
	c.NewGame("Joanna", "Ben")
	c.Must(daemontest.Play("H8=O I8=X"))

	records, owner := c.phone("#/games?player=zoe"), c.phone("")
	records.sees("Zoë")
	records.tap("Players")
	records.tapOn(`a[href$="name=Ann"]`)
	await[bool](records, `all(".games .result bdi").map(nameOf).join(" ") === "Ann Zoë"`)
	records.tap("Players")
	records.sees("CAT 5")

	owner.becomeOwner(c)
	owner.tap("Games")
	owner.tapOn(`a[href$="` + old + `"]`)
	owner.scores("4 5")
	owner.inspect("revise")
	owner.tap("Correct turn 2")
	owner.square("G8")
	owner.keys("Z")
	owner.tap("Save", "Allow ZAT")
	owner.scores("4 12")
	records.sees("ZAT 12")

	owner.tap("Leftover tiles of Zoë")
	owner.keys("QEEEEEE")
	owner.tapOn("dialog .primary")
	owner.scores("4 -4")
	if got := string(owner.downloaded("Download for Quackle")); !strings.Contains(got, "leftover -16 EEEEEEQ") {
		t.Errorf("got %s", got)
	}
	owner.tap("Delete this game")
	owner.tapOn(".danger")
	await[bool](owner, `all(".games .result bdi").map(nameOf).join(" ") === "Joanna Ben"`)
	await[bool](records, `all(".figures").length === 0`)
	if state := c.State(); len(state.Sheet) != 1 || state.Players[0].Name != "Joanna" {
		t.Errorf("the game in play became %+v", state)
	}
}

func TestBrowserShowsARecordsNotes(t *testing.T) {
	c := newClub(t)
	const record = ">a: 8G CAT +10 10\n#note <b>Bold</b> start\n>b: - +0 0\n#note scrabbletron: b resign\n"
	id := fetch[fields](c, c.guest(), "POST /api/games", fields{"record": record})["id"].(string)
	p := c.phone("#/games/" + id)
	p.tapOn(".sheet button")
	p.sees("<b>Bold</b> start")
}

func TestBrowserBackup(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	c.Must(daemontest.Play("H8=A I8=T"))
	c.finish()
	old := c.State().Game
	c.NewGame("Cy", "Di")
	c.rack("JKOQVXZ")
	c.Must(daemontest.Play("H8=O I8=X"))

	owner := c.phone("")
	owner.becomeOwner(c)
	file := owner.downloaded("Download a backup")
	unpacked, err := gzip.NewReader(bytes.NewReader(file))
	check(t, err)
	text, err := io.ReadAll(unpacked)
	check(t, err)
	if bytes.Contains(text, []byte("JK")) || !bytes.Contains(text, []byte(c.State().Game)) {
		t.Errorf("the game in play should be there without its racks:\n%s", text)
	}

	c.Must(api.Command{Cmd: api.CmdDeleteGame, Game: old})
	list := c.phone("#/games")
	list.sees("Cy")
	owner.upload("Restore a backup", "games.gz", file[:len(file)-9])
	owner.sees("damaged or cut short")
	owner.upload("Restore a backup", "games.gz", file)
	owner.sees("Games restored: 1. Here already: 1.")
	list.sees("Ann")
}

func TestBrowserAfterTheDatabaseIsEmptied(t *testing.T) {
	c := newClub(t)
	c.NewGame("Ann", "Ben")
	c.Show(photoOf(laid(t, "H8=Q I8=I")))
	c.Must(api.Command{Cmd: api.CmdEndTurn})
	c.Stop()
	check(t, os.Truncate(filepath.Join(c.StateDir, "games.db"), 0))
	c.Start()

	p := c.phone("")
	p.scores("22 0")
	p.sees("The stored games were damaged, and have been repaired. The one game is whole.")
	p.size(1600, 900)
	p.shows(".photo")
}

func TestBrowserWordLists(t *testing.T) {
	c := newClub(t)
	owner := c.phone("")
	owner.becomeOwner(c)
	const name, decomposed = "Oma's Wörter, 2026.txt", "Oma's Wo\u0308rter, 2026.txt"
	owner.upload("Upload a list", decomposed, []byte("nicht\nimmer\nwieder\nzwischen\nheute\nmachen\nschreiben\n"))
	owner.sees("Added " + name + ", with 7 words")
	owner.sees("seems to be in another language: German")
	owner.inspect("word-lists")

	owner.upload("Upload a list", name, []byte("zzz\nqi\n"))
	owner.tap("Replace it")
	owner.sees("with 2 words")
	c.start(api.NewGame{Players: []string{"Ann", "Ben"}, WordList: name})
	c.Must(daemontest.Play("H8=Z I8=z J8=z"))

	owner.tap("Remove " + name)
	owner.tapOn(".danger")
	await[bool](owner, `!document.body.textContent.includes("Remove Oma")`)
	c.want(404, "no such word list", c.owner(), "DELETE /api/word-lists?name=../../games.db", nil)

	check(t, os.WriteFile(filepath.Join(c.StateDir, "word-lists", "english", "copied.txt"), []byte("qi\n"), 0o600))
	owner.sees("Remove copied.txt")
	owner.fill("Word list", "copied.txt")
}
