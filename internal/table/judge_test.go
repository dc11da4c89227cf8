package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

func newRigIn(t *testing.T, language string) *rig {
	lists, err := wordlists.Open(t.TempDir(), language, "", "")
	if err != nil {
		t.Fatal(err)
	}
	return newRigWith(t, lists)
}

func TestTheJudgeIsShutWhileWordsCanBeChallenged(t *testing.T) {
	r := newRigIn(t, "english")
	got := asJSON((<-r.send(byTable, "judge 'value':'geese, qxz'")).Verdicts)
	if !strings.HasPrefix(got, `[{"word":"GEESE","valid":true,"meanings":[{"base":"GOOSE"`) ||
		!strings.HasSuffix(got, `{"word":"QXZ","valid":false}]`) {
		t.Errorf("before any game, the verdicts are %s", got)
	}
	r.ask("judge 'value':' '", "command: name 1 to 8 words to judge")
	for _, rules := range []string{"'rules':'north-american'", "'settings':{'challenge':'double'}"} {
		r.do("new_game 'players':['Ann','Bob']," + rules)
		r.ask("judge 'value':'cat'", "rules: words cannot be looked up")
		if actions := r.State().Actions; slices.Contains(slices.Concat(actions.Table, actions.Seats[0]), api.CmdJudge) {
			t.Errorf("with %s, the judge is on offer", rules)
		}
	}
	r.do("new_game 'players':['Ann','Bob']", "judge 'value':'cat'")
}

func TestAFrenchKeypadChoosesTheListThatAScriptDoesNot(t *testing.T) {
	k := keypadAt(newRigIn(t, "french"))
	k.keys("1#")
	k.ask("play 'tiles':{'H8':'K','I8':'M'}", "word: ")
	k.ask("play 'tiles':{'H8':'W','I8':'U'}", "ok WU 22")
	k.keys("*")
	for word, valid := range map[string]string{"ETE": "keypad.is_a_word", "KM": "keypad.is_no_word"} {
		k.keys("3")
		k.spell(word)
		k.keys("#")
		k.shows(word, message.LocaleOf("french").Say(valid))
		k.keys("*")
	}
	k.do("new_game 'players':['Ann','Bob']")
	k.ask("play 'tiles':{'H8':'K','I8':'M'}", "ok KM 24")
}
