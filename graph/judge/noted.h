/*
 * The files that an approval notes beside the text that it is bound to. An edit to one lapses
 * nothing, and is reported as changed-since-review.
 */
#ifndef LOOP_GRAPH_JUDGE_NOTED_H
#define LOOP_GRAPH_JUDGE_NOTED_H

#include "graph/judge/binding.h"

/*
 * At the final gate, every file of the item but its records. At another, those of its files that
 * the bound artifacts link to, apart from the evidence and what the graph produces.
 */
int noted_files_now(struct bindings *out, struct item *item, int32_t gate);
/* The standing approvals of a gate whose noted files are still as they were. */
int noted_files_unchanged(struct reviews *out, struct item *item, int32_t gate);
/* Whether some approval or force noted the file as it is, or as a run has written it since. */
int noted_file_is_approved(bool *out, struct item *item, const char *path);
/* Reports at the last gate that is approved, since that notes all that earlier ones do. */
int noted_files_check(struct item *item);

#endif
