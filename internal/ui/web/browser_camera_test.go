package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/filmtest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

const (
	catTiles = "H8=C I8=A J8=T"
	topTiles = catTiles + " J9=O J10=P"
)

func TestOnlyOneOwnerSendsFramesWithinLimits(t *testing.T) {
	c := newClub(t, "--camera", "none")
	c.NewGame("Ann", "Bo")
	owner, frame := c.owner(), photoOf(laid(t, catTiles))
	c.want(http.StatusUnauthorized, "", nobody, "POST /api/frames", frame)
	c.want(http.StatusForbidden, "owner", c.seat("Ann"), "POST /api/frames", frame)
	c.want(http.StatusUnprocessableEntity, "JPEG", owner, "POST /api/frames", []byte("no picture"))
	c.want(http.StatusRequestEntityTooLarge, "", owner, "POST /api/frames", make([]byte, camera.MaxPhoneFrameBytes+1))
	c.want(http.StatusOK, "playing", owner, "POST /api/frames?sender=one", frame)
	c.want(http.StatusConflict, "another phone", owner, "POST /api/frames?sender=two", frame)
	c.want(http.StatusOK, "", owner, "DELETE /api/frames?sender=one", nil)
	if reply := c.Ask(api.Command{Cmd: api.CmdEndTurn}); reply.Cause != api.CauseCamera {
		t.Errorf("a press after the phone had finished: %+v", reply)
	}
}

func TestBrowserAPhoneBecomesTheCamera(t *testing.T) {
	c := newClub(t, "--camera", "none")
	c.NewGame("Ann", "Bo")
	film := filmtest.Write(t, "board.y4m", filmtest.Hold(photoOf(laid(t, catTiles)), 2))
	// Unlike 127.0.0.1, this name is no secure context, and so is like a table across the room.
	filming, stop, err := launch(
		chromedp.Flag("host-resolver-rules", "MAP table.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.IgnoreCertErrors, chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("use-fake-device-for-media-stream", true),
		chromedp.Flag("use-file-for-fake-video-capture", film))
	t.Cleanup(stop)
	check(t, err)
	lens := c.phoneIn(filming, "")
	table := strings.Replace(c.address(), "127.0.0.1", "http://table.local", 1)
	lens.do(chromedp.Navigate(table + "/#owner=" + c.codes.OwnerCode))
	lens.sees("browser will warn")
	lens.picture("owner-camera")
	lens.leaveBy("Use this phone as the camera")
	lens.sees("CAT would score 10")
	await[bool](lens, `location.protocol === "https:" && location.hash === "#/camera"`)
	lens.inspect("camera")

	ann := c.phoneIn(filming, "#join="+c.codes.JoinCode)
	ann.tap("Ann")
	ann.sees("Not played yet: CAT would score 10")
	ann.has("[data-square=J8].laid")
	ann.inspect("live-score")
	ann.tap("End turn")
	ann.lacks(".laid")
	if last := c.State().Last; last == nil || last.Score != 10 {
		t.Errorf("the press scored %+v", last)
	}

	c.Args = append(c.Args, "--https", "127.0.0.1:"+await[string](lens, `location.port`))
	c.Stop()
	lens.has("[role=alert]")
	c.Start()
	lens.sees("The table is receiving the picture")
	lens.do(chromedp.Navigate("about:blank"))
	mqtttest.Eventually(t, "the table to say that the frames have stopped", func() bool {
		return strings.Contains(string(c.Latest(api.TopicState)), "camera.phone_stopped")
	})
}

// leaveBy taps a button that leads to another site, and waits for its page.
func (p *phone) leaveBy(name string) {
	p.t.Helper()
	at := await[[2]float64](p, `centre(all("button").find((e) => nameOf(e) === %s))`, name)
	origin := await[string](p, `location.origin`)
	mqtttest.Eventually(p.t, "the next page", func() bool {
		// A script fails while its page is being left.
		loaded := chromedp.Evaluate[string](`document.readyState === "complete" ? location.origin : ""`)
		now, err := chromedp.Run(p.ctx, loaded)
		if now == origin {
			_ = chromedp.Do(p.ctx, chromedp.TapXY(at[0], at[1]))
		}
		return err == nil && now != "" && now != origin
	})
}

func TestBrowserAPhotoOfEachTurnBecomesAGame(t *testing.T) {
	c := newClub(t)
	var paths []string
	photos := map[string]string{"10.jpg": topTiles + " H9=X H10=Q", "9.jpg": topTiles, "8.jpg": catTiles}
	for name, tiles := range photos {
		paths = append(paths, filepath.Join(t.TempDir(), name))
		check(t, os.WriteFile(paths[len(paths)-1], photoOf(laid(t, tiles)), 0o600))
	}
	c.want(http.StatusBadRequest, "", c.guest(), "POST /api/transcript?player=Ann&player=Bo", []byte("no form"))
	p := c.phone("#join=" + c.codes.JoinCode)
	p.tap("Photo")
	p.fill("Players in order, with commas between", "Ann, Bo")
	p.tap("Choose the photos")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), paths))
	p.sees("3 plays were read")
	p.sees("Check this against 10.jpg")
	p.shows("dialog img")
	p.inspect("turn-photos")
	p.tap("Save this game")
	await[bool](p, `location.hash.startsWith("#/games/")`)
	c.want(http.StatusOK, `"name":"Bo","score":11`, nobody, "GET /api/games?word=TOP", nil)
}
