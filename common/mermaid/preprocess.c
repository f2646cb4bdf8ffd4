/*
 * The rewrites that Mermaid applies before it parses, in its order. They ignore quoting, as
 * Mermaid's do. Each works in place, and none makes the text longer or drops a newline.
 */
#include "common/mermaid/internal.h"

/* Returns the length of the white space character at p, other than ' ' and '\n', or 0. */
static size_t odd_space_length(const char *p)
{
	static const char *const spaces[] = {
		"\xc2\xa0",     "\xe1\x9a\x80", "\xe2\x80\xa8", "\xe2\x80\xa9",
		"\xe2\x80\xaf", "\xe2\x81\x9f", "\xe3\x80\x80", "\xef\xbb\xbf",
	};

	if ((uint8_t)*p < 0xc2)
		return *p == '\r' || *p == '\v' || *p == '\f' ? 1 : 0;
	if (starts_with(p, "\xe2\x80") && (uint8_t)p[2] >= 0x80 && (uint8_t)p[2] <= 0x8a)
		return 3;
	for (size_t i = 0; i < MERMAID_COUNT(spaces); i++)
		if (starts_with(p, spaces[i]))
			return strlen(spaces[i]);
	return 0;
}

static void copy_normalized(char *out, const char *text, size_t len)
{
	for (size_t i = 0; i < len;) {
		const size_t space = odd_space_length(text + i);

		if (text[i] == '\0')
			*out++ = MERMAID_OPAQUE;
		else if (space == 0)
			*out++ = text[i];
		else if (!starts_with(text + i, "\r\n"))
			*out++ = '\t';
		i += space ? space : 1;
	}
	out[0] = '\n';
	out[1] = '\0';
}

/* Turns <a href="x"> into <a href='x'>, so that it can stand in a quoted label. */
static void requote_attributes(char *p)
{
	while ((p = strchr(p, '<')) != NULL) {
		char *tag_end;

		if (!is_word(*++p))
			continue;
		tag_end = strchr(p, '>');
		if (!tag_end)
			return;
		for (; p < tag_end; p++) {
			char *close;

			if (!starts_with(p, "=\""))
				continue;
			close = memchr(p + 2, '"', (size_t)(tag_end - (p + 2)));
			if (close) {
				p[1] = *close = '\'';
				p = close;
			}
		}
	}
}

static bool is_fence(const char *p)
{
	p = after(p, "---");
	return p && p[count_blanks(p)] == '\n';
}

/* Returns the end of the front matter block that opens at p, or NULL if there is none. */
static const char *front_matter_end(const char *p)
{
	const size_t indent = count_blanks(p);

	if (!is_fence(p + indent))
		return NULL;
	/* The block holds at least one line, whatever that line is. */
	for (p = line_end(line_end(p) + 1); *p; p = line_end(p)) {
		p++;
		if (count_blanks(p) == indent && is_fence(p + indent))
			return line_end(p);
	}
	return NULL;
}

/* The one YAML mistake we look for: "title: Step 1: read". */
static bool is_title_with_colon(const char *p)
{
	p = after(p, "title: ");
	if (!p || !is_word(p[count_blanks(p)]))
		return false;
	for (; *p != '\n' && *p != '#'; p++)
		if (starts_with(p, ": ") || starts_with(p, ":\n"))
			return true;
	return false;
}

static void blank_front_matter(struct diagnosis *diagnosis, char *text)
{
	char *p = text + count_spaces(text);
	const char *end;

	while (p > text && p[-1] != '\n')
		p--;
	end = front_matter_end(p);
	if (!end)
		return;
	for (const char *line = p; line < end; line = line_end(line) + 1)
		if (is_title_with_colon(line))
			reject(diagnosis, line,
			       "a title with a colon needs quotes: title: \"a: b\"");
	for (; p < end; p++)
		if (*p != '\n')
			*p = ' ';
}

/* Returns the end of the %%{name: value}%% at p, or NULL. An unclosed one runs to the end. */
static const char *directive_end(const char *p)
{
	p = after(p, "%%{");
	if (!p)
		return NULL;
	p += count_spaces(p);
	if (!is_word(*p))
		return NULL;
	p += count_word(p);
	p += count_spaces(p);
	if (*p == ':')
		p += 1 + count_spaces(p + 1);
	if (is_word(*p)) {
		p += count_word(p);
		p += count_spaces(p);
	} else {
		while (*p && !starts_with(p, "}%%"))
			p++;
	}
	return starts_with(p, "}%%") ? p + 3 : p;
}

static void remove_directives(struct diagnosis *diagnosis, char *text)
{
	const char *const first = text + count_spaces(text);
	const char *in = text;
	char *out = text;
	size_t owed = 0; /* newlines from inside directives, put back where the line ends */

	while (*in) {
		const char *end = directive_end(in);

		if (!end) {
			for (; *in == '\n' && owed > 0; owed--)
				*out++ = '\n';
			*out++ = *in++;
			continue;
		}
		if (*end == '\0' && in == first) {
			reject(diagnosis, in, "a directive is never closed: end it with }%%");
			return;
		}
		for (; in < end; in++)
			if (*in == '\n')
				owed++;
	}
	if (owed > 0)
		*out++ = '\n';
	*out = '\0';
}

static bool is_comment_line(const char *p)
{
	p = after(p + count_blanks(p), "%%");
	return p && *p != '{' && *p != '\n';
}

/*
 * So that "style A fill:#abc;" holds no entity, Mermaid drops the last semicolon of any line
 * with the keyword and then a colour. Returns the new length of the line.
 */
static size_t drop_style_semicolon(char *line, size_t len, const char *keyword)
{
	size_t last = len;
	size_t i = 0;
	bool in_value = false;

	while (last > 0 && line[last - 1] != ';')
		last--;
	while (i < last && !starts_with(line + i, keyword))
		i++;
	for (; i < last; i++) {
		if (line[i] == '#' && in_value) {
			memmove(line + last - 1, line + last, len - last);
			return len - 1;
		}
		in_value = line[i] == ':' || (in_value && !is_blank(line[i]));
	}
	return len;
}

static void rewrite_lines(char *text)
{
	const char *in = text;
	char *out = text;

	while (*in) {
		const char *end = line_end(in);
		size_t len = is_comment_line(in) ? 0 : (size_t)(end - in);

		memmove(out, in, len);
		if (memchr(out, ';', len)) {
			len = drop_style_semicolon(out, len, "style");
			len = drop_style_semicolon(out, len, "classDef");
		}
		out += len;
		if (*end == '\0')
			break;
		*out++ = '\n';
		in = end + 1;
	}
	*out = '\0';
}

static void hide_entities(char *p)
{
	for (; (p = strchr(p, '#')) != NULL; p++) {
		const size_t name = count_word(p + 1);

		if (name > 0 && p[name + 1] == ';')
			p[0] = p[name + 1] = MERMAID_OPAQUE;
	}
}

void mermaid_preprocess(char *out, struct diagnosis *diagnosis, const char *text, size_t len)
{
	copy_normalized(out, text, len);
	requote_attributes(out);
	blank_front_matter(diagnosis, out);
	if (!diagnosis->settled)
		remove_directives(diagnosis, out);
	if (diagnosis->settled)
		return;
	rewrite_lines(out);
	blank_front_matter(diagnosis, out); /* it may also follow comments and directives */
	hide_entities(out);
}
