// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Loads a static estimate, for the commands that use one. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "design.h"

#define MAX_MACS 0x1p52

/* Returns what follows a positive decimal number, or NULL. */
static const char *scan_real(const char *text, double *real)
{
	char *end;

	*real = strtod(text, &end);
	return *real > 0 && isfinite(*real) && end <= text + strspn(text, "0123456789.eE+-") ? end :
											       NULL;
}

/* Takes a product too, such as M x K x N for a matrix multiplication. */
static int parse_macs(const char *name, struct option_value *value)
{
	const char *rest = value->text;
	double product = 1, factor;

	while ((rest = scan_real(rest, &factor)) && factor == floor(factor)) {
		product *= factor;
		if (!*rest && product <= MAX_MACS) {
			value->number = (uint64_t)product;
			return 0;
		}
		if (!*rest || !strchr("x*", *rest++))
			break;
	}
	return fail(STATUS_BAD_INPUT,
		    "--%s: '%s' is no count; expected 1 to 2^52, such as 16777216, 1.5e9 or 256x256x256",
		    name, value->text);
}

static int parse_bandwidth(const char *name, struct option_value *value)
{
	const char *unit = scan_real(value->text, &value->real);

	if (unit && (!*unit || !strcmp(unit + (*unit == ' '), "GB/s")))
		return 0;
	return fail(STATUS_BAD_INPUT,
		    "--%s: '%s' is no bandwidth; expected GB/s, such as 25.6 or 25.6GB/s", name,
		    value->text);
}

static int parse_intensity(const char *name, struct option_value *value)
{
	const char *rest = scan_real(value->text, &value->real);

	if (rest && !*rest)
		return 0;
	return fail(STATUS_BAD_INPUT, "--%s: '%s' is no intensity; expected a number above 0", name,
		    value->text);
}

static const struct option_spec macs_option = {
	"macs",
	.value = "N",
	.help = "multiply-accumulates in a run, such as 256x256x256",
	.parse = parse_macs,
};
static const struct option_spec dtype_option = {
	"dtype",
	.value = "TYPES",
	.help = "element types, such as int8 or int8,arg2=int32",
};
static const struct option_spec bandwidth_option = {
	"ddr-bandwidth",
	.value = "GB/S",
	.help = "DDR's rate; default: the board's peak",
	.parse = parse_bandwidth,
};
static const struct option_spec intensity_option = {
	"cheap-intensity",
	.value = "N",
	.help = "operations a byte that make a load cheap; default: 128",
	.parse = parse_intensity,
};
static const struct option_spec dma_table_option = {
	"dma-table",
	.help = "count the transfers by type, shape and memory",
};
static const struct option_spec config_option = {
	"aie-config",
	.value = "FILE",
	.help = "the array: aie_control_config.json or an xclbin",
};
static const struct option_spec sequence_option = {
	"sequence",
	.value = "NAME",
	.help = "which sequence of a full ELF file; default main:sequence",
};

const struct option_spec design_options =
	OPTION_GROUP(&macs_option, &dtype_option, &bandwidth_option, &intensity_option,
		     &dma_table_option, &config_option, &sequence_option);

struct aiectr_estimate *load_estimate(const struct options *options, const char *path)
{
	const struct aiectr_estimate_options how = {
		.size = sizeof(how),
		.macs = option(options, &macs_option).number,
		.dtypes = option(options, &dtype_option).text,
		.aie_config = option(options, &config_option).text,
		.ddr_gb_per_s = option(options, &bandwidth_option).real,
		.cheap_intensity = option(options, &intensity_option).real,
		.dma_table = option(options, &dma_table_option).given,
		.sequence = option(options, &sequence_option).text,
	};

	return aiectr_estimate_load_with(path, &how);
}

double chosen_ddr_rate(const struct options *options)
{
	return option(options, &bandwidth_option).real;
}

/* --ddr-bandwidth is allowed, because it also applies to what the shims count. */
int refuse_design_options(const struct options *options)
{
	for (const struct option_spec *const *spec = design_options.members; *spec; spec++) {
		if (*spec != &bandwidth_option && option(options, *spec).given)
			return fail(STATUS_BAD_INPUT,
				    "--%s is for a static estimate; give one with --static",
				    (*spec)->name);
	}
	return 0;
}
