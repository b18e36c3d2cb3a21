// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Decides what one tile counts all the time, and what in turns. A module's own counters come first,
 * then those that a core can borrow from its memory module; both are exact. Only then is anything
 * rotated. A cross-check gets what is left over, and never makes anything rotate.
 */

#include <stdlib.h>

#include "plan/tile_resources.h"

#define CROSS_CHECK "the cross-check"

static const char *const shim_ports[AIECTR_SHIM_PORTS] = {
	"shim.port_running:port=mm2s0",
	"shim.port_running:port=mm2s1",
	"shim.port_running:port=s2mm0",
	"shim.port_running:port=s2mm1",
};
static const char *const shim_labels[AIECTR_SHIM_PORTS] = {
	"mm2s0_running",
	"mm2s1_running",
	"s2mm0_running",
	"s2mm1_running",
};

struct allocation {
	struct aiectr_layout *layout;
	struct aiectr_site *site;
	/* What is counted all the time. Each turn begins as a copy of it. */
	struct aiectr_room fixed;
	struct aiectr_room *turns;
	struct aiectr_shortage shortage;
};

/* The least adaptable are seated first. */
static int precedence(const struct aiectr_want *want)
{
	if (want->pinned && want->crew != AIECTR_CREW_WAITS)
		return 0;
	return want->event.selects && want->event.slot != AIECTR_ANY_SLOT ? 1 : 2;
}

/* Seats the wants that have no turns. */
static bool seat_fixed(struct allocation *allocation)
{
	const struct aiectr_site *site = allocation->site;
	bool one_session = allocation->layout->purpose == AIECTR_FOR_ARM;

	allocation->fixed.seat_count = 0;
	for (int rank = 0; rank <= 2; rank++) {
		for (int i = 0; i < (int)site->want_count; i++) {
			const struct aiectr_want *want = &site->wants[i];

			if (!want->turns && precedence(want) == rank &&
			    !aiectr_room_seat(&allocation->fixed, i,
					      one_session ? AIECTR_CREW_VERDICT : want->crew,
					      &allocation->shortage))
				return false;
		}
	}
	return true;
}

/* Moves @wants, some of them perhaps new since there were @known, into a check's crew; or none. */
static bool try_check(struct allocation *allocation, const int *wants, size_t count, size_t known,
		      unsigned int crew)
{
	struct aiectr_site *site = allocation->site;
	unsigned int before[AIECTR_METRIC_COUNTERS];
	bool movable = true;

	for (size_t i = 0; i < count; i++) {
		before[i] = site->wants[wants[i]].crew;
		movable &= (size_t)wants[i] >= known || before[i] == AIECTR_CREW_FIXED;
		site->wants[wants[i]].crew = crew;
		site->wants[wants[i]].optional = (size_t)wants[i] >= known;
	}
	if (movable && seat_fixed(allocation))
		return true;

	for (size_t i = 0; i < count; i++)
		site->wants[wants[i]].crew = before[i];
	site->want_count = known;
	seat_fixed(allocation);
	return false;
}

static int check_waits(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	size_t known = site->want_count;
	int wants[AIECTR_METRIC_COUNTERS];

	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		wants[n] = aiectr_site_want_metric(site, &allocation->layout->stalls, n,
						   CROSS_CHECK);
		if (wants[n] < 0)
			return -1;
	}
	if (try_check(allocation, wants, ARRAY_SIZE(wants), known, AIECTR_CREW_WAITS))
		memcpy(site->checks, wants, sizeof(wants));
	return 0;
}

static int port_want(const struct allocation *allocation, int port, struct aiectr_want *want)
{
	struct aiectr_event_spec spec;

	*want = (struct aiectr_want){
		.label = shim_labels[port],
		.name = shim_ports[port],
		.asker = CROSS_CHECK,
	};
	if (aiectr_event_spec_parse(shim_ports[port], &spec))
		return -1;
	return aiectr_event_spec_resolve(&spec, allocation->layout->chip->vendor_generation,
					 &want->event);
}

/* The channels that read come first, as most designs read more than they write. */
static int check_shim(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		size_t known = site->want_count;
		struct aiectr_want want;
		int number = port_want(allocation, port, &want) ? -1 :
								  aiectr_site_want(site, &want);

		if (number < 0)
			return -1;
		if (try_check(allocation, &number, 1, known, AIECTR_CREW_SHIMS))
			site->checks[port] = number;
	}
	return 0;
}

/* A shim that rotates has no counter to spare, but its sets may count the same ports. */
static int check_shim_by_sets(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_want want;

	if (site->kind != AIECTR_MODULE_SHIM || allocation->fixed.obstacles->no_shim_check)
		return 0;
	for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		if (port_want(allocation, port, &want))
			return -1;
		site->checks[port] = aiectr_site_find_want(site, &want);
	}
	return 0;
}

static int add_check(struct allocation *allocation)
{
	const struct aiectr_obstacles *obstacles = allocation->fixed.obstacles;

	if (allocation->site->kind == AIECTR_MODULE_SHIM && !obstacles->no_shim_check)
		return check_shim(allocation);
	if (allocation->site->judged && !obstacles->no_waits_check)
		return check_waits(allocation);
	return 0;
}

/* Seats all of @wants in @turn, which may be a new one, or none. */
static bool seat_in_turn(struct allocation *allocation, unsigned int turn, const int *wants,
			 size_t count)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_room room = turn < site->turn_count ? allocation->turns[turn] :
							    allocation->fixed;

	for (size_t i = 0; i < count; i++) {
		if (!aiectr_room_holds(&room, wants[i]) &&
		    !aiectr_room_seat(&room, wants[i], AIECTR_FIRST_TURN + turn,
				      &allocation->shortage))
			return false;
	}
	allocation->turns[turn] = room;
	site->turn_count += turn == site->turn_count;
	return true;
}

static bool are_together(const struct allocation *allocation, const int *wants, size_t count)
{
	for (unsigned int turn = 0; turn < allocation->site->turn_count; turn++) {
		size_t held = 0;

		while (held < count && aiectr_room_holds(&allocation->turns[turn], wants[held]))
			held++;
		if (held == count)
			return true;
	}
	return false;
}

static bool seat_together(struct allocation *allocation, const int *wants, size_t count)
{
	if (are_together(allocation, wants, count))
		return true;
	for (unsigned int turn = 0;
	     turn <= allocation->site->turn_count && turn < AIECTR_MOST_TURNS; turn++) {
		if (seat_in_turn(allocation, turn, wants, count))
			return true;
	}
	return false;
}

static size_t wants_of_figure(const struct aiectr_site *site, size_t topic,
			      const struct aiectr_set_figure *figure, int *wants)
{
	size_t count = 0;

	for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count; use++) {
		if (use->topic != topic ||
		    !(aiectr_formula_labels(figure->formula) & BIT(use->label)))
			continue;
		memcpy(&wants[count], use->terms, use->term_count * sizeof(*wants));
		count += use->term_count;
	}
	return count;
}

/* A quotient of counts from the same moments is far steadier than one of two estimates. */
static void keep_figures_together(struct allocation *allocation, size_t fewest, size_t most)
{
	const struct aiectr_layout *layout = allocation->layout;
	int wants[AIECTR_MOST_LABELS * AIECTR_MOST_TERMS];

	for (size_t topic = 0; topic < layout->topic_count; topic++) {
		const struct aiectr_metric_set *set = layout->topics[topic]->set;

		for (size_t i = 0; i < set->figure_count; i++) {
			size_t count = wants_of_figure(allocation->site, topic, &set->figures[i],
						       wants);

			if (count >= fewest && count <= most)
				seat_together(allocation, wants, count);
		}
	}
}

/* Spare counters go to whatever has the fewest turns so far. */
static void fill_turns(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (int i = 0; i < (int)site->want_count; i++) {
		if (!site->wants[i].turns)
			continue;
		site->wants[i].turns = 0;
		for (unsigned int turn = 0; turn < site->turn_count; turn++) {
			if (aiectr_room_holds(&allocation->turns[turn], i))
				site->wants[i].turns |= BIT_ULL(turn);
		}
	}
	for (int had = 1; had < (int)site->turn_count; had++) {
		for (int i = 0; i < (int)site->want_count; i++) {
			u64 *turns = &site->wants[i].turns;

			for (unsigned int turn = 0;
			     turn < site->turn_count && __builtin_popcountll(*turns) == had;
			     turn++) {
				if (seat_in_turn(allocation, turn, &i, 1))
					*turns |= BIT_ULL(turn);
			}
		}
	}
}

/* Seats everything anew, in the turns that it has. */
static bool reseat(struct allocation *allocation)
{
	const struct aiectr_site *site = allocation->site;

	if (!seat_fixed(allocation))
		return false;
	for (unsigned int turn = 0; turn < site->turn_count; turn++) {
		struct aiectr_room before = allocation->turns[turn];

		allocation->turns[turn] = allocation->fixed;
		for (size_t i = 0; i < before.seat_count; i++) {
			if (!seat_in_turn(allocation, turn, &before.seats[i].want, 1))
				return false;
		}
	}
	return true;
}

/* What is in every turn need not stop between them, if it shares no slot with what must. */
static void fix_constant_wants(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_room *saved = allocation->turns + AIECTR_MOST_TURNS;

	for (size_t i = 0; i < site->want_count; i++) {
		struct aiectr_room fixed = allocation->fixed;
		u64 turns = site->wants[i].turns;

		if (__builtin_popcountll(turns) != (int)site->turn_count)
			continue;
		memcpy(saved, allocation->turns, site->turn_count * sizeof(*saved));
		site->wants[i].turns = 0;
		if (reseat(allocation))
			continue;
		site->wants[i].turns = turns;
		allocation->fixed = fixed;
		memcpy(allocation->turns, saved, site->turn_count * sizeof(*saved));
	}
}

static int rotate(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (size_t i = 0; i < site->want_count; i++)
		site->wants[i].turns = !site->wants[i].pinned;
	if (!seat_fixed(allocation))
		return aiectr_room_refuse(&allocation->fixed, &allocation->shortage);

	/* Half of these are for fix_constant_wants() to go back to. */
	allocation->turns = aiectr_calloc(2 * (size_t)AIECTR_MOST_TURNS, sizeof(*allocation->turns));
	if (!allocation->turns)
		return -1;
	keep_figures_together(allocation, 3, SIZE_MAX);
	keep_figures_together(allocation, 2, 2);
	for (int i = 0; i < (int)site->want_count; i++) {
		if (!site->wants[i].turns || seat_together(allocation, &i, 1))
			continue;
		if (site->turn_count == AIECTR_MOST_TURNS)
			return aiectr_bad_input(
				"no room for %s: the counters of tile %s would need more than %d turns. Ask for less",
				site->wants[i].name, aiectr_tile_word(site->tile).text,
				AIECTR_MOST_TURNS);
		return aiectr_room_refuse(&allocation->fixed, &allocation->shortage);
	}
	fill_turns(allocation);
	fix_constant_wants(allocation);
	return 0;
}

static int keep_seats(struct aiectr_site *site, const struct aiectr_room *room, size_t from)
{
	for (size_t i = from; i < room->seat_count; i++) {
		struct aiectr_seat *seats = aiectr_grow(site->seats, site->seat_count,
							sizeof(*seats));

		if (!seats)
			return -1;
		seats[site->seat_count++] = room->seats[i];
		site->seats = seats;
	}
	return 0;
}

int aiectr_site_allocate(struct aiectr_layout *layout, struct aiectr_site *site,
			 const struct aiectr_obstacles *obstacles)
{
	struct allocation allocation = {
		layout, site, .fixed = { .layout = layout, .site = site, .obstacles = obstacles }
	};
	int err;

	for (int i = 0; i < AIECTR_SHIM_PORTS; i++)
		site->checks[i] = AIECTR_NO_WANT;
	if (seat_fixed(&allocation))
		err = add_check(&allocation);
	else if (layout->purpose == AIECTR_FOR_ARM)
		err = aiectr_room_refuse(&allocation.fixed, &allocation.shortage);
	else
		err = rotate(&allocation) || check_shim_by_sets(&allocation) ? -1 : 0;

	if (!err)
		err = keep_seats(site, &allocation.fixed, 0);
	for (unsigned int turn = 0; turn < site->turn_count && !err; turn++)
		err = keep_seats(site, &allocation.turns[turn], allocation.fixed.seat_count);
	free(allocation.turns);
	return err;
}
