#include "common/text/letters.h"

#include <pthread.h>

#include "common/text/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Unicode counts the emoji U+2139 as a letter, and the selectors after an emoji as accents. */
#define LETTER "(?![\\x{2139}\\x{fe00}-\\x{fe0f}])[\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]"

static pcre2_code *letter;

static pcre2_code *compile(const char *pattern, uint32_t options)
{
	PCRE2_SIZE offset;
	int error;

	return pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
			     PCRE2_UTF | PCRE2_ANCHORED | options, &error, &offset, NULL);
}

static void compile_letter(void)
{
	letter = compile(LETTER, 0);
}

/* What follows a match at the start of the text, or NULL. */
static const char *after_match(const pcre2_code *pattern, struct span text)
{
	pcre2_match_data *match = pcre2_match_data_create(1, NULL);
	const char *after = NULL;

	if (pcre2_match(pattern, (PCRE2_SPTR)text.p, text.n, 0, 0, match, NULL) >= 0)
		after = text.p + pcre2_get_ovector_pointer(match)[1];
	pcre2_match_data_free(match);
	return after;
}

bool letter_next(struct span *text)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const char *start = text->p;
	const uint32_t code = utf8_next(text);

	if (code < 0x80)
		return is_alnum((char)code);
	pthread_once(&once, compile_letter);
	return after_match(letter, span_between(start, text->p));
}

const char *letters_after(const char *text, const char *prefix)
{
	pcre2_code *pattern;
	const char *after;
	size_t same = 0;

	/* Most text is ASCII, and differs early. */
	while (prefix[same] && !(prefix[same] & 0x80) &&
	       to_lower(prefix[same]) == to_lower(text[same]))
		same++;
	if (!prefix[same])
		return text + same;
	if (!(prefix[same] & 0x80) || !(text[same] & 0x80))
		return NULL;
	pattern = compile(prefix + same, PCRE2_LITERAL | PCRE2_CASELESS);
	after = after_match(pattern, span_of(text + same));
	pcre2_code_free(pattern);
	return after;
}

bool letters_equal(const char *a, const char *b)
{
	const char *after = letters_after(a, b);

	return after && !*after;
}
