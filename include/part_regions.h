/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* To be folded into aiectr.h. */

/**
 * struct aiectr_regions_options - how to measure regions; a field that is zero has its default
 * @size: sizeof(struct aiectr_regions_options), so that the structure can grow
 * @capacity: how many ended calls the ring holds; 16384 by default, and at most 2^20
 * @run: for the run that goes on meanwhile, such as its recorder; no duration, wait or interposer
 * @allow_no_device: with a NULL device, take the times alone, and do not fail
 */
struct aiectr_regions_options {
	size_t size;
	uint64_t capacity;
	const struct aiectr_run_options *run;
	uint64_t allow_no_device;
};

/*
 * Measures the regions of this process until it detaches. Any thread may call these functions at
 * any time, though not from a signal handler. @device and the recorder are theirs until then.
 * A NULL @plan measures compute_io_stalls. @options may be NULL.
 */
int aiectr_regions_attach(struct aiectr_device *device, struct aiectr_plan *plan,
			  const struct aiectr_regions_options *options);
/* Leaves out the calls that have begun so far. Only the first mark counts. */
void aiectr_regions_end_warmup(void);
/* The report of the calls that have ended since the last drain. */
struct aiectr_report *aiectr_regions_drain(void);
/* The report of all calls, drained or not, and of the array throughout. */
struct aiectr_report *aiectr_regions_detach(void);
/* Lets @ns pass. On a model, time passes in no other way. */
int aiectr_regions_sleep(uint64_t ns);

/* For the three functions below. */
extern int aiectr_regions_attached;
uint64_t aiectr_regions_open_region(const char *kernel, const char *stage, uint64_t frame,
				    uint64_t bytes);
uint64_t aiectr_regions_open_copy(const char *site, uint64_t bytes);
void aiectr_regions_close(uint64_t call);

/* Returns the call to end, which is zero while nothing is attached. @stage may be NULL. */
static inline uint64_t aiectr_region_begin(const char *kernel, const char *stage, uint64_t frame,
					   uint64_t bytes)
{
	if (__builtin_expect(__atomic_load_n(&aiectr_regions_attached, __ATOMIC_RELAXED), 0))
		return aiectr_regions_open_region(kernel, stage, frame, bytes);
	return 0;
}

/* Likewise for a copy, which is timed but reads no counter. */
static inline uint64_t aiectr_copy_begin(const char *site, uint64_t bytes)
{
	if (__builtin_expect(__atomic_load_n(&aiectr_regions_attached, __ATOMIC_RELAXED), 0))
		return aiectr_regions_open_copy(site, bytes);
	return 0;
}

/* Ends a region or a copy, in any order and in any thread. */
static inline void aiectr_region_end(uint64_t call)
{
	if (__builtin_expect(call != 0, 0))
		aiectr_regions_close(call);
}

/* A region's ID, as its figures are named "region.ID.mean_time" and so on. NULL past the last. */
const char *aiectr_report_region(const struct aiectr_report *report, size_t index);
/* AIECTR_VERDICT_NONE also if there is no such region. */
enum aiectr_verdict aiectr_report_region_verdict(const struct aiectr_report *report, const char *id);
