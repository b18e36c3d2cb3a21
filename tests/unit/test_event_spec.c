// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Events as users write them. The numbers and bytes expected are from AMD's references. */

#include "engine/events.h"
#include "metrics/catalogue.h"
#include "metrics/event_meanings.h"
#include "metrics/generations.h"
#include "suites.h"

static struct aiectr_event resolved(const char *text, unsigned int generation)
{
	struct aiectr_event_spec spec;
	struct aiectr_event event = { 0 };

	ck_assert_msg(!aiectr_event_spec_parse(text, &spec) &&
			      !aiectr_event_spec_resolve(&spec, generation, &event),
		      "%s", aiectr_error_message());
	return event;
}

static const struct {
	const char *text;
	unsigned int generation, number;
	int slot;
	unsigned int selection, mask;
} good[] = {
	{ "lock_stall", AIECTR_AIE2, 26, -1, 0, 0 },
	{ " Core.LOCK_STALL ", AIECTR_AIE2PS, 26, -1, 0, 0 },
	{ "group_stall", AIECTR_AIE2P, 22, -1, 0, 0xf },
	{ "core.group_stall : mask = 14", AIECTR_AIE2P, 22, -1, 0, 0xe },
	{ "core.group_program_flow", AIECTR_AIE2, 32, -1, 0, 0x1fff },
	{ "shim.group_dma_activity:mask=0x41000<<1", AIECTR_AIE2, 13, -1, 0, 0x82000 },
	{ "memtile.group_memory_conflict", AIECTR_AIE2, 111, -1, 0, 0xffff },
	{ "memtile.group_memory_conflict", AIECTR_AIE2PS, 111, -1, 0, 0xff },
	{ "core.port_running:port=mm2s1", AIECTR_AIE2, 75, -1, 0x02, 0 },
	{ "core.port_stalled_2:port=s2mm0", AIECTR_AIE2, 84, 2, 0x21, 0 },
	{ "core.port_idle_0:port=trace0", AIECTR_AIE2, 74, 0, 23, 0 },
	{ "core.port_tlast_7:port=trace1", AIECTR_AIE2, 105, 7, 24, 0 },
	{ "shim.port_running:port=s2mm0", AIECTR_AIE2, 78, -1, 0x24, 0 },
	{ "shim.port_running:port=s2mm0", AIECTR_AIE2P, 78, -1, 0x24, 0 },
	{ "shim.port_running:port=s2mm0", AIECTR_AIE2PS, 134, -1, 0x23, 0 },
	{ "shim.port_running:port=trace0", AIECTR_AIE2PS, 134, -1, 22, 0 },
	{ "shim.port_running:port=master4", AIECTR_AIE2PS, 134, -1, 0x24, 0 },
	{ "shim.port_running:port=slave31", AIECTR_AIE2PS, 134, -1, 0x1f, 0 },
	{ "memtile.port_running:port=s2mm5", AIECTR_AIE2, 80, -1, 0x25, 0 },
	{ "memtile.port_running:port=trace0", AIECTR_AIE2, 80, -1, 17, 0 },
	{ "memtile.dma_s2mm_stalled_lock:channel=3", AIECTR_AIE2, 33, -1, 3, 0 },
	{ "memtile.dma_mm2s_sel1_memory_starvation:channel=5", AIECTR_AIE2, 44, 1, 5, 0 },
};

START_TEST(a_spec_gives_its_number_and_selection)
{
	struct aiectr_event event = resolved(good[_i].text, good[_i].generation);

	ck_assert_int_eq(event.slot, good[_i].slot);
	ck_assert_uint_eq(aiectr_event_in_slot(&event, event.slot < 0 ? 0 : event.slot),
			  good[_i].number);
	ck_assert_uint_eq(event.selection, good[_i].selection);
	ck_assert_uint_eq(event.group_mask, good[_i].mask);
}
END_TEST

static void check_listed(const struct aiectr_chip *chip, unsigned int module, unsigned int number)
{
	const char *name = aiectr_event_name(chip->vendor_generation, module, number);
	struct aiectr_event_spec spec, again;
	struct aiectr_event event;
	char text[128];

	if (!name)
		return;
	snprintf(text, sizeof(text), "%s.%s%s", aiectr_module_name(module), name,
		 strncmp(name, "port_", 5) ? "" : ":port=mm2s0");
	event = resolved(text, chip->vendor_generation);
	ck_assert_uint_eq(aiectr_event_in_slot(&event, event.slot < 0 ? 0 : event.slot), number);
	ck_assert_msg(aiectr_event_meaning(name), "%s has no meaning", name);
	ck_assert_int_eq(!!aiectr_group_bits(name), !!event.group_mask);
	if (event.selects > AIECTR_SELECTS_PORT)
		ck_assert_int_eq(event.selects == AIECTR_SELECTS_S2MM, !!strstr(name, "s2mm"));

	ck_assert(!aiectr_event_spec_parse(text, &spec) &&
		  !aiectr_event_spec_parse(spec.text, &again));
	ck_assert_str_eq(again.text, spec.text);
	ck_assert(*spec.label &&
		  !spec.label[strspn(spec.label, "abcdefghijklmnopqrstuvwxyz0123456789_")]);
}

START_TEST(every_listed_event_is_reached_by_its_name)
{
	aiectr_for_each_chip(chip) {
		for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++)
			check_listed(chip, _i, number);
	}
}
END_TEST

static const char *const bad[][2] = {
	{ "lock_stal", "did you mean core.lock_stall?" },
	{ "core.vector", "did you mean core.instr_vector?" },
	{ "conflict_dm_bank_0", "did you mean memory.conflict_dm_bank_0?" },
	{ "shim.port_runing:port=mm2s0", "did you mean shim.port_running?" },
	{ "shim.qqqqqq", "'aiectr list events shim'" },
	{ "", "core has no event ''" },
	{ "tile.active", "unknown module 'tile'" },
	{ "shim.port_running_2", "write shim.port_running_2:port=PORT, with one of mm2s0, mm2s1" },
	{ "shim.port_running_8:port=mm2s0", "has no event" },
	{ "shim.port_running:port=mm2s2", "no port 'mm2s2'" },
	{ "shim.port_running:port=slave32", "no port 'slave32'" },
	{ "shim.port_running:port=mm2s4294967296", "no port" },
	{ "shim.port_running:port=mm2s0:port=mm2s1", "once" },
	{ "shim.port_running:channel=1", "takes only :port=" },
	{ "memtile.dma_s2mm_stalled_lock:channel=6", "expected 0 to 5" },
	{ "active:mask=1", "takes no port, channel or mask" },
	{ "memory.group_errors:mask=1", "takes no port, channel or mask" },
	{ "group_stall:mask", "takes only :mask=" },
	{ "group_stall:mask=0", "nothing to count" },
	{ "group_stall:mask=f", "is no mask" },
	{ "group_stall:mask=-1", "is no mask" },
	{ "group_stall:mask=0x200", "only the bits 0x1ff" },
	{ "group_stall:mask=0x100000001", "more than 32 bits" },
	{ "group_stall:mask=3<<31", "more than 32 bits" },
};

START_TEST(a_bad_spec_is_told_what_to_write)
{
	struct aiectr_event_spec spec;

	ck_assert_int_eq(aiectr_event_spec_parse(bad[_i][0], &spec), -1);
	ck_assert_msg(strstr(aiectr_error_message(), bad[_i][1]), "%s", aiectr_error_message());
	ck_assert(aiectr_error_is_input());
}
END_TEST

static const struct {
	const char *text;
	unsigned int generation;
	const char *message;
} lacking[] = {
	{ "shim.uc_core_sleep", AIECTR_AIE2P,
	  "shim.uc_core_sleep does not exist on aie2p, only on aie2ps" },
	{ "sparsity_overflow", AIECTR_AIE2, "only on aie2p, aie2ps" },
	{ "memtile.group_memory_conflict:mask=0x100", AIECTR_AIE2PS, "only the bits 0xff" },
};

START_TEST(a_generation_refuses_what_it_lacks)
{
	struct aiectr_event_spec spec;
	struct aiectr_event event;

	ck_assert_int_eq(aiectr_event_spec_parse(lacking[_i].text, &spec), 0);
	ck_assert_int_eq(aiectr_event_spec_resolve(&spec, lacking[_i].generation, &event), -1);
	ck_assert_msg(strstr(aiectr_error_message(), lacking[_i].message), "%s",
		      aiectr_error_message());
}
END_TEST

START_TEST(events_that_may_never_fire_are_doubted)
{
	ck_assert_ptr_null(resolved("memtile.conflict_dm_bank_8", AIECTR_AIE2).doubt);
	ck_assert_ptr_null(resolved("memtile.conflict_dm_bank_7", AIECTR_AIE2P).doubt);
	ck_assert_ptr_nonnull(resolved("memtile.conflict_dm_bank_8", AIECTR_AIE2P).doubt);
	ck_assert_ptr_nonnull(resolved("shim.noc1_lock_error", AIECTR_AIE2PS).doubt);
}
END_TEST

/* The port slots' word and the two control words that AMD's aie_dtrace writes on aie2ps. */
static const struct {
	const char *set;
	u32 slots, control[2];
} recipes[] = {
	{ "read_bandwidth", 0x25230905, { 0x8a8a8686, 0x92928e8e } },
	{ "peak_read_bandwidth", 0x0905, { 0x87878686, 0x8b8b8a8a } },
	{ "peak_write_bandwidth", 0x2523, { 0x87878686, 0x8b8b8a8a } },
	{ "detailed_ddr_read_bandwidth", 0x05, { 0x1c1c8686, 0x20202424 } },
	{ "detailed_ddr_read_bandwidth:1", 0x09, { 0x1d1d8686, 0x21212525 } },
	{ "detailed_ddr_write_bandwidth", 0x23, { 0x1a1a8686, 0x22221e1e } },
	{ "detailed_ddr_write_bandwidth:1", 0x25, { 0x1b1b8686, 0x23231f1f } },
};

START_TEST(the_bandwidth_sets_are_amds_recipes)
{
	struct aiectr_metric_set *set = aiectr_catalogue_find(recipes[_i].set);
	u32 slots = 0, control[2] = { 0 };
	unsigned int slot = 0;

	ck_assert(set && set->event_count == 4);
	for (size_t i = 0; i < 4; i++) {
		struct aiectr_event event = resolved(set->events[i].start.text, AIECTR_AIE2PS);

		if (event.selects) {
			slot += i && (slots >> 8 * slot) != event.selection;
			slots |= event.selection << 8 * slot;
		}
		control[i / 2] |= aiectr_event_in_slot(&event, slot) * 0x101 << 16 * (i % 2);
	}
	ck_assert_uint_eq(slots, recipes[_i].slots);
	ck_assert_mem_eq(control, recipes[_i].control, sizeof(control));
	aiectr_metric_set_free(set);
}
END_TEST

TEST_CASE("event specs")
{
	tcase_add_loop_test(tests, a_spec_gives_its_number_and_selection, 0, ARRAY_SIZE(good));
	tcase_add_loop_test(tests, every_listed_event_is_reached_by_its_name, AIECTR_MODULE_CORE,
			    AIECTR_MODULES);
	tcase_add_loop_test(tests, a_bad_spec_is_told_what_to_write, 0, ARRAY_SIZE(bad));
	tcase_add_loop_test(tests, a_generation_refuses_what_it_lacks, 0, ARRAY_SIZE(lacking));
	tcase_add_test(tests, events_that_may_never_fire_are_doubted);
	tcase_add_loop_test(tests, the_bandwidth_sets_are_amds_recipes, 0, ARRAY_SIZE(recipes));
}
