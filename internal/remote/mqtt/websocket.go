package mqtt

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"

	"github.com/gorilla/websocket"
)

// ServeHTTP serves the embedded broker on a WebSocket. It refuses a page whose
// Origin is not the request's Host; whether that Host is the table's is the caller's to check.
func (l *Link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{Subprotocols: []string{"mqtt", "mqttv3.1"}, HandshakeTimeout: loginTimeout}
	ws, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has replied
	}
	defer ws.Close()
	capBuffer(ws.NetConn())
	p, err := l.broker.admit(&socket{Conn: ws.NetConn(), ws: ws}, hostOf(r.RemoteAddr))
	if err != nil {
		_ = ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseTryAgainLater, err.Error()))
		return
	}
	l.broker.serve(p)
}

// A socket is a WebSocket as a stream of bytes. Its deadlines and Close are those of the connection beneath.
type socket struct {
	net.Conn
	ws      *websocket.Conn
	message io.Reader
}

func (s *socket) Read(p []byte) (int, error) {
	for {
		if s.message == nil {
			_, message, err := s.ws.NextReader()
			if err != nil {
				return 0, err
			}
			s.message = message
		}
		n, err := s.message.Read(p)
		if err == io.EOF {
			s.message, err = nil, nil
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
}

func (s *socket) Write(p []byte) (int, error) {
	if err := s.ws.WriteMessage(websocket.BinaryMessage, p); err != nil {
		return 0, err
	}
	return len(p), nil
}

func dialSocket(ctx context.Context, address string, trust *tls.Config) (net.Conn, error) {
	dialer := websocket.Dialer{Subprotocols: []string{"mqtt"}, TLSClientConfig: trust}
	ws, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // the body is a copy in memory
	if err != nil {
		return nil, err
	}
	return &socket{Conn: ws.NetConn(), ws: ws}, nil
}
