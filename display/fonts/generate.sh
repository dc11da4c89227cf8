#!/bin/sh
# Rewrites the .hex fonts beside it from Debian's xfonts-base, using pcf2bdf.
# Each line is a code point, a colon and the glyph's rows from the top, in hexadecimal.
set -eu
cd "$(dirname "$0")"
for font in 5x8 6x10 10x20; do
	zcat "/usr/share/fonts/X11/misc/$font.pcf.gz" | pcf2bdf | awk '
		# Latin, Greek, Cyrillic, Vietnamese, common punctuation, the return key and the replacement mark.
		function wanted(c) {
			return c >= 32 && c < 592 || c >= 880 && c < 1280 || c >= 7680 && c < 7936 ||
				c >= 8208 && c <= 8230 || c == 8629 || c == 65533
		}
		$1 == "ENCODING" { code = $2 }
		$1 == "ENDCHAR" { if (wanted(code)) printf "%04X:%s\n", code, rows; bitmap = 0 }
		bitmap { rows = rows $1 }
		$1 == "BITMAP" { bitmap = 1; rows = "" }
	' >"$font.hex"
done
