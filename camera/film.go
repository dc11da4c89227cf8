package camera

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

const (
	// filmRate is how many pictures of each second are looked at. No arm comes and goes between two of them.
	filmRate = 2
	// fitScreen shrinks a picture to at most 1920 pixels a side, and makes its sides even.
	fitScreen = "scale='min(iw,1920)':'min(ih,1920)':force_original_aspect_ratio=decrease:force_divisible_by=2"
)

// What can be wrong with a film.
var (
	ErrNoFilm      error = message.New("camera.no_film")
	ErrFilmDamaged error = message.New("camera.film_damaged")

	errNoFFmpeg = message.New("camera.no_ffmpeg")
)

// Film returns the pictures of a video file, two for each second, as fast as they are taken. A shot is valid until
// the next. An error ends the film. FFmpeg decodes in a process of its own, so a bad file can do no harm.
func Film(ctx context.Context, path string) iter.Seq2[Shot, error] {
	return func(yield func(Shot, error) bool) {
		if err := checkFilm(path); err != nil {
			yield(Shot{}, err)
			return
		}
		shots, stopped := 0, false
		args := append(filmInput(path), "-vf", fmt.Sprintf("fps=%d,%s", filmRate, fitScreen),
			"-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "-")
		complaint, err := runFFmpeg(ctx, args, func(out io.Reader) error {
			return splitPlanes(out, func(shot Shot) bool {
				shot.At = time.Duration(shots) * time.Second / filmRate
				shots++
				stopped = !yield(shot, nil)
				return !stopped
			})
		})
		switch {
		case stopped:
		case ctx.Err() != nil:
			yield(Shot{}, ctx.Err())
		case errors.Is(err, errNoFFmpeg):
			yield(Shot{}, err)
		case shots == 0:
			yield(Shot{}, ErrNoFilm)
		case err != nil || complaint != "":
			yield(Shot{}, ErrFilmDamaged)
		}
	}
}

func checkFilm(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return message.New("camera.film_missing")
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return ErrNoFilm
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

// filmInput admits the containers that cameras write. A playlist could make FFmpeg open other files and addresses.
func filmInput(path string) []string {
	return []string{
		"-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,h264,hevc,mjpeg",
		"-i", "file:" + path, "-an", "-sn",
	}
}

// runFFmpeg runs FFmpeg until it or the reading ends, and returns what it complained of.
func runFFmpeg(ctx context.Context, args []string, read func(io.Reader) error) (string, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errNoFFmpeg
	}
	quiet := []string{"-nostdin", "-v", "error", "-threads", "1", "-filter_threads", "1"}
	ended := superviseChild(ctx, program, append(quiet, args...), func(out io.Reader) error {
		if err := read(out); err != nil {
			return err
		}
		return errEndOfOutput
	})
	if errors.Is(ended.read, errEndOfOutput) {
		ended.read = nil
	}
	return strings.TrimSpace(ended.stderr), errors.Join(ended.start, ended.read, ended.exit)
}

// splitPlanes passes on each picture of a YUV4MPEG stream until told to stop. The bytes are reused.
func splitPlanes(stream io.Reader, each func(Shot) bool) error {
	in := bufio.NewReader(stream)
	header, err := in.ReadString('\n')
	if err != nil {
		return err
	}
	var size image.Point
	if _, err := fmt.Sscanf(header, "YUV4MPEG2 W%d H%d", &size.X, &size.Y); err != nil {
		return err
	}
	planes := make([]byte, size.X*size.Y*3/2)
	for {
		if _, err := in.ReadString('\n'); errors.Is(err, io.EOF) {
			return nil
		}
		if _, err := io.ReadFull(in, planes); err != nil {
			return err
		}
		if !each(Shot{planes: planes, size: size}) {
			return context.Canceled
		}
	}
}

// asJPEGs are the arguments with which FFmpeg writes what a live camera passes on.
func asJPEGs() []string {
	return []string{"-vf", fmt.Sprintf("fps=%d,%s", frameRate, fitScreen), "-q:v", "2", "-f", "mjpeg", "-"}
}

// video plays a film as if it were happening, and then goes on showing its last picture.
func video(path string) source {
	return func(ctx context.Context, out *feed) error {
		if err := checkFilm(path); err != nil {
			return err
		}
		tick := time.NewTicker(time.Second / frameRate)
		defer tick.Stop()
		var last []byte
		show := func() {
			select {
			case <-tick.C:
				out.offer(last)
			case <-ctx.Done():
			}
		}
		complaint, err := runFFmpeg(ctx, append(filmInput(path), asJPEGs()...), func(jpegs io.Reader) error {
			return splitFrames(jpegs, func(frame []byte) {
				last = append(last[:0], frame...)
				show()
			})
		})
		if errors.Is(err, errNoFFmpeg) {
			return err
		} else if last == nil {
			return fault{ErrNoFilm, complaint}
		}
		for ctx.Err() == nil {
			show()
		}
		return ctx.Err()
	}
}
