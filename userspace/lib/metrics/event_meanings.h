/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_METRICS_EVENT_MEANINGS_H
#define AIECTR_METRICS_EVENT_MEANINGS_H

#include "engine/chip.h"

/* A few words on the family that the event @name belongs to; NULL if it is of none. */
const char *aiectr_event_meaning(const char *name);
/* Why an event that @chip lists may never fire there; or NULL. */
const char *aiectr_event_doubt(const struct aiectr_chip *chip, unsigned int module,
			       const char *name);
/* What the bits of a group's mask stand for; NULL if it has none. */
const char *aiectr_group_bits(const char *name);

#endif /* AIECTR_METRICS_EVENT_MEANINGS_H */
