/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * libaiectr: measures an AI Engine kernel, and says whether it is compute-bound or memory-bound.
 *
 * A plan says what to count. A run counts it on a device and ends in a report.
 *
 * A function that fails returns -1 or NULL and sets errno; aiectr_error_message() has the cause.
 * A figure that is unknown is NAN. An object may be used by one thread at a time. The library never
 * exits, and writes only to the streams that it is handed.
 *
 * Any pointer may be NULL, so calls can be chained. If a function needs that argument, it fails with
 * EINVAL and repeats the earlier cause. One that cannot fail does nothing, or says that it knows
 * nothing: NULL, NAN, false, zero or AIECTR_VERDICT_NONE.
 *
 * Options begin with their size, so that they can grow. Zero them whole, and set that to sizeof().
 */
#ifndef AIECTR_H
#define AIECTR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AIECTR_VERSION "0.2.0"

#pragma GCC visibility push(default)

struct aiectr_checkup;
struct aiectr_device;
struct aiectr_diff;
struct aiectr_estimate;
struct aiectr_follower;
struct aiectr_gate;
struct aiectr_ini;
struct aiectr_inventory;
struct aiectr_listing;
struct aiectr_pcs;
struct aiectr_plan;
struct aiectr_ranking;
struct aiectr_recorder;
struct aiectr_report;
struct aiectr_run;
struct aiectr_scope;
struct aiectr_top;

enum aiectr_format {
	AIECTR_FORMAT_TEXT = 1,
	AIECTR_FORMAT_JSON,
	/* These are for reports. A ranking has CSV too. */
	AIECTR_FORMAT_CSV,
	AIECTR_FORMAT_MARKDOWN,
	AIECTR_FORMAT_HTML,
	AIECTR_FORMAT_TRACE,
	AIECTR_FORMAT_PROMETHEUS,
	/* It fails for a report that has no time by function. */
	AIECTR_FORMAT_FOLDED,
	/* This is for gates. */
	AIECTR_FORMAT_JUNIT,
};

enum aiectr_verdict {
	/* The run counted something, but had no metric that gives a verdict. */
	AIECTR_VERDICT_NONE,
	AIECTR_VERDICT_NO_DATA,
	AIECTR_VERDICT_COMPUTE_BOUND,
	AIECTR_VERDICT_MEMORY_BOUND,
	AIECTR_VERDICT_BALANCED,
	AIECTR_VERDICT_LATENCY_BOUND,
};

/* aiectr_device_arm() neither rotates its counters nor takes cross-checks, as a run does. */
enum aiectr_purpose {
	AIECTR_FOR_RUN = 1,
	AIECTR_FOR_ARM,
};

enum aiectr_outcome {
	AIECTR_OUTCOME_OK = 1,
	AIECTR_OUTCOME_WARNING,
	AIECTR_OUTCOME_FAILED,
	AIECTR_OUTCOME_UNKNOWN,
};

const char *aiectr_version(void);

/* This thread's last failure, and whether the caller's input was at fault and not the device. */
const char *aiectr_error_message(void);
bool aiectr_error_is_input(void);
/* Puts '?' for each byte of a control character, a direction override or broken UTF-8. */
void aiectr_text_clean(char *text);
/* @callback gets the path of each input file that the process reads from then on; NULL ends that. */
void aiectr_set_read_callback(void (*callback)(const char *path));

/* @name is "/dev/aiectrN", "accel:N", "status:N", "model:FILE", or NULL for the one that is present. */
struct aiectr_device *aiectr_device_open(const char *name);
void aiectr_device_close(struct aiectr_device *device);
const char *aiectr_device_name(const struct aiectr_device *device);
bool aiectr_device_is_model(const struct aiectr_device *device);
/* Whether it counts only within an application's partition, as on a stock board. */
bool aiectr_device_follows(const struct aiectr_device *device);
/* Says which running application such a device is to attach to. Either may be -1, for any. */
int aiectr_device_select(struct aiectr_device *device, long first_column, long pid);
/*
 * Leaves the counters running for sysfs, also after this process ends. Returns how many tiles.
 * A device that follows waits up to 10 s for an application, and counts until that ends.
 */
int aiectr_device_arm(struct aiectr_device *device, struct aiectr_plan *plan);
/* Stops all that aiectr_device_arm() left running. Returns how many armings that was. */
int aiectr_device_disarm(struct aiectr_device *device);

/* Keeps the counters running for sysfs, in one application after another. */
struct aiectr_follower *aiectr_follower_start(struct aiectr_device *device,
					      struct aiectr_plan *plan);
/*
 * Sleeps some 10 ms and looks for an application. Returns 1, or 0 once the device is disarmed.
 * After a failure other than ENODEV, a later step may succeed.
 */
int aiectr_follower_step(struct aiectr_follower *follower);
/* Stops the counters and frees @follower. */
void aiectr_follower_finish(struct aiectr_follower *follower);

/* A new plan measures compute_io_bound. A setter that fails leaves the plan as it was. */
struct aiectr_plan *aiectr_plan_new(void);
void aiectr_plan_free(struct aiectr_plan *plan);
/* Replaces its sets with those of a comma list. At most one of them may give a verdict. */
int aiectr_plan_set_metric(struct aiectr_plan *plan, const char *names);
/*
 * Adds one set; if that gives a verdict, it takes the place of the one that did. @tiles may be
 * NULL, for all; a set of memory tiles names those, and one of shims takes the columns. The
 * tiles of aiectr_plan_set_tiles() override them.
 */
int aiectr_plan_add_metric(struct aiectr_plan *plan, const char *name, const char *tiles);
/* @specs is a comma list such as "core.lock_stall,shim.port_running:port=mm2s0". */
int aiectr_plan_add_events(struct aiectr_plan *plan, const char *specs);
/* Leaves out the cross-checks that a run takes where their counters are free. */
void aiectr_plan_set_minimal(struct aiectr_plan *plan, bool minimal);
/* For a run whose options give no interval. */
void aiectr_plan_set_interval(struct aiectr_plan *plan, uint64_t interval_ns);
/* @tiles is "all", "0_0", "0_0:3_1", or a comma list of those. */
int aiectr_plan_set_tiles(struct aiectr_plan *plan, const char *tiles);
/* Lets the plan overwrite what another program left in the registers. */
void aiectr_plan_set_force(struct aiectr_plan *plan, bool force);
/* True while the metric needs PCs and has none. */
bool aiectr_plan_needs_pcs(const struct aiectr_plan *plan);
/* One window for all tiles. */
int aiectr_plan_set_pcs(struct aiectr_plan *plan, uint32_t start_pc, uint32_t stop_pc);
/* Reads aie_pc_metadata.json. Its tiles are checked now if @device is given, else at the start. */
int aiectr_plan_load_pcs(struct aiectr_plan *plan, const char *path,
			 const struct aiectr_device *device);
/* A plan's warnings pass into the report of each run that is started from it. */
void aiectr_plan_add_warning(struct aiectr_plan *plan, const char *text);
/* NULL past the last. */
const char *aiectr_plan_warning(const struct aiectr_plan *plan, size_t index);
/* Shows what would be counted where, and the register writes for that. It touches no register. */
int aiectr_plan_write(struct aiectr_plan *plan, const struct aiectr_device *device,
		      enum aiectr_purpose purpose, enum aiectr_format format, FILE *stream);

/* Reads an xrt.ini. With no @path it is the one that XRT would find; if there is none, it is empty. */
struct aiectr_ini *aiectr_ini_load(const char *path);
/* As aiectr_ini_load(NULL), but XRT also looks beside the program, which @command names. */
struct aiectr_ini *aiectr_ini_load_for(const char *command);
void aiectr_ini_free(struct aiectr_ini *ini);
/* NULL if there is no file. */
const char *aiectr_ini_path(const struct aiectr_ini *ini);
/* The first setting that switches on an AMD profiler which uses our counters, or NULL. */
const char *aiectr_ini_profiler(const struct aiectr_ini *ini);
/* Names the settings that are not honoured, by us or by XRT. NULL past the last. */
const char *aiectr_ini_warning(const struct aiectr_ini *ini, size_t index);
/* Takes the metric from @ini, if it has one. Fails if that is "off". */
int aiectr_plan_apply_ini(struct aiectr_plan *plan, const struct aiectr_ini *ini);

/* Reads a PC as users write it: 0x and hex digits. */
int aiectr_pc_parse(const char *text, uint32_t *pc);

/**
 * struct aiectr_pcs_options - which window to take; all zeros is the dispatch, or else the main
 *	kernel, on every tile
 * @size: sizeof(struct aiectr_pcs_options), so that the structure can grow
 * @function: from this function's entry to its return, and not around the dispatch; of a comma
 *	list, each tile takes the first that it has
 * @tiles: the tiles to read in a directory; or, for one file, those that run it
 * @first_core_row: for files that are named by their physical row; by default the generation's
 * @dispatch_pc: the call to start at, if @has_dispatch_pc
 * @stop_pc: where to stop, if @has_stop_pc
 * @has_dispatch_pc: @dispatch_pc is given, and may be zero
 * @has_stop_pc: @stop_pc is given, and may be zero
 * @stop_at_return: stop at the call's return address
 */
struct aiectr_pcs_options {
	size_t size;
	const char *function;
	const char *tiles;
	uint32_t first_core_row;
	uint32_t dispatch_pc;
	uint32_t stop_pc;
	bool has_dispatch_pc;
	bool has_stop_pc;
	bool stop_at_return;
};

struct aiectr_pcs *aiectr_pcs_new(void);
void aiectr_pcs_free(struct aiectr_pcs *pcs);
/* @design is a listing, a core's ELF file, or a directory of them. @options may be NULL. */
int aiectr_pcs_find(struct aiectr_pcs *pcs, const char *design,
		    const struct aiectr_pcs_options *options);
/* After a failure, what could be chosen instead. NULL past the last. */
const char *aiectr_pcs_candidate(const struct aiectr_pcs *pcs, size_t index);
const char *aiectr_pcs_warning(const struct aiectr_pcs *pcs, size_t index);
/* As JSON this is aie_pc_metadata.json, and as text a table. */
int aiectr_pcs_write(const struct aiectr_pcs *pcs, enum aiectr_format format, FILE *stream);

/**
 * struct aiectr_estimate_options - what a design's files lack; a field that is zero is left to them
 * @size: sizeof(struct aiectr_estimate_options), so that the structure can grow
 * @macs: the multiply-accumulates of one run
 * @dtypes: the element types: "int8", or "arg0=int8,arg2=int32", or a mixture
 * @aie_config: the path of a JSON file or an xclbin that holds the array's driver_config
 * @ddr_gb_per_s: DDR's rate
 * @cheap_intensity: from how many operations a byte a load is cheap to repeat; 128 by default
 * @dma_table: count the transfers by type, shape and memory
 * @sequence: which sequence of a full ELF file, as "KERNEL:INSTANCE"; "main:sequence" by default
 */
struct aiectr_estimate_options {
	size_t size;
	uint64_t macs;
	const char *dtypes;
	const char *aie_config;
	double ddr_gb_per_s;
	double cheap_intensity;
	uint64_t dma_table;
	const char *sequence;
};

/*
 * Reads aie_kernel.json, control code, or the folder of a design. @options may be NULL. With no
 * @path, the estimate has only their operations and type, which is enough for a roofline.
 */
struct aiectr_estimate *aiectr_estimate_load(const char *path);
struct aiectr_estimate *aiectr_estimate_load_with(const char *path,
						  const struct aiectr_estimate_options *options);
/* The same, but an xclbin stands for the control code that was built with it. */
struct aiectr_estimate *aiectr_estimate_load_design(const char *path,
						    const struct aiectr_estimate_options *options);
/* The text of an aie_kernel.json that gives the same estimate. The caller frees it. */
char *aiectr_estimate_kernel_json(const struct aiectr_estimate *estimate);
/* The files that it was read from; NULL past the last. */
const char *aiectr_estimate_source(const struct aiectr_estimate *estimate, size_t index);
void aiectr_estimate_free(struct aiectr_estimate *estimate);
double aiectr_estimate_mem_effcy(const struct aiectr_estimate *estimate);
const char *aiectr_estimate_warning(const struct aiectr_estimate *estimate, size_t index);
int aiectr_estimate_write(const struct aiectr_estimate *estimate, enum aiectr_format format,
			  FILE *stream);

/**
 * struct aiectr_design_options - where a design is; it needs @path or @opened
 * @size: sizeof(struct aiectr_design_options), so that the structure can grow
 * @path: a build folder, or the xclbin or ELF file in one
 * @opened: the xclbin or ELF file that the application opens. With no @path its folder is taken,
 *	and nothing from there can change a verdict unless that file confirms it
 * @estimate: for the control code; it may be NULL
 * @control_code: the file of it that the application was given, which wins over the folder's
 */
struct aiectr_design_options {
	size_t size;
	const char *path;
	const char *opened;
	const struct aiectr_estimate_options *estimate;
	const char *control_code;
};

/*
 * Gives @plan the design's PCs if it needs some, and loads *@estimate if that is NULL; either may
 * not be found. Returns a line that says what was found and what was not. The caller frees it.
 * With the cores' programs, a run of @plan also gives the time by function.
 */
char *aiectr_plan_use_design(struct aiectr_plan *plan, const struct aiectr_device *device,
			     const struct aiectr_design_options *options,
			     struct aiectr_estimate **estimate);

/**
 * struct aiectr_run_options - how to measure; a field that is zero has its default
 * @size: sizeof(struct aiectr_run_options), so that the structure can grow
 * @interval_ns: the length of a sample; 10 ms by default
 * @duration_ns: when the run is over; by default never, or on a model after one pass
 * @wait_ns: for work that the caller does not start: wait this long for compute before
 *	the duration begins, and end early when the application does
 * @runs: how many runs of the design are measured; by default one is assumed
 * @estimate: the traffic of one run; it must outlive the report
 * @interposer: the path of libaiectr-preload.so, if the caller starts the work on a device that
 *	follows; see aiectr_run_environment(). Without it the run attaches to what is running
 * @context: the one to measure, counted from 1 in the order of creation; by default all
 * @commands_per_run: how many commands make one run of the design; 1 by default
 * @warmup: how many runs of each context are left out; 1 by default
 * @has_warmup: @warmup is given, and may be zero
 * @ddr_gb_per_s: DDR's rate, for what the shims count; by default @estimate's, or the board's
 * @recorder: keeps every sample; it takes one run, and must outlive it
 * @command: the words of what is measured, for the report to show; the last is NULL
 * @power: a hwmon sensor to read: its file in sysfs, its label, or its chip's name
 * @background: the run only watches. It yields its counters to any other run, and waits for them
 */
struct aiectr_run_options {
	size_t size;
	uint64_t interval_ns;
	uint64_t duration_ns;
	uint64_t wait_ns;
	uint64_t runs;
	const struct aiectr_estimate *estimate;
	const char *interposer;
	uint64_t context;
	uint64_t commands_per_run;
	uint64_t warmup;
	uint64_t has_warmup;
	double ddr_gb_per_s;
	struct aiectr_recorder *recorder;
	const char *const *command;
	const char *power;
	uint64_t background;
};

/* Starts the counters. @options may be NULL. @device must outlive the run; @plan need not. */
struct aiectr_run *aiectr_run_start(struct aiectr_device *device, struct aiectr_plan *plan,
				    const struct aiectr_run_options *options);
/* The environment in which to start the work. It lasts as long as @run. */
char **aiectr_run_environment(const struct aiectr_run *run);
/*
 * Sleeps until the next reading is due, mostly within 10 ms, and takes it; or, where the module takes the
 * readings, up to 50 ms for a batch of them. Returns 1, or 0 when the run is over. Idle gaps can
 * be told from waiting only if this is called in a tight loop. A run that samples the cores' PCs
 * returns after each such sample too, and leaves the thread no timer slack until it is finished.
 */
int aiectr_run_sample(struct aiectr_run *run);
/*
 * Returns a descriptor for poll() or epoll, or -1. It is readable when aiectr_run_sample() has work
 * to do and would not sleep; on a model, that is always. @run owns it: do not read or close it.
 */
int aiectr_run_fd(struct aiectr_run *run);
/*
 * Returns a report of the time up to the latest reading, or NULL. The run goes on as if this had
 * not been called. The caller frees the report, which may outlive @run.
 */
struct aiectr_report *aiectr_run_snapshot(struct aiectr_run *run);
/*
 * The xclbin or ELF file that the work has opened; NULL except after the one sample in which the
 * interposer reports it. The work waits until the next sample, just before its first context.
 */
const char *aiectr_run_opened_file(const struct aiectr_run *run);
/*
 * While the work waits so, begins again with @plan and @estimate, which may be NULL. After a
 * failure the run goes on as it was; or, if the device failed, it is over.
 */
int aiectr_run_restart(struct aiectr_run *run, struct aiectr_plan *plan,
		       const struct aiectr_estimate *estimate);
/* Says that the run ends before the work does, so that its number of runs does not hold. */
void aiectr_run_cut_short(struct aiectr_run *run);
/* True while a run with @wait_ns has seen no compute. */
bool aiectr_run_is_waiting(const struct aiectr_run *run);
/* Stops the counters and frees @run. It cannot fail: what was read before an error is kept. */
struct aiectr_report *aiectr_run_finish(struct aiectr_run *run);

/**
 * struct aiectr_top_options - how to follow all applications on the array
 * @size: sizeof(struct aiectr_top_options), so that the structure can grow
 * @interval_ns: the time that the figures are of; 1 s by default, and at least 100 ms
 * @make_plan: returns a new plan for an application, which the library frees; or NULL after a call
 *	of the library has failed. @xclbin is the application's, or NULL if that is unknown
 * @data: is handed to @make_plan
 */
struct aiectr_top_options {
	size_t size;
	uint64_t interval_ns;
	struct aiectr_plan *(*make_plan)(void *data, const struct aiectr_device *device,
					 const char *xclbin);
	void *data;
};

/* How to show a piece of text. The last three are for shares, by their size. */
enum aiectr_style {
	AIECTR_STYLE_PLAIN,
	AIECTR_STYLE_HEADING,
	AIECTR_STYLE_WARNING,
	AIECTR_STYLE_LOW,
	AIECTR_STYLE_MIDDLE,
	AIECTR_STYLE_HIGH,
};

/* Gets the next piece of a line, in the locale's encoding; or NULL at the line's end. */
typedef void aiectr_draw_fn(void *data, const char *text, enum aiectr_style style);

/* Keeps a run going for each application, or for those selected. @device must outlive it. */
struct aiectr_top *aiectr_top_start(struct aiectr_device *device,
				    const struct aiectr_top_options *options);
/* Measures for some 50 ms. Returns 1 if an interval has ended, which the next three then tell of. */
int aiectr_top_step(struct aiectr_top *top);
/* Why an application is not measured. NULL past the last. */
const char *aiectr_top_problem(const struct aiectr_top *top, size_t index);
/* Gives @draw the screen of 'aiectr top', in lines of at most @width cells. */
void aiectr_top_draw(const struct aiectr_top *top, unsigned int width, aiectr_draw_fn *draw,
		     void *data);
/* As text, JSON or for Prometheus. */
int aiectr_top_write(const struct aiectr_top *top, enum aiectr_format format, FILE *stream);
/* Stops the counters and frees @top. */
void aiectr_top_finish(struct aiectr_top *top);

/* A recording that is at @path already stays until a run has begun. Any other file is refused. */
struct aiectr_recorder *aiectr_recorder_open(const char *path);
/*
 * Ends the file and frees @recorder. It fails if the file is not whole, as on a full disk.
 * @report is the run's, or NULL if the work could not be started.
 */
int aiectr_recorder_close(struct aiectr_recorder *recorder, const struct aiectr_report *report);

/**
 * struct aiectr_report_options - how to read a recording; all zeros is all of it, as it was taken
 * @size: sizeof(struct aiectr_report_options), so that the structure can grow
 * @from_ns: leave out the time before this
 * @to_ns: leave out the time after this
 * @tiles: the core tiles to report, as for a plan
 * @estimate: in place of the recording's, or if it has no design, of that one's operations; it must
 *	outlive the report
 * @runs: how many runs of the design the reported time holds
 * @ddr_gb_per_s: DDR's rate
 * @progress: is told now and then what share of the file has been read
 * @progress_data: is handed to @progress
 * @dtypes: element types for the recording's own estimate, as in struct aiectr_estimate_options
 * @design: a build folder, or the xclbin in one, whose programs name the functions in the samples
 */
struct aiectr_report_options {
	size_t size;
	uint64_t from_ns;
	uint64_t to_ns;
	const char *tiles;
	const struct aiectr_estimate *estimate;
	uint64_t runs;
	double ddr_gb_per_s;
	void (*progress)(void *data, double share);
	void *progress_data;
	const char *dtypes;
	const char *design;
};

/* What every recording begins with. */
#define AIECTR_RECORDING_MAGIC "\211AIECTR\n"

/* Analyses a recording. @options may be NULL. One that was cut short opens, with a warning. */
struct aiectr_report *aiectr_report_load(const char *path,
					 const struct aiectr_report_options *options);
void aiectr_report_free(struct aiectr_report *report);
enum aiectr_verdict aiectr_report_verdict(const struct aiectr_report *report);
double aiectr_report_compute_share(const struct aiectr_report *report);
double aiectr_report_memory_load(const struct aiectr_report *report);
/*
 * Any number by the name that 'aiectr check' knows, such as "speedup.less_traffic",
 * "resources.0.busy_share" or "tiles.0_1.compute_share". A flag is 0 or 1.
 */
double aiectr_report_figure(const struct aiectr_report *report, const char *name);
/* The names of the figures of the run, its regions and its layers. NULL past the last. */
const char *aiectr_report_figure_name(const struct aiectr_report *report, size_t index);
/* The warnings that a user can act on; JSON has remarks on the method too. NULL past the last. */
const char *aiectr_report_warning(const struct aiectr_report *report, size_t index);
/* The exit status of the command that was measured, for the report to show. */
void aiectr_report_set_command_status(struct aiectr_report *report, int status);
int aiectr_report_write(const struct aiectr_report *report, enum aiectr_format format, FILE *stream);

/**
 * struct aiectr_render_options - how to write a report as text; all zeros is its first screen
 * @size: sizeof(struct aiectr_render_options), so that the structure can grow
 * @warnings_shown: how many of the first warnings to leave out, as the reader has seen them
 * @detail: not zero for every section
 * @color: not zero for a terminal's colours
 */
struct aiectr_render_options {
	size_t size;
	size_t warnings_shown;
	unsigned int detail;
	unsigned int color;
};

/* As aiectr_report_write(), which is this with NULL for @options. */
int aiectr_report_render(const struct aiectr_report *report, enum aiectr_format format,
			 const struct aiectr_render_options *options, FILE *stream);

/* A scope is a part of a report that has figures, and may have a verdict and findings. */
enum aiectr_scope_kind {
	AIECTR_SCOPE_RUN,
	AIECTR_SCOPE_REGION,
	/* A place where the application copies data. It has times and bytes, and no verdict. */
	AIECTR_SCOPE_COPY,
	/* The time between two marks of a controller; or all the calls of a traced core. */
	AIECTR_SCOPE_LAYER,
	/* One tile, over the whole run. A core can have a verdict; no tile has findings. */
	AIECTR_SCOPE_CORE,
	AIECTR_SCOPE_MEMTILE,
	AIECTR_SCOPE_SHIM,
};

/**
 * struct aiectr_figure_info - one figure of a scope; its texts last as long as the report
 * @size: set it to sizeof(struct aiectr_figure_info); the library fills in the rest
 * @name: within the scope, such as "compute_share"
 * @unit: as JSON has it, such as "share" or "seconds"
 * @meaning: one sentence
 * @better: "higher" or "lower"; NULL if neither end is plainly better
 * @value: over the whole scope
 * @coverage: the share of the scope's work that @value rests on
 * @intervals: how many values the statistics are of: intervals, a region's calls or a layer's runs
 * @min: the least of those values
 * @max: the greatest
 * @mean: their mean
 * @stddev: their standard deviation
 */
struct aiectr_figure_info {
	size_t size;
	const char *name;
	const char *unit;
	const char *meaning;
	const char *better;
	double value;
	double coverage;
	uint64_t intervals;
	double min;
	double max;
	double mean;
	double stddev;
};

/**
 * struct aiectr_finding_info - something that could be faster; its texts last as long as the report
 * @size: set it to sizeof(struct aiectr_finding_info); the library fills in the rest
 * @id: such as "reread_tensor". IDs stay from release to release, and the sentences may change
 * @title: a few words
 * @symptom: what was seen
 * @impact: what would be gained
 * @remedy: what to do
 * @rule: the comparisons that decided
 * @gain: how many times as fast the remedy is predicted to be; NAN if nothing bounds it
 */
struct aiectr_finding_info {
	size_t size;
	const char *id;
	const char *title;
	const char *symptom;
	const char *impact;
	const char *remedy;
	const char *rule;
	double gain;
};

/*
 * A scope lasts as long as its report. Both return NULL if there is no such scope. Regions and copy
 * sites come by falling time, and layers in the order of time. The run is the one scope of its kind.
 */
const struct aiectr_scope *aiectr_report_scope(const struct aiectr_report *report,
					       enum aiectr_scope_kind kind, size_t index);
const struct aiectr_scope *aiectr_report_find_scope(const struct aiectr_report *report,
						    enum aiectr_scope_kind kind, const char *id);
/* As the names of figures have it, such as "conv" or "0_1". The run's is empty. */
const char *aiectr_scope_id(const struct aiectr_scope *scope);
/* For people. */
const char *aiectr_scope_name(const struct aiectr_scope *scope);
enum aiectr_verdict aiectr_scope_verdict(const struct aiectr_scope *scope);
/* These four fail with ENOENT past the last, or if the scope has nothing of that name. */
int aiectr_scope_figure(const struct aiectr_scope *scope, size_t index,
			struct aiectr_figure_info *info);
int aiectr_scope_find_figure(const struct aiectr_scope *scope, const char *name,
			     struct aiectr_figure_info *info);
/* The finding with the largest gain comes first. */
int aiectr_scope_finding(const struct aiectr_scope *scope, size_t index,
			 struct aiectr_finding_info *info);
int aiectr_scope_find_finding(const struct aiectr_scope *scope, const char *id,
			      struct aiectr_finding_info *info);

/**
 * struct aiectr_function_info - the time in one function; its texts last as long as the report
 * @size: set it to sizeof(struct aiectr_function_info); the library fills in the rest
 * @name: with its C++ scopes, and without types
 * @tiles: those that run its program, such as "0_0:3_1"
 * @share: of the working time, computing or stalled
 * @share_error: the standard error of @share
 * @stalled_share: the part of @share in which the core was stalled
 * @samples: how many samples @share rests on
 */
struct aiectr_function_info {
	size_t size;
	const char *name;
	const char *tiles;
	double share;
	double share_error;
	double stalled_share;
	uint64_t samples;
};

/*
 * Functions come by their falling share on all their tiles. With @tile, such as "0_1", only those
 * that were seen there come, with their time there. Fails with ENOENT past the last.
 */
int aiectr_report_function(const struct aiectr_report *report, const char *tile, size_t index,
			   struct aiectr_function_info *info);

/* Its name in reports, such as "memory-bound"; NULL for a value that is no verdict. */
const char *aiectr_verdict_name(enum aiectr_verdict verdict);

enum aiectr_order {
	/* The better end of the figure; the highest, if neither is. */
	AIECTR_ORDER_BEST_FIRST,
	AIECTR_ORDER_HIGHEST_FIRST,
	AIECTR_ORDER_LOWEST_FIRST,
};

/* What changed from @a to @b, which must outlive it. This and the next two write Markdown too. */
struct aiectr_diff *aiectr_diff_new(const struct aiectr_report *a, const struct aiectr_report *b);
void aiectr_diff_free(struct aiectr_diff *diff);
/* Names the differences in set-up. NULL past the last. */
const char *aiectr_diff_warning(const struct aiectr_diff *diff, size_t index);
/* This also writes HTML. */
int aiectr_diff_write(const struct aiectr_diff *diff, enum aiectr_format format, FILE *stream);

/* A list of conditions, empty at first. A condition whose data is missing fails. */
struct aiectr_gate *aiectr_gate_new(void);
void aiectr_gate_free(struct aiectr_gate *gate);
/* @condition is such as "compute_share>=80%", "verdict==baseline" or "power<=baseline*1.05". */
int aiectr_gate_require(struct aiectr_gate *gate, const char *condition);
/* The share of a run that a figure must rest on; 0.9 by default. */
int aiectr_gate_set_min_coverage(struct aiectr_gate *gate, double share);
/*
 * Returns how many conditions fail. @baseline may be NULL. The functions below tell of the latest
 * check, and need its reports.
 */
int aiectr_gate_check(struct aiectr_gate *gate, const struct aiectr_report *report,
		      const struct aiectr_report *baseline);
/* A condition that failed, and why. NULL past the last. */
const char *aiectr_gate_failure(const struct aiectr_gate *gate, size_t index);
const char *aiectr_gate_warning(const struct aiectr_gate *gate, size_t index);
int aiectr_gate_write(const struct aiectr_gate *gate, enum aiectr_format format, FILE *stream);

/* With no @figure it goes by time_per_run if all have that, else by compute_share. */
struct aiectr_ranking *aiectr_ranking_new(const char *figure, enum aiectr_order order);
void aiectr_ranking_free(struct aiectr_ranking *ranking);
/* Fails if it is plain that a run of @plan will not have the figure. */
int aiectr_ranking_check_plan(const struct aiectr_ranking *ranking, const struct aiectr_plan *plan);
/* Adds a combination, and returns its number. @settings are "NAME=VALUE"; the last is NULL. */
int aiectr_ranking_add(struct aiectr_ranking *ranking, const char *const *settings);
/* Takes one repeat, and keeps nothing of @report. If that cannot be ranked, the combination fails. */
int aiectr_ranking_take(struct aiectr_ranking *ranking, size_t number,
			const struct aiectr_report *report);
/* For a repeat that gave no report. A combination that has failed gets no rank. */
void aiectr_ranking_fail(struct aiectr_ranking *ranking, size_t number, const char *reason);
/* Says that not all repeats were taken. */
void aiectr_ranking_cut_short(struct aiectr_ranking *ranking);
int aiectr_ranking_write(const struct aiectr_ranking *ranking, enum aiectr_format format,
			 FILE *stream);

/**
 * struct aiectr_regions_options - how to measure regions; a field that is zero has its default
 * @size: sizeof(struct aiectr_regions_options), so that the structure can grow
 * @capacity: how many ended calls the ring holds; 16384 by default, and at most 2^20
 * @run: for the run that goes on meanwhile, such as its recorder; no duration, wait or interposer
 * @allow_no_device: with a NULL device, take the times alone, and do not fail
 * @take_turns: count all channels in turns, as a plain run does. It is for a process that marks no
 *	regions: their verdicts would lack the channels' loads
 */
struct aiectr_regions_options {
	size_t size;
	uint64_t capacity;
	const struct aiectr_run_options *run;
	uint64_t allow_no_device;
	uint64_t take_turns;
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

/* Only the three inline functions below use these. */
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

/* Begins a copy, which is timed like a region but reads no counter. */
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

/* The devices, and the partitions that are in use. */
struct aiectr_inventory *aiectr_inventory_take(void);
void aiectr_inventory_free(struct aiectr_inventory *inventory);
/* Adds the PCI function whose folder in sysfs is @folder, if it is an NPU. */
void aiectr_inventory_add_pci(struct aiectr_inventory *inventory, const char *folder,
			      uint16_t vendor, uint16_t device, const char *name);
int aiectr_inventory_write(const struct aiectr_inventory *inventory, enum aiectr_format format,
			   FILE *stream);

/* A list of checks, empty at first. */
struct aiectr_checkup *aiectr_checkup_new(void);
void aiectr_checkup_free(struct aiectr_checkup *checkup);
/* Adds a check of the caller's. @fix may be NULL; the rest spells the finding. */
__attribute__((format(printf, 5, 6))) void
aiectr_checkup_add(struct aiectr_checkup *checkup, const char *name, enum aiectr_outcome outcome,
		   const char *fix, const char *format, ...);
/* Checks AMD's drivers, the device tree, permissions and xrt.ini. @ini_path may be NULL. */
void aiectr_checkup_examine(struct aiectr_checkup *checkup, const char *ini_path);
/* Tries the counters on a running workload, for some 10 s. It uses the PCs of @plan, if any. */
void aiectr_checkup_self_test(struct aiectr_checkup *checkup, struct aiectr_device *device,
			      const struct aiectr_plan *plan);
/* True if no check has failed. */
bool aiectr_checkup_passed(const struct aiectr_checkup *checkup);
int aiectr_checkup_write(const struct aiectr_checkup *checkup, enum aiectr_format format,
			 FILE *stream);

/*
 * What can be measured. @generation is "aie2", "aie2p" or "aie2ps"; NULL is that of the one device
 * that is present, or else aie2ps. @set is as --metric names one, or NULL for all.
 */
struct aiectr_listing *aiectr_listing_of_metrics(const char *set, const char *generation);
/* @match is a module, a part of MODULE.NAME, or NULL for all. */
struct aiectr_listing *aiectr_listing_of_events(const char *match, const char *generation);
/* The built-in figures, each with its unit and meaning. */
struct aiectr_listing *aiectr_listing_of_figures(void);
void aiectr_listing_free(struct aiectr_listing *listing);
/* Names the user's files that were left out. NULL past the last. */
const char *aiectr_listing_warning(const struct aiectr_listing *listing, size_t index);
int aiectr_listing_write(const struct aiectr_listing *listing, enum aiectr_format format,
			 FILE *stream);

/* From [AIE_profile_settings], which is read only in a file that was named. No interval is 0. */
bool aiectr_ini_has_profile_sets(const struct aiectr_ini *ini);
uint64_t aiectr_ini_profile_interval_ns(const struct aiectr_ini *ini);
/* Adds those sets, each with its tiles. Call it after aiectr_plan_apply_ini(), which drops sets. */
int aiectr_plan_add_profile_sets(struct aiectr_plan *plan, const struct aiectr_ini *ini);

/*
 * The text of a CT file for AMD's dtrace, which reads @plan's counters at each timestamp mark of
 * @code. That must have been loaded from VE2 assembly. The caller frees the text.
 */
char *aiectr_plan_dtrace_script(struct aiectr_plan *plan, const struct aiectr_estimate *code);

/**
 * struct aiectr_import_options - what goes with a dump; a field that is zero is not known
 * @size: sizeof(struct aiectr_import_options), so that the structure can grow
 * @ct_file: the one that the dumps are from; only a Python dump can do without
 * @layer_names: a file of them
 * @estimate: the traffic of one run; it must outlive the report
 * @runs: how many runs of the design a trace holds
 * @clock_hz: the array's
 * @ddr_gb_per_s: DDR's rate; by default @estimate's, or the board's
 * @recorder: keeps all that was read; close it with the report
 * @trace_events: a raw trace's, in slot order, such as "instr_event_0,none,lock_stall". By default
 *                they are those of @trace_design, of @estimate, or of the build folder beside the trace
 * @trace_design: the design that was traced, if that is not @estimate
 */
struct aiectr_import_options {
	size_t size;
	const char *ct_file;
	const char *layer_names;
	const struct aiectr_estimate *estimate;
	uint64_t runs;
	uint64_t clock_hz;
	double ddr_gb_per_s;
	struct aiectr_recorder *recorder;
	const char *trace_events;
	const struct aiectr_estimate *trace_design;
};

/* Analyses dtrace dumps, or one mlir-aie trace. @paths ends with NULL. @options may be NULL. */
struct aiectr_report *aiectr_report_import(const char *const *paths,
					   const struct aiectr_import_options *options);
/* A layer's ID, as its figures are named "layer.ID.cycles" and so on; by time. NULL past the last. */
const char *aiectr_report_layer(const struct aiectr_report *report, size_t index);
/* AIECTR_VERDICT_NONE also if there is no such layer. */
enum aiectr_verdict aiectr_report_layer_verdict(const struct aiectr_report *report, const char *id);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* AIECTR_H */
