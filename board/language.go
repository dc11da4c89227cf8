package board

import "strings"

// listLanguages has the names that clubs and programs give to official word lists, without the edition's number.
var listLanguages = map[string]string{
	"CSW": "english", "NWL": "english", "TWL": "english", "OTCWL": "english", "OWL": "english", "OSPD": "english",
	"SOWPODS": "english", "ECWL": "english", "CEL": "english", "NSWL": "english", "WOW": "english",
	"RD": "german", "DEUTSCH": "german",
	"FRA": "french", "ODS": "french",
	"FISE": "spanish", "FILE": "spanish",
	"DSW": "dutch", "SWL": "dutch",
	"OSPS": "polish", "SJP": "polish",
	"NSF":   "norwegian",
	"DISC":  "catalan",
	"SAOL":  "swedish",
	"ZINGA": "italian", "ZINGARELLI": "italian",
	"LOC": "romanian",
}

// TileSetNameFor returns the built-in tile set that a word list's name implies: "polish" for OSPS49, or
// "norwegian" for nsf23.kwg. It returns "" for a name that it does not know.
func TileSetNameFor(wordList string) string {
	name := strings.ToUpper(strings.TrimSpace(wordList))
	if end := strings.IndexFunc(name, func(r rune) bool { return r < 'A' || r > 'Z' }); end >= 0 {
		name = name[:end]
	}
	for _, set := range TileSetNames() {
		if strings.EqualFold(set, name) {
			return set
		}
	}
	return listLanguages[name]
}
