package camera

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

var (
	errUnreachable = message.New("camera.unreachable")
	errPassword    = message.New("camera.password")
	errNotMJPEG    = message.New("camera.not_mjpeg")
	errHungUp      = message.New("camera.hung_up")
)

// network returns the source for an address. No error repeats the address, which may hold a password.
func network(address string) (source, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, errors.New("the camera's address is malformed: write it as http://HOST/PATH or rtsp://HOST/PATH")
	}
	if strings.HasPrefix(parsed.Scheme, "rtsp") {
		return rtsp(address), nil
	}
	return mjpeg(address), nil
}

// networkLag allows for the pictures that are on their way when a capture begins.
const networkLag = 400 * time.Millisecond

func mjpeg(address string) source {
	return func(ctx context.Context, out *feed) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return errUnreachable
		}
		// Only the settings name an address, so neither a proxy nor a redirection is followed.
		transport := &http.Transport{DisableKeepAlives: true}
		if user := request.URL.User; user != nil {
			password, _ := user.Password()
			request.SetBasicAuth(user.Username(), password)
		}
		response, err := transport.RoundTrip(request)
		if err != nil {
			return fault{errUnreachable, err.Error()}
		}
		defer response.Body.Close()
		kind := response.Header.Get("Content-Type")
		switch {
		case response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden:
			return fault{errPassword, response.Status}
		case response.StatusCode != http.StatusOK || !strings.HasPrefix(strings.ToLower(kind), "multipart/"):
			return fault{errNotMJPEG, response.Status + ", " + kind}
		}
		out.queued, out.lag = 1, networkLag
		if err := splitFrames(response.Body, out.offer); err != nil {
			return fault{errHungUp, err.Error()}
		}
		return errHungUp
	}
}

func rtsp(address string) source {
	return func(ctx context.Context, out *feed) error {
		input := []string{"-rtsp_transport", "tcp", "-fflags", "nobuffer", "-analyzeduration", "500000", "-i", address}
		out.queued, out.lag = 2, 2*networkLag
		complaint, err := runFFmpeg(ctx, append(input, asJPEGs()...), func(jpegs io.Reader) error {
			return splitFrames(jpegs, out.offer)
		})
		cause := strings.ReplaceAll(complaint, address, "the address")
		switch {
		case errors.Is(err, errNoFFmpeg):
			return err
		case strings.Contains(complaint, "401 Unauthorized"):
			return fault{errPassword, cause}
		case out.first.IsZero():
			return fault{errUnreachable, cause}
		}
		return fault{errHungUp, cause}
	}
}
