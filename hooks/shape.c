#include "hooks/shape.h"

#include "common/markdown/inline.h"
#include "common/markdown/section.h"
#include "common/text/pattern.h"

/* Brackets with that inside, which are no link. */
#define BRACKETS(inside) "\\K\\[(" inside ")\\](?![(\\[:])(?![\\s\\S]*^\\[\\g-1\\]:)"
/* "[Brief Title]", and neither a list nor an id such as "[US1]". */
#define NAME BRACKETS("\\pL[^\\]\\n,\\d]{3,}")
#define SENTENCE BRACKETS("\\pL+ \\pL++ (?:[^\\[\\]\\n]|\\[[^\\]\\n]*\\])*+")
#define BRACED "\\K\\{\\{[A-Z][A-Z_\\d]+\\}\\}"
#define LINE_START "^[ \\t>]*+(?:(?:[-*+]|\\d+[.)]|#+)[ \\t]+)?"

/* Brackets mean many things, so these are only the forms that templates have. */
static const char *const blanks[] = {
	/* All of a line, or a sentence that is all of the value after a bold label. */
	LINE_START "(?:" NAME "|" BRACED "|(?:\\*\\*[^*\\n]+\\*\\*:?[ \\t]*)?" SENTENCE ")[ \\t]*$",
	/* All of the title of the file, of a story or of a requirement. */
	"^(?:# [^:\\n]+:|#+ [^\\n]*?(?:Story|Requirement) \\d+ ?[-:]) +(?:" NAME "|" BRACED
	")(?= *(?:$|\\())",
	/* Words in lower case that say what to write, perhaps with an example. A quoted message is
	   none. */
	"(?<![\\w\\]\"'“‘])" BRACKETS("\\p{Ll}+(?: \\p{Ll}+)++(?:, e\\.g\\.[^\\[\\]\\n]*)?"),
	"(?:MUST|SHALL|shall|\\*\\*(?:Given|When|Then)\\*\\*) " BRACKETS("\\p{Ll}[\\p{Ll}/]+"),
	":[* ]+" BRACKETS("e\\.g\\.[^\\[\\]\\n]*"),
	/* A task that has only its number. */
	"^[ \\t]*[-*+] \\K\\[[ xX]\\] (?:[\\d.]+[ \\t]*$|\\{\\{[A-Z][A-Z_\\d]+\\}\\})",
};

int shape_vet(struct ctx *ctx, const struct args *args)
{
	VEC_EACH (setting, args)
		if ((str_eq(setting->name, "matches") || str_eq(setting->name, "lacks")) &&
		    pattern_check(ctx, setting->value) < 0)
			return -1;
	if (!args_get(args, "each") == !args_get(args, "has"))
		return 0;
	return fail(ctx, "'each' and 'has' go together");
}

static void blank(char *text, const struct doc *doc, uint32_t first, uint32_t last)
{
	for (size_t at = doc_line_start(doc, first), end = doc_line_start(doc, last + 1); at < end;
	     at++)
		text[at] = text[at] == '\n' ? '\n' : ' ';
}

/* Backticks stay, so that what stands beside a span of code is not taken for a whole line. */
static void blank_code(char *text, const struct doc *doc)
{
	VEC_EACH (block, &doc->blocks) {
		struct span rest = block->text, code;

		if (block->kind == BLOCK_CODE)
			blank(text, doc, block->first, block->last);
		else
			while (inline_next_code(&code, &rest))
				memset(text + doc_offset(doc, code.p), '`', code.n);
	}
}

/* At the same offsets, without comments, feedback and what no approval covers. */
static struct span subject_of(struct call *call, const struct doc *doc)
{
	const struct strings names = args_all(call->ctx, call->args, "unbound");
	const struct sections unbound = sections_named(call->ctx, doc, &names);
	char *text = span_dup(call->ctx, doc->plain);

	VEC_EACH (section, &doc->feedback)
		blank(text, doc, section->line, section->end_line);
	VEC_EACH (section, &unbound)
		blank(text, doc, (*section)->line, (*section)->end_line);
	if (args_get(call->args, "prose"))
		blank_code(text, doc);
	return (struct span){ text, doc->plain.n };
}

static void check_pattern(struct call *call, const struct artifact *artifact, const char *pattern,
			  bool wanted)
{
	const struct span subject = subject_of(call, artifact->doc);
	const char *path = artifact->entry.path, *say = args_get(call->args, "say");
	struct span found;

	if (pattern_find(&found, call->ctx, pattern, subject) < 0)
		report_finding(&call->sink, RULE_ARTIFACT_UNREADABLE, path, 1, pattern, "%s",
			       call->ctx->error);
	else if (wanted && !found.p)
		report_finding(&call->sink, RULE_PATTERN_MISSING, path, 1, pattern, "%s",
			       say ? say
				   : ctx_format(call->ctx, "nothing matches '%s'; add what does",
						pattern));
	else if (!wanted && found.p)
		report_finding(
			&call->sink, RULE_PATTERN_FOUND, path,
			doc_line_of(artifact->doc, artifact->doc->plain.p + (found.p - subject.p)),
			span_excerpt(call->ctx, found, 60), "'%s': %s",
			span_excerpt(call->ctx, found, 60),
			say ? say : "this must not be left; remove it");
}

static void check_blanks(struct call *call, const struct artifact *artifact)
{
	const struct doc *doc = artifact->doc;
	char *text = span_dup(call->ctx, subject_of(call, doc));
	struct span first = { 0 }, found;

	blank_code(text, doc);
	for (size_t i = 0; i < COUNT_OF(blanks); i++) {
		if (pattern_find(&found, call->ctx, blanks[i],
				 (struct span){ text, doc->plain.n }) < 0) {
			report_finding(
				&call->sink, RULE_ARTIFACT_UNREADABLE, artifact->entry.path, 1, "",
				"it has too many brackets to search for blanks; shorten or split it");
			return;
		}
		if (found.p && (!first.p || found.p < first.p))
			first = found;
	}
	if (first.p)
		report_finding(
			&call->sink, RULE_PLACEHOLDER, artifact->entry.path,
			doc_line_of(doc, doc->plain.p + (first.p - text)),
			span_excerpt(call->ctx, first, 60),
			"'%s' is a blank of the template; fill in each one, or put it in backticks if it is meant",
			span_excerpt(call->ctx, first, 60));
}

static void check_each(struct call *call, const struct artifact *artifact, const char *outer,
		       const char *inner)
{
	const struct strings outside = args_all(call->ctx, call->args, "outside");
	const struct section *end = artifact->doc->sections.v + artifact->doc->sections.n;

	VEC_EACH (section, &artifact->doc->sections) {
		bool found = !span_istarts(inline_from_word(section->title), outer) ||
			     section_is_within(call->ctx, section, &outside);

		for (const struct section *below = section + 1;
		     !found && below < end && below->line <= section->end_line; below++)
			found = span_istarts(inline_from_word(below->title), inner) &&
				!section_is_empty(call->ctx, below);
		if (!found)
			report_finding(&call->sink, RULE_SECTION_MISSING, artifact->entry.path,
				       section->line, span_excerpt(call->ctx, section->title, 100),
				       "'%s' has no '%s' under it; add one, a level deeper",
				       span_excerpt(call->ctx, section->title, 60), inner);
	}
}

void shape_check(struct call *call, const struct artifact *artifact)
{
	VEC_EACH (setting, call->args)
		if (str_eq(setting->name, "matches") || str_eq(setting->name, "lacks"))
			check_pattern(call, artifact, setting->value,
				      str_eq(setting->name, "matches"));
	if (args_get(call->args, "no-blanks"))
		check_blanks(call, artifact);
	if (args_get(call->args, "filled") &&
	    section_is_empty(call->ctx, &(struct section){ .body = artifact->doc->blocks }))
		report_finding(&call->sink, RULE_SECTION_EMPTY, artifact->entry.path, 1, "",
			       "it holds only headings and placeholders; fill it in");
	if (args_get(call->args, "each") && artifact->doc->sections.n)
		check_each(call, artifact, args_get(call->args, "each"),
			   args_get(call->args, "has"));
}
