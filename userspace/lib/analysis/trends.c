// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "analysis/report.h"
const struct aiectr_history *aiectr_trend_history(const struct aiectr_trends *trends, size_t topic,
						  size_t item)
{
	return topic < trends->count ? &trends->topics[topic].histories[item] : NULL;
}
