/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What all output formats share. */
#ifndef AIECTR_OUTPUT_RENDER_H
#define AIECTR_OUTPUT_RENDER_H

#include "base/text.h"

/* Fails, saying that this output does not have @format. */
int aiectr_refuse_format(enum aiectr_format format);
/* Fails if any write to @stream has failed. */
int aiectr_flush(FILE *stream);

/* Formats a number for programs: with 12 digits, or all of them if it is whole. */
struct aiectr_word aiectr_number_word(double number);
/* Writes @text cleaned, and quoted as both JSON and Prometheus need it. */
void aiectr_put_quoted(FILE *stream, const char *text);

#endif /* AIECTR_OUTPUT_RENDER_H */
