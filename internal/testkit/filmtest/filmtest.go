// Package filmtest makes videos for tests, with FFmpeg.
package filmtest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// rate is the number of frames in a second.
const rate = 2

// Hold returns a JPEG as many times as fill so many seconds.
func Hold(jpeg []byte, seconds float64) []byte { return bytes.Repeat(jpeg, int(seconds*rate)) }

// Write makes a video of JPEGs, in the format that its name implies, and returns its path.
func Write(t testing.TB, name string, jpegs ...[]byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-f", "mjpeg", "-framerate", strconv.Itoa(rate),
		"-i", "-", "-pix_fmt", "yuv420p", "-c:v", codec(name), "-q:v", "2", "-g", "4", path)
	ffmpeg.Stdin = bytes.NewReader(slices.Concat(jpegs...))
	if out, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v\n%s", err, out)
	}
	return path
}

func codec(name string) string {
	if filepath.Ext(name) == ".y4m" {
		return "wrapped_avframe"
	}
	return "mpeg4"
}
