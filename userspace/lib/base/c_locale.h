/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Files and reports are the same in every locale, but the caller may have set one in which 0.5 is
 * "0,5", or in which 'I' is not the capital of 'i'. So within the library these names of libc stand
 * for versions that work in the C locale. Any file gets them with base.h, and none can forget.
 */
#ifndef AIECTR_BASE_C_LOCALE_H
#define AIECTR_BASE_C_LOCALE_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

__attribute__((format(printf, 3, 4))) int aiectr_c_snprintf(char *text, size_t size,
							    const char *format, ...);
__attribute__((format(printf, 3, 0))) int aiectr_c_vsnprintf(char *text, size_t size,
							     const char *format, va_list arguments);
__attribute__((format(printf, 2, 3))) int aiectr_c_fprintf(FILE *stream, const char *format, ...);
__attribute__((format(printf, 2, 0))) int aiectr_c_vfprintf(FILE *stream, const char *format,
							    va_list arguments);
double aiectr_c_strtod(const char *text, char **end);
int aiectr_c_strcasecmp(const char *a, const char *b);
int aiectr_c_strncasecmp(const char *a, const char *b, size_t length);
char *aiectr_c_strcasestr(const char *text, const char *part);

#ifndef AIECTR_KEEP_LIBC_NAMES
/* A fortified libc may have made macros of these. */
#undef snprintf
#undef fprintf

#define snprintf    aiectr_c_snprintf
#define vsnprintf   aiectr_c_vsnprintf
#define fprintf	    aiectr_c_fprintf
#define vfprintf    aiectr_c_vfprintf
#define strtod	    aiectr_c_strtod
#define strcasecmp  aiectr_c_strcasecmp
#define strncasecmp aiectr_c_strncasecmp
#define strcasestr  aiectr_c_strcasestr
#endif

#endif /* AIECTR_BASE_C_LOCALE_H */
