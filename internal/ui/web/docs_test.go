package web

import (
	"os"
	"strings"
	"testing"
)

func TestEveryRouteIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/web.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range new(Server).api() {
		if !strings.Contains(string(manual), "`"+r.pattern+"`") {
			t.Errorf("docs/web.md does not list %s", r.pattern)
		}
	}
}
