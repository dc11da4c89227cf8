package main

import (
	"embed"
	"strings"
)

//go:embed labels
var labelFiles embed.FS

// labelled returns the words of labels/LANGUAGE-KIND.txt, and none if there is no such file.
func labelled(language, kind string) wordSet {
	text, _ := labelFiles.ReadFile("labels/" + language + "-" + kind + ".txt")
	words := wordSet{}
	for line := range strings.Lines(string(text)) {
		if line[0] != '#' {
			for word := range strings.FieldsSeq(line) {
				words[word] = true
			}
		}
	}
	return words
}
