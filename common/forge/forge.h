/* The service that hosts the repository: its tickets, labels and pull requests. */
#ifndef LOOP_FORGE_FORGE_H
#define LOOP_FORGE_FORGE_H

#include "common/git/repo.h"

struct forge {
	struct ctx *ctx;
	struct repo *repo;
	const struct forge_kind *kind; /* NULL unless loop.forge names one */
	const char *remote_url;        /* NULL if the clone has no remote */
	const char *repository;        /* "owner/name"; NULL if nothing says which */
	const char *site;       /* such as "https://example.com"; NULL if nothing says which */
	unsigned status;        /* of HTTP, after a call that failed; 0 if there was none */
	bool retries;           /* after a rate limit, or a fault of the server */
	struct span reply_head; /* the headers of a reply that failed, each on a line */
};

/* Asks nothing of the forge. Fails if loop.forge names an unknown one. */
int forge_open(struct forge *out, struct ctx *ctx, struct repo *repo);
/* As loop.forge has it; NULL if there is none. */
const char *forge_name(const struct forge *forge);

/* The number in an id such as "issue-7" or "pr-7"; 0 if it has none. */
uint64_t ticket_of(const char *id);

/* An issue or a pull request. */
struct ticket {
	uint64_t number;
	bool is_pull_request, is_closed, is_merged;
	const char *closed_at, *closed_by; /* each may be NULL */
	const char *dropped_as; /* "not_planned" or "duplicate", if it was closed so; else NULL */
};

struct tickets {
	struct ticket *v;
	size_t n, cap;
};

int forge_ticket(struct ticket *out, struct forge *forge, uint64_t number);
/* Every open one, or a failure. */
int forge_open_tickets(struct tickets *out, struct forge *forge);
/* The same text if it is one of those two reasons, and else NULL. */
const char *reason_for_dropping(const char *state_reason);

/* Gives the ticket that label of the prefix, and no other. */
int forge_set_phase(struct forge *forge, uint64_t number, const char *prefix, const char *phase);
/* Makes or corrects a label for each phase, and counts those. */
int forge_reconcile_labels(size_t *changed, struct forge *forge, const char *prefix,
			   const struct strings *phases);

#endif
