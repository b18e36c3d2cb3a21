/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_CT_FILE_H
#define AIECTR_IMPORT_CT_FILE_H

#include "profile/capture.h"

/* Fills an empty @capture with all but the samples. */
int aiectr_ct_read(const char *path, struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_CT_FILE_H */
