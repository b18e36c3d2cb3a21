/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_COMMANDS_EVENT_LIST_H
#define AIECTR_OUTPUT_COMMANDS_EVENT_LIST_H

#include "doctor/listing.h"

int aiectr_event_list_write(const struct aiectr_listing *listing, enum aiectr_format format,
			    FILE *stream);

#endif /* AIECTR_OUTPUT_COMMANDS_EVENT_LIST_H */
