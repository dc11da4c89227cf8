// Command rpicam-vid stands in for the Raspberry Pi's program of that name. It
// checks its flags, streams MJPEG with the real one's delay, and fails as the
// real one does. It takes its orders from files beside itself, which
// emulator.Camera writes:
//
//	scene   the JPEG that the lens sees
//	sensor  the sensor's name; imx708 if missing
//	fault   one of the emulator.CameraFault values
//
// It adds a line to "runs" there for each stream: its process id and arguments.
// It adds one to "listings" each time that it lists the cameras.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

type sensor struct {
	width, height, bits int
	wholeField          []string // the modes that do not crop
}

var sensors = map[string]sensor{
	"ov5647": {2592, 1944, 10, []string{"1296:972", "2592:1944"}},
	"imx219": {3280, 2464, 10, []string{"1640:1232", "3280:2464"}},
	"imx708": {4608, 2592, 10, []string{"2304:1296", "4608:2592"}},
	"imx477": {4056, 3040, 12, []string{"2028:1520", "4056:3040"}},
	"imx519": {4656, 3496, 10, []string{"4656:3496"}},
}

var (
	flags     = flag.NewFlagSet("rpicam-vid", flag.ContinueOnError)
	list      = flags.Bool("list-cameras", false, "")
	noPreview = flags.Bool("n", false, "")
	flush     = flags.Bool("flush", false, "")
	timeout   = flags.Int("t", 5000, "")
	codec     = flags.String("codec", "h264", "")
	quality   = flags.Int("quality", 50, "")
	rate      = flags.Float64("framerate", 30, "")
	buffers   = flags.Int("buffer-count", 6, "")
	mode      = flags.String("mode", "", "")
	width     = flags.Int("width", 640, "")
	height    = flags.Int("height", 480, "")
	focus     = flags.String("autofocus-mode", "continuous", "")
	rotation  = flags.Int("rotation", 0, "")
	index     = flags.Int("camera", 0, "")
	output    = flags.String("o", "", "")
)

func main() {
	parseFlags()
	name := order("sensor")
	if name == "" {
		name = "imx708"
	}
	family, _, _ := strings.Cut(name, "_")
	s := sensors[family]
	if order("fault") == "legacy" {
		fmt.Fprintln(os.Stderr, "ERROR: the system appears to be configured for the legacy camera stack")
		os.Exit(255)
	}
	if *list {
		record("listings", os.Getpid())
		listCameras(name, s)
		return
	}
	record("runs", os.Getpid(), strings.Join(os.Args[1:], " "))
	fmt.Fprintln(os.Stderr, "[0:00:12.345678901] [612]  INFO Camera camera_manager.cpp:325 libcamera v0.3.2")
	checkFlags(s)
	acquire()
	stream()
}

func beside(name string) string {
	self, _ := os.Executable()
	return filepath.Join(filepath.Dir(self), name)
}

func record(name string, words ...any) {
	if log, err := os.OpenFile(beside(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
		fmt.Fprintln(log, words...)
		log.Close()
	}
}

func order(name string) string {
	text, _ := os.ReadFile(beside(name))
	return string(text)
}

func fatal(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "ERROR: *** "+format+" ***\n", args...)
	os.Exit(255)
}

func parseFlags() {
	flags.IntVar(quality, "q", 50, "")
	for _, name := range []string{"lens-position", "shutter", "gain", "awbgains", "flicker-period"} {
		flags.String(name, "", "")
	}
	flags.SetOutput(io.Discard)
	if err := flags.Parse(os.Args[1:]); err != nil {
		fatal("unrecognised option: %v", err)
	}
	for i, arg := range os.Args {
		if strings.HasPrefix(arg, "--") && slices.Contains(os.Args[:i], arg) {
			fatal("option '%s' cannot be specified more than once", arg)
		}
	}
}

func listCameras(name string, s sensor) {
	if order("fault") == "absent" {
		fmt.Println("No cameras available!")
		return
	}
	fmt.Printf("Available cameras\n-----------------\n0 : %s [%dx%d %d-bit RGGB] (/base/soc/i2c0mux/i2c@1/%[1]s@1a)\n",
		name, s.width, s.height, s.bits)
}

// checkFlags is stricter than the real program, which would run and give
// pictures of no use to a referee.
func checkFlags(s sensor) {
	wholeField := slices.ContainsFunc(s.wholeField, func(m string) bool { return *mode == fmt.Sprintf("%s:%d:P", m, s.bits) })
	stretch := float64(*width*s.height) / float64(*height*s.width)
	switch {
	case *rotation != 0 && *rotation != 180:
		fatal("transforms requiring transpose not supported")
	case *codec != "mjpeg" || *output != "-" || !*noPreview:
		fatal("emulator: only --codec mjpeg -n -o - gives a stream of JPEGs")
	case !wholeField:
		fatal("emulator: mode %q would crop the board", *mode)
	case stretch < 0.99 || stretch > 1.01:
		fatal("emulator: %dx%d is not the sensor's shape and would crop the board", *width, *height)
	case *height < 1000 || *quality < 80:
		fatal("emulator: the picture would be too coarse to read")
	case *focus == "continuous":
		fatal("emulator: a hand would pull the focus")
	}
}

// held keeps the camera locked for as long as the process lives.
var held *os.File

func acquire() {
	held, _ = os.Create(beside("lock"))
	switch fault := order("fault"); {
	case fault == "absent" || fault == "vanished":
		fatal("no cameras available")
	case *index != 0:
		fatal("selected camera is not available")
	case fault == "busy" || syscall.Flock(int(held.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil:
		fmt.Fprintln(os.Stderr, "[0:00:12.4] [612] ERROR Camera camera.cpp:1008 Pipeline handler in use by another process")
		fatal("failed to acquire camera /base/soc/i2c0mux/i2c@1/imx708@1a")
	case fault == "no-heap":
		fmt.Fprintln(os.Stderr, "Could not open any dmaHeap device")
		fatal("failed to allocate capture buffers for stream")
	case fault == "no-memory":
		fmt.Fprintln(os.Stderr, "dmaHeap allocation failure for rpicam-apps0")
		fatal("failed to allocate capture buffers for stream")
	}
}

// withheldFrames is how many frames libcamera drops at the start, while exposure settles.
const withheldFrames = 8

// stream keeps every buffer full, as a Pi does when its encoder cannot keep up,
// so each frame shows the scene as it was that many frames ago.
func stream() {
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	out := bufio.NewWriterSize(os.Stdout, 4096)
	var queue [][]byte
	for n, start := 0, time.Now(); *timeout == 0 || time.Since(start).Milliseconds() < int64(*timeout); n++ {
		time.Sleep(time.Duration(float64(time.Second) / *rate))
		fault := order("fault")
		if fault == "stalled" || fault == "absent" {
			fmt.Fprintln(os.Stderr, "ERROR: Device timeout detected, attempting a restart!!!")
			continue // for ever, and deaf to SIGINT
		}
		if len(interrupted) > 0 {
			return
		}
		if n < withheldFrames {
			continue
		}
		scene, _ := os.ReadFile(beside("scene"))
		if queue = append(queue, scene); len(queue) < *buffers {
			continue
		}
		frame := queue[0]
		queue = queue[1:]
		if fault == "crash" {
			_, _ = os.Stdout.Write(frame[:len(frame)/2])
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		for block := range slices.Chunk(frame, 4095) {
			_, _ = out.Write(block)
		}
		if *flush {
			_ = out.Flush()
		}
		fmt.Fprintf(os.Stderr, "#%d (%.2f fps) exp 16655.00 ag 2.00 dg 1.00\n", n, *rate)
	}
}
