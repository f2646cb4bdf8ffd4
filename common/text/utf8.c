#include "common/text/utf8.h"

uint32_t utf8_next(struct span *text)
{
	static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const struct span start = *text;
	const uint8_t lead = (uint8_t)*start.p;
	const size_t len = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t code = lead & (0xffu >> (len + 1));

	*text = span_from(start, 1);
	if (lead < 0x80)
		return lead;
	if (lead < 0xc2 || lead > 0xf4 || start.n < len)
		return UTF8_INVALID;
	for (size_t i = 1; i < len; i++) {
		if ((start.p[i] & 0xc0) != 0x80)
			return UTF8_INVALID;
		code = code << 6 | (start.p[i] & 0x3f);
	}
	if (code < smallest[len] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
		return UTF8_INVALID;
	*text = span_from(start, len);
	return code;
}

const char *utf8_find_invalid(struct span text)
{
	while (text.n) {
		const char *at = text.p;
		uint64_t eight = UINT64_MAX;

		if (text.n >= sizeof(eight))
			memcpy(&eight, text.p, sizeof(eight));
		if (!(eight & 0x8080808080808080))
			text = span_from(text, sizeof(eight));
		else if (utf8_next(&text) == UTF8_INVALID)
			return at;
	}
	return NULL;
}

void utf8_put(struct buf *out, uint32_t code)
{
	const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;

	buf_putc(out, (char)(tail ? 0xff80u >> tail | code >> 6 * tail : code));
	for (unsigned i = tail; i-- > 0;)
		buf_putc(out, (char)(0x80 | (code >> 6 * i & 0x3f)));
}

bool unicode_is_control(uint32_t code)
{
	return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
	       (code >= 0x2066 && code <= 0x2069) || code == 0xfeff || code == 0xfffe ||
	       code == 0xffff;
}
