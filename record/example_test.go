package record_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scrabbletron/scrabbletron/record"
	"github.com/scrabbletron/scrabbletron/referee"
)

func ExampleImport() {
	game, err := record.Import([]byte(`#player1 ann Ann
#player2 bo Bo
>ann: ACEHRST 8G CAT +10 10
>bo: ?DEIOQU H7 b.D +3 3
`), referee.Setup{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", record.ExportCGP(game, record.ExportOptions{}))
	// Output: 15/15/15/15/15/15/7b7/6CAT6/7D7/15/15/15/15/15/15 EHRS/EIOQU 10/3 0 cr double; etl 7; mcnz 6;
}

func ExampleTraceback() {
	last, err := record.ParseCGP("15/15/15/15/15/15/7H7/6CATS5/15/15/15/15/15/15/15", nil)
	if err != nil {
		log.Fatal(err)
	}
	answers, err := record.Traceback(context.Background(), record.Evidence{Board: last.Board, Scores: []int{12, 5}})
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range answers.Orders[0].Lines {
		fmt.Println(line.Words[0].Place(), last.Set.Word(line.Words[0].Tiles), line.Score)
	}
	// Output:
	// 8G CATS 12
	// H7 HA 5
}
