package board

import (
	"embed"
	"fmt"

	"github.com/scrabbletron/scrabbletron/internal/storage/textfile"
)

const maxFileSize = 64 << 10

//go:embed data
var builtin embed.FS

func mustParse[T any](name string, parse func([]byte) (*T, error)) *T {
	data, err := builtin.ReadFile("data/" + name)
	if err != nil {
		panic(err)
	}
	parsed, err := parse(data)
	if err != nil {
		panic(fmt.Errorf("built-in %s: %w", name, err))
	}
	return parsed
}

func parseFile[T any](path string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := textfile.Read(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	parsed, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}
