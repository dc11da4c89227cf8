package config

import (
	"flag"
	"fmt"
	"strings"
)

const templateHead = `# Scrabbletron's settings. A table works with none of them changed.
#
# Each is shown with its default. To change one, remove its # and edit the value. Then run
#     sudo systemctl restart scrabbletrond
# A flag (--state-dir) or a variable (SCRABBLETRON_STATE_DIR) overrules this file.
`

// templateWidth is that of the head, so that the comments line up with it.
const templateWidth = 90

// Template returns a settings file in which each of flags is explained, and commented out with its default.
func Template(flags *flag.FlagSet) string {
	var text strings.Builder
	text.WriteString(templateHead)
	flags.VisitAll(func(f *flag.Flag) {
		if f.Name == FileFlag {
			return
		}
		_, usage := flag.UnquoteUsage(f)
		sentence := strings.ToUpper(usage[:1]) + strings.TrimSuffix(usage[1:], ".") + "."
		line := "\n#"
		for word := range strings.FieldsSeq(sentence) {
			if len(line)+len(word) > templateWidth {
				text.WriteString(line)
				line = "\n#"
			}
			line += " " + word
		}
		fmt.Fprintf(&text, "%s\n%s\n", line, strings.TrimSpace("#"+f.Name+" = "+f.DefValue))
	})
	return text.String()
}
