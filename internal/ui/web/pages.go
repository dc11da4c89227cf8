package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed pages/*.* pages/css pages/js pages/third_party/*.js pages/third_party/LICENSES.txt
var pages embed.FS

// contentTypes does not leave it to the machine's own table, because a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

type asset struct {
	plain, zipped []byte
	tag           string
}

// assets are compressed at the first visit, which keeps the daemon's start quick.
var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{}
	// Nothing here can fail: the files and the buffers are memory.
	_ = fs.WalkDir(pages, "pages", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			plain, _ := pages.ReadFile(name)
			var zipped bytes.Buffer
			zipper := gzip.NewWriter(&zipped)
			_, _ = zipper.Write(plain)
			_ = zipper.Close()
			all[strings.TrimPrefix(name, "pages")] = asset{plain, zipped.Bytes(), fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
		}
		return nil
	})
	return all
})

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	file, ok := assets()[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header, data := w.Header(), file.plain
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Cache-Control", "no-cache") // ask each time, so that an upgrade never mixes old scripts with new
	header.Set("ETag", file.tag)
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		data = file.zipped
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
