#include "common/markdown/link.h"

#include "common/base/buf.h"
#include "common/base/path.h"

const char *link_target(struct ctx *ctx, const char *from, struct span link)
{
	struct buf name = BUF(ctx);

	for (size_t i = 0; i < link.n && !is_one_of(link.p[i], "#?"); i++) {
		const int high = hex_value(span_at(link, i + 1)),
			  low = hex_value(span_at(link, i + 2));

		if (is_one_of(link.p[i], ":<{$@")) /* an address, or a placeholder */
			return NULL;
		if (link.p[i] == '%' && high >= 0 && low >= 0) {
			buf_putc(&name, (char)(16 * high + low));
			i += 2;
		} else if (link.p[i] != '\\') {
			buf_putc(&name, link.p[i]);
		}
	}
	/* A leading slash starts at the top of some site, which need not be the repository. */
	if (!name.n || span_starts(link, "/") || span_eq(link, "...") || span_eq(link, "…"))
		return NULL;
	return path_clean(ctx, path_join(ctx, path_dir(ctx, from), buf_text(&name)));
}
