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
	root   = "../.."
	module = "github.com/scrabbletron/scrabbletron/"
)

// mayImport lists what each package, and the packages below it, may import from the project, besides each other.
var mayImport = map[string]string{
	"board":   "internal/textfile",
	"lexicon": "board internal/textfile",
	"referee": "board lexicon",
	"hints":   "board lexicon internal/leave",
	"record":  "board referee internal/textfile",
	"camera":  "",
	"vision":  "board camera",
	"display": "",

	"internal/textfile": "",
	"internal/safefile": "",
	"internal/leave":    "board",
	"internal/wire":     "display",
	"internal/input":    "",
	"internal/panel":    "board display internal/wire internal/input",
	"internal/analysis": "board lexicon referee hints record internal/leave",
	"internal/store":    "board lexicon referee",
	"internal/shelf":    "board lexicon hints internal/wire internal/safefile",
	"internal/table":    "board lexicon referee hints record camera internal/wire internal/store internal/analysis",
	"internal/seats":    "internal/wire internal/safefile",
	"internal/mqtt":     "internal/wire internal/seats internal/safefile",
	"internal/hall":     "referee internal/wire internal/mqtt internal/safefile internal/textfile",
	"internal/web":      "board lexicon referee hints record camera internal/wire internal/store internal/shelf internal/seats internal/analysis internal/textfile",
	"internal/config":   "internal/textfile",
	"internal/system":   "",
	"internal/network":  "internal/wire internal/safefile",
	"internal/doctor":   "board camera vision internal/config internal/network internal/seats",
	"internal/sim":      "board lexicon hints camera",
	"internal/virtual":  "board display hints lexicon internal/sim internal/wire",

	"internal/panel/manual": "board display record referee internal/input internal/panel internal/panel/paneltest internal/textfile internal/wire",

	"internal/emulator":     "",
	"internal/nstest":       "",
	"internal/daemontest":   "internal/wire internal/seats internal/mqtt/mqtttest",
	"internal/architecture": "",
	"deploy":                "",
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
				native := imported == "C" || strings.Contains(imported, "gocv") || strings.Contains(imported, "gosseract")
				if listed && isOwn && !within(own, top) && !slices.Contains(strings.Fields(mayImport[top]), own) ||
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
