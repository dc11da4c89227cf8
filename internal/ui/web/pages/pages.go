// Package pages serves the files that a browser loads: the table's pages, the hall's page, the components that
// they share, and the message catalogues. All of them are built into the program as they are written.
package pages

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

//go:embed index.html icon.svg css js hall third_party/*.js third_party/LICENSES.txt
var files embed.FS

// contentTypes does not leave it to the machine's own table, because a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// An asset is one file. It is compressed when it is first asked for, which keeps the daemon's start quick.
type asset struct {
	plain  []byte
	zipped func() []byte
	tag    string
}

func newAsset(plain []byte) asset {
	zipped := sync.OnceValue(func() []byte {
		var buffer bytes.Buffer
		zipper := gzip.NewWriter(&buffer)
		_, _ = zipper.Write(plain)
		_ = zipper.Close()
		return buffer.Bytes()
	})
	return asset{plain, zipped, fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
}

// assets are by their paths in a URL. Nothing here can fail: the files and the buffers are memory.
var assets = sync.OnceValue(func() map[string]asset {
	locales, _ := json.Marshal(message.Locales())
	all := map[string]asset{"/locales.json": newAsset(locales)}
	for prefix, folder := range map[string]fs.FS{"/": files, "/catalogue/": message.Catalogues()} {
		_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				plain, _ := fs.ReadFile(folder, name)
				all[prefix+name] = newAsset(plain)
			}
			return nil
		})
	}
	return all
})

// Table serves the files with the table's pages at "/".
func Table(w http.ResponseWriter, r *http.Request) {
	serve(w, r, map[string]string{"/": "/index.html"})
}

// Hall serves the files with the hall's page at "/", and its others at "/director" and "/overlay".
func Hall(w http.ResponseWriter, r *http.Request) {
	serve(w, r, map[string]string{
		"/": "/hall/index.html", "/index.html": "/hall/index.html",
		"/director": "/hall/director.html", "/overlay": "/hall/overlay.html",
	})
}

func serve(w http.ResponseWriter, r *http.Request, pages map[string]string) {
	name := cmp.Or(pages[r.URL.Path], r.URL.Path)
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
		data = file.zipped()
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
