package camera

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// errEndOfOutput, from the function that reads a child's output, lets the child end by itself.
var errEndOfOutput = errors.New("the output has ended")

// An ending is what went wrong at each stage of a child's life.
type ending struct {
	start, read, exit error
	stderr            string
}

// superviseChild runs a program until the reading or ctx ends, and reaps it.
func superviseChild(ctx context.Context, program string, args []string, read func(stdout io.Reader) error) ending {
	// The signal that ends an orphaned child is sent when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var stderr tail
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr, cmd.SysProcAttr = &stderr, diesWithParent()
	// SIGINT is noticed only at the next frame, so a stalled child is then killed.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 700 * time.Millisecond
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return ending{start: err}
	}
	readErr := read(stdout)
	if !errors.Is(readErr, errEndOfOutput) {
		cancel()
	}
	exit := cmd.Wait()
	return ending{read: readErr, exit: exit, stderr: string(stderr)}
}
