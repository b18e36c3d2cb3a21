/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_NAMES_H
#define AIECTR_IMPORT_NAMES_H

#include "profile/capture.h"

/* Names the layers of @capture, after aiectr_capture_settle(). */
int aiectr_layer_names_read(const char *path, struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_NAMES_H */
