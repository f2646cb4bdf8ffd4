/* Starts git. Only this folder does; all others call a function that says what it is for. */
#ifndef LOOP_GIT_COMMAND_H
#define LOOP_GIT_COMMAND_H

#include "common/git/repo.h"

/* `git <arguments up to a NULL>`, ready to be run or to take more arguments. */
struct process git_command(struct ctx *ctx, const struct repo *repo, ...) __attribute__((sentinel));
/* Appends "--" and the paths, as literal paths from the top. */
void git_add_paths(struct process *git, struct ctx *ctx, const struct strings *paths);
/* The same on standard input, where there is room for any number. */
void git_give_paths(struct process *git, struct ctx *ctx, const struct strings *paths);
/* Runs it; any status but 0 is a failure, with git's own words. */
int git_run(struct process *git, struct ctx *ctx);
/* The same, for what it prints: without its last line end, or as fields that NULs end. */
int git_line(const char **out, struct ctx *ctx, struct process git);
int git_fields(struct strings *out, struct ctx *ctx, struct process git);
/* The same, where only its success matters. */
int git_do(struct ctx *ctx, struct process git);

#endif
