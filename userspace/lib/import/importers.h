/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_IMPORTERS_H
#define AIECTR_IMPORT_IMPORTERS_H

#include "profile/capture.h"

/* Fills an empty @capture from @paths, at least one and then NULL. */
int aiectr_import_files(const char *const *paths, const struct aiectr_import_options *options,
			struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_IMPORTERS_H */
