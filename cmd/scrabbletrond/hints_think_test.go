package main

import (
	"encoding/json"
	"strings"
	"testing"
)

const lateInAGame = "15/15/3Q8W2/3AT3MELTITH/3NA5A1N2/3AX5R1C2/2ET1C4I1H2/2U1GOGO2A1ER1/2O2N4T1DUP/" +
	"1KI1EVERYMEN1BO/1U3O4D2YO/1LIAISES6F/FA4WIEL2JUT/ON6ROsIERE/B5AIrSIDE1R ADLNPVZ/EGS 395/411 0"

func TestThinkSolvesAnEndgame(t *testing.T) {
	// ADZ, down from D12, is the only play that either side has.
	out, _, _ := hintsIn(t, map[string]string{"words": "adz\n"}, "--json", "--think", "1m", lateInAGame)
	var answer struct {
		Exact bool
		Value int
		Plays []struct{ Words []string }
		Line  []struct{ Words []string }
	}
	if err := json.Unmarshal([]byte(out), &answer); err != nil {
		t.Fatal(err)
	}
	const adz, theirs, mine = 13, 4, 10
	if !answer.Exact || answer.Value != adz+theirs-mine || len(answer.Line) != 3 || answer.Plays[0].Words[0] != "ADZ" {
		t.Errorf("got %s", out)
	}
}

func TestThinkAdvisesAnExchange(t *testing.T) {
	words := map[string]string{"words": "cat\ncats\n"}
	for _, think := range [][]string{{"--think", "0"}, {"--think", "1m", "--iterations", "16"}} {
		out, _, _ := hintsIn(t, words, append(think, "--json", "--top", "1", catOnBoard+" IIIUUVW/ 0/10 0")...)
		if !strings.Contains(out, `"exchange":"`) || strings.Contains(out, `"tiles"`) {
			t.Errorf("%v gives %s", think, out)
		}
	}
}

func TestThinkRefusesWhatCannotBe(t *testing.T) {
	for cause, position := range map[string]string{
		"Z too many":   catOnBoard + " ZZAEIOU/",
		"is not empty": catOnBoard + " AB/",
		"does not fit": strings.Replace(lateInAGame, "/EGS", "/EGG", 1),
		"and not EG":   strings.Replace(lateInAGame, "/EGS", "/EG", 1),
	} {
		words := map[string]string{"words": "cat\n"}
		out, messages, status := hintsIn(t, words, "--think", "0s", position)
		if out != "" || status == 0 || !strings.Contains(messages, cause) {
			t.Errorf("for %q got %q, %q", cause, out, messages)
		}
		if _, messages, status := hintsIn(t, words, position); status != 0 {
			t.Errorf("without --think: %s", messages)
		}
	}
}
