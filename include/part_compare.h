/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* To be folded into aiectr.h. */
