/* What can be told about a line of shell without running it. */
#ifndef LOOP_PLAN_SHELL_TEXT_H
#define LOOP_PLAN_SHELL_TEXT_H

#include "common/spec/item-files.h"

/*
 * Whether it starts like a command: with the name of a program, or the path of a script. The answer
 * does not depend on what is installed, so a missing program fails and is not passed over.
 */
bool shell_text_is_command(struct item_files *files, const char *text);
/* For the reader to fill in: <id> or … outside quotes, or "<id>" alone in double quotes. */
bool shell_text_has_placeholder(const char *text);
/* Such as "cd ui", which is lost unless what follows it runs in the same shell. */
bool shell_text_sets_the_scene(struct ctx *ctx, const char *text);
/* The ending, such as "| tee", that hides the status of one of its lines; or NULL. */
const char *shell_text_mask(struct ctx *ctx, const char *text);

#endif
