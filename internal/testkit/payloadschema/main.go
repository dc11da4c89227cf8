// Command payloadschema prints the JSON Schema of the payloads that the pages use, for scripts/web-types.sh.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/scrabbletron/scrabbletron/internal/analysis"
	"github.com/scrabbletron/scrabbletron/internal/remote/hall"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
	"github.com/scrabbletron/scrabbletron/internal/ui/web"
)

type payloads struct {
	web.Payloads
	HallUpdate hall.Update
	Desk       hall.Desk
}

// ownEncoding describes the types that write their own JSON, which reflection cannot see.
func ownEncoding(t reflect.Type) *jsonschema.Schema {
	text := &jsonschema.Schema{Type: "string"}
	switch t {
	case reflect.TypeFor[api.Tiles]():
		return &jsonschema.Schema{OneOf: []*jsonschema.Schema{text, {Type: "object", AdditionalProperties: text}}}
	case reflect.TypeFor[analysis.Histogram]():
		return &jsonschema.Schema{Type: "array"}
	default:
		return nil
	}
}

func main() {
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: ownEncoding}
	schema := reflector.Reflect(payloads{})
	schema.Title = "Payloads"
	if err := json.NewEncoder(os.Stdout).Encode(schema); err != nil {
		log.Fatal(err)
	}
}
