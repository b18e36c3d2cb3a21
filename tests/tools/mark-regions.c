// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: mark-regions STEP...
 * An application that does with regions what its arguments say; see the table of steps. A call has
 * a number below 2048. Its frame counts the regions begun before it.
 */

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/base.h"
#include "../vm/xdna.h"

static struct aiectr_run_options run = { .size = sizeof(run) };
static struct aiectr_regions_options options = { .size = sizeof(options), .run = &run };
static enum aiectr_format format = AIECTR_FORMAT_JSON;
static struct aiectr_device *device;
static struct aiectr_plan *plan;
static uint64_t calls[2048], frame;
static struct command_buffer command;
static uint32_t context;
static int xdna;

static void need(bool good)
{
	if (!good)
		errx(aiectr_error_is_input() ? 2 : 1, "%s", aiectr_error_message());
}

static uint64_t number(const char *word)
{
	return strtoull(word, NULL, 0);
}

static uint64_t *call_named(const char *word)
{
	return &calls[number(word) % ARRAY_SIZE(calls)];
}

static struct aiectr_plan *own_plan(void)
{
	if (!plan)
		plan = aiectr_plan_new();
	return plan;
}

static void open_device(char **words)
{
	device = aiectr_device_open(*words);
	need(device);
}

static void allow_no_device(char **words)
{
	options.allow_no_device = true;
}

static void set_metric(char **words)
{
	need(!aiectr_plan_set_metric(own_plan(), words[0]) &&
	     !aiectr_plan_set_tiles(plan, words[1]) && !aiectr_plan_set_pcs(plan, 0x337e, 0x33a0));
}

static void add_events(char **words)
{
	need(!aiectr_plan_add_events(own_plan(), *words));
}

static void be_minimal(char **words)
{
	aiectr_plan_set_minimal(own_plan(), true);
}

static void set_capacity(char **words)
{
	options.capacity = number(*words);
}

static void record(char **words)
{
	run.recorder = aiectr_recorder_open(*words);
	need(run.recorder);
}

static void set_format(char **words)
{
	format = !strcmp(*words, "text") ? AIECTR_FORMAT_TEXT : AIECTR_FORMAT_TRACE;
}

static void attach(char **words)
{
	need(!aiectr_regions_attach(device, plan, &options));
}

/* The library may not hold on to a name. */
static void wipe(char *word)
{
	memset(word, 'X', strlen(word));
}

static void begin(char **words)
{
	*call_named(words[0]) = aiectr_region_begin(words[1], words[2], frame++, 1000);
	wipe(words[1]);
	wipe(words[2]);
}

static void copy(char **words)
{
	*call_named(words[0]) = aiectr_copy_begin(words[1], number(words[2]));
	wipe(words[1]);
}

static void end(char **words)
{
	aiectr_region_end(*call_named(*words));
}

static void sleep_ns(char **words)
{
	need(!aiectr_regions_sleep(number(*words)));
}

static void end_warmup(char **words)
{
	aiectr_regions_end_warmup();
}

static void write_report(struct aiectr_report *report, const char *path)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "w") : stdout;
	struct aiectr_render_options how = { .size = sizeof(how), .detail = 1 };

	need(report && file && !aiectr_report_render(report, format, &how, file));
	if (file != stdout)
		fclose(file);
}

static void drain(char **words)
{
	struct aiectr_report *report = aiectr_regions_drain();

	write_report(report, *words);
	aiectr_report_free(report);
}

static void detach(char **words)
{
	struct aiectr_report *report = aiectr_regions_detach();

	need(!aiectr_recorder_close(run.recorder, report));
	run.recorder = NULL;
	write_report(report, *words);
	aiectr_report_free(report);
}

static void die(char **words)
{
	raise(SIGKILL);
}

static void poke(char **words)
{
	FILE *file = fopen(words[0], "w");

	if (!file || fputs(words[1], file) < 0 || fclose(file))
		err(1, "%s", words[0]);
}

static void create_context(char **words)
{
	xdna = open("/dev/accel/accel0", O_RDWR);
	context = xdna_create_context(xdna, number(*words), 4).handle;
	if (!context)
		err(1, "creating a context");
	command = xdna_create_buffer(xdna);
}

static void run_command(char **words)
{
	struct sim_xdna_wait wait = { .handle = context };

	xdna_write_run(&command, number(*words));
	wait.sequence = xdna_submit(xdna, context, &command);
	must_call(xdna, SIM_XDNA_WAIT_CMD, &wait, "waiting");
}

static const struct {
	const char *usage;
	void (*take)(char **words);
} steps[] = {
	{ "device NAME", open_device },
	{ "no-device", allow_no_device },
	{ "metric SETS TILES", set_metric },
	{ "events SPECS", add_events },
	{ "minimal", be_minimal },
	{ "capacity CALLS", set_capacity },
	{ "record FILE", record },
	{ "format text|trace", set_format },
	{ "attach", attach },
	{ "begin CALL KERNEL STAGE", begin },
	{ "copy CALL SITE BYTES", copy },
	{ "end CALL", end },
	{ "sleep NS", sleep_ns },
	{ "warmup", end_warmup },
	{ "drain FILE", drain },
	{ "detach FILE", detach },
	{ "die", die },
	/* For an emulated board. */
	{ "poke FILE TEXT", poke },
	{ "context COLUMN", create_context },
	{ "command NS", run_command },
};

/* Returns how many words it took. */
static int take_step(int count, char **words)
{
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		const char *usage = steps[i].usage;
		int wanted = 1;

		if (strlen(*words) != strcspn(usage, " ") ||
		    strncmp(usage, *words, strlen(*words)) != 0)
			continue;
		for (; *usage; usage++)
			wanted += *usage == ' ';
		if (count < wanted)
			errx(2, "expected %s", steps[i].usage);
		steps[i].take(words + 1);
		return wanted;
	}
	errx(2, "'%s' is no step", *words);
}

int main(int argc, char **argv)
{
	for (int at = 1; at < argc;)
		at += take_step(argc - at, argv + at);
	aiectr_plan_free(plan);
	aiectr_device_close(device);
	return 0;
}
