// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A reading has one of three forms. Nearly all are stored as a 32-bit gain for each counter. The
 * counters of a turn start from zero, so its readings are stored as one status for all and 32-bit
 * totals (READING_ALIKE). Any other is stored with 64-bit totals and a status each
 * (READING_IN_FULL).
 */

#include <stdlib.h>

#include "profile/functions.h"
#include "recording/samples.h"

#define READING_IDLE	 BIT(0)
#define READING_SPARSE	 BIT(1)
#define READING_COMMANDS BIT(2)
#define READING_IN_FULL	 BIT(3)
#define READING_ALIKE	 BIT(4)

#define COMMANDS_UNSURE	  BIT(1)
#define COMMANDS_EXCLUDED BIT(3)
#define COMMANDS_COUNTED  BIT(4)

/* The group, the flags and two times. */
#define READING_HEAD_SIZE 18
#define COMMANDS_SIZE	  21
#define GAIN_SIZE	  4
#define STATUS_SIZE	  8
#define VALUE_SIZE	  16
#define POWER_SIZE	  16
#define CORE_SIZE	  4

#define MAX_CORES ((size_t)AIECTR_MAX_COLUMNS * AIECTR_MAX_ROWS)

/* The most that any array counts in AIECTR_MAX_NS. The analysis cannot overflow below this. */
#define MAX_TOTAL (1ULL << 61)

static int init_reading(struct aiectr_last_reading *previous, size_t count)
{
	previous->count = count;
	previous->reading.values = aiectr_calloc(count, sizeof(*previous->reading.values));
	return previous->reading.values ? 0 : -1;
}

int aiectr_last_readings_init(struct aiectr_last_readings *latest,
			      const struct aiectr_layout *layout)
{
	*latest = (struct aiectr_last_readings){ .cores = aiectr_calloc(MAX_CORES,
									sizeof(*latest->cores)) };
	if (!latest->cores)
		return -1;
	for (unsigned int group = 0; group < layout->group_count; group++) {
		if (init_reading(&latest->groups[group], layout->groups[group].counter_count))
			return -1;
	}
	return init_reading(&latest->verdict, layout->core_count * AIECTR_METRIC_COUNTERS);
}

void aiectr_last_readings_free(struct aiectr_last_readings *latest)
{
	free(latest->verdict.reading.values);
	free(latest->cores);
	for (size_t group = 0; group < ARRAY_SIZE(latest->groups); group++)
		free(latest->groups[group].reading.values);
}

static size_t reading_size(unsigned int flags, size_t count)
{
	return READING_HEAD_SIZE + (flags & READING_COMMANDS ? COMMANDS_SIZE : 0) +
	       (flags & READING_ALIKE ? STATUS_SIZE : 0) +
	       count * (flags & READING_IN_FULL ? VALUE_SIZE : GAIN_SIZE);
}

static bool same_status(const struct aiectr_ioc_value *a, const struct aiectr_ioc_value *b)
{
	return a->lost_intervals == b->lost_intervals && a->state == b->state &&
	       a->flags == b->flags;
}

static unsigned int choose_form(const struct aiectr_last_reading *previous,
				const struct aiectr_ioc_value *values)
{
	const struct aiectr_ioc_value *last = previous->reading.values;
	size_t i = 0;

	while (i < previous->count && values[i].total - last[i].total <= U32_MAX &&
	       same_status(&values[i], &last[i]))
		i++;
	if (i == previous->count)
		return 0;
	for (i = 0; i < previous->count; i++) {
		if (values[i].total > U32_MAX || !same_status(&values[i], values))
			return READING_IN_FULL;
	}
	return READING_ALIKE;
}

static u8 *write_status(u8 *to, const struct aiectr_ioc_value *value)
{
	return aiectr_put_le32(aiectr_put_le32(to, value->lost_intervals),
			       value->state | (u32)value->flags << 16);
}

static struct aiectr_ioc_value read_value(u64 total, const u8 *status)
{
	u32 word = aiectr_le32(status + sizeof(u32));

	return (struct aiectr_ioc_value){
		.total = total,
		.lost_intervals = aiectr_le32(status),
		.state = word & 0xffff,
		.flags = word >> 16,
	};
}

static u8 *write_commands(u8 *to, const struct aiectr_commands *commands)
{
	to = aiectr_put_le64(to, commands->idle_ns);
	to = aiectr_put_le64(to, commands->unseen_ends);
	to = aiectr_put_le32(to, commands->completions);
	*to = COMMANDS_COUNTED | commands->excluded * COMMANDS_EXCLUDED;
	return to + 1;
}

static int read_commands(const u8 *from, struct aiectr_commands *commands)
{
	unsigned int flags = from[COMMANDS_SIZE - 1];

	*commands = (struct aiectr_commands){
		.idle_ns = (int64_t)aiectr_le64(from),
		.completions = aiectr_le32(from + 16),
		.unseen_ends = flags & COMMANDS_COUNTED ? aiectr_le32(from + 8) : 0,
		.excluded = flags & COMMANDS_EXCLUDED,
	};
	/* Version 1 says only that some end went unseen. */
	if (flags & COMMANDS_UNSURE)
		commands->unseen_ends = commands->completions ? commands->completions : 1;
	if ((u64)commands->idle_ns + AIECTR_MAX_NS > 2 * AIECTR_MAX_NS)
		return aiectr_bad_input("the times of some commands are impossible");
	return 0;
}

static void write_reading(struct aiectr_block_writer *writer, struct aiectr_last_reading *previous,
			  const struct aiectr_sample *sample)
{
	const struct aiectr_reading *reading = sample->reading;
	const struct aiectr_ioc_value *values = reading->values;
	unsigned int flags = sample->idle * READING_IDLE | reading->sparse * READING_SPARSE |
			     (sample->commands ? READING_COMMANDS : 0) |
			     choose_form(previous, values);
	u8 *to = aiectr_block_writer_add(writer, sample->kind, reading_size(flags, previous->count));

	if (!to)
		return;
	*to++ = sample->group;
	*to++ = flags;
	to = aiectr_put_le64(aiectr_put_le64(to, reading->begin_ns), reading->end_ns);
	if (sample->commands)
		to = write_commands(to, sample->commands);
	if (flags & READING_ALIKE)
		to = write_status(to, values);

	for (size_t i = 0; i < previous->count; i++) {
		if (flags & READING_IN_FULL)
			to = write_status(aiectr_put_le64(to, values[i].total), &values[i]);
		else if (flags & READING_ALIKE)
			to = aiectr_put_le32(to, values[i].total);
		else
			to = aiectr_put_le32(to,
					     values[i].total - previous->reading.values[i].total);
		previous->reading.values[i] = values[i];
	}
}

static void write_cores(struct aiectr_block_writer *writer, const struct aiectr_sample *sample)
{
	u8 *to = aiectr_block_writer_add(writer, sample->kind, sample->core_count * CORE_SIZE);

	for (size_t i = 0; to && i < sample->core_count; i++) {
		const struct aiectr_pc_sample *core = &sample->cores[i];

		to = aiectr_put_le32(to, core->pc | core->column << 16 | core->row << 24 |
						 (u32)core->state << 29);
	}
}

void aiectr_sample_write(struct aiectr_block_writer *writer, struct aiectr_last_readings *latest,
			 const struct aiectr_sample *sample)
{
	bool is_power = sample->kind == AIECTR_SAMPLE_POWER;
	u8 *to;

	if (sample->cores) {
		write_cores(writer, sample);
		return;
	}
	if (sample->reading) {
		write_reading(writer,
			      aiectr_sample_has_group(sample->kind) ?
				      &latest->groups[sample->group] :
				      &latest->verdict,
			      sample);
		return;
	}
	to = aiectr_block_writer_add(writer, sample->kind, is_power ? POWER_SIZE : 0);
	if (to && is_power)
		aiectr_put_le64(aiectr_put_le64(to, sample->ns), sample->microwatts);
}

static int wrong_size(const struct aiectr_record *record)
{
	return aiectr_bad_input("a record of kind %u cannot have %zu bytes", record->kind,
				record->size);
}

static int read_values(const u8 *from, unsigned int flags, struct aiectr_last_reading *previous)
{
	struct aiectr_ioc_value *value = previous->reading.values, *end = value + previous->count;

	if (flags & READING_IN_FULL) {
		for (; value < end; value++, from += VALUE_SIZE) {
			*value = read_value(aiectr_le64(from), from + sizeof(u64));
			if (value->total > MAX_TOTAL)
				return aiectr_bad_input("a counter's total is impossible");
		}
	} else if (flags & READING_ALIKE) {
		for (const u8 *total = from + STATUS_SIZE; value < end; value++, total += GAIN_SIZE)
			*value = read_value(aiectr_le32(total), from);
	} else {
		for (; value < end; value++, from += GAIN_SIZE)
			value->total += aiectr_le32(from);
	}
	return 0;
}

static int read_reading(const struct aiectr_record *record, struct aiectr_last_readings *latest,
			struct aiectr_sample *sample)
{
	const u8 *from = record->body + READING_HEAD_SIZE;
	struct aiectr_last_reading *previous = &latest->verdict;
	struct aiectr_reading *reading;
	unsigned int flags;

	if (record->size < READING_HEAD_SIZE)
		return wrong_size(record);
	sample->group = record->body[0];
	flags = record->body[1];
	if (aiectr_sample_has_group(sample->kind)) {
		if (sample->group >= ARRAY_SIZE(latest->groups) ||
		    !latest->groups[sample->group].count)
			return aiectr_bad_input("the plan has no group %u", sample->group);
		previous = &latest->groups[sample->group];
	}
	if (record->size != reading_size(flags, previous->count))
		return wrong_size(record);

	reading = &previous->reading;
	sample->reading = reading;
	sample->idle = flags & READING_IDLE;
	reading->sparse = flags & READING_SPARSE;
	reading->begin_ns = aiectr_le64(record->body + 2);
	reading->end_ns = aiectr_le64(record->body + 10);
	if (reading->end_ns < reading->begin_ns || reading->end_ns > AIECTR_MAX_NS)
		return aiectr_bad_input("the times of a reading are impossible");
	if (flags & READING_COMMANDS) {
		if (read_commands(from, &latest->commands))
			return -1;
		sample->commands = &latest->commands;
		from += COMMANDS_SIZE;
	}
	return read_values(from, flags, previous);
}

static int read_cores(const struct aiectr_record *record, struct aiectr_last_readings *latest,
		      struct aiectr_sample *sample)
{
	sample->cores = latest->cores;
	sample->core_count = record->size / CORE_SIZE;
	if (record->size % CORE_SIZE || sample->core_count > MAX_CORES)
		return wrong_size(record);
	for (size_t i = 0; i < sample->core_count; i++) {
		u32 word = aiectr_le32(record->body + i * CORE_SIZE);
		struct aiectr_pc_sample core = {
			.pc = word & 0xffff,
			.column = word >> 16 & 0xff,
			.row = word >> 24 & 0x1f,
			.state = word >> 29,
		};

		if (core.state > AIECTR_CORE_OFF || core.pc > AIECTR_PROGRAM_BYTES)
			return aiectr_bad_input("the state or the PC of a core is impossible");
		latest->cores[i] = core;
	}
	return 0;
}

int aiectr_sample_read(const struct aiectr_record *record, struct aiectr_last_readings *latest,
		       struct aiectr_sample *sample)
{
	*sample = (struct aiectr_sample){ .kind = record->kind };
	if (sample->kind < AIECTR_SAMPLE_CLEAR)
		return read_reading(record, latest, sample);
	if (sample->kind == AIECTR_SAMPLE_PCS)
		return read_cores(record, latest, sample);
	if (record->size != (sample->kind == AIECTR_SAMPLE_POWER ? POWER_SIZE : 0))
		return wrong_size(record);
	if (sample->kind != AIECTR_SAMPLE_POWER)
		return 0;
	sample->ns = aiectr_le64(record->body);
	sample->microwatts = aiectr_le64(record->body + 8);
	if (sample->ns > AIECTR_MAX_NS)
		return aiectr_bad_input("the time of a reading is impossible");
	return 0;
}
