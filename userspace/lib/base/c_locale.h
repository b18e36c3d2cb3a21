/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Files and reports are the same in every locale, but the caller may have set one in which 0.5 is
 * "0,5", or in which 'I' is not the capital of 'i'. So within the library these names of libc stand
 * for versions that work in the C locale. Any file gets them with base.h, and none can forget.
 */
#ifndef AIECTR_BASE_C_LOCALE_H
#define AIECTR_BASE_C_LOCALE_H

#include <locale.h>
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
locale_t aiectr_c_locale(void);
char *aiectr_c_strcasestr(const char *text, const char *part);

#ifndef AIECTR_KEEP_LIBC_NAMES
/* A fortified libc may define these two as macros. */
#undef snprintf
#undef fprintf

#define snprintf   aiectr_c_snprintf
#define vsnprintf  aiectr_c_vsnprintf
#define fprintf	   aiectr_c_fprintf
#define vfprintf   aiectr_c_vfprintf
#define strcasestr aiectr_c_strcasestr

#define strtod(text, end)	  strtod_l(text, end, aiectr_c_locale())
#define strcasecmp(a, b)	  strcasecmp_l(a, b, aiectr_c_locale())
#define strncasecmp(a, b, length) strncasecmp_l(a, b, length, aiectr_c_locale())
#endif

#endif /* AIECTR_BASE_C_LOCALE_H */
