package web

import (
	"net"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/camera"
	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
	"github.com/scrabbletron/scrabbletron/lexicon"
)

// The sizes of what is sent, in bytes.
const (
	maxHeaderSize   = 16 << 10
	maxJSONSize     = 64 << 10
	maxRecordSize   = 48 << 10 // leaves room for its escapes in a command
	maxGameSize     = 2 << 20  // a record and its cropped photo
	maxPhotoSize    = camera.MaxFrameBytes
	maxWordListSize = lexicon.MaxFileSize
)

// The limits on clients. A WebSocket is a connection here too.
const (
	maxConnections    = 512
	maxPerAddress     = 96
	requestsPerSecond = 30 // to the API from one address, and four times that at once

	headerTimeout = 10 * time.Second
	bodyTimeout   = time.Minute
	idleTimeout   = 30 * time.Second
	queueTimeout  = 5 * time.Second
)

// A semaphore lets a few calls through at a time.
type semaphore chan struct{}

func newSemaphore(width int) semaphore { return make(semaphore, width) }

func (g semaphore) around(answer func(*call) error) func(*call) error {
	return func(c *call) error {
		select {
		case g <- struct{}{}:
			defer func() { <-g }()
			return answer(c)
		case <-time.After(queueTimeout):
			return refuse(http.StatusServiceUnavailable, "web.busy")
		case <-c.Context().Done():
			return c.Context().Err()
		}
	}
}

func newRequestRate() *limit.Rate {
	return limit.NewRate(time.Second/requestsPerSecond, 4*requestsPerSecond)
}

func limitConnections(listener net.Listener) net.Listener {
	const full = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" +
		"The table has too many connections. Close a page, and try again.\n"
	return limit.NewConnections(maxConnections, maxPerAddress).Listener(listener, full)
}
