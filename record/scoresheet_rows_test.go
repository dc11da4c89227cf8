package record

import (
	"fmt"
	"testing"
)

func TestASheetsRemarksAndQuotedNames(t *testing.T) {
	const plain = "&{[70 41 32 35 6] [Ann Bo]}"
	for sheet, want := range map[string]string{
		"Ann,Bo,Remarks\n70,41,checked\n32,35,checked\n6,,checked":   plain,
		"Ann,Bo,Remarks\n70,41\n32,35,\"late, by 2\"\n6,,":           plain,
		"Ann,Bo,Remarks\n70,41,\n32,35,\n6,,":                        plain,
		"Ann;Bo;Seen by\n70;41;Cy, then Di\n32;35;\n6;;Cy":           plain,
		"Turn,Ann,Bo,Bemerkung\n1,70,41,gut\n2,32,35,na ja\n3,6,,ok": plain,
		"\"Smith, Ann\",Bo\n70,41\n32,35":                            "&{[70 41 32 35] [Smith, Ann Bo]}",
		"Ann,Bo\n70,4l\n32,3S":                                       `line 2: "4l" is not a score`,
		"Ann,Bo\n70,41\n32,forty\n6,ten":                             `line 3: "forty" is not a score`,
	} {
		parsed, err := ParseScoreSheet([]byte(sheet))
		got := fmt.Sprint(parsed)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", sheet, got, want)
		}
	}
}
