package camera

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scrabbletron/scrabbletron/internal/message"
)

const (
	frameRate   = 5
	bufferCount = 3 // fewer than the default six: less memory, and fewer old frames to wait out
)

// A sensorMode sees the sensor's whole field, which modes chosen by size may not.
type sensorMode struct {
	mode          string
	width, height int // of the frames, in the mode's own shape
}

var sensorModes = map[string]sensorMode{
	"ov5647": {"2592:1944:10:P", 1728, 1296}, // its binned mode leaves too few pixels a square
	"imx219": {"1640:1232:10:P", 1640, 1232},
	"imx708": {"2304:1296:10:P", 2304, 1296},
	"imx477": {"2028:1520:12:P", 2028, 1520},
}

// rpicam streams MJPEG from a long-running child, because OpenCV cannot drive a
// Pi module's image processor. The child withholds its frames until exposure has
// settled, so the first one is fit to use. The cameras are listed at the first
// start and after a failure, but not after a rest.
func rpicam(opts Options) source {
	var mode sensorMode // zero until the sensor is known
	return func(ctx context.Context, out *feed) error {
		program, err := exec.LookPath("rpicam-vid")
		if err != nil {
			program, err = exec.LookPath("libcamera-vid")
		}
		if err != nil {
			return fault{errNoCamera, "neither rpicam-vid nor libcamera-vid is installed"}
		}
		if mode == (sensorMode{}) {
			if mode, err = findSensor(ctx, program, argument(opts.Args, "--camera", 0)); err != nil {
				return err
			}
		}
		defer func() {
			if !errors.Is(context.Cause(ctx), errResting) {
				mode = sensorMode{}
			}
		}()
		args := videoArgs(mode, opts)
		out.queued = int(argument(args, "--buffer-count", bufferCount))
		out.lag = time.Duration(2 * float64(time.Second) / max(1, argument(args, "--framerate", frameRate)))
		return runChild(ctx, program, args, func(stdout io.Reader) error { return splitFrames(stdout, out.offer) })
	}
}

// listedCamera matches "0 : imx708_wide [4608x2592 10-bit RGGB] (/base/...)".
var listedCamera = regexp.MustCompile(`(?m)^(\d+) : ([a-z0-9]+)\S* \[(\d+)x(\d+)(?: (\d+)-bit)?`)

func findSensor(ctx context.Context, program string, index float64) (sensorMode, error) {
	var list []byte
	err := runChild(ctx, program, []string{"--list-cameras"}, func(stdout io.Reader) (err error) {
		list, err = io.ReadAll(io.LimitReader(stdout, 1<<20))
		return err
	})
	for _, m := range listedCamera.FindAllStringSubmatch(string(list), -1) {
		if m[1] != fmt.Sprint(index) {
			continue
		}
		if mode, ok := sensorModes[m[2]]; ok {
			return mode, nil
		}
		width, _ := strconv.Atoi(m[3])
		height, _ := strconv.Atoi(m[4])
		for width > 3000 {
			width, height = width/2, height/2
		}
		return sensorMode{fmt.Sprintf("%s:%s:%s:P", m[3], m[4], cmp.Or(m[5], "10")), width &^ 1, height &^ 1}, nil
	}
	if errors.Is(err, errDied) { // as it does, with status 0, when none is fitted
		return sensorMode{}, fault{errNoCamera, program + " lists no such camera; a user outside the video group sees none"}
	}
	return sensorMode{}, err
}

func videoArgs(mode sensorMode, opts Options) []string {
	usual := [][]string{
		{"-t", "0"}, {"-n"}, {"--codec", "mjpeg"}, {"--quality", "90"}, {"--flush"},
		{"--framerate", strconv.Itoa(frameRate)}, {"--buffer-count", strconv.Itoa(bufferCount)},
		{"--mode", mode.mode}, {"--width", strconv.Itoa(mode.width)}, {"--height", strconv.Itoa(mode.height)},
		{"--autofocus-mode", "manual"}, {"--lens-position", fmt.Sprintf("%.2f", 1/cmp.Or(opts.Distance, 0.6))},
		{"-o", "-"},
	}
	var args []string
	for _, flag := range usual {
		replaced := slices.ContainsFunc(opts.Args, func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			// A lens position overrides any focus mode, so it goes with the usual one.
			return name == flag[0] || name == "-q" && flag[0] == "--quality" ||
				name == "--autofocus-mode" && flag[0] == "--lens-position"
		})
		if !replaced {
			args = append(args, flag...)
		}
	}
	return append(args, opts.Args...)
}

// argument returns the number that args give to a flag.
func argument(args []string, flag string, otherwise float64) float64 {
	words := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), "=", " "))
	if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
		if n, err := strconv.ParseFloat(words[i+1], 64); err == nil {
			return n
		}
	}
	return otherwise
}

// runChild runs the program until it or ctx ends, reaps it, and says why it ended.
func runChild(ctx context.Context, program string, args []string, read func(stdout io.Reader) error) error {
	switch ended := superviseChild(ctx, program, args, read); {
	case ended.start != nil:
		return fault{message.New("camera.no_start"), ended.start.Error()}
	case ended.read != nil:
		return fault{errUnusable, ended.read.Error()}
	default:
		return explain(ended.stderr, ended.exit)
	}
}

// errorTexts are what rpicam-apps write as they fail, the more exact first.
var errorTexts = []struct {
	text     string
	sentence error
}{
	{"no cameras available", errNoCamera},
	{"selected camera is not available", errNoCamera},
	{"failed to acquire camera", errBusy},
	{"Could not open any dmaHeap device", errDenied},
	{"failed to allocate capture buffers", errMemory},
	{"legacy camera stack", errLegacy},
	{"Device timeout detected", errStalled},
}

var fatalLine = regexp.MustCompile(`ERROR: \*\*\* (.*) \*\*\*`)

func explain(stderr string, exit error) error {
	cause := fmt.Sprintf("%v: %s", exit, strings.TrimSpace(stderr[max(0, len(stderr)-400):]))
	for _, c := range errorTexts {
		if strings.Contains(stderr, c.text) {
			return fault{c.sentence, cause}
		}
	}
	if m := fatalLine.FindStringSubmatch(stderr); m != nil {
		return fault{message.New("camera.failed", "why", m[1]), cause}
	}
	return fault{errDied, cause}
}

// A tail keeps the end of what is written to it: a healthy child logs for ever.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 4096
	*t = append(*t, p...)
	if len(*t) > 2*keep {
		*t = append((*t)[:0], (*t)[len(*t)-keep:]...)
	}
	return len(p), nil
}

// splitFrames passes on each whole JPEG of a stream. The bytes are reused.
func splitFrames(stream io.Reader, each func([]byte)) error {
	startOfImage, endOfImage := []byte{0xFF, 0xD8}, []byte{0xFF, 0xD9}
	searched := 0
	frames := bufio.NewScanner(stream)
	frames.Buffer(make([]byte, 1<<20), MaxFrameBytes)
	frames.Split(func(data []byte, _ bool) (int, []byte, error) {
		end := bytes.Index(data[searched:], endOfImage)
		if end < 0 {
			searched = max(0, len(data)-1)
			return 0, nil, nil
		}
		end, searched = searched+end+len(endOfImage), 0
		// The last start, so that a torn frame is not joined to the next.
		start := bytes.LastIndex(data[:end], startOfImage)
		if start < 0 {
			return end, []byte{}, nil
		}
		return end, data[start:end], nil
	})
	for frames.Scan() {
		if len(frames.Bytes()) > 0 {
			each(frames.Bytes())
		}
	}
	return frames.Err()
}
