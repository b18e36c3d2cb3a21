// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Loads a static estimate or a whole design, for the commands that use one. */

#include <elf.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

const struct option_spec folder_option = {
	"design",
	.value = "DIR",
	.help = "the build folder; default: that of COMMAND's xclbin",
};

static struct aiectr_estimate_options estimate_options(const struct options *options)
{
	return (struct aiectr_estimate_options){
		.size = sizeof(struct aiectr_estimate_options),
		.macs = option(options, &macs_option).number,
		.dtypes = option(options, &dtype_option).text,
		.aie_config = option(options, &config_option).text,
		.ddr_gb_per_s = option(options, &bandwidth_option).real,
		.cheap_intensity = option(options, &intensity_option).real,
		.dma_table = option(options, &dma_table_option).given,
		.sequence = option(options, &sequence_option).text,
	};
}

struct aiectr_estimate *load_estimate(const struct options *options, const char *path)
{
	const struct aiectr_estimate_options how = estimate_options(options);

	return aiectr_estimate_load_with(path, &how);
}

bool has_macs(const struct options *options)
{
	return option(options, &macs_option).given;
}

int load_operations(const struct options *options, struct aiectr_estimate **operations)
{
	*operations = load_estimate(options, NULL);
	if (!*operations)
		return library_failure();
	if (!has_macs(options)) {
		aiectr_estimate_free(*operations);
		*operations = NULL;
	}
	return 0;
}

const char *chosen_dtypes(const struct options *options)
{
	return option(options, &dtype_option).text;
}

static int refuse_options_but(const struct options *options, const struct option_spec *allowed)
{
	for (const struct option_spec *const *spec = design_options.members; *spec; spec++) {
		if (*spec != &bandwidth_option && *spec != allowed && option(options, *spec).given)
			return fail(STATUS_BAD_INPUT,
				    "--%s is for a static estimate; give one with --static",
				    (*spec)->name);
	}
	return 0;
}

struct aiectr_estimate *find_design_estimate(const struct options *options, const char *path)
{
	struct aiectr_estimate_options how = { .size = sizeof(how) };

	if (options)
		how = estimate_options(options);
	return aiectr_estimate_load_design(path, &how);
}

int load_design(const struct options *options, const char *path, struct aiectr_estimate **estimate)
{
	*estimate = find_design_estimate(options, path);
	return *estimate ? 0 : load_failure(path, "name the build folder, or the xclbin in it");
}

int load_given_estimate(const struct options *options, const char *path, bool has_own,
			struct aiectr_estimate **estimate)
{
	*estimate = NULL;
	if (!path)
		return has_macs(options) ?
			       load_operations(options, estimate) :
			       refuse_options_but(options, has_own ? &dtype_option : NULL);
	*estimate = load_estimate(options, path);
	return *estimate ? 0 : load_failure(path, ESTIMATE_SOURCES);
}

/* Vitis calls the host's program host.elf, but that has 64 bits. */
static bool is_elf32(const char *path)
{
	FILE *file = fopen(path, "re");
	char ident[EI_CLASS + 1] = "";

	if (file) {
		if (!fread(ident, sizeof(ident), 1, file))
			*ident = '\0';
		fclose(file);
	}
	return !memcmp(ident, ELFMAG, SELFMAG) && ident[EI_CLASS] == ELFCLASS32;
}

/* Returns how many arguments match @pattern and name a file; @path gets the last. */
static int count_named(char **arguments, const char *pattern, const char **path)
{
	int count = 0;

	for (; *arguments; arguments++) {
		const char *equals = **arguments == '-' ? strchr(*arguments, '=') : NULL;
		const char *name = equals ? equals + 1 : *arguments;
		struct stat status;

		if (!fnmatch(pattern, basename(name), FNM_EXTMATCH) && !stat(name, &status) &&
		    S_ISREG(status.st_mode)) {
			*path = name;
			count++;
		}
	}
	return count;
}

const char *named_design_file(char **command)
{
	const char *path = NULL;
	int xclbins = count_named(command, "*.xclbin", &path);

	if (xclbins)
		return xclbins == 1 ? path : NULL;
	return count_named(command, "*.elf", &path) == 1 && is_elf32(path) ? path : NULL;
}

char *use_design(const struct options *options, const char *opened, struct aiectr_plan *plan,
		 const struct aiectr_device *device, struct aiectr_estimate **estimate)
{
	const struct aiectr_estimate_options additions = estimate_options(options);
	const char *insts = NULL;
	int named = count_named(options->operands, "*insts*.@(bin|txt|elf)", &insts);
	const struct aiectr_design_options how = {
		.size = sizeof(how),
		.path = option(options, &folder_option).text,
		.opened = opened,
		.estimate = &additions,
		.control_code = named == 1 ? insts : NULL,
	};

	return aiectr_plan_use_design(plan, device, &how, estimate);
}

double chosen_ddr_rate(const struct options *options)
{
	return option(options, &bandwidth_option).real;
}

/* --ddr-bandwidth is allowed, because it also applies to what the shims count. */
int refuse_design_options(const struct options *options)
{
	return refuse_options_but(options, NULL);
}
