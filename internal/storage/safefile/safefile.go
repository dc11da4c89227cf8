// Package safefile replaces a file so that a power cut leaves either its old
// content or its new. The usual library, renameio, does not sync the folder, so
// a power cut soon after its write may bring the old content back.
package safefile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write makes data the content of path, readable by its owner alone. It makes the folder if need be.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	next, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.Write(data)
	if err := errors.Join(err, next.Sync(), next.Close()); err != nil {
		return err
	}
	if err := os.Rename(next.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
