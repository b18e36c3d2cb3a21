// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The baseline for bench-ring.sh: a poller in user space, in the manner of AMD's profiler. For each
 * counter it makes a mapped load, reads the clock and appends a record; for each tile it loads the
 * timer's two halves. It prints the instructions for each counter and sample, on ve2-ram under
 * -icount, where one takes a nanosecond. Sleeping between samples is left out, in its favour.
 */

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/clock.h"

#define BASE	  0x80000000
#define COLUMNS	  36
#define ROWS	  4
#define COUNTERS  (COLUMNS * ROWS * 2)
#define SAMPLES	  200
#define COUNTER2  0x37528
#define TIMER_LOW 0x340f8

struct record {
	uint64_t time_ns;
	uint64_t timer;
	uint32_t value;
	uint16_t column;
	uint8_t row;
	uint8_t counter;
};

static uint32_t load(const char *address)
{
	return __atomic_load_n((const uint32_t *)address, __ATOMIC_RELAXED);
}

static struct record *take_sample(const char *array, struct record *next)
{
	for (unsigned int i = 0; i < COLUMNS * ROWS; i++) {
		unsigned int column = i / ROWS, row = 3 + i % ROWS;
		const char *tile = array + ((size_t)column << 25) + ((size_t)row << 20);
		uint64_t timer = load(tile + TIMER_LOW);

		timer |= (uint64_t)load(tile + TIMER_LOW + 4) << 32;
		for (size_t n = 0; n < 2; n++) {
			uint32_t value = load(tile + COUNTER2 + 4 * n);

			*next++ = (struct record){ aiectr_clock_ns(), timer, value, column, row, n };
		}
	}
	return next;
}

int main(void)
{
	static struct record records[SAMPLES * COUNTERS];
	const char *array = mmap(NULL, (size_t)COLUMNS << 25, PROT_READ, MAP_SHARED,
				 open("/dev/mem", O_RDONLY | O_SYNC), BASE);
	uint64_t best_ns = UINT64_MAX;

	if (array == MAP_FAILED) {
		perror("/dev/mem");
		return 1;
	}
	for (int round = 0; round < 5; round++) {
		struct record *next = records;
		uint64_t begin_ns = aiectr_clock_ns();

		for (int i = 0; i < SAMPLES; i++)
			next = take_sample(array, next);
		/* Lest the compiler find the records unused. */
		__asm__ volatile("" : : "r"(records) : "memory");
		if (next[-1].time_ns - begin_ns < best_ns)
			best_ns = next[-1].time_ns - begin_ns;
	}
	printf("%.1f\n", (double)best_ns / SAMPLES / COUNTERS);
	return 0;
}
