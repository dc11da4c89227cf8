package system

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// LogVitals logs what the process holds each time it gets SIGUSR1, until ctx ends.
func LogVitals(ctx context.Context, log *slog.Logger) {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	defer signal.Stop(asked)
	for {
		select {
		case <-ctx.Done():
			return
		case <-asked:
		}
		// Twice, because pools and finalizers hold on through one collection.
		runtime.GC()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		files, _ := os.ReadDir("/proc/self/fd")
		statm, _ := os.ReadFile("/proc/self/statm")
		var mapped, resident int
		_, _ = fmt.Sscan(string(statm), &mapped, &resident)
		log.Info("vitals", "goroutines", runtime.NumGoroutine(), "files", len(files),
			"heap_kb", memory.HeapAlloc>>10, "resident_kb", resident*os.Getpagesize()>>10)
	}
}
