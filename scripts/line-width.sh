#!/bin/bash
# Usage: scripts/line-width.sh [PATH]...
# Lists the lines of code that are wider than 120 columns, a tab counting as 4, and fails if there are any.
# A line that was already too wide in the release is let off until its words change, wherever it has moved.
set -euo pipefail
. "$(dirname "$0")/lib.sh"
cd "$root"

limit=120
tab_width=4
code=('*.go' '*.js' '*.ts' '*.css' '*.html' '*.py' '*.sh' '*.c' '*.cc' '*.cpp' '*.h' .ci/run Makefile)
code+=(':!*/third_party/*')

# wide_lines [GIT-GREP-ARGUMENT] prints FILE, LINE, WIDTH and the text without its spacing, with tabs between.
wide_lines() {
	git grep -I --null --line-number -e '' "$@" -- "${code[@]}" | tr '\0' '\1' |
		LC_ALL=C awk -F '\1' -v OFS='\t' -v limit=$limit -v tab=$tab_width '{
			text = $3
			gsub(/[\200-\277]/, "", text) # all but the first byte of a UTF-8 character
			width = length(text) + (tab - 1) * gsub(/\t/, "", text)
			gsub(/[ \t]/, "", $3)
			if (width > limit) print $1, $2, width, $3
		}'
}

need_release
old=$(wide_lines "$released_commit")
wide_lines --untracked | awk -F '\t' -v limit=$limit -v paths="$*" '
	BEGIN { named = split(paths, path, " ") }
	NR == FNR { released[$4]; next }
	{
		wanted = !named
		for (i in path) wanted = wanted || index($1, path[i]) == 1
	}
	wanted && !($4 in released) { print $1 ":" $2 ": " $3 " columns, and the limit is " limit; found = 1 }
	END { exit found }' <(echo "$old") -
