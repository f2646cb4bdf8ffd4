/* The file that a citation names, and whether a reported test is one of that file. */
#ifndef LOOP_GRAPH_VERIFY_CITED_FILE_H
#define LOOP_GRAPH_VERIFY_CITED_FILE_H

#include "graph/verify/test-name.h"

/* Where tests ran. */
struct run_place {
	const char *top;        /* of the work tree */
	struct strings tracked; /* all of its files */
	const char *command;
};

struct cited_file {
	struct ctx *ctx;
	const struct run_place *place;
	const char *extension, *stem; /* "" if it has none */
	struct strings path;          /* the parts under which its tests are reported */
	bool is_whole;                /* a report has just those, and not more or fewer */
	const char *tracked;          /* the one file of the repository that is meant, or NULL */
	struct strings namesakes;     /* then the others of its name */
};

struct cited_file cited_file_of(struct ctx *ctx, const struct run_place *place, const char *typed);
/* Whether it is the path that ends before part `end` of a test, which is one of `all`. */
bool cited_file_fits(const struct cited_file *file, const struct test_names *all,
		     const struct test_name *test, size_t end);
/* Whether the file has that word once, so that only one of its tests can be called so. */
bool cited_file_has_once(const struct cited_file *file, const char *word);

#endif
