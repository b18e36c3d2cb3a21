/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_PAGE_STYLE_SHEET_H
#define AIECTR_OUTPUT_PAGE_STYLE_SHEET_H

extern const char aiectr_html_style_sheet[];

#endif /* AIECTR_OUTPUT_PAGE_STYLE_SHEET_H */
