/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COPY_H
#define AIECTR_COPY_H

#include <linux/string.h>

#include "aiectr_ioctl.h"

#define padding_is_zero(argument) (!memchr_inv((argument)->padding, 0, sizeof((argument)->padding)))

int aiectr_copy_out(void __user *to, size_t user_size, const void *from, size_t size);
bool aiectr_list_fits(const struct aiectr_ioc_list *list, size_t first_size);
void *aiectr_copy_list_in(const struct aiectr_ioc_list *list, size_t entry_size, size_t first_size,
			  u32 max_count);
int aiectr_copy_list_out(const struct aiectr_ioc_list *list, const void *entries, size_t entry_size,
			 u32 count);

#endif /* AIECTR_COPY_H */
