#include "graph/view/document.h"

#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/edit/template.h"

static void write_html(struct buf *out, const struct page *page)
{
	const bool has_filter = str_eq(page->v[0].role, "filtered");
	struct buf title = BUF(out->ctx), body = BUF(out->ctx);

	put_markup(&title, page->v[0].phrases.v[0].text);
	page_write_html(&body, page);
	buf_put(out, template_fill(out->ctx, template_shipped("page.html"),
				   (const struct setting[]){
					   { "title", buf_text(&title) },
					   { "scripts", has_filter ? "'unsafe-inline'" : "'none'" },
					   { "body", buf_text(&body) },
					   { "filter",
					     has_filter ? template_shipped("filter.html") : "" },
					   { 0 } }));
}

void document_write(struct buf *out, const struct page *page, const char *format,
		    struct terminal terminal)
{
	if (str_eq(format, "html"))
		write_html(out, page);
	else if (str_eq(format, "markdown"))
		page_write_markdown(out, page, SIZE_MAX);
	else
		page_write_text(out, page, terminal);
}

const char *repository_name(const struct repo *repo)
{
	return path_base(repo->work_tree ? repo->work_tree : repo->git_dir);
}
