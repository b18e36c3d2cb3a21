/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RING_H
#define AIECTR_RING_H

#include <linux/mm_types.h>
#include <linux/wait.h>

#include "driver.h"

/* Call these four without aiectr_lock. aiectr_ring_new() fills in the outputs of @shape. */
struct aiectr_ring *aiectr_ring_new(const struct aiectr_session *session,
				    struct aiectr_ioc_ring *shape, wait_queue_head_t *readers);
void aiectr_ring_close(struct aiectr_ring *ring);
int aiectr_ring_map(struct aiectr_ring *ring, struct vm_area_struct *vma);
__poll_t aiectr_ring_events(const struct aiectr_ring *ring);

/* These four need aiectr_lock. */
void aiectr_ring_start(struct aiectr_ring *ring, struct aiectr_session *session);
void aiectr_ring_stop(struct aiectr_ring *ring);
void aiectr_ring_pause(struct aiectr_ring *ring);
void aiectr_ring_resume(struct aiectr_ring *ring);

#endif /* AIECTR_RING_H */
