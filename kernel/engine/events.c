// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A table's index is the event's number. The modules are built of the same blocks of events. */

#include "aiectr_ioctl.h"
#include "chip.h"
#include "events.h"

/* clang-format off */
#define TWO(p)     p "0", p "1"
#define FOUR(p)    TWO(p), p "2", p "3"
#define EIGHT(p)   FOUR(p), p "4", p "5", p "6", p "7"
#define SIXTEEN(p) EIGHT(p), p "8", p "9", p "10", p "11", p "12", p "13", p "14", p "15"

#define BASICS(COUNTERS) \
	"none", "true", "group_0", "timer_sync", "timer_value_reached", COUNTERS("perf_cnt_"), \
	FOUR("combo_event_"), TWO("edge_detection_event_")

/* @p is a prefix, and @s is "sel" where a register selects the channel. */
#define DMA_PAIR(p, s, what) p s "0_" what, p s "1_" what
#define DMA_BOTH(p, s, what) p "dma_s2mm_" s "0_" what, p "dma_s2mm_" s "1_" what, \
	p "dma_mm2s_" s "0_" what, p "dma_mm2s_" s "1_" what
#define DMA(p, s) \
	p "group_dma_activity", DMA_BOTH(p, s, "start_task"), DMA_BOTH(p, s, "finished_bd"), \
	DMA_BOTH(p, s, "finished_task"), DMA_BOTH(p, s, "stalled_lock"), \
	DMA_PAIR(p "dma_s2mm_", s, "stream_starvation"), \
	DMA_PAIR(p "dma_mm2s_", s, "stream_backpressure"), \
	DMA_PAIR(p "dma_s2mm_", s, "memory_backpressure"), \
	DMA_PAIR(p "dma_mm2s_", s, "memory_starvation")

#define LOCK(p) p "_acq_eq", p "_acq_ge", p "_rel", p "_equal_to_value"
#define SIX_LOCKS(p, s) \
	p "group_lock", LOCK(p s "0"), LOCK(p s "1"), LOCK(p s "2"), LOCK(p s "3"), \
	LOCK(p s "4"), LOCK(p s "5")

#define PORT(k) "port_idle_" #k, "port_running_" #k, "port_stalled_" #k, "port_tlast_" #k
#define PORTS \
	"group_stream_switch", PORT(0), PORT(1), PORT(2), PORT(3), PORT(4), PORT(5), PORT(6), PORT(7)

#define BROADCASTS    "group_broadcast", SIXTEEN("broadcast_")
#define ECC_ERRORS(p) \
	p "_ecc_error_scrub_corrected", p "_ecc_error_scrub_2bit", p "_ecc_error_1bit", \
	p "_ecc_error_2bit"
#define SHIM_ERRORS \
	"group_errors", "axi_mm_slave_error", "control_pkt_error", "stream_switch_parity_error", \
	"axi_mm_decode_nsu_error", "axi_mm_slave_nsu_error", "axi_mm_unsupported_traffic", \
	"axi_mm_unsecure_access_in_secure_mode", "axi_mm_byte_strobe_error"
#define AXIS(p) p "_idle", p "_running", p "_stalled", p "_tlast"

#define CORE(event_70) { \
	BASICS(FOUR), "group_pc_event", FOUR("pc_"), "pc_range_0_1", "pc_range_2_3", \
	"group_stall", "memory_stall", "stream_stall", "cascade_stall", "lock_stall", \
	"debug_halted", "active", "disabled", "ecc_error_stall", "ecc_scrubbing_stall", \
	"group_program_flow", TWO("instr_event_"), "instr_call", "instr_return", "instr_vector", \
	"instr_load", "instr_store", "instr_stream_get", "instr_stream_put", "instr_cascade_get", \
	"instr_cascade_put", "instr_lock_acquire_req", "instr_lock_release_req", \
	TWO("group_errors_"), "srs_overflow", "ups_overflow", "fp_huge", "int_fp_0", "fp_invalid", \
	"fp_inf", \
	[55] = "pm_reg_access_failure", "stream_pkt_parity_error", "control_pkt_error", \
	"axi_mm_slave_error", "instr_decompression_error", "dm_address_out_of_range", \
	ECC_ERRORS("pm"), "pm_address_out_of_range", "dm_access_to_unavailable", \
	"lock_access_to_unavailable", "instr_warning", "instr_error", event_70, \
	"stream_switch_port_parity_error", "processor_bus_error", \
	PORTS, BROADCASTS, "group_user_event", FOUR("user_event_") }

static const char *const aie2_core[] = CORE("decompression_underflow");
static const char *const aie2p_core[] = CORE("sparsity_overflow");

static const char *const memory[] = {
	BASICS(TWO),
	[15] = "group_watchpoint", TWO("watchpoint_"), DMA("", ""),
	SIX_LOCKS("", "lock_sel"), LOCK("lock_sel6"), LOCK("lock_sel7"),
	"group_memory_conflict", EIGHT("conflict_dm_bank_"),
	[86] = "group_errors", ECC_ERRORS("dm"), "dm_parity_error_bank_2", "dm_parity_error_bank_3",
	"dm_parity_error_bank_4", "dm_parity_error_bank_5", "dm_parity_error_bank_6",
	"dm_parity_error_bank_7", DMA_BOTH("", "", "error"), "lock_error", "dma_task_token_stall",
	[106] = BROADCASTS, "group_user_event", FOUR("user_event_"),
};

static const char *const memtile[] = {
	BASICS(FOUR), "group_watchpoint", FOUR("watchpoint_"), DMA("", "sel"),
	SIX_LOCKS("", "lock_sel"), LOCK("lock_sel6"), LOCK("lock_sel7"), PORTS,
	"group_memory_conflict", SIXTEEN("conflict_dm_bank_"),
	"group_errors", ECC_ERRORS("dm"), "dma_s2mm_error", "dma_mm2s_error",
	"stream_switch_parity_error", "stream_pkt_error", "control_pkt_error", "axi_mm_slave_error",
	"lock_error", "dma_task_token_stall",
	BROADCASTS, "group_user_event", TWO("user_event_"),
};

static const char *const aie2_shim[] = {
	BASICS(TWO), DMA("", ""), SIX_LOCKS("", "lock_"),
	SHIM_ERRORS, "dma_s2mm_error", "dma_mm2s_error", "lock_error", "dma_task_token_stall",
	PORTS, BROADCASTS, TWO("user_event_"),
};

static const char *const aie2ps_shim[] = {
	BASICS(TWO), DMA("", ""), DMA("noc1_", ""),
	SIX_LOCKS("", "lock_"), SIX_LOCKS("noc1_", "lock_"),
	SHIM_ERRORS, "dma_s2mm_error", "noc1_dma_s2mm_error", "dma_mm2s_error", "noc1_dma_mm2s_error",
	"lock_error", "noc1_lock_error", "dma_task_token_stall", "noc1_task_token_stall",
	"dma_hw_error", "noc1_dma_hw_error",
	PORTS, BROADCASTS, TWO("user_event_"),
	"uc_group_dma_activity", "uc_dma_dm2mm_start_task", "uc_dma_mm2dm_start_task",
	"uc_dma_dm2mm_finished_bd", "uc_dma_mm2dm_finished_bd", "uc_dma_dm2mm_finished_task",
	"uc_dma_mm2dm_finished_task", "uc_dma_dm2mm_local_memory_starvation",
	"uc_dma_dm2mm_remote_memory_backpressure", "uc_dma_mm2dm_local_memory_backpressure",
	"uc_dma_mm2dm_remote_memory_starvation",
	"uc_group_errors", "uc_axi_mm_core_master_decode_error", "uc_axi_mm_dma_master_decode_error",
	"uc_axi_mm_core_master_slave_error", "uc_axi_mm_dma_master_slave_error", "uc_dma_dm2mm_error",
	"uc_dma_mm2dm_error", "uc_pm_ecc_error_1bit", "uc_pm_ecc_error_2bit",
	"uc_private_dm_ecc_error_1bit", "uc_private_dm_ecc_error_2bit",
	"uc_shared_dm_ecc_error_1bit", "uc_shared_dm_ecc_error_2bit",
	"uc_group_core_streams", AXIS("uc_core_axis_master"), AXIS("uc_core_axis_slave"),
	"uc_group_program_flow", "uc_core_sleep", "uc_core_interrupt", "uc_core_debug_sys_reset",
	"uc_core_debug_wakeup", "uc_core_timer1_interrupt", "uc_core_timer2_interrupt",
	"uc_core_timer3_interrupt", "uc_core_timer4_interrupt", "uc_core_reg_write",
	"uc_core_exception_taken", "uc_core_jump_taken", "uc_core_jump_hit", "uc_core_data_read",
	"uc_core_data_write", "uc_core_pipeline_halted_debug", "uc_core_stream_get",
	"uc_core_stream_put",
};

#define TABLE(names) { names, ARRAY_SIZE(names) }
/* clang-format on */

/* In the order of enum aiectr_ioc_module, as are the tables of a generation. */
static const char *const module_names[] = { "core", "memory", "memtile", "shim" };

static const struct event_table {
	const char *const *names;
	unsigned int count;
} tables[][ARRAY_SIZE(module_names)] = {
	[AIECTR_AIE2] = { TABLE(aie2_core), TABLE(memory), TABLE(memtile), TABLE(aie2_shim) },
	[AIECTR_AIE2P] = { TABLE(aie2p_core), TABLE(memory), TABLE(memtile), TABLE(aie2_shim) },
	[AIECTR_AIE2PS] = { TABLE(aie2p_core), TABLE(memory), TABLE(memtile), TABLE(aie2ps_shim) },
};

const char *aiectr_module_name(unsigned int module)
{
	unsigned int index = module - AIECTR_MODULE_CORE;

	return index < ARRAY_SIZE(module_names) ? module_names[index] : NULL;
}

static struct event_table table_of(unsigned int vendor_generation, unsigned int module)
{
	if (vendor_generation >= ARRAY_SIZE(tables) || !aiectr_module_name(module))
		return (struct event_table){ NULL, 0 };
	return tables[vendor_generation][module - AIECTR_MODULE_CORE];
}

const char *aiectr_event_name(unsigned int vendor_generation, unsigned int module,
			      unsigned int number)
{
	struct event_table table = table_of(vendor_generation, module);

	return number < table.count ? table.names[number] : NULL;
}

int aiectr_event_number(unsigned int vendor_generation, unsigned int module, const char *name)
{
	struct event_table table = table_of(vendor_generation, module);

	for (unsigned int number = 0; number < table.count; number++) {
		if (table.names[number] && !strcmp(table.names[number], name))
			return (int)number;
	}
	return -1;
}
