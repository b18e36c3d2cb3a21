/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_SURVEY_H
#define AIECTR_IMPORT_SURVEY_H

/* Refuses dumps that have too many values together. A NULL ends @paths. */
int aiectr_dumps_survey(const char *const *paths);

#endif /* AIECTR_IMPORT_SURVEY_H */
