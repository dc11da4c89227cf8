package architecture

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/scrabbletron/scrabbletron/"
)

// mayImport lists what each package, and the packages below it, may import from the project, besides each other.
var mayImport = map[string][]string{
	"board": {"internal/storage/textfile"},

	"lexicon": {"board", "internal/storage/textfile"},

	"referee": {"board", "lexicon"},

	"hints": {"board", "lexicon", "internal/leave"},

	"strategy": {"board", "lexicon", "referee", "hints", "internal/leave"},

	"record": {"board", "referee", "internal/storage/textfile"},

	"camera": {},

	"vision": {"board", "camera"},

	"display": {},

	"internal/message": {}, // which any package may import

	"internal/storage/textfile": {},

	"internal/storage/safefile": {},

	"internal/leave": {"board"},

	"internal/table/api": {"board"},

	"internal/present": {"board", "lexicon", "referee", "internal/advice", "internal/table/api"},

	"internal/advice": {"board", "lexicon", "referee", "hints", "strategy"},

	"internal/review": {"board", "hints", "strategy", "internal/storage/saved"},

	"internal/watch": {"board", "camera", "vision", "internal/table/api"},

	"internal/follow": {"board", "internal/table/api"},

	"internal/transcribe": {
		"board", "camera", "lexicon", "referee", "internal/follow", "internal/table/api", "internal/watch",
	},

	"internal/storage/saved": {"referee"},

	"internal/ui/speech": {"internal/table/api"},

	"internal/ui/input": {},

	"internal/ui/keypad": {
		"board", "display", "internal/table/api", "internal/ui/input",
	},

	"internal/analysis": {
		"board", "lexicon", "referee", "hints", "record", "internal/leave", "strategy",
	},

	"internal/storage/store": {"board", "lexicon", "referee", "internal/storage/saved"},

	"internal/storage/wordlists": {
		"board", "lexicon", "hints", "internal/table/api", "internal/storage/safefile",
	},

	"internal/table": {
		"board", "lexicon", "referee", "hints", "record", "internal/advice", "internal/present",
		"internal/storage/saved", "internal/analysis", "internal/follow",
	},

	"internal/remote/limit": {},

	"internal/remote/certificate": {"internal/storage/safefile"},

	"internal/remote/seats": {"internal/remote/limit", "internal/table/api", "internal/storage/safefile"},

	"internal/remote/mqtt": {
		"display", "internal/present",
		"internal/remote/limit",
		"internal/table/api", "internal/remote/seats", "internal/storage/safefile",
	},

	"internal/remote/hall": {
		"referee", "internal/table/api", "internal/remote/mqtt", "internal/storage/safefile",
		"internal/storage/textfile", "internal/ui/web/pages", "internal/remote/hall/pairings", "internal/remote/limit",
	},
	"internal/remote/hall/pairings": {"referee", "internal/storage/textfile"},

	"internal/ui/web/pages": {},

	"internal/testkit/axe": {},

	"internal/testkit/payloadschema": {
		"internal/analysis", "internal/remote/hall", "internal/table/api", "internal/ui/web",
	},

	"internal/ui/web": {
		"internal/transcribe", "internal/watch",
		"internal/review",
		"internal/present", "internal/storage/saved",
		"internal/remote/limit",
		"board", "lexicon", "referee", "hints", "record", "camera", "internal/table/api", "internal/storage/store",
		"internal/storage/wordlists", "internal/remote/seats", "internal/analysis", "internal/storage/textfile",
		"internal/ui/web/pages",
	},

	"internal/host/config": {"internal/storage/textfile"},

	"internal/host/statedir": {},

	"internal/ui/cli": {
		"internal/present", "internal/storage/saved",
		"board", "lexicon", "referee", "hints", "record", "camera", "vision", "internal/analysis",
		"internal/table/api", "internal/storage/store", "internal/storage/textfile", "internal/storage/wordlists",
		"internal/host/statedir", "strategy",
	},

	"internal/ui/cli/transcribecmd": {
		"board", "camera", "lexicon", "record", "referee", "internal/follow", "internal/storage/store",
		"internal/transcribe", "internal/ui/cli", "internal/ui/cli/load", "internal/watch",
	},

	"internal/ui/cli/displaycmd": {"display", "internal/remote/mqtt", "internal/table/api"},

	"internal/ui/cli/doctorcmd": {
		"board", "camera", "lexicon", "vision", "internal/host/config", "internal/host/doctor",
		"internal/host/statedir", "internal/remote/mqtt", "internal/remote/seats", "internal/table/api",
		"internal/ui/cli",
	},

	"internal/host/i2cbus": {},

	"internal/host/drawings": {"internal/ui/input"},

	"internal/host/system": {},

	"internal/remote/network": {"internal/table/api", "internal/storage/safefile"},

	"internal/host/doctor": {
		"board", "camera", "vision", "internal/host/config", "internal/remote/network", "internal/remote/seats",
	},

	"internal/demo": {"board", "display", "internal/table", "internal/table/api", "internal/ui/cli/hintscmd"},

	"internal/demo/sim": {"board", "lexicon", "hints", "camera"},

	"internal/ui/terminal": {
		"internal/ui/cli",
		"board", "display", "hints", "lexicon", "internal/demo/sim", "internal/table/api",
	},

	"internal/ui/keypad/manual": {
		"board", "display", "record", "referee", "internal/ui/input", "internal/ui/keypad",
		"internal/testkit/keypadtest", "internal/storage/textfile", "internal/table/api",
	},

	"internal/testkit/emulator": {},

	"internal/testkit/nstest": {},

	"internal/testkit/mqtttest": {},

	"internal/testkit/keypadtest": {
		"board", "display", "internal/table/api", "internal/ui/input", "internal/ui/keypad",
		"internal/testkit/emulator",
	},

	"internal/testkit/daemontest": {
		"internal/table/api", "internal/remote/seats", "internal/testkit/mqtttest",
	},

	"internal/testkit/architecture": {},

	"internal/testkit/golden": {},

	"internal/testkit/filmtest": {},

	"deploy": {},
}

type pkg struct{ source, tests []*ast.File }

func walk(t *testing.T, suffix string, visit func(relative string)) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if base := path.Base(name); name != "." && base[0] == '.' || base == "node_modules" || base == "testdata" || name == "dist" {
			if entry.IsDir() {
				return fs.SkipDir
			}
		} else if strings.HasSuffix(name, suffix) {
			visit(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func packages(t *testing.T) map[string]*pkg {
	all, files := map[string]*pkg{}, token.NewFileSet()
	walk(t, ".go", func(name string) {
		file, err := parser.ParseFile(files, filepath.Join(root, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		dir := path.Dir(name)
		if all[dir] == nil {
			all[dir] = &pkg{}
		}
		if p := all[dir]; strings.HasSuffix(name, "_test.go") {
			p.tests = append(p.tests, file)
		} else {
			p.source = append(p.source, file)
		}
	})
	return all
}

func within(dir, top string) bool { return dir == top || strings.HasPrefix(dir, top+"/") }

func isPublic(dir string, p *pkg) bool {
	return len(p.source) > 0 && p.source[0].Name.Name != "main" && !strings.Contains("/"+dir+"/", "/internal/")
}

func TestImportsRunOneWay(t *testing.T) {
	for dir, p := range packages(t) {
		top := dir
		_, listed := mayImport[top]
		for ; !listed && top != "."; _, listed = mayImport[top] {
			top = path.Dir(top)
		}
		if !listed && !within(dir, "cmd") && len(p.source) > 0 {
			t.Errorf("%s has no place in the architecture", dir)
		}
		for _, file := range p.source {
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				own, isOwn := strings.CutPrefix(imported, module)
				isOwn = isOwn && own != "internal/message"
				native := imported == "C" || strings.Contains(imported, "gocv") || strings.Contains(imported, "gosseract")
				if listed && isOwn && !within(own, top) && !slices.Contains(mayImport[top], own) ||
					native && top != "camera" && top != "vision" {
					t.Errorf("%s may not import %s", dir, imported)
				}
			}
		}
	}
}

func TestPackagesExplainThemselves(t *testing.T) {
	for dir, p := range packages(t) {
		if len(p.source) > 0 && !slices.ContainsFunc(p.source, func(f *ast.File) bool { return f.Doc != nil }) {
			t.Errorf("%s has no package comment", dir)
		}
		if isPublic(dir, p) && len(doc.Examples(p.tests...)) == 0 {
			t.Errorf("%s has no example", dir)
		}
	}
}

func TestNoOpenCVTypeIsExported(t *testing.T) {
	for dir, p := range packages(t) {
		if !isPublic(dir, p) {
			continue
		}
		for _, file := range p.source {
			ast.FileExports(file)
			ast.Inspect(file, func(node ast.Node) bool {
				switch n := node.(type) {
				case *ast.BlockStmt:
					return false
				case *ast.FuncDecl:
					return n.Recv == nil || ast.IsExported(receiver(n))
				case *ast.Ident:
					if n.Name == "gocv" {
						t.Errorf("%s exports a gocv type", dir)
					}
				}
				return true
			})
		}
	}
}

func receiver(method *ast.FuncDecl) (name string) {
	ast.Inspect(method.Recv.List[0].Type, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && name == "" {
			name = ident.Name
		}
		return true
	})
	return name
}

var (
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	walk(t, ".md", func(name string) {
		page, _ := os.ReadFile(filepath.Join(root, name))
		for _, match := range link.FindAllSubmatch(page, -1) {
			file, anchor, _ := strings.Cut(string(match[1]), "#")
			target := filepath.Join(root, name)
			if file != "" {
				target = filepath.Join(root, path.Dir(name), file)
			}
			text, _ := os.ReadFile(target)
			named := slices.ContainsFunc(heading.FindAllSubmatch(text, -1), func(h [][]byte) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(string(h[1])), ""), " ", "-") == anchor
			})
			if _, err := os.Stat(target); err != nil || anchor != "" && !named {
				t.Errorf("%s: %s leads nowhere", name, match[1])
			}
		}
	})
}
