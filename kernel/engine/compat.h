/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* All that the engine and the array model take from their host: the kernel, or the C library. */
#ifndef AIECTR_COMPAT_H
#define AIECTR_COMPAT_H

#ifdef __KERNEL__

#include <linux/bits.h>
#include <linux/compiler.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/math64.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/types.h>

#else

#include <errno.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;

#define U32_MAX	      0xffffffffU
#define U64_MAX	      0xffffffffffffffffULL
#define BIT(n)	      (1UL << (n))
#define BIT_ULL(n)    (1ULL << (n))
#define NSEC_PER_USEC 1000ULL
#define NSEC_PER_MSEC 1000000ULL
#define NSEC_PER_SEC  1000000000ULL

#define ARRAY_SIZE(array)		(sizeof(array) / sizeof(*(array)))
#define container_of(ptr, type, member) ((type *)((char *)(ptr)-offsetof(type, member)))

/* The library never uses two armings at once. */
#define READ_ONCE(x)			(x)
#define WRITE_ONCE(x, value)		((x) = (value))

static inline u64 div64_u64(u64 dividend, u64 divisor)
{
	return dividend / divisor;
}

#endif

#endif /* AIECTR_COMPAT_H */
