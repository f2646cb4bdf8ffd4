/* Node hooks. A hook knows nothing of the graph: all that it needs arrives as options and files. */
#ifndef LOOP_HOOKS_HOOK_H
#define LOOP_HOOKS_HOOK_H

#include "common/cli/options.h"
#include "common/report/report.h"
#include "common/spec/item-files.h"

struct call {
	struct ctx *ctx;
	struct item_files *files;
	const struct args *args; /* the operands name the files */
	const char *dir;         /* where those names, and the names in options, start */
	struct sink sink;
	bool skipped; /* set by a hook that had nothing to do */
};

struct hook {
	const char *name;
	const char *summary, *usage;
	const struct option *options;
	bool needs_files;
	const char *instead_of_files; /* an option that gives it a subject without any, or NULL */
	/* Refuses options that could never work, before any file is read. May be NULL. */
	int (*vet)(struct ctx *ctx, const struct args *args);
	/* Judges, and changes nothing. Findings go to the sink; -1 is for trouble. */
	int (*check)(struct call *call);
	/* Changes files in memory, for the caller to write. A verdict never runs it. */
	int (*act)(struct call *call);
};

#define HOOK(symbol) extern const struct hook symbol;
#include "common/base/listener.h"
#include "hooks/hooks.def"
#undef HOOK

/* Stands for every x-<name> of a graph. It takes any option, and PROGRAM_OPTION says what to run.
 */
extern const struct hook external_hook;
#define PROGRAM_OPTION "the program"

/* Fails, with a suggestion, if there is no such hook. */
int hook_named(const struct hook **out, struct ctx *ctx, const char *name);

struct artifacts {
	struct artifact **v;
	size_t n, cap;
};

/*
 * Parses the files that one operand names, and reports what keeps any from being judged:
 * absence, ambiguity, a conflict, a limit. *out has the others. The file that --also names
 * comes last, and the operand's own may then be absent.
 */
int hook_open(struct artifacts *out, struct call *call, const char *operand);
/* For `act`: every file that the operands name and that exists, parsed if it can be. */
int hook_targets(struct artifacts *out, struct call *call);
/* The folder of the item: the one that the first operand is, or lies in. */
int hook_item_folder(const char **out, struct call *call);
/* Reports an index conflict or an unreadable file. True if it did. */
bool hook_report_unusable(struct call *call, const struct artifact *artifact);
/* Reports each credential of a well-known shape. */
void lint_find_secrets(const struct sink *sink, const char *path, struct span text);
/* The text of -m or -F, with credentials masked; NULL if there is none. */
int feedback_read(const char **out, struct ctx *ctx, const struct repo *repo,
		  const struct args *args);
/* Sends the label that set-phase-label chose to the forge. An outage is only a warning. */
void phase_label_publish(struct item_files *files, const struct listener *listener);
/* The command that a verify-tests with these options stands for, or NULL. */
const char *verify_tests_command(const struct args *args, const struct policy *policy);
/* The status that a list of findings amounts to. */
enum status status_of(const struct findings *findings);

#endif
