// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes a run's readings in batches from the module's ring, with one system call for each batch. */

#include <sys/param.h>

#include "base/clock.h"
#include "collect/span.h"
#include "collect/streaming.h"

#define WAKE_NS (50 * NSEC_PER_MSEC)

/*
 * Rings keep a short interval, but not step with each other, so they are used for nothing else.
 * Under a partition, readings must also be taken when the application asks for them.
 */
void aiectr_run_stream(struct aiectr_run *run)
{
	if (aiectr_device_streams(run->device) && !run->device->follows &&
	    !(run->rotation.session && run->rotation.is_all) &&
	    run->report->interval_ns < AIECTR_DEFAULT_INTERVAL_NS)
		run->streams = aiectr_reader_stream(&run->reader, run->pace.step_ns,
						    WAKE_NS / run->pace.step_ns);
}

int aiectr_run_drain(struct aiectr_run *run)
{
	struct aiectr_reader *reader = &run->reader;
	u64 period_ns = aiectr_session_stream_state(reader->first->session).interval_ns;
	/* The module may fill the ring as fast as we empty it. */
	u64 now_ns = aiectr_clock_ns();
	bool over = run->over;

	while (aiectr_session_next_ns(reader->first->session) <= now_ns &&
	       aiectr_reader_take_streamed(reader)) {
		if (aiectr_run_use_reading(run, period_ns))
			return -1;
		over |= run->over;
	}
	run->over = over;
	return 0;
}

static u64 end_ns(const struct aiectr_run *run)
{
	if (run->waiting || !run->options.duration_ns)
		return U64_MAX;
	return run->report->begin_ns + run->options.duration_ns;
}

/* Each turn costs system calls, so they grow long once all have had one. */
static u64 turn_ns(const struct aiectr_run *run)
{
	return run->rotation.slices < run->rotation.schedule.turns ?
		       0 :
		       MIN(run->report->duration_ns, NSEC_PER_SEC);
}

u64 aiectr_run_batch_due_ns(const struct aiectr_run *run)
{
	u64 sample_ns = aiectr_pc_sampler_due_ns(&run->sampler);

	return MIN(run->batch_due_ns, sample_ns);
}

int aiectr_run_await_batch(struct aiectr_run *run)
{
	u64 now_ns;

	if (aiectr_session_wait(run->reader.first->session, aiectr_run_batch_due_ns(run)))
		return -1;
	aiectr_pc_sampler_take_if_due(&run->sampler, aiectr_clock_ns());
	if (aiectr_run_drain(run))
		return -1;
	now_ns = aiectr_clock_ns();
	run->over |= now_ns >= end_ns(run);
	if (!run->over && (aiectr_rotation_switch_if_due(&run->rotation, now_ns) ||
			   aiectr_rotation_switch_after_work(&run->rotation, turn_ns(run))))
		return -1;

	/* The turns must begin where the work does, so a run that waits for it looks often. */
	run->batch_due_ns = MIN(now_ns + (run->waiting ? AIECTR_IDLE_NS : WAKE_NS),
				MIN(end_ns(run), run->rotation.due_ns));
	return 0;
}

/* With a reading for each interval, a timer's jitter would look like samples that were dropped. */
void aiectr_run_count_streamed(const struct aiectr_run *run, struct aiectr_report *report)
{
	struct aiectr_stream_state state = aiectr_session_stream_state(run->reader.first->session);

	if (run->pace.step_ns != report->interval_ns || report->stretched_ns || !report->readings)
		return;
	report->samples = report->readings - 1;
	report->dropped_samples = state.dropped + state.missed;
}
