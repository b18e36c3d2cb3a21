// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Keeps the books of an application's commands, from the interposer's news. */

#include <stdlib.h>

#include "collect/command_log.h"

static bool in_flight(const struct aiectr_account *account)
{
	return account->submitted > account->completed;
}

/* News of a moment that a step has covered already takes back what that step was told. */
static void advance(struct aiectr_ledger *ledger, u64 time_ns)
{
	if (!ledger->flying)
		aiectr_commands_add_times(&ledger->step, (int64_t)(time_ns - ledger->since_ns), 0);
	ledger->since_ns = time_ns;
	ledger->step.excluded |= ledger->excluding;
}

static void review(struct aiectr_ledger *ledger, u64 time_ns)
{
	bool flying = false, warming = false, foreign = false;

	for (size_t i = 0; i < ledger->count; i++) {
		const struct aiectr_account *account = &ledger->accounts[i];

		if (!in_flight(account))
			continue;
		if (account->foreign)
			foreign |= account->first_column == ledger->first_column;
		else if (ledger->counting && !account->past_warmup)
			warming = true;
		else
			flying = true;
	}

	advance(ledger, time_ns);
	ledger->step.landings += ledger->flying && !flying;
	ledger->flying = flying;
	ledger->excluding = foreign || (warming && !flying);
}

static void note_end(struct aiectr_ledger *ledger, bool seen)
{
	ledger->step.unsure |= !seen;
	ledger->heedless = !seen;
}

static void submit(struct aiectr_ledger *ledger, struct aiectr_account *account,
		   const struct aiectr_news *news)
{
	/* A runlist cannot be divided, so one that begins within the warm-up is all warm-up. */
	u64 earlier = news->submitted > news->chained ? news->submitted - news->chained - 1 : 0;
	/* An application that does not wait leaves us to guess when its last command ended. */
	bool unsure = in_flight(account) && news->time_ns > account->sure_ns + AIECTR_IDLE_NS;

	if (!account->foreign && (unsure || earlier > account->submitted))
		note_end(ledger, false);
	if (!in_flight(account) || unsure)
		account->sure_ns = news->time_ns;
	account->submitted = news->submitted;
	account->submitted_ns = news->time_ns;

	if (!account->foreign && !account->past_warmup && earlier >= ledger->warmup) {
		/* Warm-up that is still in flight cannot be told from what follows, so it counts. */
		account->warmup = unsure || account->completed > earlier ? earlier :
									   account->completed;
		account->past_warmup = true;
		ledger->counting = true;
	}
}

static void add_to_tally(const struct aiectr_account *account, bool has_left,
			 struct aiectr_tally *tally)
{
	u64 done = account->completed > account->warmup ? account->completed : account->warmup;
	u64 open = account->submitted - done;

	if (account->foreign)
		return;
	if (!account->past_warmup) {
		tally->warmup += account->submitted;
		return;
	}
	tally->contexts++;
	tally->polled += account->polled;
	tally->warmup += account->warmup;
	tally->counted += done - account->warmup + (has_left ? open : 0);
	*(has_left ? &tally->unawaited : &tally->unfinished) += open;
}

static void close_account(struct aiectr_ledger *ledger, struct aiectr_account *account)
{
	ledger->step.unsure |= !account->foreign && in_flight(account);
	add_to_tally(account, true, &ledger->closed);
	*account = ledger->accounts[--ledger->count];
}

void aiectr_ledger_enter(struct aiectr_ledger *ledger, int socket, const struct aiectr_news *news,
			 bool foreign)
{
	struct aiectr_account *accounts = aiectr_grow(ledger->accounts, ledger->count,
						      sizeof(*accounts));

	if (!accounts)
		return;
	ledger->accounts = accounts;
	accounts[ledger->count] = (struct aiectr_account){
		.context = news->context,
		.socket = socket,
		.first_column = news->first_column,
		.foreign = foreign,
	};
	if (!foreign)
		ledger->first_column = news->first_column;
	submit(ledger, &accounts[ledger->count++], news);
	review(ledger, news->time_ns);
}

static struct aiectr_account *find_account(const struct aiectr_ledger *ledger, u32 context)
{
	for (size_t i = 0; i < ledger->count; i++) {
		if (ledger->accounts[i].context == context)
			return &ledger->accounts[i];
	}
	return NULL;
}

/* A partition runs commands in turn, and XRT does not wait for one that it finds done. */
static void complete_earlier(struct aiectr_ledger *ledger, const struct aiectr_account *latest)
{
	for (size_t i = 0; i < ledger->count; i++) {
		struct aiectr_account *other = &ledger->accounts[i];

		if (in_flight(other) && other->first_column == latest->first_column &&
		    other->submitted_ns + AIECTR_IDLE_NS < latest->submitted_ns) {
			other->completed = other->submitted;
			ledger->step.unsure = true;
		}
	}
}

static void complete(struct aiectr_ledger *ledger, struct aiectr_account *account,
		     const struct aiectr_news *news)
{
	bool witnessed = news->kind == AIECTR_NEWS_COMPLETED && news->witnessed;

	if (!account->foreign)
		note_end(ledger, witnessed || news->time_ns <= account->sure_ns + AIECTR_IDLE_NS);
	/* What we took for finished warm-up has run on into the measurement. */
	if (witnessed && news->completed > news->chained && news->completed <= account->warmup)
		account->warmup = news->completed - news->chained - 1;
	account->completed = news->completed;
	account->polled = news->polled;
	account->sure_ns = news->time_ns;
	if (!in_flight(account))
		complete_earlier(ledger, account);
}

bool aiectr_ledger_note(struct aiectr_ledger *ledger, const struct aiectr_news *news, u64 now_ns)
{
	u32 landings = ledger->step.landings;
	struct aiectr_account *account = find_account(ledger, news->context);
	bool measured = account && !account->foreign;

	if (!account)
		return false;
	if (news->completed > account->completed)
		complete(ledger, account, news);
	if (news->submitted > account->submitted)
		submit(ledger, account, news);
	if (news->kind == AIECTR_NEWS_LEAVING)
		close_account(ledger, account);
	review(ledger, news->time_ns);
	if (ledger->step.landings != landings && now_ns > news->time_ns)
		aiectr_commands_add_times(&ledger->step, 0, now_ns - news->time_ns);
	return measured;
}

void aiectr_ledger_drop(struct aiectr_ledger *ledger, int socket, u64 now_ns)
{
	for (size_t i = ledger->count; i--;) {
		if (ledger->accounts[i].socket == socket)
			close_account(ledger, &ledger->accounts[i]);
	}
	review(ledger, now_ns);
}

struct aiectr_commands aiectr_ledger_step(struct aiectr_ledger *ledger, u64 now_ns)
{
	bool ahead = ledger->since_ns > now_ns;
	struct aiectr_commands step;

	advance(ledger, now_ns);
	step = ledger->step;
	step.heedless = ledger->heedless && ledger->flying;
	ledger->step = (struct aiectr_commands){ .foretold = ahead };
	return step;
}

struct aiectr_tally aiectr_ledger_tally(const struct aiectr_ledger *ledger)
{
	struct aiectr_tally tally = ledger->closed;

	for (size_t i = 0; i < ledger->count; i++)
		add_to_tally(&ledger->accounts[i], false, &tally);
	return tally;
}

void aiectr_ledger_free(struct aiectr_ledger *ledger)
{
	free(ledger->accounts);
}
