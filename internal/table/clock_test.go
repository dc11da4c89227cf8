package table

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

const timedGame = newGame + ",'rules':'north-american','settings':{'clock':600}"

// after lets a minute go by, and checks the whole minutes left on the clocks.
func (r *rig) afterAMinute(want ...int64) {
	r.Helper()
	time.Sleep(time.Minute)
	synctest.Wait()
	for i := range want {
		want[i] *= time.Minute.Milliseconds()
	}
	if got := r.State().Clock.LeftMs; !slices.Equal(got, want) {
		r.Fatalf("the clocks show %v ms, want %v", got, want)
	}
}

func TestOnlyThinkingCostsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.do(timedGame)
		r.afterAMinute(10, 10)
		r.as(byBo, "resume", "ok")
		r.afterAMinute(9, 10)

		r.show("H8=Q I8=?")
		release := r.holdShutter()
		r.ask("end_turn 'player':1", "denied: it is Ann's turn")
		press := r.send(byTable, "end_turn 'player':0")
		time.Sleep(5 * time.Second)
		release()
		r.wantReply(press, "blank")
		r.afterAMinute(9, 10)
		r.do("answer 'value':'I'")
		r.afterAMinute(9, 9)

		r.do("hold")
		r.afterAMinute(9, 9)
		r.ask("challenge", "ok Bo: lost a turn")
		r.afterAMinute(8, 9)
		r.do("pause")
		r.afterAMinute(8, 9)
		r.do("resume")
		r.afterAMinute(7, 9)

		r.restart()
		r.afterAMinute(7, 9)
		if !r.State().Paused {
			t.Error("the game did not come back paused")
		}
		r.do("resume")
		r.afterAMinute(6, 9)
	})
}

func TestAStalledCameraIsReportedWithinTenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.do(newGame)
		r.holdShutter()
		pressed := time.Now()
		r.ask("end_turn", "camera: the camera has stalled")
		if waited := time.Since(pressed); waited != pressLimit || pressLimit >= 10*time.Second {
			t.Errorf("the reply took %v of the bubble's time", waited)
		}
	})
}

func TestOvertimeCostsPointsAndThenTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.do(timedGame, playCat)
		time.Sleep(20 * time.Minute)
		synctest.Wait()
		r.wantSheet("Ann CAT 10")
		time.Sleep(time.Second)
		synctest.Wait()
		r.wantSheet("Ann CAT 10, Bo ran out of time 0, Bo overtime -110")
		r.do("undo")
		time.Sleep(time.Minute)
		if state := r.State(); state.Phase != api.PhasePlaying {
			t.Errorf("an undone forfeit came back: %+v", state.Sheet)
		}
	})
}
