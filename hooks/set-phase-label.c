/* Keeps the label of a work item's phase where people look for it. */
#include "common/base/path.h"
#include "common/forge/forge.h"
#include "common/spec/amend.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "phase", .arg = "<phase>", .help = "the phase; a graph gives its step's" },
	{ 0 },
};

static int act(struct call *call)
{
	const char *phase = args_get(call->args, "phase");
	struct artifacts files;

	if (!phase)
		return fail(call->ctx, "name the phase with --phase <phase>");
	if (hook_targets(&files, call) < 0)
		return -1;
	VEC_EACH (file, &files)
		if (*phase && amend_key(call->files, *file, "phase", phase) < 0)
			return -1;
	if (*phase && (call->files->dir || files.n)) {
		call->files->label.phase = phase;
		call->files->label.item =
			path_base(call->files->dir ? call->files->dir
						   : path_dir(call->ctx, files.v[0]->entry.path));
	}
	return 0;
}

void phase_label_publish(struct item_files *files, const struct listener *listener)
{
	const char *item = files->label.item, *prefix = files->policy->label_prefix;
	struct forge forge;

	files->label.item = NULL;
	if (!item || !ticket_of(item))
		return;
	if (forge_open(&forge, files->ctx, files->snapshot->repo) < 0 ||
	    (forge.kind &&
	     forge_set_phase(&forge, ticket_of(item), prefix, files->label.phase) < 0))
		listener->warn("the ticket's label is not set: %s", files->ctx->error);
}

const struct hook set_phase_label = {
	.name = "set-phase-label",
	.summary = "Set 'phase:' in the front matter of an execution log, and the ticket's label.",
	.usage = "--phase <phase> <file>...",
	.options = options,
	.needs_files = true,
	.act = act,
};
