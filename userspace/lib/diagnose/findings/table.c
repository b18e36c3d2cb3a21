// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The table of findings and advice, and the loop that tries each row on a scope. */

#include "design/traffic/advice.h"
#include "diagnose/findings/advice_rules.h"
#include "diagnose/findings/core_rules.h"
#include "diagnose/findings/table.h"
#include "diagnose/findings/traffic_rules.h"

/**
 * struct row - a finding, or a piece of advice
 * @id: a finding's name in JSON; NULL for advice, which has no symptom and no gain
 * @title: a finding's heading
 * @threshold: for @rule. Each is a judgement of what is worth a change, not tuned on silicon
 * @rule: NULL if the conditions below are all that it takes
 * @under: a bit for each verdict under which it is tried; zero for all
 * @needs_load: it is tried only where the memory load is measured or estimated
 * @run_only: it is about the whole measurement, so regions and layers would only repeat it
 * @adds_figures: as in struct aiectr_finding
 * @kind: the kind of a piece of advice
 * @unless: the findings that make it needless, up to a NULL
 * @remedy: what to do; NULL if @rule words that
 */
struct row {
	const char *id;
	const char *title;
	double threshold;
	aiectr_rule_fn *rule;
	unsigned int under;
	bool needs_load;
	bool run_only;
	bool adds_figures;
	enum aiectr_advice_kind kind;
	const char *const *unless;
	const char *remedy;
};

#define UNDER(verdict)	  BIT(AIECTR_VERDICT_##verdict)
#define CORE_LIMITS	  (UNDER(COMPUTE_BOUND) | UNDER(BALANCED))
#define MEMORY_LIMITS	  (UNDER(MEMORY_BOUND) | UNDER(BALANCED))
#define NOT_COMPUTE_BOUND (MEMORY_LIMITS | UNDER(LATENCY_BOUND))
#define FOUND(...)	  ((const char *const[]){ __VA_ARGS__, NULL })
#define WAITING_EXPLAINED FOUND("no_overlap", "transfer_latency", "stream_stalls", "cascade_stalls")

/* With less of the time left than this gain implies, the counts bound nothing. */
#define MAX_GAIN 1000
/* Gains are rounded to this many parts, so that equal predictions tie. */
#define GAIN_STEPS 1e6

/* Of two findings with the same gain, the earlier ranks higher. Advice is given in this order. */
static const struct row rows[] = {
	{ "reread_tensor", "A tensor is moved again and again", AIECTR_REREAD_EXCESS,
	  aiectr_find_rereads, .adds_figures = true, .under = NOT_COMPUTE_BOUND,
	  .needs_load = true },
	{ "scalar_code", "The kernel is scalar code", AIECTR_LEAST_VECTOR_RATE,
	  aiectr_find_scalar_code, .adds_figures = true, .under = CORE_LIMITS,
	  .remedy =
		  "Vectorise the kernel: write its inner loop with vector types, and check in the compiler's report that the loop is pipelined." },
	{ "slow_kernel", "The kernel is vectorised, but slow", 0.7, aiectr_find_slow_kernel,
	  .adds_figures = true, .under = CORE_LIMITS, .unless = FOUND("scalar_code") },
	{ "bank_conflicts", "Buffers conflict on memory banks", 0.05, aiectr_find_bank_conflicts,
	  .adds_figures = true, .under = CORE_LIMITS,
	  .remedy = "Put the buffers that are used together in different memory banks." },
	{ "slow_tile", "One tile holds up the rest", 1.25, aiectr_find_slow_tile,
	  .adds_figures = true, .under = CORE_LIMITS },
	{ "stream_stalls", "A stream holds the core up", 0.1, aiectr_find_stream_stalls,
	  .adds_figures = true,
	  .remedy =
		  "Speed up the stream's other end, give it a deeper FIFO, or pass the data in buffers, which a DMA fills while the core computes." },
	{ "cascade_stalls", "The cascade holds the core up", 0.1, aiectr_find_cascade_stalls,
	  .adds_figures = true,
	  .remedy =
		  "Give the cascade's tiles equal work between two of its words, and check that none of them waits for its own data." },
	{ "short_bursts", "Transfers waste their DDR bursts", AIECTR_SHORT_RUN_SHARE,
	  aiectr_find_short_bursts, .adds_figures = true, .under = NOT_COMPUTE_BOUND,
	  .needs_load = true },
	{ "one_channel", "One shim channel carries the traffic", 1.5, aiectr_find_one_channel,
	  .under = NOT_COMPUTE_BOUND, .needs_load = true },
	{ "no_overlap", "Transfers do not overlap compute", 0.5, aiectr_find_no_overlap,
	  .remedy =
		  "Double-buffer the inputs and outputs, so that the next block moves while the core works on this one." },
	{ "transfer_latency", "The core waits while no data moves", 0.25,
	  .rule = aiectr_find_latency },
	{ "ddr_saturated", "DDR is saturated", 0.85, aiectr_find_full_ddr,
	  .under = NOT_COMPUTE_BOUND, .needs_load = true, .remedy = AIECTR_FEWER_BYTES },
	{ "idle_array", "The array is mostly idle", 0.5, aiectr_find_idle_array,
	  .remedy =
		  "Unless the application keeps pace with its input, the host is the limit: submit the next run before the last has ended, or give each run more work." },

	{ .rule = aiectr_advise_first_layer },
	{ .rule = aiectr_lacks_layer_roofline,
	  .run_only = true,
	  .remedy = "For the layers' roofline, give the control code with --static." },
	{ .rule = aiectr_has_findings,
	  .run_only = true,
	  .remedy =
		  "Act on the first finding, and measure again. With --record before and after, aiectr diff shows what changed." },
	{ .kind = AIECTR_ADVICE_REMEDY,
	  .under = UNDER(COMPUTE_BOUND),
	  .unless = FOUND("scalar_code", "slow_kernel"),
	  .remedy =
		  "Speed up the kernel itself: check in the compiler's report that its inner loop is vectorised and pipelined, use a narrower data type, or share the work among more tiles." },
	{ .rule = aiectr_advise_cheap_loads,
	  .under = UNDER(COMPUTE_BOUND),
	  .unless = FOUND("no_overlap", "transfer_latency") },
	{ .rule = aiectr_advise_on_memory_limit,
	  .kind = AIECTR_ADVICE_REMEDY,
	  .under = UNDER(MEMORY_BOUND),
	  .needs_load = true,
	  .unless = FOUND("reread_tensor", "short_bursts", "ddr_saturated", "one_channel") },
	{ .rule = aiectr_lacks_load,
	  .kind = AIECTR_ADVICE_REMEDY,
	  .under = MEMORY_LIMITS,
	  .unless = WAITING_EXPLAINED,
	  .remedy =
		  "Double-buffer the inputs and outputs, so that transfers overlap compute, and reuse more data on chip." },
	{ .kind = AIECTR_ADVICE_REMEDY,
	  .under = UNDER(LATENCY_BOUND),
	  .unless = WAITING_EXPLAINED,
	  .remedy = AIECTR_MORE_IN_FLIGHT },
	{ .rule = aiectr_lacks_stall_share,
	  .kind = AIECTR_ADVICE_CHECK,
	  .under = UNDER(COMPUTE_BOUND),
	  .run_only = true,
	  .remedy =
		  "Confirm with --metric compute_io_stalls: a kernel that waits inside its PC window looks busy here." },
	{ .rule = aiectr_advise_more_counters, .kind = AIECTR_ADVICE_MEASURE, .run_only = true },
	{ .rule = aiectr_advise_giving_estimate, .kind = AIECTR_ADVICE_MEASURE, .run_only = true },
	{ .rule = aiectr_advise_checking_estimate, .kind = AIECTR_ADVICE_CHECK, .run_only = true },
};

const char *aiectr_finding_id(size_t index)
{
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		if (rows[i].id && !index--)
			return rows[i].id;
	}
	return NULL;
}

_Static_assert(ARRAY_SIZE(rows) <= 64, "each row needs a bit of ruled_out");

double aiectr_finding_state(const struct aiectr_scope *scope, const char *id)
{
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		if ((scope->diagnosis.ruled_out >> i & 1) && !strcmp(rows[i].id, id))
			return 0;
	}
	return aiectr_scope_finding_named(scope, id) ? 1 : NAN;
}

static bool is_tried(const struct row *row, const struct aiectr_scope *scope,
		     struct aiectr_draft *draft)
{
	for (const char *const *id = row->unless; id && *id; id++) {
		if (aiectr_scope_finding_named(scope, *id))
			return false;
	}
	return (!row->under || (row->under & BIT(scope->diagnosis.verdict))) &&
	       (!row->needs_load || aiectr_knows(draft, !aiectr_lacks_load(scope, NULL))) &&
	       (!row->run_only || scope->kind == AIECTR_SCOPE_RUN);
}

static bool holds(const struct row *row, const struct aiectr_scope *scope,
		  struct aiectr_draft *draft)
{
	if (!is_tried(row, scope, draft) || (row->rule && !row->rule(scope, draft)))
		return false;
	draft->gain = draft->gain > MAX_GAIN ? INFINITY :
					       round(GAIN_STEPS * draft->gain) / GAIN_STEPS;
	return isinf(draft->gain) || aiectr_at_least(draft, "gain", draft->gain, AIECTR_LEAST_GAIN);
}

static void add_finding(struct aiectr_scope *scope, const struct row *row,
			struct aiectr_draft *draft)
{
	struct aiectr_findings *findings = &scope->diagnosis.findings;
	bool bounded = !isinf(draft->gain);
	struct aiectr_finding *finding = aiectr_append(findings->items, findings->count);

	if (!finding)
		return;
	/* A gain that nothing bounds is NAN, and ranks first. */
	for (; finding > findings->items && finding[-1].gain < draft->gain; finding--)
		*finding = finding[-1];

	finding->id = row->id;
	finding->adds_figures = row->adds_figures;
	finding->title = draft->title;
	finding->gain = bounded ? draft->gain : NAN;
	finding->symptom = aiectr_scope_keep(scope, draft->symptom);
	finding->impact = bounded ? aiectr_scope_text(scope, "About %.*f times as fast%s%s.",
						      draft->gain < 10 ? 2 : 0, draft->gain,
						      draft->if_done ? " " : "",
						      draft->if_done ? draft->if_done : "") :
				    "Nothing that was measured bounds the gain.";
	finding->remedy = row->remedy ? row->remedy : aiectr_scope_keep(scope, draft->remedy);
	finding->rule =
		aiectr_scope_text(scope, "%s%s%s",
				  row->under ? aiectr_verdict_name(scope->diagnosis.verdict) : "",
				  row->under ? ", " : "", draft->tests);
}

/* @place is where the row's advice begins, as its rule may have added some by itself. */
static void add_advice(struct aiectr_diagnosis *diagnosis, const struct row *row, const char *text,
		       size_t place)
{
	if (*text)
		aiectr_messages_add(&diagnosis->advice, "%s", text);
	if (!diagnosis->first_advice[row->kind])
		diagnosis->first_advice[row->kind] = aiectr_messages_get(&diagnosis->advice, place);
}

void aiectr_apply_rules(struct aiectr_scope *scope, struct aiectr_scope_cores cores,
			const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_draft draft = { setup, cores, .advice = &scope->diagnosis.advice };

	for (const struct row *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		size_t place = draft.advice->count;

		draft.threshold = row->threshold;
		draft.unknown = false;
		draft.title = row->title;
		draft.gain = INFINITY;
		draft.if_done = NULL;
		*draft.tests = *draft.symptom = *draft.remedy = '\0';

		if (!holds(row, scope, &draft)) {
			if (row->id && !draft.unknown)
				scope->diagnosis.ruled_out |= 1ULL << (row - rows);
			continue;
		}
		if (row->id)
			add_finding(scope, row, &draft);
		else
			add_advice(&scope->diagnosis, row, row->remedy ? row->remedy : draft.remedy,
				   place);
	}
}
