package referee

import "testing"

func TestFailedChallenges(t *testing.T) {
	perWord, fromChallenger := challenging(Points), challenging(Points)
	perWord.PerWord = true
	fromChallenger.FromChallenger, fromChallenger.ChallengePoints = true, 10
	for _, c := range []struct {
		rules Rules
		line  string
		turn  int
	}{
		{challenging(Single), "Ann challenge 0", 0},
		{challenging(Double), "Ann lost_turn 0", 1},
		{challenging(Points), "Bo challenge 5", 0},
		{perWord, "Bo challenge 15", 0},
		{fromChallenger, "Ann challenge -10", 0},
	} {
		m := start(t, c.rules).do(playing("H8=A I8=T"), playing("H9=T I9=O"), Event{Kind: Challenge})
		m.wantSheet("Ann play 4, Bo play 8, " + c.line)
		m.want(Playing, c.turn)
		m.refuses(Event{Kind: Challenge}, "there is no play to challenge")
	}
}

func TestAChallengerOutOfTurnLosesTheNextOne(t *testing.T) {
	m := start(t, challenging(Double), withCy).do(playing("H8=A I8=T"), Event{Kind: Challenge, Player: 2}, passing)
	m.wantSheet("Ann play 4, Cy challenge 0, Bo pass 0, Cy lost_turn 0")
	m.want(Playing, 0)
}

func TestAPlayChallengedOffRestoresRackAndBag(t *testing.T) {
	m := start(t, challenging(Double)).knowing("QI").do(holding(0, "AEIQRSZ"), playing("H8=Q I8=Z"), holding(0, "AEIRSBB"))
	if valid, known := m.Valid(m.Plays()[0]); valid || !known {
		t.Errorf("QZ: valid %v, known %v", valid, known)
	}
	m.refuses(Event{Kind: Challenge}, "Ann made that play, and cannot challenge it")
	m.do(Event{Kind: Challenge, Player: 1, Invalid: true}).wantRack(0, "AEIQRSZ")
	m.wantScores(0, 0)
	m.want(Playing, 1)
	if m.Bag() != 86 || m.Board().Count() != 0 || len(m.Plays()) != 0 {
		t.Errorf("%d in the bag, %d on the board", m.Bag(), m.Board().Count())
	}
}

func TestTheChanceToChallengeEnds(t *testing.T) {
	start(t, challenging(Double)).do(playing("H8=Q I8=Z"), passing).refuses(Event{Kind: Challenge}, "there is no play to challenge")
	start(t, Home()).do(playing("H8=Q I8=Z")).refuses(Event{Kind: Challenge, Player: 1},
		"there are no challenges under these rules: every word is checked as it is played")
}
