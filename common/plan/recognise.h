/* Tells a command from the file names and prose that plans also put in code spans. */
#ifndef LOOP_PLAN_RECOGNISE_H
#define LOOP_PLAN_RECOGNISE_H

#include "common/spec/item-files.h"

/* `opens` says that nothing stands before the span, as is usual for a command. */
bool is_command(struct item_files *files, const char *text, bool opens);
/* "<id>" or "…" stands for something that the reader fills in. */
bool command_has_placeholder(const char *command);
/* Whether it is a known program that does nothing useful on its own. */
bool needs_arguments(struct ctx *ctx, struct span program);

#endif
