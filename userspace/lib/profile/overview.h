/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The whole array in one interval, with a report for each application. */
#ifndef AIECTR_PROFILE_OVERVIEW_H
#define AIECTR_PROFILE_OVERVIEW_H

#include "device/amd/usage.h"
#include "profile/report.h"

/**
 * struct aiectr_application - what ran in one partition, or on a device that has no partitions
 * @columns: physical
 * @processes: those that share the partition
 * @process_count: zero if they are unknown
 * @has_ended: it left the array during the interval
 * @problem: why it is not measured; else empty
 * @report: of the interval; NULL if it has a @problem, or has only just begun
 */
struct aiectr_application {
	struct aiectr_columns columns;
	struct aiectr_process processes[AIECTR_MAX_PROCESSES];
	size_t process_count;
	bool has_ended;
	char problem[AIECTR_MESSAGE_SIZE];
	struct aiectr_report *report;
};

/**
 * struct aiectr_overview - the result of an interval
 * @device: the device's name
 * @board: its columns are those of the whole array
 * @has_partitions: the device knows of applications that do no work
 * @is_filtered: only one process or partition is followed, so the other columns are unknown
 * @interval_ns: the length of the interval; zero until the first has ended
 * @problem: why the applications are unknown; else empty
 * @applications: by their first column
 * @count: the length of @applications
 */
struct aiectr_overview {
	const char *device;
	struct aiectr_board board;
	bool has_partitions;
	bool is_filtered;
	u64 interval_ns;
	char problem[AIECTR_MESSAGE_SIZE];
	struct aiectr_application applications[AIECTR_MAX_COLUMNS];
	size_t count;
};

/* One direction of a shim. @load is its fullest channel's, of the working time. */
struct aiectr_shim_traffic {
	double load;
	double bytes_per_s;
};

/* "starting", "running", "idle", "ended" or "unmeasured" */
const char *aiectr_application_state(const struct aiectr_application *application);
bool aiectr_application_is_idle(const struct aiectr_application *application);
/* Such as "8_4". */
struct aiectr_word aiectr_application_partition(const struct aiectr_application *application);
/* A figure of the run; NAN if it is unknown. */
double aiectr_application_figure(const struct aiectr_application *application, const char *name);
/* @column counts from the application's first. Idle time is part of the rate. */
struct aiectr_shim_traffic aiectr_application_traffic(const struct aiectr_application *application,
						      unsigned int column,
						      enum aiectr_direction direction);
/* The name of the function with the largest @share; NULL if that is unknown. */
const char *aiectr_application_hottest(const struct aiectr_application *application, double *share);

#endif /* AIECTR_PROFILE_OVERVIEW_H */
