/* Writes anyone's text so that it stays text. Any bytes may go in; UTF-8 comes out. */
#ifndef LOOP_TEXT_ESCAPE_H
#define LOOP_TEXT_ESCAPE_H

#include "common/base/buf.h"

/* On one line, with control and direction characters shown as \n, \x1b or \u202e. */
void put_terminal(struct buf *out, const char *text);
/* The same, keeping line ends and tabs. */
void put_terminal_lines(struct buf *out, struct span text);
/* A YAML string in double quotes. Records are hashed as they are written, so these bytes are fixed.
 */
void put_yaml_quoted(struct buf *out, const char *text);
/* One shell word, quoted if it has to be. The bytes are kept as they are. */
void put_shell(struct buf *out, const char *text);
const char *shell_word(struct ctx *ctx, const char *text);
/* For the content of an HTML or XML element, or of an attribute in double quotes. */
void put_markup(struct buf *out, const char *text);
/* One part of a path or of a query. */
void put_uri_part(struct buf *out, const char *text);
/* A path as a relative URI. */
void put_uri_path(struct buf *out, const char *path);
/* A whole one, without what would end a link in Markdown or HTML. */
void put_uri(struct buf *out, const char *uri);
/* A label between double quotes in a Mermaid diagram. */
void put_mermaid_label(struct buf *out, const char *text);

#endif
