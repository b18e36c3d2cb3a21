# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Turns 'aiectr list figures --format json' into the table of docs/glossary.md. A figure that
# several scopes have gets one row.
def short_name: .name | sub("^[a-z]+[.](ID|TILE|NAME)[.]"; "");

"| Figure | Scopes | Unit | Meaning |",
"|---|---|---|---|",
(.figures | group_by([short_name, .unit, .meaning])[] |
	"| `\(.[0] | short_name)` | \(map(.scope) | join(", ")) | \(.[0].unit) | \(.[0].meaning) |")
