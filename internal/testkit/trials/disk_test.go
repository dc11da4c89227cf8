package trials_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/testkit/daemontest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/mqtttest"
	"github.com/scrabbletron/scrabbletron/internal/testkit/nstest"
)

// onSmallDisk plays CAT with the state folder on a file system of its own.
func onSmallDisk(t *testing.T) (d *daemontest.Daemon, disk string) {
	disk = t.TempDir()
	nstest.Do(t, "mount -t tmpfs -o size=16m card "+disk)
	t.Cleanup(func() { nstest.Do(t, "umount "+disk) })
	d = daemontest.New(t)
	d.StateDir = filepath.Join(disk, "state")
	d.Start().NewGame("Ann", "Bob")
	d.Must(daemontest.Play("H8=C I8=A J8=T"))
	return d, disk
}

func fill(t *testing.T, disk string) (free func()) {
	filler := filepath.Join(disk, "filler")
	if err := os.WriteFile(filler, make([]byte, 17<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
	return func() { check(t, os.Remove(filler)) }
}

func storageWarning(d *daemontest.Daemon) bool {
	return slices.ContainsFunc(d.State().Warnings, func(w api.Warning) bool { return w.Kind == "storage" })
}

// refusesUntil presses for CATS while the disk is at fault, and again once it is mended.
func refusesUntil(t *testing.T, d *daemontest.Daemon, reason string, mend func()) {
	t.Helper()
	events := mqtttest.Watch(t, d.Login(), daemontest.Prefix+api.TopicEvent)
	d.Show(photoOfTiles("H8=C I8=A J8=T K8=S"))
	if reply := d.Ask(endTurn); reply.Cause != api.CauseStorage || !strings.Contains(reply.Reason, reason) {
		t.Fatalf("the press was answered with %+v", reply)
	}
	events.Settle()
	if state := d.State(); len(state.Board) != 3 || state.Turn != 1 || len(events.Topics("")) > 0 {
		t.Errorf("a move that was not stored was announced: %v, %v", state.Board, events.Topics(""))
	}
	if !storageWarning(d) {
		t.Errorf("the players are not warned: %v", d.State().Warnings)
	}
	mend()
	if reply := d.Must(endTurn); reply.Move.Score != 6 || storageWarning(d) {
		t.Errorf("once mended: %+v, warning of %v", reply.Move, d.State().Warnings)
	}
	survivesPowerCut(t, d)
}

func TestDiskFillsInMidGame(t *testing.T) {
	nstest.Run(t, func() {
		d, disk := onSmallDisk(t)
		refusesUntil(t, d, "the disk is full", fill(t, disk))
	})
}

func TestDiskIsFullAtTheStart(t *testing.T) {
	nstest.Run(t, func() {
		d, disk := onSmallDisk(t)
		d.Stop()
		free := fill(t, disk)
		refusesUntil(t, d.Start(), "the disk is full", free)
	})
}

func TestDiskIsReadOnlyAtTheStart(t *testing.T) {
	for name, end := range map[string]syscall.Signal{"after a shutdown": syscall.SIGTERM, "after a power cut": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			nstest.Run(t, func() {
				d, disk := onSmallDisk(t)
				if end == syscall.SIGKILL {
					d.Kill()
				} else {
					d.Stop()
				}
				nstest.Do(t, "mount -o remount,ro "+disk)
				refusesUntil(t, d.Start(), "read-only", func() { nstest.Do(t, "mount -o remount,rw "+disk) })
			})
		})
	}
}

// A failing card turns read-only under open files. No mount can be told to do that, but
// a file size limit of zero likewise fails every write to them.
func TestDiskStopsTakingWrites(t *testing.T) {
	d := daemontest.Start(t)
	d.NewGame("Ann", "Bob")
	d.Must(daemontest.Play("H8=C I8=A J8=T"))
	var usual unix.Rlimit
	check(t, unix.Prlimit(d.PID(), unix.RLIMIT_FSIZE, nil, &usual))
	check(t, unix.Prlimit(d.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil))
	refusesUntil(t, d, "the disk cannot be written", func() { check(t, unix.Prlimit(d.PID(), unix.RLIMIT_FSIZE, &usual, nil)) })
}

func TestPhotosGiveWayToMoves(t *testing.T) {
	for when, end := range map[string]func(*testing.T, *daemontest.Daemon){
		"in mid-game":       nil,
		"after a shutdown":  func(_ *testing.T, d *daemontest.Daemon) { d.Stop() },
		"after a power cut": cutPower,
	} {
		t.Run(when, func(t *testing.T) {
			nstest.Run(t, func() {
				d, disk := onSmallDisk(t)
				d.Show(photoOfTiles("H8=C I8=A J8=T K8=S"))
				d.Must(endTurn)
				mqtttest.Eventually(t, "the photo to be kept", func() bool {
					photos, _ := filepath.Glob(filepath.Join(d.StateDir, "photos", "*"))
					return len(photos) == 1 && bytes.HasSuffix(must(os.ReadFile(photos[0])), []byte{0xFF, 0xD9})
				})
				if end != nil {
					end(t, d)
				}
				free := fill(t, disk)
				if end != nil {
					d.Start()
				}
				d.Must(daemontest.Play("G8=S"))
				free()
				survivesPowerCut(t, d)
			})
		})
	}
}

// cutPower leaves the database's log with no index, as when others have taken the room that it is rebuilt in.
func cutPower(t *testing.T, d *daemontest.Daemon) {
	d.Kill()
	check(t, os.Remove(filepath.Join(d.StateDir, "games.db-shm")))
}

// Status 1 has systemd try again, so the table is back once there is room.
func TestALogThatAFullDiskHidesIsNotLost(t *testing.T) {
	nstest.Run(t, func() {
		d, disk := onSmallDisk(t)
		cutPower(t, d)
		free, start := fill(t, disk), d.Command()
		if said, _ := start.CombinedOutput(); start.ProcessState.ExitCode() != 1 || !bytes.Contains(said, []byte("the disk is full")) {
			t.Errorf("%v: %s", start.ProcessState, said)
		}
		if free(); len(d.Start().State().Board) != 3 {
			t.Errorf("the board holds %v", d.State().Board)
		}
	})
}
