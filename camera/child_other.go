//go:build !linux

package camera

import "syscall"

func diesWithParent() *syscall.SysProcAttr { return nil }
