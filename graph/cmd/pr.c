/* git loop-pr */
#include "common/cli/source.h"
#include "graph/cmd/commands.h"
#include "graph/relay/relay.h"

static const struct option options[] = {
	{ .name = "all", .help = "every open pull request" },
	{ .name = "dry-run",
	  .help = "print the comment and the status, and change nothing on the forge" },
	{ 0 },
};

static int report(const struct relay *relay)
{
	const unsigned long long number = relay->pull.number;
	const char *done = relay->is_dry_run ? "would relay" : "relayed";
	struct ctx *ctx = relay->ctx;

	if (!relay->pull.is_open)
		return cli_say(ctx, "#%llu is closed, so it is left alone", number);
	if (relay->is_dry_run &&
	    cli_write(ctx, span_of(ctx_format(ctx, "%s\n", relay->comment))) < 0)
		return -1;
	VEC_EACH (line, &relay->news)
		if (cli_say(ctx, "#%llu: %s %s", number,
			    relay->why_not_pushed ? "cannot relay" : done, *line) < 0)
			return -1;
	VEC_EACH (each, &relay->ignored)
		if (cli_say(ctx, "#%llu: %s grants nothing: %s", number, each->remark->url,
			    each->why) < 0)
			return -1;
	return cli_say(ctx, "#%llu: %s at %.7s is %s: %s", number, relay->status.context,
		       relay->head, relay->status.state, relay->status.description);
}

/* Nobody waits for the relay at a terminal. */
static int open_forge(struct forge *out, struct ctx *ctx, struct repo *repo)
{
	if (forge_open(out, ctx, repo) < 0)
		return -1;
	out->retries = true;
	return 0;
}

/* In a context of its own, since there may be many. */
static int handle(struct ctx *ctx, const struct args *args, uint64_t number)
{
	struct ctx own = { 0 };
	struct forge forge;
	struct relay relay = { .forge = &forge,
			       .listener = &cli_listener,
			       .is_dry_run = args_get(args, "dry-run") };
	struct repo *repo;
	int rc = 0;

	if (source_open_repo(&repo, &own, args) < 0 || open_forge(&forge, &own, repo) < 0 ||
	    relay_run(&relay, number) < 0 || report(&relay) < 0) {
		own.error = ctx_format(&own, "pull request %llu: %s", (unsigned long long)number,
				       own.error);
		ctx_copy_error(ctx, &own);
		rc = -1;
	}
	ctx_release(&own);
	return rc;
}

/* One that cannot be handled does not hold up the others. */
static int handle_all(struct forge *forge, const struct args *args)
{
	int status = EXIT_FINE;
	struct tickets tickets;

	if (forge_open_tickets(&tickets, forge) < 0)
		return -1;
	VEC_EACH (ticket, &tickets) {
		if (ticket->is_pull_request && handle(forge->ctx, args, ticket->number) < 0) {
			cli_complain(forge->ctx);
			status = EXIT_TROUBLE;
		}
	}
	return status;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *typed = command_item(args);
	uint64_t number = 0;
	struct forge forge;
	struct repo *repo;

	if (!typed == !args_get(args, "all"))
		return fail(ctx, "give the number of a pull request, or --all");
	if (typed && (!str_to_number(&number, typed + (*typed == '#'), UINT32_MAX) || !number))
		return fail(ctx, "'%s' is not the number of a pull request", typed);
	if (source_open_repo(&repo, ctx, args) < 0 || open_forge(&forge, ctx, repo) < 0)
		return -1;
	if (!forge.kind) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "no forge is set");
		return with_hint(ctx, "git config loop.forge github  # or gitea");
	}
	return typed ? handle(ctx, args, number) : handle_all(&forge, args);
}

const struct command pr_command = {
	.name = "git loop-pr",
	.summary =
		"Relay the decisions on a pull request, and keep its comment and its status up to date.",
	.usage = "(<number> | --all) [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
