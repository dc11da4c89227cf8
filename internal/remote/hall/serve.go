package hall

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/remote/limit"
)

// Serve runs a hall, with its page at a TCP address, until the context ends.
func Serve(ctx context.Context, settings Config, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("--http: %w", err)
	}
	defer listener.Close()
	h, err := Open(settings)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           h.Handler(),
		ReadHeaderTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	settings.Log.Info("serving the hall's page", "address", listener.Addr().String())
	capped := limit.NewConnections(4*maxViewers, 2*maxViewers).Listener(listener, "")
	if err = server.Serve(capped); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, h.Close())
}
