/* Makes the script of a code block stop at the first line that fails. */
#ifndef LOOP_GRAPH_VERIFY_SCRIPT_H
#define LOOP_GRAPH_VERIFY_SCRIPT_H

#include "common/plan/steps.h"

/*
 * `set -e` passes over "a && b" and "! a", so a test of the status follows each whole command. The
 * shell is asked where one ends.
 */
int script_make_strict(const char **out, struct ctx *ctx, const struct shell_step *step);

#endif
