#include "common/plan/shell-text.h"

#include "common/base/path.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool is_assignment(const char *word)
{
	const size_t name = strspn(word, LETTERS "_0123456789");

	return name && word[name] == '=';
}

/* "make", "Rscript" and "python3.12" are. "README.md", "GET" and "mode:" are not. */
static bool is_program_name(const char *word)
{
	const char *rest = word + strspn(word, LETTERS "0123456789_+-");

	if (str_is_listed(word, ". [ [["))
		return true;
	if (*rest == '.' && is_digit(rest[1]))
		rest += strspn(rest, ".0123456789");
	return is_alpha(*word) && (!*rest || str_eq(rest, ";")) &&
	       strpbrk(word, "abcdefghijklmnopqrstuvwxyz");
}

/* A path is run if it says so with "./", is executable in the repository, or has arguments. */
static bool is_script(struct item_files *files, const char *path, bool has_arguments)
{
	const char *clean = path_clean(files->ctx, path);
	struct entry entry = { 0 };

	if (str_ends(path, "/"))
		return false;
	if (has_arguments || str_after(path, "./") || str_after(path, "../") ||
	    strstr(path, "bin/"))
		return true;
	if (clean && *path != '/' && item_files_find(&entry, files, clean) < 0)
		return false;
	return entry_is_file(&entry) && (entry.mode & 0100);
}

bool shell_text_is_command(struct item_files *files, const char *text)
{
	const struct strings words =
		strings_split(files->ctx, span_skip(span_of(text), "!({ "), ' ');
	size_t first = 0;

	while (first < words.n && is_assignment(words.v[first]))
		first++;
	if (first == words.n)
		return false;
	if (first) /* the value of an assignment may be quoted, and hold spaces */
		return true;
	return strchr(words.v[0], '/') ? is_script(files, words.v[0], words.n > 1)
				       : is_program_name(words.v[0]);
}

/* The same text with what is quoted or escaped as '_', and without comments. */
static const char *without_quotes(struct ctx *ctx, const char *text)
{
	struct buf out = BUF(ctx);
	char quote = 0;

	for (const char *at = text; *at; at++) {
		if (*at == '\\' && quote != '\'' && at[1]) {
			buf_putc(&out, *++at == '\n' ? ' ' : '_');
		} else if (quote || is_one_of(*at, "'\"")) {
			if (!quote || quote == *at)
				quote = (char)(quote ? 0 : *at);
			buf_putc(&out, '_');
		} else if (*at == '#' && (at == text || is_space(at[-1]))) {
			at += strcspn(at, "\n") - 1;
		} else {
			buf_putc(&out, *at);
		}
	}
	return buf_text(&out);
}

/* Where the "<name>" that starts here ends; NULL if none does. */
static const char *placeholder_end(const char *at)
{
	const char *end = at + 1 + strspn(at + 1, LETTERS "-_ ");

	return is_alpha(at[1]) && *end == '>' && end[-1] != ' ' ? end + 1 : NULL;
}

bool shell_text_has_placeholder(const char *text)
{
	struct ctx scratch = { 0 };
	const char *bare = without_quotes(&scratch, text);
	bool found = strstr(bare, " …") || strstr(bare, " ... ");

	for (const char *at = bare; !found && (at = strchr(at, '<')); at++)
		found = placeholder_end(at);
	for (const char *at = text; !found && (at = strstr(at, " \"<")); at++)
		found = placeholder_end(at + 2) && *placeholder_end(at + 2) == '"';
	ctx_release(&scratch);
	return found;
}

bool shell_text_sets_the_scene(struct ctx *ctx, const char *text)
{
	if (strpbrk(text, ";|"))
		return false;
	for (const char *at = text; at; at = strstr(at, "&& ")) {
		at += strspn(at, "& ");
		if (!str_is_listed(ctx_strndup(ctx, at, strcspn(at, " ")),
				   "cd export set source ."))
			return false;
	}
	return true;
}

static const char *mask_of_line(struct ctx *ctx, const char *line, bool has_pipefail)
{
	const char *bar = strrchr(line, '|'), *word;

	if (!bar || bar == line)
		return NULL;
	word = bar + 1 + strspn(bar + 1, "& \t");
	word = ctx_strndup(ctx, word, strcspn(word, " \t;"));
	if (strchr(bar, ')') ||
	    strstr(bar, "&&")) /* "$(... | head)", or a test of what was printed */
		return NULL;
	if (bar[-1] == '|')
		return str_is_listed(word, "true :") ? ctx_format(ctx, "|| %s", word) : NULL;
	return !has_pipefail && str_is_listed(word, "tee tail head") ? ctx_format(ctx, "| %s", word)
								     : NULL;
}

const char *shell_text_mask(struct ctx *ctx, const char *text)
{
	const char *bare = without_quotes(ctx, text), *mask = NULL;
	const struct strings lines = strings_split(ctx, span_of(bare), '\n');

	for (size_t i = 0; !mask && i < lines.n; i++)
		mask = mask_of_line(ctx, lines.v[i], strstr(bare, "o pipefail"));
	return mask;
}
