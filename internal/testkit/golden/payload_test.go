package golden

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// fields are the paths of all the fields and menu entries that the release sent.
type fields struct {
	mu       sync.Mutex
	paths    map[string]bool
	learning bool
}

func readFields(t *testing.T) *fields {
	text, err := os.ReadFile(fieldsFile)
	check(t, err)
	f := &fields{paths: map[string]bool{}}
	for path := range strings.FieldsSeq(string(text)) {
		f.paths[path] = true
	}
	return f
}

func (f *fields) write(t *testing.T) {
	check(t, os.WriteFile(fieldsFile, []byte(strings.Join(slices.Sorted(maps.Keys(f.paths)), "\n")+"\n"), 0o600))
}

func (f *fields) has(path string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.learning {
		f.paths[path] = true
	}
	return f.paths[path]
}

var (
	// fieldName tells a field from a key that is data, such as a square or a tile.
	fieldName = regexp.MustCompile(`^[a-z][a-z0-9_]+$`)
	menuList  = regexp.MustCompile(`\.menu\.(rules|languages|languages=\w+\.word_lists)$`)
	// masked are the fields that hold a counter, a picture, a secret, a time, or the network's doubts.
	masked = regexp.MustCompile(`\.(revision|photo|qr|grid|frame|chart|password|age_ms|doubtful)$|end-turn\.id$`)
)

// decode returns a payload without what the release did not know, and with what varies masked.
// A payload that is not JSON stays text.
func (f *fields) decode(root, payload string) any {
	var value any
	if json.Unmarshal([]byte(payload), &value) != nil {
		return payload
	}
	return f.filter(root, value)
}

func (f *fields) filter(path string, value any) any {
	if masked.MatchString(path) {
		return fmt.Sprintf("(%T)", value)
	}
	switch value := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, field := range value {
			if !fieldName.MatchString(key) {
				kept[key] = f.filter(path+".*", field)
			} else if f.has(path + "." + key) {
				kept[key] = f.filter(path+"."+key, field)
			}
		}
		return kept
	case []any:
		kept := []any{}
		for _, element := range value {
			if !menuList.MatchString(path) {
				kept = append(kept, f.filter(path, element))
			} else if entry := path + "=" + nameOf(element); f.has(entry) {
				kept = append(kept, f.filter(entry, element))
			}
		}
		if path == "hints.plays" {
			// Their order comes from the leave values, which are learned. No script has more plays than are published.
			slices.SortFunc(kept, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
		}
		return kept
	case float64:
		if strings.HasSuffix(path, ".left_ms") {
			return fmt.Sprintf("(about %.0f0 minutes)", math.Round(value/600_000))
		}
	}
	return value
}

func nameOf(entry any) string {
	if object, ok := entry.(map[string]any); ok {
		entry = object["name"]
	}
	return fmt.Sprint(entry)
}

// changes returns the parts of after that differ from before.
func changes(before, after any) any {
	old, wasNested := members(before)
	current, isNested := members(after)
	if !wasNested || !isNested || reflect.TypeOf(before) != reflect.TypeOf(after) {
		return after
	}
	changed := map[string]any{}
	for key := range old {
		if _, stays := current[key]; !stays {
			changed[key] = "(gone)"
		}
	}
	for key, value := range current {
		if was, existed := old[key]; !existed || !reflect.DeepEqual(was, value) {
			changed[key] = changes(was, value)
		}
	}
	return changed
}

// members returns an object's fields, or the elements of an array of objects by their indexes.
func members(value any) (map[string]any, bool) {
	array, _ := value.([]any)
	if len(array) == 0 {
		object, ok := value.(map[string]any)
		return object, ok
	}
	indexed := map[string]any{}
	for i, element := range array {
		indexed[strconv.Itoa(i)] = element
	}
	_, ofObjects := array[0].(map[string]any)
	return indexed, ofObjects
}

func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

func TestOnlyNewFieldsPassUnnoticed(t *testing.T) {
	known := &fields{paths: map[string]bool{}, learning: true}
	known.decode("state", `{"paused":true}`)
	want := encode(known.decode("state", `{"turn":1,"board":{"H8":"Q"},"menu":{"rules":["home"]}}`))
	known.learning = false
	for payload, same := range map[string]bool{
		`{"turn":1,"board":{"H8":"Q"},"menu":{"rules":["home"]},"key":"new"}`:   true,
		`{"turn":1,"board":{"H8":"Q"},"menu":{"rules":["home","new"]}}`:         true,
		`{"turn":1,"board":{"H8":"Q"},"menu":{"rules":["home"]},"paused":true}`: false,
		`{"turn":1,"board":{"H8":"Q","I8":"I"},"menu":{"rules":["home"]}}`:      false,
		`{"turn":"1","board":{"H8":"Q"},"menu":{"rules":["home"]}}`:             false,
		`{"board":{"H8":"Q"},"menu":{"rules":["home"]}}`:                        false,
		`{"turn":1,"board":{"H8":"Q"},"menu":{"rules":[]}}`:                     false,
	} {
		if got := encode(known.decode("state", payload)); (got == want) != same {
			t.Errorf("%s reads as %s, against %s", payload, got, want)
		}
	}
}
