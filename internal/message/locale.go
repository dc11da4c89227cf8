package message

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed catalogue/*.json
var files embed.FS

// A Locale is the language of a catalogue, by its code. One that has no catalogue, the zero Locale too, speaks English.
type Locale string

// English is the language of errors, of exported texts, and of whatever another catalogue lacks.
const English Locale = "en"

// localizers load each catalogue when it is first used.
var localizers = func() map[Locale]func() *i18n.Localizer {
	all := map[Locale]func() *i18n.Localizer{}
	entries, _ := fs.ReadDir(Catalogues(), ".")
	for _, entry := range entries {
		locale := Locale(strings.TrimSuffix(entry.Name(), ".json"))
		all[locale] = sync.OnceValue(locale.load)
	}
	return all
}()

// Catalogues returns the files, named like en.json, for the pages.
func Catalogues() fs.FS {
	folder, _ := fs.Sub(files, "catalogue")
	return folder
}

// Locales returns every language that has a catalogue, in order of their codes.
func Locales() []Locale { return slices.Sorted(maps.Keys(localizers)) }

func (l *Locale) String() string { return string(*l) }

// Set takes a language that has a catalogue, written as de, de-AT or de_DE.UTF-8, or nothing.
func (l *Locale) Set(name string) error {
	tag, _, _ := strings.Cut(name, ".")
	base, _, _ := language.Make(tag).Raw()
	switch locale := Locale(base.String()); {
	case name == "":
		*l = ""
	case localizers[locale] != nil:
		*l = locale
	default:
		return fmt.Errorf("the table speaks %s", And(Locales()).String())
	}
	return nil
}

// LocaleOf returns the language that goes with a built-in tile set. It is English for a set that has no catalogue.
func LocaleOf(tileSet string) Locale {
	locale := map[string]Locale{
		"dutch": "nl", "french": "fr", "german": "de", "italian": "it",
		"polish": "pl", "romanian": "ro", "spanish": "es",
	}[tileSet]
	if localizers[locale] == nil {
		return English
	}
	return locale
}

func (l Locale) load() *i18n.Localizer {
	bundle := i18n.NewBundle(language.Make(string(l)))
	if _, err := bundle.LoadMessageFileFS(Catalogues(), string(l)+".json"); err != nil {
		panic(err) // the files are built in, and a test loads each
	}
	return i18n.NewLocalizer(bundle)
}

// Say puts a new message into words. It takes what [New] does.
func (l Locale) Say(key string, pairs ...any) string { return l.Text(New(key, pairs...)) }

// Text puts a message into words. A key that no catalogue has comes out as itself.
func (l Locale) Text(m *Message) string {
	if m == nil || m.Key == "" {
		return ""
	}
	words := make(map[string]string, len(m.Args))
	for name, value := range m.Args {
		words[name] = l.argument(value)
	}
	request := &i18n.LocalizeConfig{MessageID: m.Key, TemplateData: words}
	if count, counted := words["count"]; counted {
		request.PluralCount = count
	}
	for _, locale := range []Locale{l, English} {
		if localizer := localizers[locale]; localizer != nil {
			// An entry with one form for every count comes back with an error beside its text.
			if text, _ := localizer().Localize(request); text != "" {
				return text
			}
		}
	}
	if m.Key == "common.verbatim" {
		return ""
	}
	return m.Key
}

// argument writes a value as [New] took it, or as it comes back from JSON.
func (l Locale) argument(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case *Message:
		return l.Text(value)
	case map[string]any:
		key, _ := value["key"].(string)
		args, _ := value["args"].(map[string]any)
		return l.Text(&Message{Key: key, Args: args})
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	items := make([]string, list.Len())
	for i := range items {
		items[i] = l.argument(list.Index(i).Interface())
	}
	return strings.Join(items, ", ")
}
