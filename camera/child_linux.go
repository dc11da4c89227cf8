package camera

import "syscall"

// diesWithParent keeps a killed daemon from leaving the camera busy.
func diesWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
