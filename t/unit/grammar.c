/* Each example in the grammar of QA plans is read by its own form. */
#include "common/qa/grammar.h"
#include "t/unit/tap.h"

static bool is_of_kind(const struct match *match, void *kind)
{
	return match->form->kind == *(const int *)kind;
}

static bool is_read(struct ctx *ctx, const struct forms *forms, const struct form *form)
{
	int kind = form->kind;
	const struct forms alone = { forms->title, forms->separators, form, 1 };
	const struct form_reader reader = { ctx, &alone, true, is_of_kind, &kind };
	const bool has_labels = forms == &trigger_forms || forms == &page_trigger_forms;

	for (struct span rest = span_of(form->example); rest.n; rest = span_from(rest, 1)) {
		if (form_take(&reader, &rest))
			return true;
		if (!has_labels)
			break;
	}
	return false;
}

int main(void)
{
	static const struct forms *const all[] = { &response_forms,   &trigger_forms,
						   &action_forms,     &page_forms,
						   &page_state_forms, &page_trigger_forms };
	struct ctx ctx = { 0 };

	for (size_t i = 0; i < COUNT_OF(all); i++)
		VEC_EACH (form, all[i])
			tap_check(is_read(&ctx, all[i], form), form->example);
	ctx_release(&ctx);
	return tap_done();
}
