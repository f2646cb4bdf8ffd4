/* What the record of a review holds beside its outcome and its code. */
#ifndef LOOP_RECORD_REVIEW_H
#define LOOP_RECORD_REVIEW_H

#include "common/base/buf.h"
#include "common/text/yaml.h"

/* A file as a review saw it, or as it is now. */
struct binding {
	const char *name; /* in the item's folder */
	const char *digest;
	const char *structure; /* NULL if it has none, or that is not worked out yet */
	const char *blob;      /* the whole file, to show what has changed since */
	struct digests *now;   /* of a file as it is now; NULL in a record */
};

struct bindings {
	struct binding *v;
	size_t n, cap;
};

/* A reviewer's words about one line. */
struct comment {
	const char *path; /* from the top */
	uint32_t line;
	const char *quote; /* how that line started, to find it again */
	const char *text;
};

struct comments {
	struct comment *v;
	size_t n, cap;
};

struct review_facts {
	/* The files that it notes whole. A run has here those that it wrote. */
	struct bindings files;
	bool notes_files;
	struct strings authors; /* of the commits that it is about */
	bool knows_authors;
	const char *seen; /* the token of the view, if the reviewer gave one */
	struct comments comments;
	struct strings removes; /* the keys of the other items whose folders the work deletes */
};

/* NULL if there is none of that name. */
const struct binding *bindings_find(const struct bindings *bindings, const char *name);
int bindings_read(struct bindings *out, struct yaml_file *file, const struct yaml *list);
void put_bindings(struct buf *out, const char *key, const struct bindings *bindings);

int review_facts_read(struct review_facts *out, struct yaml_file *file, const struct yaml *top);
void put_review_facts(struct buf *out, const struct review_facts *facts);

#endif
