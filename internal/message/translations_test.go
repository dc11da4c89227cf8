package message

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

func TestEveryLanguageHasEveryKey(t *testing.T) {
	english := arguments(t, English)
	for _, locale := range []Locale{"de", "es", "fr", "it", "nl", "pl", "ro"} {
		if !slices.Contains(Locales(), locale) {
			t.Errorf("there is no catalogue for %s", locale)
		}
	}
	for _, locale := range Locales() {
		translated := arguments(t, locale)
		for key := range english {
			if _, found := translated[key]; !found {
				t.Errorf("%s lacks %q", locale, key)
			}
		}
	}
}

func TestTranslationsUseTheArgumentsOfTheEnglish(t *testing.T) {
	english := arguments(t, English)
	for _, locale := range Locales() {
		for key, names := range arguments(t, locale) {
			want, known := english[key]
			if !known {
				t.Errorf("%s: %q is not a key", locale, key)
			} else if !slices.Equal(names, want) {
				t.Errorf("%s: %q uses %q, want %q", locale, key, names, want)
			}
		}
	}
}

func TestEachEntryWithPluralsHasAllThatItsLanguageNeeds(t *testing.T) {
	for _, locale := range Locales() {
		data, _ := fs.ReadFile(Catalogues(), string(locale)+".json")
		var entries map[string]any
		if err := json.Unmarshal(data, &entries); err != nil {
			t.Fatal(err)
		}
		for key, entry := range entries {
			if _, plural := entry.(map[string]any); !plural {
				continue
			}
			for _, count := range []int{0, 1, 2, 5, 12, 20, 22, 101} {
				_, err := localizers[locale]().Localize(&i18n.LocalizeConfig{MessageID: key, PluralCount: count})
				if err != nil {
					t.Errorf("%s, for %d: %v", locale, count, err)
				}
			}
		}
	}
}

func TestALocaleIsReadAsPeopleWriteIt(t *testing.T) {
	for _, name := range []string{"en", "EN", "en-GB", "en_US.UTF-8"} {
		var locale Locale
		if err := locale.Set(name); err != nil || locale != English {
			t.Errorf("%q gave %q, %v", name, locale, err)
		}
	}
	for _, name := range []string{"tlh", "english", "../en"} {
		if err := new(Locale).Set(name); err == nil || !strings.Contains(err.Error(), "the table speaks") {
			t.Errorf("%q gave %v", name, err)
		}
	}
}
