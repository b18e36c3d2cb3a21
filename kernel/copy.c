// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Copies structures and lists of them, whose size may be that of another release. */

#include <linux/err.h>
#include <linux/uaccess.h>

#include "budget.h"
#include "copy.h"

/* An older caller gets the part that it knows; a newer one gets zeros in the rest. */
int aiectr_copy_out(void __user *to, size_t user_size, const void *from, size_t size)
{
	size = min(size, user_size);
	if (copy_to_user(to, from, size) || clear_user(to + size, user_size - size))
		return -EFAULT;
	return 0;
}

bool aiectr_list_fits(const struct aiectr_ioc_list *list, size_t first_size)
{
	return list->entry_size >= first_size && list->entry_size <= PAGE_SIZE;
}

static void __user *list_entry_address(const struct aiectr_ioc_list *list, u32 index)
{
	return u64_to_user_ptr(list->entries) + (size_t)index * list->entry_size;
}

/* Returns the entries, for aiectr_budget_free(). */
void *aiectr_copy_list_in(const struct aiectr_ioc_list *list, size_t entry_size, size_t first_size,
			  u32 max_count)
{
	void *entries;
	int err = 0;

	if (!aiectr_list_fits(list, first_size) || list->count > max_count)
		return ERR_PTR(-EINVAL);

	entries = aiectr_budget_alloc(list->count * entry_size);
	if (IS_ERR(entries))
		return entries;

	for (u32 i = 0; i < list->count && !err; i++)
		err = copy_struct_from_user(entries + i * entry_size, entry_size,
					    list_entry_address(list, i), list->entry_size);
	if (err) {
		aiectr_budget_free(entries);
		return ERR_PTR(err);
	}
	return entries;
}

int aiectr_copy_list_out(const struct aiectr_ioc_list *list, const void *entries, size_t entry_size,
			 u32 count)
{
	size_t size = count * entry_size;
	int err = 0;

	if (list->entry_size == entry_size)
		return aiectr_copy_out(list_entry_address(list, 0), size, entries, size);
	for (u32 i = 0; i < count && !err; i++)
		err = aiectr_copy_out(list_entry_address(list, i), list->entry_size,
				      entries + i * entry_size, entry_size);
	return err;
}
