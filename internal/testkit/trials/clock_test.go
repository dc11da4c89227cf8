package trials_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/storage/store"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
)

// withOwnWallClock returns what sets the daemon's wall clock that many years from the true time.
func withOwnWallClock(t *testing.T, d *daemontest.Daemon) (jump func(years int)) {
	if runtime.GOARCH != "amd64" {
		t.Skip("testdata/clock.c is written for x86-64")
	}
	library, offset := filepath.Join(t.TempDir(), "clock.so"), filepath.Join(t.TempDir(), "offset")
	if out, err := exec.Command("gcc", "-shared", "-fPIC", "-O2", "-fno-stack-protector", "-Wl,--version-script=testdata/clock.map",
		fmt.Sprintf("-DOFFSET_FILE=%q", offset), fmt.Sprintf("-DLIBRARY=%q", library), "-o", library, "testdata/clock.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	d.Env = append(d.Env, "LD_PRELOAD="+library)
	return func(years int) {
		check(t, os.WriteFile(offset+".next", binary.NativeEndian.AppendUint64(nil, uint64(years*365*24*3600)), 0o600))
		check(t, os.Rename(offset+".next", offset))
	}
}

func TestWallClockJumps(t *testing.T) {
	d := daemontest.New(t)
	jump := withOwnWallClock(t, d)
	began := time.Now()
	d.Start().Must(api.Command{Cmd: api.CmdNewGame, NewGame: api.NewGame{
		Players: []string{"Ann", "Bob"}, Settings: json.RawMessage(`{"clock":1500}`),
	}})
	first := daemontest.Play("H8=C I8=A J8=T")
	first.ID = "first"
	d.Must(first)
	clocksAreTrue := func() {
		t.Helper()
		for _, left := range d.State().Clock.LeftMs {
			if used := 1500*time.Second - time.Duration(left)*time.Millisecond; used < 0 || used > time.Since(began)+time.Second {
				t.Errorf("a player is charged %v after %v", used, time.Since(began))
			}
		}
	}

	for _, step := range []struct {
		years int
		tiles string
	}{{3, "K8=S"}, {-3, "G8=S"}} {
		jump(step.years)
		d.Must(daemontest.Play(step.tiles))
		if year := time.Now().Add(time.Duration(step.years) * 365 * 24 * time.Hour).Year(); !strings.Contains(d.Log(), fmt.Sprintf("time=%d-", year)) {
			t.Fatalf("the daemon's clock did not jump to %d", year)
		}
		clocksAreTrue()
		if lines := len(d.State().Sheet); d.Ask(first).Status != api.StatusOK || len(d.State().Sheet) != lines {
			t.Error("a repeated command was not known for one")
		}
		late := mqtttest.Watch(t, d.Login(), daemontest.Prefix+api.TopicState)
		late.Await(daemontest.Prefix+api.TopicState, step.tiles[:2])
	}

	t.Log("a Pi with no clock of its own comes back from a power cut at another time")
	jump(1)
	survivesPowerCut(t, d)
	clocksAreTrue()

	jump(-5)
	d.NewGame("Cy", "Di")
	d.Must(daemontest.Play("H8=Q I8=I"))
	survivesPowerCut(t, d)
	archive := must(store.OpenShared(d.StateDir))
	defer archive.Close()
	if games := must(archive.Search(store.Query{})); len(games) != 2 || games[0].ID != d.State().Game {
		t.Errorf("the later game is not listed first: %+v", games)
	}
}
