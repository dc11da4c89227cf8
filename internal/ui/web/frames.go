package web

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"

	"github.com/scrabbletron/scrabbletron/camera"
)

// A Relay takes the frames of a phone that is the camera. Package camera has the contract of each method.
type Relay interface {
	Offer(sender string, frame []byte) error
	Release(sender string)
}

// serveSecurely serves the same pages over HTTPS, because browsers give the camera to no others.
func (s *Server) serveSecurely() {
	s.https = &http.Server{
		Handler: s.http.Handler, MaxHeaderBytes: maxHeaderSize,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, WriteTimeout: 2 * bodyTimeout,
		IdleTimeout: idleTimeout,
		// Every browser that warns of the certificate also breaks off a handshake.
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelDebug),
	}
	config := &tls.Config{Certificates: []tls.Certificate{s.Certificate}, MinVersion: tls.VersionTLS12}
	go func() {
		err := s.https.Serve(tls.NewListener(limitConnections(s.Secure), config))
		if !errors.Is(err, http.ErrServerClosed) {
			s.Log.Error("HTTPS has stopped", "err", err)
		}
	}()
}

// hostAt returns the name by which a caller came, with the port of a listener.
func (c *call) hostAt(listening net.Addr) string {
	_, port, _ := net.SplitHostPort(listening.String())
	return net.JoinHostPort((&url.URL{Host: c.Host}).Hostname(), port)
}

func (s *Server) secureAddress(c *call) error {
	if s.Secure == nil {
		return refuse(http.StatusNotFound, "web.no_https")
	}
	return c.reply(map[string]string{"origin": "https://" + c.hostAt(s.Secure.Addr())})
}

func (s *Server) takeFrame(c *call) error {
	if s.Relay == nil {
		return refuse(http.StatusNotFound, "web.no_relay")
	}
	frame, err := c.body("photo", camera.MaxPhoneFrameBytes)
	if err != nil {
		return err
	}
	switch err := s.Relay.Offer(c.query("sender"), frame); {
	case errors.Is(err, camera.ErrTooFast):
		return refuse(http.StatusTooManyRequests, "web.too_fast")
	case errors.Is(err, camera.ErrOtherPhone):
		return refuse(http.StatusConflict, "web.other_phone")
	case err != nil:
		return refuse(http.StatusUnprocessableEntity, "web.bad_frame")
	}
	state := s.Table.State()
	return c.reply(frameTaken{Phase: state.Phase, Preview: state.Preview})
}

func (s *Server) endFrames(c *call) error {
	if s.Relay != nil {
		s.Relay.Release(c.query("sender"))
	}
	return c.reply(struct{}{})
}
