/* The entries of an execution log. Each is a bare heading, so it can never fill a section. */
#ifndef LOOP_SPEC_LOG_H
#define LOOP_SPEC_LOG_H

#include "common/spec/item-files.h"

/* The node of the last entry, or NULL. */
const char *log_last_node(struct ctx *ctx, const struct doc *doc);
/* Adds an entry, unless the last one is for the same node. */
int log_add_entry(struct item_files *files, struct artifact *log, const char *node, const char *at);

#endif
