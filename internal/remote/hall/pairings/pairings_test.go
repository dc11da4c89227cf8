package pairings

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
)

func read(t *testing.T, name, content string) Division {
	t.Helper()
	d, err := Read(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func sample(t *testing.T, name string) Division {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return read(t, name, string(data))
}

func sheetOf(d Division) string {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(d.Rows())
	return file.String()
}

// games returns the rows of a division without their headings.
func games(d Division) string {
	_, rows, _ := strings.Cut(sheetOf(d), "\n")
	return strings.TrimSpace(rows)
}

func TestBothFormsSayTheSame(t *testing.T) {
	const want = `1,1,Ann Lee,Bo Ray,Ann Lee,401,377
1,2,Di Van Dyke,Zoë Müller,Di Van Dyke,350,350
1,,Ed,bye,,50,
1,,Flo Oak,bye,,-50,
2,1,Zoë Müller,Ann Lee,Zoë Müller,,
2,2,Di Van Dyke,Ed,,,
2,,Bo Ray,bye,,50,
2,,Flo Oak,bye,,-50,`
	for _, name := range []string{"club.t", "club.csv"} {
		d := sample(t, name)
		for how, d := range map[string]Division{
			"as read":            d,
			"through tsh's form": read(t, "a.t", string(d.TSH())),
			"through CSV":        read(t, "a.csv", sheetOf(d)),
		} {
			if got := games(d); got != want {
				t.Errorf("%s %s is\n%s", name, how, got)
			}
		}
	}
}

func TestWritingBackKeepsWhatElseTSHSaid(t *testing.T) {
	d := sample(t, "club.t")
	d.Pairings[4].Scores = []int{420, -3}
	const want = `# Tuesday
Lee, Ann               1620 2 3; 401 -3; board 1 1; p12 1 2; team North\; East
Ray, Bo                1544 1 0; 377 50; board 1 0; p12 2 0; password sesame
Müller, Zoë            1490.12 4 1; 350 420; board 2 1; p12 2 1
Van Dyke, Di           1301 3 5; 350; board 2 2; p12 1 3
Ed                        0 0 4; 50; board 0 2; p12 0 3
# Flo left
Oak, Flo                900 0 0; -50 -50; board 0 0; p12 0 0; off -50
`
	if got := string(d.TSH()); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWritingForTSH(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"latin.t", "Zo\xeb 1\n", "Zo\xeb 1 ;"},
		{"a.csv", "round,player,opponent\n1,Zoë,", "Zo\xeb 0 0; 50; board 0; p12 0"},
		{"a.csv", "round,player,opponent\n1,Łukasz,", "Łukasz 0 0; 50; board 0; p12 0"},
		{"a.csv", "round,player,opponent\n2,#1;Fan 2,", "_1_Fan_2 0 00 0; 00 50; board 00 0; p12 00 0"},
	} {
		if got := strings.Join(strings.Fields(string(read(t, c.name, c.content).TSH())), " "); got != c.want {
			t.Errorf("%q became %q, want %q", c.content, got, c.want)
		}
	}
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	const heads = "round,table,player,opponent,starter,score,opponent score\n"
	for content, want := range map[string]string{
		"t:A 1 2\r\nB 2 1\r\n":                      "1,1,A,B,,,",
		"t:A 1 00 2; 00 0\nB 2 00 1; 00 5; p12 4 1": "2,1,B,A,B,5,0",
		"t:A 1 2; ; # 1\nB 2 1; ; # 2":              "1,1,A,B,,,",

		"t:A 1 2\n\nB 2 3\nC 3 2":                       "Line 1: the game of A in round 1 does not agree",
		"t:A 1 7":                                       "Line 1: the game of A in round 1 does not",
		"t:A 1 1":                                       "Line 1: the game of A in round 1 does not",
		"t:A 1; 300":                                    "Line 1: the game of A in round 1 does not",
		"t:A 1 2; 300\nB 1 1":                           "Line 1: the game of A in round 1 does not",
		"t:A 1 2; ; p12 1\nB 1 1; ; p12 1":              "Line 1: the game of A in round 1 does not",
		"t:# x\nA 1 2; 3OO\nB 1 1; 2":                   "Line 2: “3OO” is not a whole number from -9999 to 9999.",
		"t:A 1\nBo Ray":                                 "Line 2: a player's line begins with a name and a rating.",
		"t:Lee, Ann 1\nann lee 2":                       "Line 2: two players are called ann lee.",
		"t:" + strings.Repeat("x", 41) + " 1":           "Line 1: a name has at most 40 characters.",
		"t:A 1" + strings.Repeat(" 0", 101):             "Line 1: a file has at most 2000 players and 100 rounds.",
		"t:# nobody\n":                                  "The file has no players.",
		"t:\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00": "this is not a text file",

		"csv:Spring Open\n\nRd;Board;Player 1;Player 2\nRound 1;Table 10;Lee, Ann;Bo\n1;;Cy;Di": "1,1,Cy,Di,Cy,,\n" +
			`1,10,"Lee, Ann",Bo,"Lee, Ann",,`,
		"csv:Round,Player,Score,Player,Score\n1.0,A,300.0,B,2": "1,1,A,B,A,300,2",
		"csv:round,player,opponent\n1,A,B\n1,b,a\n1,BYE,C":     "1,1,A,B,,,\n1,,C,bye,,50,",
		"csv:" + heads + "1,window,'=1+1,B,2,1,2":              "1,window,B,'=1+1,B,2,1",

		"csv:" + heads + "1E+00,,A,(Bye),,−50":        "1,,A,bye,,-50,",
		"csv:" + heads + "1,1,A,B,A,1.000,2":          "Line 2: “1.000” is not a whole number",
		"csv:1,1,A,B":                                 "Line 1: a CSV file needs the headings",
		"csv:" + heads + "1,1,A,B\n1,2,C,A":           "Line 3: the game of A in round 1 does not",
		"csv:" + heads + "1,1,A,A":                    "Line 2: the game of A in round 1 does not",
		"csv:" + heads + "1,1,A,B,,1,2\n1,1,B,A,,1,2": "Line 3: the game of B in round 1 does not",
		"csv:" + heads + "1,1,A,B\n1,01,C,D":          "Line 3: table 1 has two games in round 1.",
		"csv:" + heads + "1,1,A,B,C":                  "Line 2: the starter “C” is neither of the players.",
		"csv:" + heads + "1,1,A,B,A,300":              "Line 2: “” is not a whole number",
		"csv:" + heads + "one,1,A,B":                  "Line 2: “one” is not a whole number from 1 to 100.",
		"csv:" + heads + "1,1,,B":                     "Line 2: every player needs a name.",
		"csv:round,player,opponent\n1,Lee, Ann,Bo":    "Line 2: there are more cells than headings",
	} {
		form, content, _ := strings.Cut(content, ":")
		d, err := Read("a."+form, []byte(content))
		if got := games(d); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %q and %v, want %q", content, got, err, want)
		}
	}
}

func TestALaterFileKeepsPaperUnlessItHasANewResult(t *testing.T) {
	const heads = "round,player,opponent,score,score\n"
	d := read(t, "a.csv", heads+"1,A,B,1,2\n1,C,D\n1,E,F,5,6\n2,A,C")
	for i := range 3 {
		d.Pairings[i].Paper = []int{10, 20}
	}
	d = d.Updated(read(t, "b.csv", heads+"1,A,B,1,2\n1,D,C\n1,E,F,7,8\n3,G,A"))
	var got []string
	for _, p := range d.Pairings {
		got = append(got, fmt.Sprint(p.Round, p.Players, p.Paper))
	}
	const want = "1 [A B] [10 20], 1 [D C] [20 10], 1 [E F] [], 2 [A C] [], 3 [G A] []"
	if strings.Join(got, ", ") != want || d.Name != "a" || !d.Sound() {
		t.Errorf("got %q in %+v", got, d)
	}
	if got := games(d.Updated(read(t, "a.t", "A 1 2\nB 1 1"))); got != "1,1,A,B,,," {
		t.Errorf("tsh's file left\n%s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("A 1 2 0; 3 50; p12 1 0\nB, C 2 1; 4; board 2")
	f.Add("round,table,player,opponent,starter\n1,1,A,B,B\n1,,C,bye")
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.t", "a.csv"} {
			d, err := Read(name, []byte(content))
			if err == nil && (!d.Sound() || len(d.TSH()) == 0 || len(d.Rows()) != len(d.Pairings)+1) {
				t.Errorf("%s gave %+v", name, d)
			}
		}
	})
}
