/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_CLOCK_H
#define AIECTR_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

/* The module's clock, so that its times, ours and the interposer's can be compared. */
static inline uint64_t aiectr_clock_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_BOOTTIME, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static inline struct timespec aiectr_timespec(uint64_t ns)
{
	return (struct timespec){ (time_t)(ns / 1000000000), (long)(ns % 1000000000) };
}

/* A signal ends the sleep early. */
static inline void aiectr_sleep_until(uint64_t time_ns)
{
	struct timespec until = aiectr_timespec(time_ns);

	clock_nanosleep(CLOCK_BOOTTIME, TIMER_ABSTIME, &until, NULL);
}

#endif
