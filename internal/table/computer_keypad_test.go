package table

import (
	"testing"
	"testing/synctest"
)

func TestOnePersonPlaysTheComputerFromTheKeypad(t *testing.T) {
	withRig(t, func(r *rig) {
		k := keypadAt(r)
		k.keys("1BBBB")
		k.shows("Computer: club", "You type its tiles")
		k.keys("2#")
		k.shows("Draw for Chip")
		k.keys("1")
		k.spell("JUMPIN?")
		k.shows("JUMPIN?")
		k.keys("#")
		synctest.Wait()
		k.shows("Chip: D8 across", "JUMPING", "G on J8 is a blank")
		k.show("H8=J I8=U J8=M K8=P")
		k.press("button2")
		k.shows("The board does not show Chip's play")
		k.show(photoOf(k.State().Computer.Move.Tiles))
		k.press("button2")
		k.shows("Chip: JUMPING +100", "Draw for Chip")
		k.keys("71")
		synctest.Wait()
		k.keys("6")
		k.wantSheet("Chip JUMPING 100")
	})
}

func TestTheKeypadKeepsOneSeatForAPerson(t *testing.T) {
	withRig(t, func(r *rig) {
		k := keypadAt(r)
		k.keys("1134" + "27*" + "377*" + "4777*" + "17*" + "*CC#")
		var strengths []string
		for _, player := range k.State().Players {
			strengths = append(strengths, player.Name+" "+player.Options.Computer)
		}
		if got := asJSON(strengths); got != `["Red ","Chip child","Dot beginner","Bit family"]` || !k.State().NoBoard {
			t.Errorf("seated %s", got)
		}
		k.shows("Play on a phone")
	})
}

func TestTheKeypadStepsThroughAHintToSwap(t *testing.T) {
	withRig(t, func(r *rig) {
		r.do(newGame, "rack 'tiles':'IIIUUVW'")
		k := keypadAt(r)
		k.keys("*2")
		k.shows("Swapping tiles is best.", "2 How many")
		k.keys("22")
		k.shows("Swap II", "Why: ")
	})
}
