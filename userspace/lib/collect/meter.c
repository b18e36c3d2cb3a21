// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a power sensor. That takes a millisecond over I2C, so a thread does it. */

#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "collect/hwmon.h"
#include "collect/meter.h"
#include "recording/recorder.h"

/* The period is chosen not to keep step with any usual frame rate. */
#define PERIOD_NS (23 * NSEC_PER_MSEC)
#define STUCK_NS  (5 * NSEC_PER_SEC)

/**
 * struct aiectr_meter - a sensor that is being read
 * @sensor: the hwmon file
 * @microjoules: what a sensor of energy last read; only the thread uses this
 * @moved_ns: when that value last changed, or zero; only the thread uses this
 * @thread: reads the sensor
 * @lock: guards the members below
 * @closing: the thread is to end
 * @latest: in microwatts, or AIECTR_NO_POWER
 * @sum: of the readings that the report has not had
 * @count: the number of those readings
 */
struct aiectr_meter {
	struct aiectr_hwmon sensor;
	u64 microjoules;
	u64 moved_ns;
	pthread_t thread;
	pthread_mutex_t lock;
	bool closing;
	u64 latest;
	double sum;
	u64 count;
};

/* A count may move less often than it is read, so its power is that from one move to the next. */
static u64 follow_energy(struct aiectr_meter *meter, u64 microjoules)
{
	u64 now_ns = aiectr_clock_ns(), gain = microjoules - meter->microjoules;
	double microwatts = (double)gain * 1e9 / (double)(now_ns - meter->moved_ns);
	bool known = meter->moved_ns && microjoules > meter->microjoules && microwatts < 1e15;

	if (!gain)
		return now_ns - meter->moved_ns < STUCK_NS ? meter->latest : AIECTR_NO_POWER;
	meter->microjoules = microjoules;
	meter->moved_ns = now_ns;
	return known ? (u64)microwatts : AIECTR_NO_POWER;
}

static u64 read_microwatts(struct aiectr_meter *meter)
{
	u64 value;

	if (aiectr_hwmon_read(&meter->sensor, &value))
		return AIECTR_NO_POWER;
	return meter->sensor.counts_energy ? follow_energy(meter, value) : value;
}

static void *work(void *data)
{
	struct aiectr_meter *meter = data;
	bool closing = false;

	while (!closing) {
		u64 microwatts;

		aiectr_sleep_until(aiectr_clock_ns() + PERIOD_NS);
		microwatts = read_microwatts(meter);

		pthread_mutex_lock(&meter->lock);
		meter->latest = microwatts;
		if (microwatts <= AIECTR_MAX_MICROWATTS) {
			meter->sum += (double)microwatts;
			meter->count++;
		}
		closing = meter->closing;
		pthread_mutex_unlock(&meter->lock);
	}
	return NULL;
}

struct aiectr_meter *aiectr_meter_open(const char *wanted)
{
	struct aiectr_meter *meter = aiectr_calloc(1, sizeof(*meter));

	if (!meter)
		return NULL;
	if (aiectr_hwmon_find(AIECTR_HWMON_CLASS, wanted, &meter->sensor) ||
	    aiectr_hwmon_read(&meter->sensor, &meter->microjoules)) {
		aiectr_bad_input("--power: %s", aiectr_error_message());
	} else {
		meter->latest = meter->sensor.counts_energy ? AIECTR_NO_POWER : meter->microjoules;
		pthread_mutex_init(&meter->lock, NULL);
		if (!aiectr_thread_start(&meter->thread, work, meter))
			return meter;
	}
	free(meter);
	return NULL;
}

void aiectr_meter_describe(const struct aiectr_meter *meter, struct aiectr_report *report)
{
	if (!meter)
		return;
	memcpy(report->power.sensor, meter->sensor.name, sizeof(report->power.sensor));
	if (report->board.is_model)
		aiectr_messages_add(
			&report->warnings,
			"the power is read from this machine's %s, and has nothing to do with the model",
			meter->sensor.name);
}

void aiectr_meter_feed(struct aiectr_meter *meter, struct aiectr_measurement *measurement, bool last)
{
	struct aiectr_sample sample = { AIECTR_SAMPLE_POWER, .ns = measurement->progress.ns };
	const struct aiectr_report *report = measurement->report;
	u64 interval_ns;

	if (!meter)
		return;
	interval_ns = aiectr_report_counts_interval_ns(report);
	if (!last && report->duration_ns / interval_ns == measurement->power_ns / interval_ns)
		return;

	pthread_mutex_lock(&meter->lock);
	sample.microwatts = meter->count ? (u64)(meter->sum / (double)meter->count) : meter->latest;
	meter->sum = 0;
	meter->count = 0;
	pthread_mutex_unlock(&meter->lock);
	aiectr_feed(measurement, &sample);
}

void aiectr_meter_close(struct aiectr_meter *meter)
{
	if (!meter)
		return;
	pthread_mutex_lock(&meter->lock);
	meter->closing = true;
	pthread_mutex_unlock(&meter->lock);
	pthread_join(meter->thread, NULL);
	pthread_mutex_destroy(&meter->lock);
	free(meter);
}
