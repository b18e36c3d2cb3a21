// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the live partitions and their processes, from outside the applications. */

#include <dirent.h>
#include <glob.h>

#include "base/text.h"
#include "device/amd/tree.h"
#include "device/amd/usage.h"

static void add_partition(struct aiectr_usage *usage, struct aiectr_columns columns, u64 inode)
{
	size_t at = 0;

	while (at < usage->partition_count && usage->partitions[at].columns.first < columns.first)
		at++;
	if (usage->partition_count == AIECTR_MAX_PARTITIONS ||
	    (at < usage->partition_count && usage->partitions[at].columns.first == columns.first))
		return;
	memmove(&usage->partitions[at + 1], &usage->partitions[at],
		(usage->partition_count++ - at) * sizeof(*usage->partitions));
	usage->partitions[at] = (struct aiectr_partition){ columns, inode };
}

static void list_folders(struct aiectr_usage *usage)
{
	const size_t prefix = strlen(AIE_PARTITION_PREFIX);
	DIR *folder = opendir(AIECTR_AIE_CLASS);
	struct aiectr_columns columns;

	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (aiectr_starts_with(entry->d_name, AIE_PARTITION_PREFIX) &&
		    aiectr_columns_parse(entry->d_name + prefix, &columns))
			add_partition(usage, columns, entry->d_ino);
	}
	closedir(folder);
}

/* Contexts are read last: one leaves the driver's list before its partition is torn down. */
void aiectr_usage_read(struct aiectr_usage *usage, const struct aiectr_xdna *xdna)
{
	int count;

	usage->partition_count = 0;
	list_folders(usage);

	count = xdna->fd < 0 ? -1 : aiectr_xdna_contexts(xdna, usage->contexts);
	usage->knows_contexts = count >= 0;
	usage->context_count = count < 0 ? 0 : count;
	for (size_t i = 0; i < usage->context_count; i++)
		add_partition(usage, usage->contexts[i].columns, 0);
}

const struct aiectr_context *aiectr_usage_find(const struct aiectr_usage *usage,
					       const struct aiectr_context *context)
{
	for (size_t i = 0; i < usage->context_count; i++) {
		const struct aiectr_context *entry = &usage->contexts[i];

		if (aiectr_is_same_context(entry, context))
			return entry;
	}
	return NULL;
}

bool aiectr_usage_equal(const struct aiectr_usage *a, const struct aiectr_usage *b)
{
	if (a->partition_count != b->partition_count || a->context_count != b->context_count)
		return false;
	for (size_t i = 0; i < a->context_count; i++) {
		if (!aiectr_is_same_context(&a->contexts[i], &b->contexts[i]))
			return false;
	}
	return !memcmp(a->partitions, b->partitions, a->partition_count * sizeof(*a->partitions));
}

size_t aiectr_usage_contexts_in(const struct aiectr_usage *usage, struct aiectr_columns columns)
{
	size_t count = 0;

	for (size_t i = 0; i < usage->context_count; i++)
		count += usage->contexts[i].columns.first == columns.first;
	return count;
}

/* zocl lists no contexts, but its applications keep the partition's file open. */
static bool has_file(pid_t pid, struct aiectr_columns columns)
{
	char folder[32];

	snprintf(folder, sizeof(folder), "/proc/%d/fd", pid);
	return aiectr_find_fd(folder, aiectr_links_to_partition, &columns.first) >= 0;
}

bool aiectr_usage_has_process(const struct aiectr_usage *usage, struct aiectr_columns columns,
			      pid_t pid)
{
	for (size_t i = 0; i < usage->context_count; i++) {
		if (usage->contexts[i].pid == pid &&
		    usage->contexts[i].columns.first == columns.first)
			return true;
	}
	return !aiectr_usage_contexts_in(usage, columns) && has_file(pid, columns);
}

size_t aiectr_usage_processes(const struct aiectr_usage *usage, struct aiectr_columns columns,
			      struct aiectr_process processes[AIECTR_MAX_PROCESSES])
{
	size_t count = 0;
	glob_t folders;

	glob("/proc/[0-9]*", 0, NULL, &folders);
	for (size_t i = 0; i < folders.gl_pathc && count < AIECTR_MAX_PROCESSES; i++) {
		struct aiectr_process *process = &processes[count];

		process->pid = (pid_t)strtol(basename(folders.gl_pathv[i]), NULL, 10);
		if (!aiectr_usage_has_process(usage, columns, process->pid))
			continue;
		aiectr_read_line(folders.gl_pathv[i], "comm", process->name, sizeof(process->name));
		aiectr_text_clean(process->name);
		count++;
	}
	globfree(&folders);
	return count;
}

void aiectr_processes_format(const struct aiectr_process *processes, size_t count, char *buffer,
			     size_t size)
{
	if (!count)
		aiectr_text_append(buffer, size, "unknown");
	for (size_t i = 0; i < count; i++)
		aiectr_text_append(buffer, size, "%s%d (%s)", i ? ", " : "", processes[i].pid,
				   processes[i].name);
}
