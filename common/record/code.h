/* The code that a final approval or a run is about, as its record stores it. */
#ifndef LOOP_RECORD_CODE_H
#define LOOP_RECORD_CODE_H

#include "common/base/buf.h"
#include "common/git/changes.h"
#include "common/text/yaml.h"

struct recorded_code {
	bool known; /* the record says what the code is, if only that there is none */
	struct file_changes change; /* sorted by path */
	const char *base; /* the commit at which the work left a protected branch, or NULL */
	/* Other final approvals, each as "<item>/<file name>". */
	struct strings builds_on; /* `change` starts where theirs end */
	struct strings includes;  /* `change` has their code in it, and takes their place */
	const char *same_as; /* in format 2: the file of an earlier run, whose code this is too */

	/* Format 1 has patch ids instead: of single commits, and of them as one diff. */
	struct strings patch_ids, whole_ids;
};

/* Whether two runs have one list between them, so that what holds for one holds for the other. */
bool recorded_code_is_shared(const struct recorded_code *a, const struct recorded_code *b);
int recorded_code_read(struct recorded_code *out, struct yaml_file *file, const struct yaml *top);
void put_recorded_code(struct buf *out, const struct recorded_code *code);

#endif
