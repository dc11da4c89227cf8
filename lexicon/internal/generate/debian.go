package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A debianPackage is unpacked and not installed, because onboard-data would bring a desktop with it.
type debianPackage struct {
	name, version string
	files         archive
}

func (p debianPackage) licence() []byte { return p.files["usr/share/doc/"+p.name+"/copyright"] }

func fetchDebian(name string) (debianPackage, error) {
	p := debianPackage{name: name}
	dir, err := os.MkdirTemp("", "lexicon")
	if err != nil {
		return p, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	download := exec.Command("apt-get", "download", name)
	download.Dir = dir
	out, err := download.CombinedOutput()
	debs, _ := filepath.Glob(filepath.Join(dir, "*.deb"))
	if err != nil || len(debs) != 1 {
		return p, fmt.Errorf("apt-get download %s failed:\n%s", name, out)
	}
	if out, err = run(nil, "dpkg-deb", "--field", debs[0], "Version"); err != nil {
		return p, err
	}
	p.version = strings.TrimSpace(string(out))
	if out, err = run(nil, "dpkg-deb", "--fsys-tarfile", debs[0]); err != nil {
		return p, err
	}
	p.files, err = untar(bytes.NewReader(out))
	return p, err
}

func run(input []byte, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return out, nil
}
