// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Element types. Control code knows only 32-bit words, so these come from the user or from MLIR. */

#include <stdlib.h>
#include <strings.h>

#include "design/traffic/estimate.h"

static const struct aiectr_dtype dtypes[] = {
	{ "int4", "i4", 4 },	    { "uint4", "u4", 4 },      { "int8", "i8", 8 },
	{ "uint8", "u8", 8 },	    { "int16", "i16", 16 },    { "uint16", "u16", 16 },
	{ "int32", "i32", 32 },	    { "uint32", "u32", 32 },   { "float8", "fp8", 8 },
	{ "bfloat16", "bf16", 16 }, { "float16", "fp16", 16 }, { "float32", "fp32", 32 },
};

const struct aiectr_dtype *aiectr_dtype_find(const char *name)
{
	char expected[AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < ARRAY_SIZE(dtypes); i++) {
		if (!strcasecmp(name, dtypes[i].name) || !strcasecmp(name, dtypes[i].short_name))
			return &dtypes[i];
	}
	for (size_t i = 0; i < ARRAY_SIZE(dtypes); i++)
		aiectr_text_append(expected, sizeof(expected), "%s%s", i ? ", " : "",
				   dtypes[i].name);
	aiectr_bad_input("'%.60s' is no element type; expected one of %s", name, expected);
	return NULL;
}

/* Items that name a tensor are applied in a second pass, with @named, so that they win. */
static int apply_item(struct aiectr_estimate *estimate, char *item, bool named)
{
	char *equals = strrchr(item, '=');
	const struct aiectr_dtype *dtype = aiectr_dtype_find(equals ? equals + 1 : item);
	bool found = false;

	if (!dtype)
		return -1;
	if (named != !!equals)
		return 0;
	if (named)
		*equals = '\0';
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (named && strcmp(item, estimate->tensors[i].name) != 0)
			continue;
		estimate->tensors[i].dtype = dtype;
		found = true;
	}
	if (!named || found || estimate->incomplete_reason)
		return 0;
	return aiectr_bad_input("an element type is given for '%.60s', but %s has no such tensor",
				item, estimate->path);
}

static int apply_list(struct aiectr_estimate *estimate, const char *list, bool named)
{
	char *copy = aiectr_strdup(list), *rest = copy;
	int err = copy ? 0 : -1;

	while (rest && !err) {
		char *item = strsep(&rest, ",");

		err = apply_item(estimate, item + strspn(item, " "), named);
	}
	free(copy);
	return err;
}

int aiectr_estimate_set_dtypes(struct aiectr_estimate *estimate, const char *list)
{
	return apply_list(estimate, list, false) ? -1 : apply_list(estimate, list, true);
}
