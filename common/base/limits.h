/* What is refused for its size. Each is a count, never a time: verdicts are the same anywhere. */
#ifndef LOOP_BASE_LIMITS_H
#define LOOP_BASE_LIMITS_H

#include <stddef.h>

#define AS_TEXT(limit) QUOTED(limit)
#define QUOTED(digits) #digits

#define LIMIT_ARTIFACT_BYTES ((size_t)4 << 20)
/* Evidence that no check parses is only searched for secrets, so it may be larger. */
#define LIMIT_EVIDENCE_BYTES ((size_t)32 << 20)
#define LIMIT_YAML_BYTES ((size_t)256 << 10)
/* A record lists each file of code that it is about. */
#define LIMIT_RECORD_BYTES ((size_t)32 << 20)
/* A larger file of code is not merged: it must land as it was approved. */
#define LIMIT_MERGE_BYTES ((size_t)32 << 20)
#define LIMIT_FEEDBACK_BYTES ((size_t)32 << 10)
/* Of a test report, and of the output of a command that is searched for one. */
#define LIMIT_REPORT_BYTES ((size_t)64 << 20)
/* A longer text has no digest of its structure, so respelling it lapses an approval. */
#define LIMIT_STRUCTURE_BYTES ((size_t)1 << 20)
/* Enough for a record of LIMIT_FILES files. */
#define LIMIT_YAML_VALUES 1000000
#define LIMIT_NESTING 64
/* Lines plus list and quote markers: a bound on what cmark builds and walks. */
#define LIMIT_BLOCKS 250000
/* Lines that open <?...?> or <!...> between two blank lines; each can cost cmark a rescan. */
#define LIMIT_DECLARATIONS 256
/* Ids that the ranges of one file stand for, and pairs of a requirement and what cites it. */
#define LIMIT_REFERENCES 250000
/* Each entry has the log parsed anew, so a longer one gets none for the nodes passed on the way. */
#define LIMIT_CATCH_UP_BYTES ((size_t)512 << 10)
#define LIMIT_RECORDS 10000
/* Below one folder of a commit, where a few small trees can stand for endless paths. */
#define LIMIT_FILES 200000
#define LIMIT_ID 100
#define LIMIT_NODES 256
/* Of one rule in one file. The first one says that there are more. */
#define LIMIT_FINDINGS 200

#endif
