package lexicon

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/binary"
	"io"
	"strings"
)

//go:generate go run ./internal/generate

var (
	//go:embed data/english.txt.gz
	englishWords []byte
	//go:embed data/commonness.txt.gz
	englishCommonness []byte
	//go:embed data/offensive-*.txt.gz
	offensiveWords embed.FS
)

// unpack panics on damage, which in embedded data is a fault of the build.
func unpack(packed []byte) string {
	var text strings.Builder
	text.Grow(int(binary.LittleEndian.Uint32(packed[len(packed)-4:]))) // gzip ends with the size
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(&text, reader)
	}
	if err != nil {
		panic(err)
	}
	return text.String()
}
