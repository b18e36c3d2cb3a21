// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The queues in shared memory, written to as the interposer does. */

#include "collect/queues.h"
#include "suites.h"

#define TOKEN 0x1234

static struct aiectr_queues queues;
static struct {
	int socket;
	u64 time_ns;
} received[2 * AIECTR_QUEUE_LENGTH];
static size_t received_count;

static void receive(void *data, int socket, const struct aiectr_message *message)
{
	ck_assert_uint_lt(received_count, ARRAY_SIZE(received));
	received[received_count].socket = socket;
	received[received_count++].time_ns = message->time_ns;
}

static void drain(u64 until_ns)
{
	received_count = 0;
	aiectr_queues_drain(&queues, until_ns, receive, NULL);
}

static struct aiectr_message_queue *attach(int socket)
{
	struct aiectr_message_queue *queue =
		aiectr_message_queue_attach(aiectr_queues_open(&queues, socket, TOKEN));

	ck_assert_ptr_nonnull(queue);
	ck_assert_uint_eq(queue->token, TOKEN);
	return queue;
}

static void put(struct aiectr_message_queue *queue, enum aiectr_message_kind kind, u64 time_ns)
{
	queue->messages[queue->head++ % AIECTR_QUEUE_LENGTH] =
		(struct aiectr_message){ .kind = kind, .time_ns = time_ns };
}

static void free_queues(void)
{
	aiectr_queues_free(&queues);
	queues = (struct aiectr_queues){ 0 };
}

START_TEST(processes_are_merged_by_time)
{
	struct aiectr_message_queue *first = attach(10), *second = attach(11);
	const int sockets[] = { 11, 10, 10, 11 };

	/* The counts wrap here. */
	first->head = first->tail = UINT32_MAX;
	put(first, AIECTR_MESSAGE_SUBMITTED, 1);
	put(first, AIECTR_MESSAGE_COMPLETED, 2);
	put(second, AIECTR_MESSAGE_SUBMITTED, 0);
	put(second, AIECTR_MESSAGE_COMPLETED, 3);
	drain(U64_MAX);
	ck_assert_uint_eq(received_count, ARRAY_SIZE(sockets));
	for (size_t i = 0; i < received_count; i++) {
		ck_assert_int_eq(received[i].socket, sockets[i]);
		ck_assert_uint_eq(received[i].time_ns, i);
	}
	drain(U64_MAX);
	ck_assert_uint_eq(received_count, 0);
}

START_TEST(later_messages_wait_for_one_on_the_socket)
{
	struct aiectr_message_queue *queue = attach(10);

	put(queue, AIECTR_MESSAGE_SUBMITTED, 1);
	put(queue, AIECTR_MESSAGE_COMPLETED, 3);
	drain(2);
	ck_assert_uint_eq(received_count, 1);
	drain(3);
	ck_assert_uint_eq(received_count, 1);
	ck_assert_uint_eq(received[0].time_ns, 3);
}

START_TEST(an_overwritten_queue_does_no_harm)
{
	struct aiectr_message_queue *queue = attach(10);

	/* This kind would have a path behind it. */
	put(queue, AIECTR_MESSAGE_OPENED, 1);
	put(queue, AIECTR_MESSAGE_SUBMITTED, 2);
	queue->head = UINT32_MAX;
	drain(U64_MAX);
	ck_assert_uint_eq(received_count, 1);
	ck_assert_uint_eq(received[0].time_ns, 2);
}

START_TEST(a_queue_goes_with_its_last_user)
{
	int id = aiectr_queues_open(&queues, 10, TOKEN);

	ck_assert_int_ge(id, 0);
	ck_assert_int_eq(aiectr_queues_open(&queues, 10, TOKEN), id);
	aiectr_queues_remove(&queues, 10);
	ck_assert_ptr_null(aiectr_message_queue_attach(id));
}

TEST_CASE("queues")
{
	tcase_add_checked_fixture(tests, NULL, free_queues);
	tcase_add_test(tests, processes_are_merged_by_time);
	tcase_add_test(tests, later_messages_wait_for_one_on_the_socket);
	tcase_add_test(tests, an_overwritten_queue_does_no_harm);
	tcase_add_test(tests, a_queue_goes_with_its_last_user);
}
