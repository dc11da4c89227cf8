package input

import (
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"sync"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The GPIO character device's requests, by number, and the places of their fields: see linux/gpio.h.
const (
	gpioIoctlType = 0xb4

	getChipInfo = 0x01
	getLineInfo = 0x05
	getLine     = 0x07
	setConfig   = 0x0d
	getValues   = 0x0e
	setValues   = 0x0f

	chipLabelAt, chipLinesAt = 32, 64
	requestFDAt              = 588
	outputFlag               = 1 << 3
)

// A kernel answers this process's GPIO ioctls as Linux does, so that periph runs unchanged. A seccomp filter hands
// them over, and cannot be removed: use it only in a test's own child process.
type kernel struct {
	mu     sync.Mutex
	lines  map[int]int // by descriptor
	busy   map[int]bool
	output map[int]bool
	high   map[int]bool
	wired  map[int]int // an input line, and the line that a closed switch joins it to
}

// struct seccomp_notif and struct seccomp_notif_resp.
type (
	notification struct {
		id                   uint64
		pid, flags, nr, arch uint32
		pc                   uint64
		args                 [6]uint64
	}
	response struct {
		id           uint64
		value        int64
		errno, flags int32
	}
)

func startKernel(t *testing.T) *kernel {
	const load, and, equal, ret = 0x20, 0x54, 0x15, 0x06
	filter := []unix.SockFilter{
		{Code: load, K: 0}, {Code: equal, K: unix.SYS_IOCTL, Jf: 4},
		{Code: load, K: 24}, {Code: and, K: 0xff00}, {Code: equal, K: gpioIoctlType << 8, Jf: 1},
		{Code: ret, K: unix.SECCOMP_RET_USER_NOTIF},
		{Code: ret, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_TSYNC |
		unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	listener, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags,
		uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		t.Fatalf("answering ioctls needs Linux 5.19: %v", errno)
	}
	memory, err := os.OpenFile("/proc/self/mem", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	k := &kernel{
		lines: map[int]int{}, busy: map[int]bool{}, output: map[int]bool{}, high: map[int]bool{}, wired: map[int]int{},
	}
	go k.serve(listener, memory)
	return k
}

func (k *kernel) serve(listener uintptr, memory *os.File) {
	runtime.LockOSThread()
	for {
		var call notification
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV,
			uintptr(unsafe.Pointer(&call)))
		if errno != 0 {
			continue // a signal came first
		}
		fd, request, address := int(call.args[0]), call.args[1], int64(call.args[2])
		data := make([]byte, request>>16&0x3fff)
		_, readErr := memory.ReadAt(data, address)
		reply := response{id: call.id, errno: -int32(k.answer(fd, byte(request), data))}
		if _, err := memory.WriteAt(data, address); errors.Join(readErr, err) != nil {
			reply.errno = -int32(unix.EFAULT)
		}
		_, _, _ = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&reply)))
	}
}

func (k *kernel) answer(fd int, request byte, data []byte) unix.Errno {
	k.mu.Lock()
	defer k.mu.Unlock()
	line, isLine := k.lines[fd]
	switch {
	case request == getChipInfo:
		copy(data, "gpiochip0")
		copy(data[chipLabelAt:], "pinctrl-bcm2711")
		data[chipLinesAt] = 58
	case request == getLineInfo:
	case request == getLine:
		line = int(data[0])
		if k.busy[line] {
			return unix.EBUSY
		}
		// Like a line's, this descriptor is the lowest free one, and can be polled.
		lineFD, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
		if err != nil {
			return unix.EMFILE
		}
		k.lines[lineFD], k.busy[line] = line, true
		binary.NativeEndian.PutUint32(data[requestFDAt:], uint32(lineFD))
	case !isLine:
		return unix.ENOTTY
	case request == setConfig:
		k.output[line], k.high[line] = data[0]&outputFlag != 0, false
	case request == setValues:
		k.high[line] = data[0] == 1
	case request == getValues:
		other, joined := k.wired[line]
		if !joined || !k.output[other] || k.high[other] {
			data[0] = 1
		}
	}
	return 0
}

func (k *kernel) with(change func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change()
}
