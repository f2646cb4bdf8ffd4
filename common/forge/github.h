/* GitHub, through `gh api`. Which repository that is, gh tells from the remotes or GH_REPO. */
#ifndef LOOP_FORGE_GITHUB_H
#define LOOP_FORGE_GITHUB_H

#include "common/git/config.h"
#include "common/text/json.h"

/* Whether loop.forge asks for it. Fails on any other forge. */
int github_is_on(bool *out, struct ctx *ctx, const struct repo *repo);
/* The number in an id such as "issue-7" or "pr-7"; 0 if it has none. */
uint64_t ticket_of(const char *id);

int github_ticket(json_t **out, struct ctx *ctx, const struct repo *repo, uint64_t number);
/* Every open issue and pull request, or a failure. */
int github_open_tickets(json_t **out, struct ctx *ctx, const struct repo *repo);

/* If the item has a ticket and the forge is on, gives it that label of the prefix and no other. */
int github_set_phase(struct ctx *ctx, const struct repo *repo, const char *id, const char *prefix,
		     const char *phase);
/* Makes or corrects a label for each phase, and counts those. */
int github_reconcile_labels(size_t *changed, struct ctx *ctx, const struct repo *repo,
			    const char *prefix, const struct strings *phases);

#endif
