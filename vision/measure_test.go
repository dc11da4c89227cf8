package vision

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/camera"
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func readFile(b *testing.B, path ...string) []byte {
	data, err := os.ReadFile(filepath.Join(path...))
	check(b, err)
	return data
}

// tableRows are the rows of a table with tabs between its columns, without the titles.
func tableRows(b *testing.B, text string) [][]string {
	table := csv.NewReader(strings.NewReader(text))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	check(b, err)
	return rows[1:]
}

// A labelled photo has been located already.
type labelled struct {
	name   string
	reader *Reader
	image  *rectified
	truth  board.Board
}

// labelledPhotos loads the folders in $SCRABBLETRON_PHOTOS. docs/vision.md gives their format.
func labelledPhotos(b *testing.B) (photos []labelled) {
	readers := map[string]*Reader{}
	for _, folder := range filepath.SplitList(os.Getenv("SCRABBLETRON_PHOTOS")) {
		for _, row := range tableRows(b, string(readFile(b, folder, "index.tsv"))) {
			name, tiles := row[0], row[1]
			if strings.HasSuffix(tiles, ".tiles") {
				tiles = filepath.Join(folder, tiles)
			}
			set, err := board.OpenTileSet(tiles)
			check(b, err)
			if readers[tiles] == nil {
				readers[tiles] = openReader(b, set)
			}
			at, err := locate(camera.Frame{Data: readFile(b, folder, name+".jpg")}, &history{})
			check(b, err)
			check(b, at.lost)
			photo := labelled{name: name, reader: readers[tiles], image: at.image}
			for s, c := range []rune(strings.Join(strings.Fields(string(readFile(b, folder, name+".txt"))), "")) {
				if c == '?' || unicode.IsLower(c) {
					photo.truth[s] = board.Blank
				} else if unicode.IsLetter(c) {
					photo.truth[s], err = set.ParseTile(string(c))
					check(b, err)
				}
			}
			photos = append(photos, photo)
		}
	}
	if photos == nil {
		b.Skip("needs labelled photos in $SCRABBLETRON_PHOTOS")
	}
	return photos
}

// eachSquare reads the photos without a step, and gives every square's truth, reading and confidence.
func eachSquare(photos []labelled, without step, do func(truth, read board.Tile, confidence float32)) {
	for _, photo := range photos {
		r, none, game := photo.reader, &board.Board{}, &history{}
		r.without = without
		view := r.combine(r.classify(photo.image, none, game), none, game, true)
		for s, read := range view.Board() {
			do(photo.truth[s], read, view.Sight.Squares[s].Of(read))
		}
	}
}

// BenchmarkCalibration prints how often readings at each level of confidence are wrong.
func BenchmarkCalibration(b *testing.B) {
	levels := []float32{0, .5, .8, .9, .97, .99, .999}
	var all, wrong [2][7]int // tiles, then empty squares
	eachSquare(labelledPhotos(b), "", func(truth, read board.Tile, confidence float32) {
		level, kind := len(levels)-1, 0
		for confidence < levels[level] {
			level--
		}
		if read == board.Empty {
			kind = 1
		}
		if all[kind][level]++; read != truth {
			wrong[kind][level]++
		}
	})
	for i, level := range levels {
		fmt.Printf("| %v | %d | %d | %d | %d |\n", level, all[0][i], wrong[0][i], all[1][i], wrong[1][i])
	}
}

// BenchmarkAblation prints what leaving out each step does to the photos, and to the games in $SCRABBLETRON_GAMES.
func BenchmarkAblation(b *testing.B) {
	const scoredUnasked = .97
	photos := labelledPhotos(b)
	for _, without := range []step{
		"nothing", stepShadows, stepTemplates, stepTesseract, stepScales, stepStraddlers, stepSoftness,
		stepTileFacing, stepTurnedTiles, stepColours, stepGlare, stepThings, stepRelief,
		stepValues, stepTwoWitnesses, stepBoardLetters, stepTileNetwork,
	} {
		b.Run(string(without), func(b *testing.B) {
			count := map[string]float64{"missed": 0, "phantoms": 0, "sure-wrong": 0, "doubtful": 0}
			eachSquare(photos, without, func(truth, read board.Tile, confidence float32) {
				switch {
				case read == truth && truth != board.Empty && confidence < scoredUnasked:
					count["doubtful"]++
				case read != truth && truth == board.Empty:
					count["phantoms"]++
				case read != truth:
					count["missed"]++
				}
				if read != truth && confidence >= scoredUnasked {
					count["sure-wrong"]++
				}
			})
			var plays [outcomes]float64
			for _, folder := range filepath.SplitList(os.Getenv("SCRABBLETRON_GAMES")) {
				replay(b, folder, without, func(p press) { plays[p.outcome]++ })
			}
			count["plays-right"], count["plays-asked"] = plays[scoredRight], plays[askedInstead]
			count["plays-wrong"] = plays[scoredWrong]
			for unit, n := range count {
				b.ReportMetric(n, unit)
			}
		})
	}
}
