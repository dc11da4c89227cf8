package main

import (
	"slices"
	"strings"
)

// wordNetMeanings returns a line for each word and part of speech: the word, the part and its commonest
// meaning, with tabs between. For an irregular form, "=" and the base word stand for the meaning.
func wordNetMeanings(wordNet archive) []string {
	var lines []string
	for _, part := range []string{"noun", "verb", "adj", "adv"} {
		data := string(wordNet["usr/share/wordnet/data."+part])
		synsets := map[string]string{}
		for line := range strings.Lines(data) {
			offset, _, _ := strings.Cut(line, " ")
			synsets[offset] = line
		}
		for line := range strings.Lines(string(wordNet["usr/share/wordnet/index."+part])) {
			fields := strings.Fields(line)
			if line[0] == ' ' || !playable.MatchString(fields[0]) {
				continue
			}
			if gloss := firstGloss(fields[0], fields[1:], synsets); gloss != "" {
				lines = append(lines, fields[0]+"\t"+part+"\t"+gloss)
			}
		}
		for line := range strings.Lines(string(wordNet["usr/share/wordnet/"+part+".exc"])) {
			if fields := strings.Fields(line); playable.MatchString(fields[0]) && playable.MatchString(fields[1]) {
				lines = append(lines, fields[0]+"\t"+part+"\t="+fields[1])
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// firstGloss takes the first sense in which the word has no capital, and so is no name. Examples are cut off.
func firstGloss(word string, index []string, synsets map[string]string) string {
	for _, offset := range index {
		members, gloss, ok := strings.Cut(synsets[offset], "| ")
		if ok && len(offset) == 8 &&
			(strings.Contains(members, " "+word+" ") || strings.Contains(members, " "+word+"(")) {
			gloss, _, _ = strings.Cut(gloss, `"`)
			return strings.TrimRight(gloss, " ;:\n")
		}
	}
	return ""
}
