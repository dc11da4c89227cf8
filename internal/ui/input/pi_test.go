package input

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The register drivers are linked only on ARM, so no other test would meet them.
func TestNoDriverMapsMemoryOnAPi(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	if linked := string(out); !strings.Contains(linked, "/gpioioctl\n") || strings.Contains(linked, "/pmem\n") {
		t.Errorf("want periph's gpioioctl and not its pmem among\n%s", linked)
	}
}
