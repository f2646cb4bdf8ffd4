/* The files that one judgement reads, each read and parsed once. */
#ifndef LOOP_SPEC_ITEM_FILES_H
#define LOOP_SPEC_ITEM_FILES_H

#include "common/markdown/doc.h"
#include "common/spec/policy.h"

struct artifact {
	struct entry entry;
	bool loaded;
	struct span raw, text; /* text.p is NULL if it cannot be read as text */
	bool binary;
	bool must_stay_as_it_is;    /* a new file that would be of no use behind a filter */
	bool is_from_work_tree;     /* git has another form of it; see writer_load_unfiltered() */
	struct span work_tree_form; /* of a changed one, once writer_store() has worked that out */
	uint32_t not_utf8_line;     /* 0 if it is all UTF-8 */
	const char *problem;        /* why it is artifact-unreadable, or NULL */
	uint32_t problem_line;
	struct doc *doc; /* NULL until it is parsed, and if it cannot be */
	/* Several nodes lint one file; these keep the result. */
	struct findings *secrets, *lint;
	struct plan *plan;                 /* once it has been read as one */
	struct qa_plan *qa_plan;           /* likewise */
	struct requirements *requirements; /* of all the files whose first this is */
	struct digests *bound, *whole;     /* once they are worked out; see digest.h */
	const struct artifact
		*original; /* as the snapshot has it, if item_files_put() has changed it */
};

/* What a work item is called. See graph/judge/item-ids.h. */
struct item_name {
	const char *id, *key;
	const char *folder; /* the key without the name of the root */
};

struct item_files {
	struct ctx *ctx;
	struct snapshot *snapshot;
	const struct policy *policy;
	const char *dir;        /* a folder that was listed up front, or NULL */
	struct entries entries; /* below it */
	struct item_name name;  /* of the item in that folder; all NULL where no graph is at work */
	struct map by_path;
	struct {
		const char *item, *phase;
	} label; /* for the forge, once the changes are written; NULL if there is none */
	VEC(struct artifact *) asked; /* every path asked for, present or not */
};

int item_files_open(struct item_files *out, struct ctx *ctx, struct snapshot *snapshot,
		    const struct policy *policy, const char *dir);
/* What is at `path`, without reading it. */
int item_files_find(struct entry *out, struct item_files *files, const char *path);
int item_files_list(struct entries *out, struct item_files *files, const char *dir);
/* The artifact at `path`, unread. Its entry's mode is 0 if it is absent. */
int item_files_get(struct artifact **out, struct item_files *files, const char *path);
/* Reads and decodes it. An unreadable file is no failure: see its members. */
int item_files_load(struct item_files *files, struct artifact *artifact, size_t limit);
/* Has it hold these bytes, as if they had been loaded. */
void item_files_load_bytes(struct item_files *files, struct artifact *artifact, struct span raw);
/* As item_files_load(), and parses it as Markdown. */
int item_files_parse(struct item_files *files, struct artifact *artifact);
/* Gets and parses in one step. */
int item_files_read(struct artifact **out, struct item_files *files, const char *path);
/*
 * From now on `path` holds these bytes, which a NUL follows. A file that the snapshot has must
 * be loaded first, if the change is to be written.
 */
struct artifact *item_files_put(struct item_files *files, const char *path, struct span raw);
/*
 * The names in "a.md|b.md" that exist below `dir`, as paths. A '*' in a name matches within
 * one part of a path, and "**" across parts.
 */
int item_files_match(struct strings *out, struct item_files *files, const char *dir,
		     const char *names);

/* Adds the paths read from the index that are different, or only present, in the work tree. */
void item_files_unstaged(struct strings *out, const struct item_files *files);

/* Whether its front matter says `status: approved`. */
bool doc_is_locked(const struct doc *doc);

#endif
