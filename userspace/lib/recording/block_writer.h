/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RECORDING_BLOCK_WRITER_H
#define AIECTR_RECORDING_BLOCK_WRITER_H

#include "recording/target.h"

struct aiectr_block_writer;

/* @target is the writer's alone until it is closed. */
struct aiectr_block_writer *aiectr_block_writer_open(struct aiectr_record_target *target);
/* Adds a record, and returns where its body goes; or NULL, after which nothing more is written. */
u8 *aiectr_block_writer_add(struct aiectr_block_writer *writer, u8 kind, size_t size);
/* Stops the writing for good, with the errno @code. */
void aiectr_block_writer_fail(struct aiectr_block_writer *writer, int code);
/* Ends the present block. It waits only if the disk is seconds behind. */
void aiectr_block_writer_flush(struct aiectr_block_writer *writer);
/* Has aiectr_target_keep() called soon. */
void aiectr_block_writer_keep(struct aiectr_block_writer *writer);
/* Each waits until all is written, and returns 0 or the errno that stopped the writing. */
int aiectr_block_writer_drain(struct aiectr_block_writer *writer);
int aiectr_block_writer_close(struct aiectr_block_writer *writer);

#endif /* AIECTR_RECORDING_BLOCK_WRITER_H */
