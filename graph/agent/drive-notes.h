/* What one run leaves for the next: a named list of texts, under the git directory. */
#ifndef LOOP_GRAPH_AGENT_DRIVE_NOTES_H
#define LOOP_GRAPH_AGENT_DRIVE_NOTES_H

#include "graph/judge/item.h"

/* Empty if there is none. */
int drive_note_read(struct strings *out, const struct item *item, const char *name);
int drive_note_write(const struct item *item, const char *name, const struct strings *texts);

#endif
