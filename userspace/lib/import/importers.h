/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_IMPORTERS_H
#define AIECTR_IMPORT_IMPORTERS_H

#include "profile/capture.h"

/* Fills an empty @capture from @paths, at least one and then NULL. @ct_path may be NULL. */
int aiectr_import_files(const char *const *paths, const char *ct_path, u64 runs,
			struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_IMPORTERS_H */
