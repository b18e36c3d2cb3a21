// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How a page in HTML looks. */

#include "renderers/html.h"

const char aiectr_html_style_sheet[] = ":root{color-scheme:light dark}\n";
