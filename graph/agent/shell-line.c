#include "graph/agent/shell-line.h"

#include "common/base/buf.h"
#include "common/base/limits.h"

struct shell_line {
	struct ctx *ctx;
	const char *at;
	struct shell_commands commands;
};

static struct strings *start_command(struct shell_line *line)
{
	struct strings *command = NEW(line->ctx, struct strings);

	VEC_PUSH(line->ctx, &line->commands, command);
	return command;
}

static void add_word(struct strings *command, struct shell_line *line, struct span word)
{
	if (word.n)
		strings_add(line->ctx, command, span_dup(line->ctx, word));
}

/* After "<<". */
static const char *read_delimiter(struct shell_line *line)
{
	const char *word = line->at + strspn(line->at, "- '\"\\");
	const size_t length = strcspn(word, " \t\r\n'\";&|<>)");

	line->at = word + length + (word[length] && is_one_of(word[length], "'\""));
	return ctx_strndup(line->ctx, word, length);
}

static struct span read_document(struct shell_line *line, const char *delimiter)
{
	const char *start = line->at;

	while (*line->at) {
		const struct span text = { line->at, strcspn(line->at, "\n") };

		line->at += text.n;
		if (span_eq(span_trim(text), delimiter))
			return span_between(start, text.p);
		line->at += *line->at != '\0';
	}
	return span_between(start, line->at);
}

/* PowerShell's, after its "@". */
static struct span read_here_string(struct shell_line *line)
{
	const char *start = line->at + 1, *end = strstr(start, *line->at == '"' ? "\n\"@" : "\n'@");

	line->at = end ? end + 3 : start + strlen(start);
	return span_between(start, end ? end : line->at);
}

static void read_commands(struct shell_line *line, char closer, uint32_t depth)
{
	struct strings *command = start_command(line), *reader = NULL;
	struct buf word = BUF(line->ctx);
	const char *delimiter = NULL;
	char quote = 0;

	while (*line->at) {
		const char c = *line->at++, next = *line->at;
		const bool expands = quote != '\'';

		if (c == closer && (!quote || c == '`'))
			break;
		if (c == '\\' && expands && next) {
			if (*line->at++ != '\n')
				buf_putc(&word, next);
		} else if (expands && depth < LIMIT_NESTING &&
			   (c == '`' || (c == '$' && next == '('))) {
			line->at += c == '$';
			read_commands(line, c == '$' ? ')' : '`', depth + 1);
		} else if (quote ? c == quote : is_one_of(c, "'\"")) {
			quote = (char)(quote ? 0 : c);
		} else if (!quote && c == '#' && !word.n) {
			line->at += strcspn(line->at, "\n");
		} else if (!quote && c == '@' && next && is_one_of(next, "'\"") && line->at[1] &&
			   is_one_of(line->at[1], "\r\n")) {
			add_word(command, line, read_here_string(line));
		} else if (!quote && c == '<' && next == '<' && line->at[1] == '<') {
			line->at += 2;
		} else if (!quote && c == '<' && next == '<') {
			line->at++;
			delimiter = read_delimiter(line);
			reader = command;
		} else if (!quote && (is_space(c) || is_one_of(c, ";&|()"))) {
			add_word(command, line, buf_span(&word));
			word = BUF(line->ctx);
			if (c == '\n' && reader)
				add_word(reader, line, read_document(line, delimiter));
			reader = c == '\n' ? NULL : reader;
			command = is_one_of(c, ";&|()\n") ? start_command(line) : command;
		} else {
			buf_putc(&word, c);
		}
	}
	add_word(command, line, buf_span(&word));
}

struct shell_commands shell_line_commands(struct ctx *ctx, const char *line)
{
	struct shell_line reading = { ctx, .at = line };

	read_commands(&reading, '\0', 0);
	return reading.commands;
}
