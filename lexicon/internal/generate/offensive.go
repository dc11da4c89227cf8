package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"
)

var (
	naughtyFiles = map[string]string{
		"english": "en.json", "dutch": "nl.json", "french": "fr.json", "german": "de.json", "italian": "it.json",
		"polish": "pl.json", "spanish": "es.json",
	}
	cussFiles = map[string]string{"english": "index.js", "french": "fr.js", "spanish": "es.js"}

	// cuss rates a word 2 if it is likely to be profane and 1 if it may be.
	cussRow = regexp.MustCompile(`(?m)^  '?(\pL+)'?: ([12])\b`)
	// Every English word that holds one of these is offensive, unless it is listed as harmless.
	coarseRoot = regexp.MustCompile(`fuck|shit|cunt|^nigg(er|a$|as$)|whor(e|ing|ish)|bitch|^wank|^piss|^slut|` +
		`^faggot|^porn|masturbat|^sodom|^bugger|^twat|^negro`)
)

func offensiveWords(src *sources, language string, all wordSet) (wordSet, error) {
	var listed []string
	if file, ok := naughtyFiles[language]; ok {
		if err := json.Unmarshal(src.naughty[file], &listed); err != nil {
			return nil, err
		}
	}
	for _, row := range cussRow.FindAllStringSubmatch(string(src.cuss[cussFiles[language]]), -1) {
		// Only English has a list of harmless words to weed the doubtful ones with.
		if row[2] == "2" || language == "english" {
			listed = append(listed, row[1])
		}
	}
	words := wordSet{}
	for _, word := range listed {
		if !strings.ContainsAny(word, " -") {
			words[strings.ToLower(word)] = true
		}
	}
	if language == "english" {
		return completeEnglish(words, all), nil
	}
	return completeForms(language, words, all), nil
}

// completeEnglish adds the forms that the packages leave out, and spares the harmless words that they list.
func completeEnglish(listed, english wordSet) wordSet {
	maps.Copy(listed, labelled("english", "missed"))
	for word := range english {
		if coarseRoot.MatchString(word) {
			listed[word] = true
		}
	}
	spared, words := labelled("english", "harmless"), wordSet{}
	for word := range listed {
		if spared[word] || !playable.MatchString(word) {
			continue
		}
		words[word] = true
		for _, form := range inflections(word, english) {
			if english[form] && !spared[form] {
				words[form] = true
			}
		}
	}
	return words
}

func inflections(word string, english wordSet) []string {
	last := word[len(word)-1:]
	stem := word[:len(word)-1]
	forms := []string{word + "s"}
	switch {
	case last == "y":
		return append(forms, stem+"ies", stem+"ier", stem+"iest")
	case last == "e":
		return append(forms, stem+"ed", stem+"ing")
	case !english[word+"e"]: // SPICES and SPICED come from SPICE
		forms = append(forms, word+"es", word+"ed", word+"ing")
	}
	return append(forms, word+last+"ed", word+last+"ing")
}
