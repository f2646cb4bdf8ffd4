#include "graph/judge/quorum.h"

#include "common/text/address.h"

struct quorums gate_quorums(const struct item *item, const struct node *node)
{
	const struct quorums *sources[] = { &item->project->policy->gates, &item->demands.quorums };
	struct quorums found = { 0 };

	for (size_t i = 0; i < COUNT_OF(sources); i++)
		VEC_EACH (quorum, sources[i])
			if (str_eq(quorum->node, node->id))
				VEC_PUSH(item->ctx, &found, *quorum);
	return found;
}

static struct quorums rules_of(const struct item *item, int32_t gate)
{
	struct quorums rules = gate_quorums(item, &item->graph->nodes.v[gate]);

	if (!rules.n)
		VEC_PUSH(item->ctx, &rules, (struct quorum){ .approvals = 1 });
	return rules;
}

bool gate_bars_authors(const struct item *item, int32_t gate)
{
	const struct quorums rules = rules_of(item, gate);

	VEC_EACH (quorum, &rules)
		if (quorum->not_author)
			return true;
	return false;
}

/* Why an approval counts for no rule of a gate that bars authors; NULL if it counts. */
static const char *authorship_problem(const struct record *approval)
{
	if (!approval->review.knows_authors)
		return "was given without a list of the authors";
	return addresses_have(&approval->review.authors, approval->by) ? "is by an author" : NULL;
}

/* How many more people a rule needs. If its list is short, other approvers make up the rest. */
static size_t count_lacking(struct ctx *ctx, const struct quorum *quorum,
			    const struct reviews *approvals, bool bars_authors)
{
	const size_t from_list =
		quorum->from.n < quorum->approvals ? quorum->from.n : quorum->approvals;
	struct strings people = { 0 };
	size_t listed = 0, lacking;

	VEC_EACH (approval, approvals)
		if (!bars_authors || !authorship_problem(*approval))
			addresses_add_once(ctx, &people, (*approval)->by);
	VEC_EACH (person, &people)
		listed += addresses_have(&quorum->from, *person);
	lacking = people.n < quorum->approvals ? quorum->approvals - people.n : 0;
	return listed + lacking < from_list ? from_list - listed : lacking;
}

static const char *describe(struct ctx *ctx, const struct quorum *quorum, size_t lacking,
			    const struct reviews *approvals, bool bars_authors)
{
	const bool list_is_short = quorum->from.n < quorum->approvals;
	struct buf text = BUF(ctx);

	buf_printf(&text, "needs %u approval%s", (unsigned)quorum->approvals,
		   quorum->approvals == 1 ? "" : "s");
	if (quorum->from.n)
		buf_printf(&text, "%s %s", list_is_short ? ", including that of" : " from",
			   strings_join(ctx, &quorum->from, list_is_short ? " and of " : " or "));
	if (quorum->lane)
		buf_printf(&text, " in the lane '%s'", quorum->lane);
	buf_printf(&text, ", and has %zu", quorum->approvals - lacking);
	VEC_EACH (approval, approvals)
		if (bars_authors && authorship_problem(*approval))
			buf_printf(&text, "; that of %s %s", (*approval)->by,
				   authorship_problem(*approval));
	return buf_text(&text);
}

struct shortfall gate_shortfall(const struct item *item, int32_t gate,
				const struct reviews *approvals)
{
	const bool bars_authors = gate_bars_authors(item, gate);
	const struct quorums rules = rules_of(item, gate);

	VEC_EACH (quorum, &rules) {
		const size_t lacking = count_lacking(item->ctx, quorum, approvals, bars_authors);

		if (lacking)
			return (struct shortfall){ describe(item->ctx, quorum, lacking, approvals,
							    bars_authors),
						   quorum->lane };
	}
	return (struct shortfall){ 0 };
}

bool gate_awaits(const struct item *item, int32_t gate, const struct reviews *approvals,
		 const char *email, const struct strings *authors)
{
	const struct record imagined = { .by = email,
					 .review = { .authors = *authors, .knows_authors = true } };
	const bool bars_authors = gate_bars_authors(item, gate);
	const struct quorums rules = rules_of(item, gate);
	struct reviews more = { approvals->v, approvals->n, 0 };

	VEC_PUSH(item->ctx, &more, &imagined);
	VEC_EACH (quorum, &rules)
		if (count_lacking(item->ctx, quorum, &more, bars_authors) <
		    count_lacking(item->ctx, quorum, approvals, bars_authors))
			return policy_approves(item->project->policy, email);
	return false;
}

struct strings gate_awaited(const struct item *item, int32_t gate, const struct reviews *approvals,
			    const struct strings *authors)
{
	struct strings people = { 0 };

	VEC_EACH (approver, &item->project->policy->approvers)
		if (gate_awaits(item, gate, approvals, *approver, authors))
			strings_add(item->ctx, &people, *approver);
	return people;
}
