package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	playable = regexp.MustCompile(`^[a-z]{2,15}$`)
	unaccent = strings.NewReplacer("é", "e", "è", "e", "ê", "e", "â", "a", "ç", "c", "ï", "i", "ñ", "n", "ô", "o", "û", "u")
)

// Words that players expect and that SCOWL files under names, capitals or its rarest sizes.
var recentWords = strings.Fields("ok ew zen zens")

// Initials that the package lists as words. With two letters, they would be in play all the time.
var initials = strings.Fields("ao sj ua uk")

// The subtitles split WE'RE and 'EM at the apostrophe and count names, which makes these look common.
var seldomWords = strings.Fields("re em es mi mu ho la ye ya er ta ti don haven")

// A spokenWord is a row of SUBTLEX-US. Its word is written as the subtitles most often write it.
type spokenWord struct {
	Word  string
	Count int
}

// usage is what two sources know of a word: SCOWL how small a dictionary has it,
// and SUBTLEX-US how often it is said in films.
type usage struct {
	size   map[string]int
	count  map[string]int
	name   wordSet // mostly written with a capital
	spoken int
}

func newUsage(scowl map[string]int, spoken []spokenWord) *usage {
	u := &usage{size: scowl, count: map[string]int{}, name: wordSet{}}
	for _, s := range spoken {
		word := strings.ToLower(s.Word)
		u.count[word] += s.Count
		u.name[word] = word != s.Word
		u.spoken += s.Count
	}
	return u
}

// englishWords adds to the package's list the newer words of SCOWL's ordinary
// dictionary (EMOJI, VAPE), but none so short that it may be a letter's plural or a symbol.
func englishWords(listed []string, u *usage) wordSet {
	english := wordSet{}
	for _, word := range listed {
		if playable.MatchString(word) && !slices.Contains(initials, word) {
			english[word] = true
		}
	}
	for word, size := range u.size {
		if size <= 60 && len(word) >= 4 && strings.ContainsAny(word, "aeiouy") {
			english[word] = true
		}
	}
	for _, word := range recentWords {
		english[word] = true
	}
	return english
}

// The numbers of lexicon's levels.
const (
	rare = iota
	familiar
	everyday
)

func (u *usage) table(english wordSet) []string {
	var lines []string
	for _, word := range english.sorted() {
		level, zipf := u.level(word), 0.0
		if count := u.count[word]; count > 0 {
			zipf = math.Log10(float64(count) / float64(u.spoken) * 1e9)
		}
		if level != rare || zipf > 0 {
			lines = append(lines, fmt.Sprintf("%s %d %.0f", word, level, 10*zipf))
		}
	}
	return lines
}

func (u *usage) level(word string) int {
	size, known := u.size[word]
	count := u.count[word]
	switch {
	case word == "ok":
		return everyday
	case word == "ew" || word == "zen":
		return familiar
	case !known:
		return rare
	case u.isEveryday(word) || size <= 35 && u.inflectsEveryday(word):
		return everyday
	case len(word) == 2 && size <= 55,
		size <= 40 && len(word) > 3,
		size <= 50 && (count >= 3 || len(word) > 5),
		len(word) > 3 && count >= 25 && !u.name[word]:
		return familiar
	}
	return rare
}

// isEveryday asks more of short words, whose counts are swollen by names and
// initials, and which a search for plays turns up far more often.
func (u *usage) isEveryday(word string) bool {
	size, known := u.size[word]
	count := u.count[word]
	switch {
	case !known || slices.Contains(seldomWords, word):
		return false
	case len(word) == 2:
		return size <= 35 && count >= 200 || size <= 40 && count >= 600
	case u.name[word]:
		return size <= 20 && count >= 50 || size <= 35 && count >= 300 && len(word) > 3
	case len(word) == 3:
		return size <= 20 && count >= 25 || size <= 40 && count >= 100
	}
	return size <= 20 && count >= 15 || size <= 40 && count >= 60 || size <= 55 && count >= 300
}

// inflectsEveryday lets in OWLS and JUMPING with OWL and JUMP.
func (u *usage) inflectsEveryday(word string) bool {
	if u.count[word] < 3 {
		return false
	}
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}} {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok && len(stem) >= 3 && u.isEveryday(stem+ending[1]) {
			return true
		}
	}
	return false
}
