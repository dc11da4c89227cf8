package store

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/scrabbletron/scrabbletron/board"
	"github.com/scrabbletron/scrabbletron/lexicon"
	"github.com/scrabbletron/scrabbletron/referee"
)

// A filler gives every exported field of a value something other than its zero, and most of them something unique.
type filler struct {
	*testing.T
	count int
	path  []reflect.Type // the pointers being filled, so that an event within an event ends
}

func (f *filler) fill(v reflect.Value) {
	f.count++
	tile := board.Tile(1 + f.count%26)
	play := board.Play{{Square: board.Square(f.count % board.Squares), Tile: tile}}
	// These types have values that cannot be written, so they get one that can.
	for _, valid := range []any{
		board.English(), board.Standard(), *new(board.Board).With(play), play, tile, lexicon.Everyday,
	} {
		if v.Type() == reflect.TypeOf(valid) {
			v.Set(reflect.ValueOf(valid))
			return
		}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(f.count))
	case v.CanUint():
		v.SetUint(uint64(f.count))
	case v.CanFloat():
		v.SetFloat(float64(f.count))
	case kind == reflect.String:
		v.SetString("text " + strconv.Itoa(f.count))
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0))
	case kind == reflect.Pointer && slices.Contains(f.path, v.Type()):
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.path = append(f.path, v.Type())
		f.fill(v.Elem())
		f.path = f.path[:len(f.path)-1]
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				f.fill(value)
			}
		}
	default:
		f.Fatalf("teach the filler to make a %v", v.Type())
	}
}

func filled[T any](t *testing.T) (value T) {
	(&filler{T: t}).fill(reflect.ValueOf(&value).Elem())
	return value
}

func wantSameFields(t *testing.T, got, want any) {
	t.Helper()
	for field, value := range reflect.ValueOf(want).Fields() {
		if !field.IsExported() {
			continue
		}
		stored := reflect.ValueOf(got).FieldByIndex(field.Index)
		if !reflect.DeepEqual(stored.Interface(), value.Interface()) {
			t.Errorf("%T.%s comes back as %+v, not %+v: add it to codec.go", want, field.Name, stored, value)
		}
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	setup := filled[referee.Setup](t)
	body, err := encodeSetup(setup)
	check(t, err)
	storedSetup, err := decodeSetup(body)
	check(t, err)
	if storedSetup.Tiles.Equal(setup.Tiles) {
		storedSetup.Tiles = setup.Tiles
	}
	wantSameFields(t, storedSetup, setup)

	event := filled[referee.Event](t)
	body, err = json.Marshal(encodeEvent(setup.Tiles, event))
	check(t, err)
	storedEvent, err := decodeEvent(setup.Tiles, body)
	check(t, err)
	wantSameFields(t, storedEvent, event)
}
