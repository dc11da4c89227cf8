package watch

import "context"

// backlog is far more jobs than a game posts while one photo is read.
const backlog = 64

// A worker is the one goroutine that may use the Reader, and its queues.
type worker struct {
	urgent chan func() // the game's jobs, in order
	spare  chan func() // a phone's, when there are none of those
}

func newWorker() worker { return worker{urgent: make(chan func(), backlog), spare: make(chan func())} }

func (w worker) work(ctx context.Context) {
	for ctx.Err() == nil {
		spare := w.spare
		if len(w.urgent) > 0 {
			spare = nil
		}
		select {
		case job := <-w.urgent:
			job()
		case job := <-spare:
			job()
		case <-ctx.Done():
		}
	}
}

// post queues a job that can be done without, if the worker is hopelessly behind.
func (w worker) post(job func()) {
	select {
	case w.urgent <- job:
	default:
	}
}

// do runs a job and waits for it. After an error the job may still run, so what it writes must not be read.
func (w worker) do(ctx context.Context, queue chan func(), job func()) error {
	done := make(chan struct{})
	unlessLate := func() {
		if ctx.Err() == nil {
			job()
			close(done)
		}
	}
	select {
	case queue <- unlessLate:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
