// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A checkup, as a line for each check or as JSON. */

#include "doctor/checkup.h"
#include "output/page/document.h"

static const char *outcome_name(enum aiectr_outcome outcome)
{
	switch (outcome) {
	case AIECTR_OUTCOME_OK:
		return "ok";
	case AIECTR_OUTCOME_WARNING:
		return "warning";
	case AIECTR_OUTCOME_FAILED:
		return "failed";
	default:
		return "unknown";
	}
}

/* No line is wrapped, so that grep finds all of a check. */
static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_checkup *checkup = data;

	aiectr_page_line(page, "Board: %s; Linux %s", checkup->board.name, checkup->kernel);
	aiectr_page_modelled(page, "These findings", &checkup->board);
	for (size_t i = 0; i < checkup->count; i++) {
		const struct aiectr_check *check = &checkup->checks[i];

		aiectr_page_line(page, "%-8s %-15s %s%s%s", outcome_name(check->outcome),
				 check->name, check->finding, *check->fix ? ". " : "", check->fix);
	}
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	struct aiectr_writer checks;
	const struct aiectr_checkup *checkup = data;
	const struct aiectr_ioc_info *info = &checkup->board.info;

	aiectr_put_text(root, "version", aiectr_version());
	aiectr_put_bool(root, "modelled", checkup->board.modelled);
	aiectr_put_text(root, "board", checkup->board.name);
	aiectr_put_text(root, "kernel", checkup->kernel);
	aiectr_put_text(root, "bus", *info->bus ? info->bus : NULL);
	aiectr_put_text(root, "generation", *info->generation ? info->generation : NULL);
	aiectr_put_count_if(info->clock_hz, root, "clock_hz", info->clock_hz);
	aiectr_put_count_if(info->columns, root, "columns", info->columns);
	aiectr_put_count_if(info->columns, root, "first_core_row", info->first_core_row);
	aiectr_put_count_if(info->columns, root, "core_rows", info->core_rows);
	aiectr_put_real(root, "read_ns", checkup->read_ns);
	aiectr_put_bool(root, "passed", aiectr_checkup_passed(checkup));

	checks = aiectr_put_array(root, "checks");
	for (size_t i = 0; i < checkup->count; i++) {
		const struct aiectr_check *check = &checkup->checks[i];
		struct aiectr_writer to = aiectr_put_object(checks, NULL);

		aiectr_put_text(to, "name", check->name);
		aiectr_put_text(to, "outcome", outcome_name(check->outcome));
		aiectr_put_text(to, "finding", check->finding);
		aiectr_put_text(to, "fix", *check->fix ? check->fix : NULL);
	}
}

int aiectr_checkup_write(const struct aiectr_checkup *checkup, enum aiectr_format format,
			 FILE *stream)
{
	if (aiectr_require(checkup && stream))
		return -1;
	return aiectr_document_write(checkup, format, NULL, write_text, put_json, stream);
}
