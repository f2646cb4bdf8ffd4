/* The entries of an execution log. Each is a bare heading, so it can never fill a section. */
#ifndef LOOP_SPEC_LOG_H
#define LOOP_SPEC_LOG_H

#include "common/spec/item-files.h"

/* The title of an entry starts with its time. */
#define LOG_TIME_LENGTH (sizeof("2026-01-31 12:00:00") - 1)

struct log_entry {
	const char *node, *at; /* both NULL if there is no entry */
};

/* The last node that was entered. */
struct log_entry log_last_entry(struct ctx *ctx, const struct doc *doc);
/* The times at which that node was entered. */
struct strings log_times_of(struct ctx *ctx, const struct doc *doc, const char *node);
/* Notes that a node was entered, unless it is the last that was. */
int log_add_entry(struct item_files *files, struct artifact *log, const char *node, const char *at);
/* Notes that a gate has requested changes. */
int log_add_request(struct item_files *files, struct artifact *log, const char *gate,
		    const char *at);
/* Adds an entry that was taken from another version of the log. */
int log_add_title(struct item_files *files, struct artifact *log, const char *title);
bool log_is_entry(struct span title);
/* Whether it is the title of an entry, or of the section that holds them. */
bool log_wrote_heading(struct span title);

#endif
