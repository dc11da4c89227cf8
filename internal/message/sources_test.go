package message

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)
	// A key is written whole, or as a prefix that ends in a dot, to which the code adds a kind.
	quotedKey = regexp.MustCompile("[\"'`]([a-z]+\\.[a-z0-9_.]*)(?:[\"'`]|\\$\\{)")
	fileName  = regexp.MustCompile(`\.(go|js|json|css|html|txt|gcg|csv|png|jpg|svg|db|md|gz|lock|local)$`)
)

// arguments returns the names that each entry of a catalogue uses, in order.
func arguments(t *testing.T, locale Locale) map[string][]string {
	data, err := fs.ReadFile(Catalogues(), string(locale)+".json")
	if err != nil {
		t.Fatal(err)
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for key, entry := range entries {
		names := map[string]bool{}
		if entry[0] == '{' {
			names["count"] = true
		}
		for _, match := range placeholder.FindAllSubmatch(entry, -1) {
			names[string(match[1])] = true
		}
		all[key] = slices.Sorted(maps.Keys(names))
	}
	return all
}

// sources returns the product's own Go and JavaScript by path.
func sources(t *testing.T) map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".cache", "node_modules", "third_party"}, entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(path, "_test.go") || filepath.Ext(path) != ".go" && filepath.Ext(path) != ".js":
			return nil
		}
		data, err := os.ReadFile(path)
		all[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTheCodeAndTheCatalogueHaveTheSameKeys(t *testing.T) {
	entries := arguments(t, English)
	sections := map[string]bool{}
	for key := range entries {
		section, _, _ := strings.Cut(key, ".")
		sections[section] = true
	}
	used := map[string]bool{}
	for path, source := range sources(t) {
		for _, match := range quotedKey.FindAllStringSubmatch(source, -1) {
			key := match[1]
			section, _, _ := strings.Cut(key, ".")
			used[key] = true
			_, known := entries[key]
			if sections[section] && !known && !strings.HasSuffix(key, ".") && !fileName.MatchString(key) {
				t.Errorf("%s: the catalogue lacks %q", path, key)
			}
		}
	}
	for key := range entries {
		if !used[key] && !used[key[:strings.LastIndex(key, ".")+1]] {
			t.Errorf("nothing says %q", key)
		}
	}
}

// Any call that is given a key is taken to give that key's arguments after it.
func TestCallsGiveTheArgumentsThatAnEntryUses(t *testing.T) {
	entries := arguments(t, English)
	literal := func(e ast.Expr) string {
		if lit, ok := e.(*ast.BasicLit); ok {
			text, _ := strconv.Unquote(lit.Value)
			return text
		}
		return ""
	}
	positions := token.NewFileSet()
	for path, source := range sources(t) {
		if filepath.Ext(path) != ".go" {
			continue
		}
		file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || call.Ellipsis.IsValid() {
				continue
			}
			at := slices.IndexFunc(call.Args, func(e ast.Expr) bool {
				_, isKey := entries[literal(e)]
				return isKey
			})
			if at < 0 {
				continue
			}
			key := literal(call.Args[at])
			var given []string
			for i := at + 1; i < len(call.Args); i += 2 {
				given = append(given, literal(call.Args[i]))
			}
			for _, name := range entries[key] {
				if !slices.Contains(given, name) {
					t.Errorf("%v: %q needs the argument %q", positions.Position(call.Pos()), key, name)
				}
			}
		}
	}
}
