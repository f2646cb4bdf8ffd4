#include "graph/view/board.h"

#include "common/base/path.h"
#include "common/os/parallel.h"
#include "graph/view/board-card.h"

const struct group_info groups[GROUP_COUNT] = { { "needs-you", "Needs you" },
						{ "in-progress", "In progress" },
						{ "shipped", "Shipped" },
						{ "idle", "Idle" } };

struct build {
	struct board *board;
	struct branches *branches;
	struct upstream upstream;
	struct ending_event *endings; /* by item */
};

static void *prepare(struct ctx *ctx, void *data)
{
	struct repo *repo = NEW(ctx, struct repo);

	repo_clone(repo, ctx, ((struct build *)data)->branches->repo);
	return repo;
}

static struct strings copy_of(struct ctx *ctx, const struct strings *list)
{
	struct strings copy = { 0 };

	VEC_EACH (text, list)
		strings_add(ctx, &copy, ctx_strdup(ctx, *text));
	return copy;
}

/* Copies what was made while judging. The other members already last as long as the board. */
static void move_card(struct card *card, struct ctx *ctx)
{
	card->title = ctx_strdup(ctx, card->title);
	json_own(ctx, json_incref(card->details));
	card->rail = ctx_strdup(ctx, card->rail);
	card->waits_for = ctx_strdup(ctx, card->waits_for);
	card->phases = copy_of(ctx, &card->phases);
	card->attention = copy_of(ctx, &card->attention);
	card->findings = copy_of(ctx, &card->findings);
	card->waits_on = copy_of(ctx, &card->waits_on);
}

static void *work(struct ctx *ctx, void *data, void *repo, size_t index)
{
	const struct build *build = data;
	const struct branch_item *found = build->branches->items.v[index];
	struct card *card = NEW(ctx, struct card);
	const struct card_source source = { repo,  build->branches,  &build->upstream,
					    found, build->board->me, build->board->wants_details };
	struct ctx scratch = { 0 };

	*card = (struct card){ .id = found->id,
			       .time = found->newest->time,
			       .ended = build->endings[index] };
	if (card_describe(card, &scratch, &source) < 0) {
		ctx_copy_error(ctx, &scratch);
		card->rail = NULL;
	} else {
		move_card(card, ctx);
	}
	ctx_release(&scratch);
	return card;
}

static int collect(struct ctx *ctx, void *data, void *result)
{
	const struct build *build = data;
	struct ctx *lasting = build->branches->ctx;
	struct card card = *(struct card *)result;

	if (!card.rail) {
		strings_add(lasting, &build->branches->warnings,
			    ctx_format(lasting, "'%s' is left out: %s", card.id, ctx->error));
		return 0;
	}
	if (card.is_archived)
		return 0;
	move_card(&card, lasting);
	VEC_PUSH(lasting, build->board, card);
	return 0;
}

static int compare_cards(const void *a, const void *b)
{
	const struct card *x = a, *y = b;

	if (x->group != y->group)
		return (int)x->group - (int)y->group;
	return x->time != y->time ? (x->time < y->time) - (x->time > y->time)
				  : strcmp(x->id, y->id);
}

/* As upstream_read() gives it, from what has been read already. */
static struct upstream upstream_of(const struct branches *branches)
{
	struct upstream upstream = { .default_branch = branches->base };
	const char *remote = branches->base.remote;

	if (!branches->default_project)
		return upstream;
	upstream.rules = *branches->default_project;
	VEC_EACH (each, &branches->all) {
		const struct branch *branch = *each;
		const char *name = remote ? path_below(branch->name, remote) : branch->name;

		if (branch->is_local == !remote && name)
			VEC_PUSH(branches->ctx, &upstream.all,
				 (struct branch_tip){ name, branch->oid });
	}
	return upstream;
}

int board_build(struct board *out, struct branches *branches, struct endings *endings)
{
	struct build build = { out, branches, upstream_of(branches),
			       ctx_zalloc(branches->ctx, branches->items.n,
					  sizeof(*build.endings)) };
	const struct jobs jobs = { branches->items.n, &build, prepare, work, collect };

	for (size_t i = 0; i < branches->items.n; i++)
		build.endings[i] = endings_get(endings, branches->items.v[i]->id)->event;
	if (branches_date_items(branches) < 0 || branches_find_work(branches) < 0 ||
	    jobs_run(&jobs) < 0)
		return -1;
	VEC_SORT(out, compare_cards);
	return 0;
}

void board_keep_mine(struct board *board)
{
	VEC_KEEP(card, board, card->is_mine);
}

const char *card_age(struct ctx *ctx, const struct board *board, const struct card *card)
{
	const long long minutes = board->now > card->time ? (board->now - card->time) / 60 : 0,
			days = minutes / 1440;

	if (days)
		return days > 730 ? ctx_format(ctx, "%lldy", days / 365)
				  : ctx_format(ctx, "%lldd", days);
	return minutes < 60 ? ctx_format(ctx, "%lldm", minutes)
			    : ctx_format(ctx, "%lldh", minutes / 60);
}
