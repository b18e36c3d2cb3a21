# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
# Usage: awk -f steps.awk places.txt PAGE...
# Takes the commands out of the pages: those in a fence of sh, an indented block or a man page's
# example, and whatever looks like one in another fence. Each line that it prints begins with the page:
#
#   block                  a block of commands begins
#   run PLACE ROW COMMAND  ROW is the line of places.txt that gave the place; else "unplaced 0"
#   shows LINE             a line of the plain fence that follows the block at once

function command(line,    n) {
	if (!in_block++)
		print FILENAME, "block"
	sub(/^ *(\$ )?/, "", line)
	held = held line
	if (sub(/\\$/, "", held) || held ~ /(\||&&)$/ || held == "")
		return
	for (n = 1; n <= rows && !(FILENAME ~ page[n] && held ~ pattern[n]); n++)
		continue
	print FILENAME, "run", (n <= rows ? place[n] : "unplaced 0"), held
	held = ""
}

NR == FNR {
	if ($0 ~ /^[a-z]/ && split($0, field, / [|] /)) {
		place[++rows] = field[1] " " FNR
		page[rows] = field[2]
		pattern[rows] = field[3]
	}
	next
}

/^\.EX$/ { fence = "roff"; in_block = 0; next }
/^\.EE$/ { fence = ""; next }
fence == "roff" { gsub(/\\-/, "-"); gsub(/\\\(aq/, "'"); command($0); next }

/^ *```/ && fence { fence = ""; next }
/^ *```(sh|bash|shell|console)$/ { fence = "commands"; in_block = 0; next }
/^ *```/ { fence = in_block && $1 == "```" ? "output" : "other"; in_block = 0; next }
fence == "commands" || (fence && /^ *(\$|aiectr|make|sudo|cc|perf) /) { command($0); next }
fence == "output" && NF && $1 != "..." { $1 = $1; print FILENAME, "shows", $0 }
fence { next }

/^    / && (blank || in_block) { command($0); next }
{ blank = !NF }
NF { in_block = 0 }
