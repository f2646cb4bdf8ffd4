#include "common/text/secret.h"

#include <pthread.h>

#include "common/base/buf.h"
#include "common/base/path.h"

#define LONGEST_TOKEN 4096
/* In a word that was no token of some shape, only so many last bytes are tried for it again. */
#define RETRIED 128

struct shape {
	const char *prefix;
	const char *extra; /* what the rest may hold besides letters and digits */
	size_t min, max;   /* the length of the rest; a max of 0 is none */
	const char *kind;
	/* A closer look at the rest. It may lengthen it, up to the end of `tail`. */
	bool (*confirm)(struct span *rest, struct span tail);
};

static size_t run_length(struct span text, const char *extra)
{
	size_t len = 0;

	while (len < text.n && len < LONGEST_TOKEN &&
	       (is_alnum(text.p[len]) || is_one_of(text.p[len], extra)))
		len++;
	return len;
}

static size_t count(struct span text, bool (*test)(char))
{
	size_t hits = 0;

	for (size_t i = 0; i < text.n; i++)
		hits += test(text.p[i]);
	return hits;
}

static bool is_dot(char c)
{
	return c == '.';
}

static bool all_upper(struct span *rest, struct span tail)
{
	(void)tail;
	return !count(*rest, is_lower);
}

/* For a short prefix, which also starts ordinary hyphenated words. */
static bool looks_random(struct span *rest, struct span tail)
{
	(void)tail;
	return count(*rest, is_upper) && count(*rest, is_lower) + count(*rest, is_digit);
}

static bool has_digit(struct span *rest, struct span tail)
{
	(void)tail;
	return count(*rest, is_digit);
}

static bool three_parts(struct span *rest, struct span tail)
{
	(void)tail;
	while (rest->p[rest->n - 1] == '.' && rest->n > 1)
		rest->n--;
	/* The signature of the sample that JWT documentation uses is no secret. */
	return count(*rest, is_dot) == 2 && span_find(*rest, ".eyJ") &&
	       !memchr(rest->p + (rest->n > 16 ? rest->n - 16 : 0), '.',
		       rest->n > 16 ? 16 : rest->n) &&
	       !span_find(*rest, ".SflKxwRJSMeKKF2QT4fwpM");
}

static bool assigned_key(struct span *rest, struct span tail)
{
	const struct span value = span_skip(tail, " \t\"'`:=");

	*rest = span_between(tail.p, value.p + run_length(value, "/+"));
	return value.p != tail.p && run_length(value, "/+") == 40;
}

/* A header that prose merely mentions has no key after it. */
static bool private_key(struct span *rest, struct span tail)
{
	const char *dashes = span_find((struct span){ tail.p, tail.n < 64 ? tail.n : 64 }, "-----");
	struct span body;
	const char *end;
	bool own_line;

	if (!dashes || !span_find(span_between(tail.p, dashes), "PRIVATE KEY"))
		return false;
	body = span_skip(span_between(dashes + 5, tail.p + tail.n), " \t\r");
	own_line = span_starts(body, "\n") || span_starts(body, "\\n");
	do
		body = span_skip(body, " \t\r\n>");
	while (span_eat(&body, "\\n") || span_eat(&body, "\\r"));
	if (run_length(body, "+/=") < (own_line ? 12u : 32u) && !span_starts(body, "MII") &&
	    !span_starts(body, "Proc-Type:") && !span_starts(body, "Version:") &&
	    !span_starts(body, "Comment:"))
		return false;
	end = span_find(body, "-----");
	*rest = span_between(tail.p, end ? end : tail.p + tail.n);
	return true;
}

static const struct shape shapes[] = {
	{ "-----BEGIN ", "", 0, 0, "a private key", private_key },
	{ "AKIA", "", 16, 16, "an AWS access key", all_upper },
	{ "ASIA", "", 16, 16, "an AWS access key", all_upper },
	{ "aws_secret_access_key", "", 0, 0, "an AWS secret key", assigned_key },
	{ "AWS_SECRET_ACCESS_KEY", "", 0, 0, "an AWS secret key", assigned_key },
	{ "SecretAccessKey", "", 0, 0, "an AWS secret key", assigned_key },
	{ "secretAccessKey", "", 0, 0, "an AWS secret key", assigned_key },
	{ "AIza", "_-", 35, 35, "a Google API key", NULL },
	{ "GOCSPX-", "_-", 28, 0, "a Google client secret", NULL },
	{ "ya29.", "_-", 40, 0, "a Google access token", NULL },
	{ "AccountKey=", "+/=", 86, 88, "an Azure storage key", NULL },
	{ "AGE-SECRET-KEY-1", "", 58, 0, "an age private key", NULL },
	{ "ghp_", "", 36, 0, "a GitHub token", NULL },
	{ "gho_", "", 36, 0, "a GitHub token", NULL },
	{ "ghu_", "", 36, 0, "a GitHub token", NULL },
	{ "ghs_", "", 36, 0, "a GitHub token", NULL },
	{ "ghr_", "", 36, 0, "a GitHub token", NULL },
	{ "github_pat_", "_", 60, 0, "a GitHub token", NULL },
	{ "glpat-", "_-", 20, 0, "a GitLab token", looks_random },
	{ "xoxb-", "-", 24, 0, "a Slack token", has_digit },
	{ "xoxp-", "-", 24, 0, "a Slack token", has_digit },
	{ "xoxa-", "-", 24, 0, "a Slack token", has_digit },
	{ "xoxs-", "-", 24, 0, "a Slack token", has_digit },
	{ "xapp-", "-", 32, 0, "a Slack token", has_digit },
	{ "hooks.slack.com/services/T", "/", 40, 0, "a Slack webhook", NULL },
	{ "sk_live_", "", 20, 0, "a Stripe key", NULL },
	{ "rk_live_", "", 20, 0, "a Stripe key", NULL },
	{ "sk-ant-", "_-", 32, 0, "an Anthropic key", has_digit },
	{ "sk-", "_-", 40, 0, "an OpenAI key", looks_random },
	{ "npm_", "", 36, 36, "an npm token", NULL },
	{ "pypi-AgE", "_-", 50, 0, "a PyPI token", NULL },
	{ "hf_", "", 34, 40, "a Hugging Face token", looks_random },
	{ "dop_v1_", "", 64, 64, "a DigitalOcean token", NULL },
	{ "dckr_pat_", "_-", 27, 0, "a Docker token", looks_random },
	{ "shpat_", "", 32, 32, "a Shopify token", NULL },
	{ "SG.", "_-.", 66, 67, "a SendGrid key", looks_random },
	{ "eyJ", "_-.", 40, 0, "a JSON web token", three_parts },
};

/* Whether some prefix may start with these three bytes: all that most of a text is asked. */
static uint8_t starts_prefix[1 << 14];

/* Reads a fourth byte as well, to get all in one load. */
static size_t slot_at(const char *text)
{
	uint32_t bytes, three;

	memcpy(&bytes, text, sizeof(bytes));
	memcpy(&three, "\xff\xff\xff", sizeof(three));
	return (bytes & three) * 0x9e3779b1u >> 18;
}

static size_t skip_plain(struct span text, size_t at)
{
	while (at + 7 < text.n &&
	       !(starts_prefix[slot_at(text.p + at)] | starts_prefix[slot_at(text.p + at + 1)] |
		 starts_prefix[slot_at(text.p + at + 2)] | starts_prefix[slot_at(text.p + at + 3)]))
		at += 4;
	while (at + 3 < text.n && !starts_prefix[slot_at(text.p + at)])
		at++;
	return at;
}

static void index_prefixes(void)
{
	for (size_t i = 0; i < COUNT_OF(shapes); i++)
		starts_prefix[slot_at(shapes[i].prefix)] = true;
}

static bool is_dummy(struct span rest)
{
	if (rest.n > 200)
		return false;
	return !span_skip(rest, "xX0_-/TB").n || span_ifind(rest, "example") ||
	       span_ifind(rest, "xxxxxxxx") || span_ifind(rest, "redacted") ||
	       span_ifind(rest, "placeholder") || span_find_word(rest, "your");
}

/* `resume` holds, for each shape, the length of text that is left where it is tried again. */
static bool match(struct secret *out, size_t *resume, struct span text)
{
	for (const struct shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
		struct span tail, rest;

		if (*shape->prefix != *text.p || !span_starts(text, shape->prefix) ||
		    (resume[shape - shapes] && text.n > resume[shape - shapes]))
			continue;
		tail = span_from(text, strlen(shape->prefix));
		rest = (struct span){ tail.p, run_length(tail, shape->extra) };
		resume[shape - shapes] = tail.n - rest.n + RETRIED;
		if (rest.n < shape->min || (shape->max && rest.n > shape->max) ||
		    (shape->confirm && !shape->confirm(&rest, tail)) || is_dummy(rest))
			continue;
		*out = (struct secret){ span_between(text.p, rest.p + rest.n), shape->kind };
		return true;
	}
	return false;
}

/* After a letter or digit a prefix is part of a word, unless that ends \n, %20 or a colour. */
static bool starts_word(struct span text, size_t at)
{
	if (!at || !is_alnum(text.p[at - 1]) || text.p[at] == '-')
		return true;
	return (at >= 2 && text.p[at - 2] == '\\') || (at >= 3 && text.p[at - 3] == '%') ||
	       (at >= 2 && text.p[at - 1] == 'm' &&
		(is_digit(text.p[at - 2]) || text.p[at - 2] == '['));
}

bool secret_find(struct secret *out, struct span text, size_t from)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	size_t resume[COUNT_OF(shapes)] = { 0 };

	pthread_once(&once, index_prefixes);
	for (size_t at = from; (at = skip_plain(text, at)) + 3 < text.n; at++) {
		if (text.p[at] == '-' && span_at(text, at + 5) != 'B')
			continue; /* rules and tables are full of dashes */
		if (starts_word(text, at) && match(out, resume, span_from(text, at)))
			return true;
	}
	return false;
}

const char *secret_mask(struct ctx *ctx, const char *text)
{
	const struct span whole = span_of(text);
	struct buf out = BUF(ctx);
	struct secret secret;
	const char *rest = text;

	while (secret_find(&secret, whole, (size_t)(rest - text))) {
		buf_put(&out, span_between(rest, secret.value.p));
		buf_puts(&out, "***");
		rest = secret.value.p + secret.value.n;
	}
	if (rest == text)
		return text;
	buf_puts(&out, rest);
	return buf_text(&out);
}

bool secret_skips_file(struct ctx *ctx, const char *path)
{
	const char *dot = strrchr(path_base(path), '.');

	return dot &&
	       span_ifind(
		       span_of(".png.jpg.jpeg.gif.webp.avif.mp4.mov.webm.mkv.wav.mp3.pdf.zip.gz.tgz.xz.zst."),
		       ctx_format(ctx, "%s.", dot));
}
