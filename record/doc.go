// Package record reads and writes games and positions, and works out the order
// of play from a finished board.
//
// A [Position] is a board with what is known of the racks and scores. It comes
// from CGP ([ParseCGP]), from a plain grid with a rack ([ParsePositions]) or from
// a grid alone ([ParseBoard]).
//
// Every reader takes UTF-8, UTF-16 or Latin-1 with any line ends, and its errors
// name the line and the cause. [ReadFile] refuses more than [MaxFileSize] bytes.
package record

import (
	"fmt"

	"github.com/scrabbletron/scrabbletron/internal/textfile"
)

// MaxFileSize is the most that [ReadFile] reads.
const MaxFileSize = 16 << 20

// ReadFile hands a file's bytes to one of this package's readers, and puts the path before any error.
func ReadFile[T any](path string, parse func([]byte) (T, error)) (T, error) {
	var none T
	data, err := textfile.Read(path, MaxFileSize)
	if err != nil {
		return none, err
	}
	parsed, err := parse(data)
	if err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}
