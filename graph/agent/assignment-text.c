/* An assignment in Markdown. What people wrote is quoted, so that it cannot pass for our words. */
#include "common/text/escape.h"
#include "graph/agent/assignment.h"

#define MOST_FINDINGS 40
#define LONGEST_LINE 2000
#define LONGEST_QUOTATION 12000
/* Linux takes 128 KiB in one argument. */
#define LONGEST_BODY 100000

static void put_line(struct buf *out, const char *format, ...) PRINTF_LIKE(2, 3);

static void put_line(struct buf *out, const char *format, ...)
{
	put_terminal(out,
		     span_excerpt(out->ctx, span_of(FORMATTED(out->ctx, format)), LONGEST_LINE));
	buf_putc(out, '\n');
}

static void put_heading(struct buf *out, const char *title)
{
	buf_printf(out, "\n## %s\n\n", title);
}

/* Each line gets `before`. `whole` says where the rest is, if it is too long. */
static void put_lines(struct buf *out, const char *before, const char *text, const char *whole)
{
	const size_t length = strlen(text);
	struct span rest = { text, length < LONGEST_QUOTATION ? length : LONGEST_QUOTATION };

	for (struct span line; span_split(&line, &rest, '\n');) {
		buf_puts(out, before);
		put_terminal_lines(out, line);
		buf_putc(out, '\n');
	}
	if (length > LONGEST_QUOTATION)
		put_line(out, "(the rest is in %s)", whole);
}

static void put_introduction(struct buf *out, const struct assignment *assignment)
{
	const struct item *item = assignment->item;
	const struct strings *instructions = &item->project->policy->instructions;

	put_line(out, "# Work item %s: %s", item->id, assignment->title);
	buf_putc(out, '\n');
	put_line(out, "It is at the step %s. %s", assignment->node->id,
		 assignment->node->description);
	put_line(out,
		 "Its specs are in %s/; read them first. Paths start at the top of the repository.",
		 item->dir);
	if (instructions->n)
		put_line(out, "Follow this project's conventions, in: %s",
			 strings_join(out->ctx, instructions, ", "));
	if (assignment->description) {
		put_heading(out, "What was asked for");
		put_lines(out, "> ", assignment->description, item->dir);
	}
	if (assignment->setback) {
		put_heading(out, "Why the last session did not count");
		put_lines(out, "> ", assignment->setback, "the output of 'git loop-work'");
	}
}

static void put_task(struct buf *out, const struct assigned_task *task)
{
	put_heading(out, "The next task");
	put_line(out, "Do this one task of %s. What it depends on is done.", task->path);
	buf_putc(out, '\n');
	put_lines(out, "> ", task->text, task->path);
	if (task->criteria.n)
		buf_puts(out, "\nIt must meet:\n\n");
	VEC_EACH (criterion, &task->criteria)
		put_line(out, "- %s: %s", criterion->source, criterion->text);
	VEC_EACH (test, &task->tests) {
		buf_putc(out, '\n');
		put_line(out,
			 test->commands.n ? "It is tested by %s, which runs:"
					  : "It is tested by %s, by hand.",
			 test->name);
		if (test->commands.n)
			buf_putc(out, '\n');
		VEC_EACH (command, &test->commands)
			put_lines(out, "    ", *command, "the testing plan");
	}
}

static void put_products(struct buf *out, const struct assignment *assignment)
{
	if (assignment->products.n)
		put_heading(out, "What to produce");
	VEC_EACH (product, &assignment->products)
		put_line(out, "- %s%s%s%s", strings_join(out->ctx, &product->paths, " or "),
			 product->sections.n ? ", with the sections: " : "",
			 strings_join(out->ctx, &product->sections, "; "),
			 product->needs_ticks ? ", with every box done and ticked" : "");
	if (assignment->unstarted && !assignment->is_unattended)
		buf_printf(
			out,
			"\nFirst run `git loop-advance %s`, which starts it from its template.\n",
			assignment->item->id);
}

static void put_in_force(struct buf *out, const struct shipped_list *all)
{
	if (!all->n)
		return;
	put_heading(out, "What these files must go on doing");
	buf_puts(
		out,
		"These requirements have shipped, and their tests will be run. One that is to change needs a new\ncriterion with '_Supersedes:_ <its id>' under it. 'git loop-spec -- <path>' lists those of other files.\n\n");
	for (size_t i = 0; i < all->n && i < MOST_FINDINGS; i++)
		put_line(out, "- %s: %s", all->v[i]->stated->id, all->v[i]->text);
	if (all->n > MOST_FINDINGS)
		put_line(out, "- and %zu more", all->n - MOST_FINDINGS);
}

static void put_findings(struct buf *out, const struct assignment *assignment)
{
	const struct findings *findings = &assignment->findings;

	if (findings->n || assignment->stale)
		put_heading(out, "Open findings");
	for (size_t i = 0; i < findings->n && i < MOST_FINDINGS; i++)
		put_line(out, "- %s [%s%s]",
			 span_excerpt(out->ctx,
				      span_of(finding_line(out->ctx, &findings->v[i], "")), 400),
			 findings->v[i].rule,
			 findings->v[i].severity == SEVERITY_WARNING ? ", warning" : "");
	if (findings->n > MOST_FINDINGS)
		put_line(out, "- and %zu more", findings->n - MOST_FINDINGS);
	if (assignment->stale)
		put_line(out, "- %s", assignment->stale);
}

static void put_feedback(struct buf *out, const struct assignment *assignment)
{
	if (assignment->feedback.n)
		put_heading(out, "Feedback from reviewers, newest first");
	VEC_EACH (review, &assignment->feedback) {
		buf_puts(out, review == assignment->feedback.v ? "" : "\n");
		put_line(out, "%s, at %s (%s):", (*review)->by, (*review)->node,
			 (*review)->outcome);
		put_lines(out, "> ", (*review)->reason, (*review)->path);
	}
	if (assignment->comments.n)
		put_heading(out, "Comments on single lines");
	VEC_EACH (each, &assignment->comments) {
		const bool is_long = strchr(each->comment->text, '\n');

		put_line(out, "- %s:%u: %s (%s)", each->comment->path, (unsigned)each->line,
			 is_long ? "as follows" : each->comment->text, each->review->by);
		if (is_long)
			put_lines(out, "  > ", each->comment->text, each->review->path);
	}
}

static void put_background(struct buf *out, const struct assignment *assignment)
{
	if (assignment->diff) {
		put_heading(out, "The code so far");
		put_lines(out, "    ", assignment->diff, "");
	}
	if (assignment->guidance) {
		put_heading(out, "How to do it well");
		put_lines(out, "", assignment->guidance, ".the-loop/templates/guidance/");
	}
	if (assignment->questions.n)
		put_heading(out, "Open questions");
	VEC_EACH (question, &assignment->questions) {
		buf_puts(out, question == assignment->questions.v ? "" : "\n");
		put_line(out, "From %s:", question->source);
		put_lines(out, "> ", question->text, question->source);
	}
}

static void put_steps(struct buf *out, const struct assignment *assignment)
{
	put_heading(out, "What to type");
	buf_printf(
		out,
		"This lists what your files still lack. Leave their locking to git-loop, and ignore its 'next:':\n\n    %s\n\n",
		assignment->check);
	if (assignment->is_unattended) {
		buf_printf(
			out,
			"Only edit files%s, and then end your turn. git-loop runs the tests, advances and commits\n"
			"all that you have changed, so leave no scratch files behind.\n",
			assignment->task ? ", tick each task that you have finished" : "");
	} else {
		buf_puts(out, "When you have done it:\n\n");
		VEC_EACH (step, &assignment->steps) {
			const struct strings lines =
				next_lines(out->ctx, &(struct next_steps){ step, 1, 0 });

			VEC_EACH (line, &lines)
				buf_printf(out, "%s%s\n",
					   line == lines.v && action_table[step->action].first
						   ? ""
						   : "    ",
					   *line);
		}
		buf_puts(out, "\nCarry on until a person is awaited.\n");
	}
	buf_puts(
		out,
		"\nIf you cannot go on without an answer, do not guess. Write '- [ ] <your question>' under\n"
		"'## Open questions', in a file of the item that is not approved yet, and stop.\n"
		"\nReviews, selections, skips and forces are a person's: never make one. Never edit decisions/,\n"
		".the-loop/ or a 'status:' line. An edit to an approved spec sends it back to its reviewer.\n");
}

const char *assignment_text(const struct assignment *assignment)
{
	struct buf out = BUF(assignment->item->ctx);

	put_introduction(&out, assignment);
	if (assignment->is_sent_back)
		buf_puts(
			&out,
			"\nA reviewer has asked for changes. Make those first; they are quoted below.\n");
	if (assignment->task)
		put_task(&out, assignment->task);
	else
		put_products(&out, assignment);
	put_in_force(&out, &assignment->in_force);
	put_findings(&out, assignment);
	put_feedback(&out, assignment);
	put_background(&out, assignment);
	if (out.n > LONGEST_BODY) {
		out.n = (size_t)(span_find_last((struct span){ out.p, LONGEST_BODY }, '\n') -
				 out.p);
		buf_printf(
			&out,
			"\n\n(This is cut short. 'git loop-work %s --format json' has all of it.)\n",
			assignment->item->id);
	}
	put_steps(&out, assignment);
	return buf_text(&out);
}
