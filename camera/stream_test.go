package camera

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/testkit/filmtest"
)

const dark, light = 40, 200

func grey(level byte) []byte {
	picture := image.NewYCbCr(image.Rect(0, 0, 640, 480), image.YCbCrSubsampleRatio420)
	picture.Y = bytes.Repeat([]byte{level}, len(picture.Y))
	picture.Cb = bytes.Repeat([]byte{128}, len(picture.Cb))
	picture.Cr = picture.Cb
	var data bytes.Buffer
	_ = jpeg.Encode(&data, picture, nil)
	return data.Bytes()
}

func isLight(t *testing.T, shot Shot) bool {
	t.Helper()
	small, err := shot.Thumbnail()
	if err != nil || small.Size != image.Pt(320, 240) {
		t.Fatalf("the thumbnail is %v, %v", small.Size, err)
	}
	return small.Pix[0] > (dark+light)/2
}

func dawn(t *testing.T, name string) string {
	return filmtest.Write(t, name, filmtest.Hold(grey(dark), 1), filmtest.Hold(grey(light), 2))
}

// awaitLight opens a camera, and follows its stream until the picture is light.
func awaitLight(t *testing.T, spec string) Camera {
	t.Helper()
	cam, err := Open(spec, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cam.Close() })
	for start := time.Now(); time.Since(start) < 40*time.Second; {
		var shot Shot
		if shot, err = cam.(Stream).Next(t.Context()); err == nil && isLight(t, shot) {
			return cam
		}
	}
	t.Fatalf("no light picture came: %v", err)
	return nil
}

func TestFilmGivesTwoPicturesASecond(t *testing.T) {
	var got []string
	for shot, err := range Film(t.Context(), dawn(t, "a: b.mp4")) {
		if err != nil {
			t.Fatal(err)
		}
		frame, err := shot.Frame()
		if err != nil || isLight(t, ShotOf(frame, 0)) != isLight(t, shot) {
			t.Errorf("the frame at %v is not its thumbnail's: %v", shot.At, err)
		}
		got = append(got, fmt.Sprint(shot.At, " ", isLight(t, shot)))
	}
	if want := []string{
		"0s false", "500ms false", "1s true", "1.5s true", "2s true", "2.5s true",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestABadFilmIsNamedAsSuch(t *testing.T) {
	cut := func(name string) []byte {
		data, _ := os.ReadFile(dawn(t, name))
		return data[:len(data)*2/3]
	}
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":    {nil, ErrNoFilm},
		"text":     {[]byte("no film"), ErrNoFilm},
		"playlist": {[]byte("ffconcat version 1.0\nfile '" + dawn(t, "other.mp4") + "'\n"), ErrNoFilm},
		"cut mp4":  {cut("whole.mp4"), ErrNoFilm},
		"cut mkv":  {cut("whole.mkv"), ErrFilmDamaged},
	} {
		path := filepath.Join(t.TempDir(), "film")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		var last error
		for _, last = range Film(t.Context(), path) {
			continue
		}
		if !errors.Is(last, c.want) {
			t.Errorf("%s: got %v, want %v", name, last, c.want)
		}
	}
}

func TestAVideoIsACamera(t *testing.T) {
	t.Parallel()
	frame, err := awaitLight(t, "video:"+dawn(t, "dawn.mp4")).Capture(t.Context())
	if err != nil || !isLight(t, ShotOf(frame, 0)) {
		t.Errorf("a capture went back in time, or failed: %v", err)
	}
}

func TestAnMJPEGCamera(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != "secret":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path != "/stream":
			http.Redirect(w, r, "/stream", http.StatusFound)
		default:
			parts := multipart.NewWriter(w)
			w.Header().Set("Content-Type", "multipart/x-mixed-replace; boundary="+parts.Boundary())
			for ; r.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
				if part, err := parts.CreatePart(textproto.MIMEHeader{"Content-Type": {"image/jpeg"}}); err == nil {
					_, _ = part.Write(grey(light))
				}
			}
		}
	}))
	t.Cleanup(server.Close)
	host := server.Listener.Addr().String()
	awaitLight(t, "http://ann:secret@"+host+"/stream")
	for address, want := range map[string]error{
		"ann:wrong@" + host + "/stream": errPassword, "ann:secret@" + host + "/elsewhere": errNotMJPEG,
	} {
		cam, _ := Open("http://"+address, Options{})
		if _, err := cam.Capture(t.Context()); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", address, err, want)
		}
		_ = cam.Close()
	}
}

// serveRTSP answers one client, and sends it an MPEG transport stream in RTP packets over the same connection.
func serveRTSP(conn net.Conn, film []byte) {
	defer conn.Close()
	const description = "v=0\r\ns=board\r\nt=0 0\r\nm=video 0 RTP/AVP 33\r\na=control:video\r\n"
	in := textproto.NewReader(bufio.NewReader(conn))
	for method := ""; method != "PLAY"; {
		line, _ := in.ReadLine()
		header, err := in.ReadMIMEHeader()
		if err != nil {
			return
		}
		body := ""
		if method, _, _ = strings.Cut(line, " "); method == "DESCRIBE" {
			body = description
		}
		_, _ = fmt.Fprintf(conn, "RTSP/1.0 200 OK\r\nCSeq: %s\r\nSession: 1\r\nContent-Length: %d\r\n"+
			"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n%s", header.Get("CSeq"), len(body), body)
	}
	var number uint16
	for payload := range slices.Chunk(film, 7*188) {
		packet := binary.BigEndian.AppendUint16([]byte{'$', 0}, uint16(12+len(payload)))
		packet = binary.BigEndian.AppendUint16(append(packet, 0x80, 33), number)
		if _, err := conn.Write(slices.Concat(packet, make([]byte, 8), payload)); err != nil {
			return
		}
		number++
		time.Sleep(10 * time.Millisecond)
	}
}

func TestAnRTSPCamera(t *testing.T) {
	t.Parallel()
	film, err := os.ReadFile(filmtest.Write(t, "board.ts", filmtest.Hold(grey(light), 30)))
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serveRTSP(conn, film)
		}
	}()
	awaitLight(t, "rtsp://"+listener.Addr().String()+"/board")
}

func TestAPhoneStandsInUntilItFallsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		health := make(chan error, 9)
		relay, _ := OpenRelay("none", Options{Health: func(err error) { health <- err }})
		defer relay.Close()
		offer := func(sender string, data []byte, want error) {
			t.Helper()
			if err := relay.Offer(sender, data); !errors.Is(err, want) {
				t.Fatalf("got %v, want %v", err, want)
			}
		}
		offer("ann", []byte("no picture"), errUnusable)
		offer("ann", grey(dark), nil)
		offer("ann", grey(dark), ErrTooFast)
		offer("bo", grey(dark), ErrOtherPhone)
		if err := <-health; err != nil || !relay.Live() {
			t.Errorf("the sending phone is not the camera: %v", err)
		}
		captured := make(chan Frame)
		go func() {
			frame, _ := relay.Capture(t.Context())
			captured <- frame
		}()
		for _, level := range []byte{dark, light} {
			time.Sleep(time.Second)
			offer("ann", grey(level), nil)
		}
		if !isLight(t, ShotOf(<-captured, 0)) {
			t.Error("a capture took the frame that was on its way when it began")
		}
		if _, err := relay.Next(t.Context()); !errors.Is(err, errPhoneStopped) ||
			!errors.Is(<-health, errPhoneStopped) {
			t.Errorf("after the phone fell silent: %v", err)
		}
		offer("bo", grey(dark), nil)
		if err := <-health; err != nil {
			t.Errorf("the warning outlasts the silence: %v", err)
		}
	})
}
