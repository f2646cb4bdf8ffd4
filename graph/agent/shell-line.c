#include "graph/agent/shell-line.h"

#include "common/base/buf.h"
#include "common/base/limits.h"

struct shell_line {
	struct ctx *ctx;
	const char *at;
	VEC(struct buf *) commands;
};

static struct buf *start_command(struct shell_line *line)
{
	struct buf *command = NEW(line->ctx, struct buf);

	*command = BUF(line->ctx);
	VEC_PUSH(line->ctx, &line->commands, command);
	return command;
}

/* After "<<". */
static const char *read_delimiter(struct shell_line *line)
{
	const char *word = line->at + strspn(line->at, "- '\"\\");
	const size_t length = strcspn(word, " \t\r\n'\";&|<>)");

	line->at = word + length + (word[length] && is_one_of(word[length], "'\""));
	return ctx_strndup(line->ctx, word, length);
}

static void read_document(struct buf *command, struct shell_line *line, const char *delimiter)
{
	while (*line->at) {
		const struct span text = { line->at, strcspn(line->at, "\n") };

		line->at += text.n;
		if (span_eq(span_trim(text), delimiter))
			return;
		line->at += *line->at != '\0';
		buf_printf(command, " %.*s", SPAN_ARG(text));
	}
}

static void read_commands(struct shell_line *line, char closer, uint32_t depth)
{
	struct buf *command = start_command(line), *reader = NULL;
	const char *delimiter = NULL;
	char quote = 0;

	while (*line->at) {
		const char c = *line->at++, next = *line->at;
		const bool expands = quote != '\'';

		if (c == closer && (!quote || c == '`'))
			return;
		if (c == '\\' && expands && next) {
			buf_putc(command, *line->at++);
		} else if (expands && depth < LIMIT_NESTING &&
			   (c == '`' || (c == '$' && next == '('))) {
			line->at += c == '$';
			read_commands(line, c == '$' ? ')' : '`', depth + 1);
		} else if (quote ? c == quote : is_one_of(c, "'\"")) {
			quote = (char)(quote ? 0 : c);
		} else if (!quote && c == '<' && next == '<' && line->at[1] == '<') {
			line->at += 2;
		} else if (!quote && c == '<' && next == '<') {
			line->at++;
			delimiter = read_delimiter(line);
			reader = command;
		} else if (!quote && is_one_of(c, ";&|()\n")) {
			if (c == '\n' && reader)
				read_document(reader, line, delimiter);
			reader = c == '\n' ? NULL : reader;
			command = start_command(line);
		} else {
			buf_putc(command, c);
		}
	}
}

struct strings shell_line_commands(struct ctx *ctx, const char *line)
{
	struct shell_line reading = { ctx, .at = line };
	struct strings texts = { 0 };

	read_commands(&reading, '\0', 0);
	VEC_EACH (command, &reading.commands)
		strings_add(ctx, &texts, buf_text(*command));
	return texts;
}
