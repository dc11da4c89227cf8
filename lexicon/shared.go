package lexicon

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

const sharedFolder = "share/scrabbletron/words"

// checkout is set by "make build", so that its program finds the lists from wherever it is moved to.
var checkout string

// sharedDir returns the folder of the lists that are not embedded. It looks above the program, in the source that
// it was built from, and where packages go. Last it looks upwards from the working folder, which serves "go run"
// and "go test" when they trim the source's path.
var sharedDir = sync.OnceValue(func() string {
	program, _ := os.Executable()
	_, source, _, _ := runtime.Caller(0)
	roots := []string{filepath.Join(program, "../.."), checkout, filepath.Join(source, "../.."), "/usr/local", "/usr"}
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		roots = append(roots, dir)
	}
	for _, root := range roots {
		dir := filepath.Join(root, sharedFolder)
		if _, err := os.Stat(dir); err == nil && filepath.IsAbs(dir) {
			return dir
		}
	}
	return filepath.Join("/usr", sharedFolder)
})
