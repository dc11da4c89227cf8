package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/host/config"
)

func generateCommand(*flag.FlagSet) action {
	return func(_ context.Context, args []string, std stdio) error {
		writers := map[string]func(*strings.Builder){"man": writeManual, "bash": writeCompletion, "config": writeConfig}
		if len(args) != 1 || writers[args[0]] == nil {
			return usageError("name one of man, bash and config")
		}
		var text strings.Builder
		writers[args[0]](&text)
		_, err := io.WriteString(std.out, text.String())
		return err
	}
}

func (c command) flags() []*flag.Flag {
	set := flag.NewFlagSet(c.name, flag.ContinueOnError)
	c.setup(set)
	var all []*flag.Flag
	set.VisitAll(func(f *flag.Flag) { all = append(all, f) })
	return all
}

// settings are the flags of serve that a file can set.
func settings() []*flag.Flag {
	for _, c := range commands() {
		if c.name == "serve" {
			return slices.DeleteFunc(c.flags(), func(f *flag.Flag) bool { return f.Name == config.FileFlag })
		}
	}
	return nil
}

// sentence turns a flag's usage into one that can stand alone.
func sentence(f *flag.Flag) string {
	_, usage := flag.UnquoteUsage(f)
	return strings.ToUpper(usage[:1]) + strings.TrimSuffix(usage[1:], ".") + "."
}

func writeConfig(w *strings.Builder) {
	w.WriteString(`# Scrabbletron's settings. A table works with none of them changed.
#
# Each is shown with its default. To change one, remove its # and edit the value. Then run
#     sudo systemctl restart scrabbletrond
# A flag (--state-dir) or a variable (SCRABBLETRON_STATE_DIR) overrules this file.
`)
	for _, f := range settings() {
		line := "\n#"
		for word := range strings.FieldsSeq(sentence(f)) {
			if len(line)+len(word) > 90 {
				w.WriteString(line)
				line = "\n#"
			}
			line += " " + word
		}
		fmt.Fprintf(w, "%s\n%s\n", line, strings.TrimSpace("#"+f.Name+" = "+f.DefValue))
	}
}

var roffEscapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "~", `\(ti`, "\n", " ")

func writeManual(w *strings.Builder) {
	roff := roffEscapes.Replace
	fmt.Fprintf(w, `.\" -*- coding: utf-8 -*-
.TH SCRABBLETROND 1 "" "Scrabbletron %s" "User Commands"
.ad l
.nh
.SH NAME
scrabbletrond \- referee a game of Scrabble through a camera
.SH SYNOPSIS
.B scrabbletrond
.I command
.RI [ flags "] [" arguments ]
.SH DESCRIPTION
A camera looks down on an ordinary board.
When a player presses the button, the table photographs the board, checks the new tiles and their words,
scores the play, and publishes the result over MQTT to a small display and to phones.
Results go to standard output, and all else to standard error.
.SH COMMANDS
`, roff(release))
	for _, c := range commands() {
		fmt.Fprintf(w, ".SS \"%s\"\n\\&%s\n", roff(strings.TrimSpace(c.name+" "+c.args)), roff(c.summary))
		for _, f := range c.flags() {
			value, _ := flag.UnquoteUsage(f)
			fmt.Fprintf(w, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n\\&%s\n", roff(f.Name), roff(value), roff(sentence(f)))
			if !slices.Contains([]string{"", "false", "0", "0s"}, f.DefValue) {
				fmt.Fprintf(w, "Default: \\fB%s\\fR.\n", roff(f.DefValue))
			}
		}
	}
	fmt.Fprintf(w, `.SH ENVIRONMENT
Each flag of \fBserve\fR has a variable: \fB\-\-state\-dir\fR is \fBSCRABBLETRON_STATE_DIR\fR.
A flag overrules its variable, and a variable overrules the file.
.SH FILES
.TP
.I %s
Settings, as lines of \fIflag\fR = \fIvalue\fR.
.TP
.I /var/lib/scrabbletron
The service's games, photos and codes. Removing the package leaves them.
.SH EXIT STATUS
0 on success, 1 on failure, and 2 for a mistake on the command line or in the settings.
.SH SEE ALSO
The manual, in
.IR /usr/share/doc/scrabbletron/docs .
`, config.DefaultPath)
}

func writeCompletion(w *strings.Builder) {
	var names []string
	var cases strings.Builder
	for _, c := range commands() {
		names = append(names, c.name)
		var flags []string
		for _, f := range c.flags() {
			flags = append(flags, "--"+f.Name)
		}
		fmt.Fprintf(&cases, "\t%s) flags='%s' ;;\n", c.name, strings.Join(flags, " "))
	}
	fmt.Fprintf(w, `# Bash completion for scrabbletrond. Zsh reads it too, after bashcompinit.
_scrabbletrond() {
	local word=${COMP_WORDS[COMP_CWORD]} flags='' words=''
	case ${COMP_WORDS[1]} in
%s	esac
	if [[ $COMP_CWORD == 1 || ${COMP_WORDS[1]} == help ]]; then
		words='%s help --version'
	elif [[ $word == -* ]]; then
		words="$flags --help"
	elif [[ ${COMP_WORDS[1]} == generate ]]; then
		words='man bash config'
	fi
	# shellcheck disable=SC2207 # the words hold no spaces
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _scrabbletrond scrabbletrond
`, cases.String(), strings.Join(names, " "))
}
