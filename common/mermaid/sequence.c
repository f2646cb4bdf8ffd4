/*
 * The grammar of a sequence diagram, and the rules on activating, creating and destroying that
 * Mermaid enforces as it parses. Each parse function returns false once the diagnosis is settled.
 */
#include "common/mermaid/sequence-lexer.h"

#define MAX_DEPTH 64  /* beyond it the diagram is accepted */
#define MAX_ACTORS 64 /* beyond it only the grammar is checked */

struct actor {
	const char *name;
	size_t length;
	uint32_t activations;
	bool introduced;
};

struct open_block {
	enum seq_token kind;
	const char *start;
};

struct sequence {
	struct seq_lexer lexer;
	struct diagnosis *diagnosis;
	const char *statement; /* where the current one starts */
	bool after_semicolon;  /* it follows one on the same line */

	struct open_block blocks[MAX_DEPTH];
	size_t depth;

	struct actor actors[MAX_ACTORS];
	size_t actor_count;
	bool lost_track;             /* of the actors' states */
	const struct actor *created; /* these two wait for their message */
	const struct actor *destroyed;
};

static const char reserved_word[] =
	"a keyword such as end, loop, note, link or actor cannot name a participant: rename it";

static bool at(const struct sequence *seq, enum seq_token token)
{
	return seq->lexer.token == token;
}

static bool take(struct sequence *seq, enum seq_token token)
{
	if (!at(seq, token))
		return false;
	mermaid_seq_next(&seq->lexer);
	return true;
}

static bool fail(struct sequence *seq, const char *message)
{
	return reject(seq->diagnosis, seq->statement, message);
}

/* What follows a semicolon and does not parse was most likely meant as text. */
static bool syntax_error(struct sequence *seq, const char *message)
{
	if (seq->after_semicolon)
		message = "a semicolon ends the statement: use a comma, or write it as #59;";
	return fail(seq, message);
}

/* Rejects a statement that needs a participant here. */
static bool no_actor(struct sequence *seq, const char *usage)
{
	return syntax_error(seq, seq->lexer.token >= SEQ_SETTING ? reserved_word : usage);
}

/* Rejects a statement that breaks a rule on the actors' states, if we still know them. */
static bool require(struct sequence *seq, bool holds, const char *message)
{
	return holds || seq->lost_track || fail(seq, message);
}

static bool end_statement(struct sequence *seq, const char *usage)
{
	return at(seq, SEQ_NEWLINE) || at(seq, SEQ_EOF) || syntax_error(seq, usage);
}

/* Never returns NULL. */
static struct actor *find_actor(struct sequence *seq, const char *name, const char *end)
{
	size_t length = (size_t)(end - name);

	while (length > 0 && is_space(name[length - 1]))
		length--;
	for (size_t i = 0; i < seq->actor_count; i++) {
		struct actor *actor = &seq->actors[i];

		if (actor->length == length && !memcmp(actor->name, name, length))
			return actor;
	}
	if (seq->actor_count == MAX_ACTORS) {
		seq->lost_track = true;
		return &seq->actors[0];
	}
	seq->actors[seq->actor_count] = (struct actor){ .name = name, .length = length };
	return &seq->actors[seq->actor_count++];
}

/* Takes the name in a message or a note, or returns NULL. */
static struct actor *take_actor(struct sequence *seq)
{
	struct actor *actor;

	if (!at(seq, SEQ_ACTOR))
		return NULL;
	actor = find_actor(seq, seq->lexer.start, seq->lexer.next);
	actor->introduced = true;
	mermaid_seq_next(&seq->lexer);
	return actor;
}

/* Returns the end of the " as Alias" at p, or NULL. */
static const char *alias_end(const char *p)
{
	if (!is_blank(*p))
		return NULL;
	p = after_nocase(p + count_blanks(p), "as");
	return p && is_space(*p) ? seq_text_end(p) : NULL;
}

/*
 * Takes a keyword and the name after it, which follows other rules than a name in a message.
 * A declaration may add @{ settings } and an alias. Returns NULL if there is no such name.
 */
static struct actor *take_subject(struct sequence *seq, bool declaration)
{
	const char *name = seq->lexer.next + count_blanks(seq->lexer.next);
	const char *end = name + strcspn(name, "<>:,;@ \t\n");
	const char *rest = alias_end(end);

	if (end == name || *name == '#')
		return NULL;
	if (starts_with(end, "@{")) {
		rest = strchr(end, '}');
		if (!rest || memchr(name, '-', (size_t)(end - name)))
			return NULL;
		rest = alias_end(rest + 1) ? alias_end(rest + 1) : rest + 1;
	}
	if (rest && !declaration)
		return NULL;
	if (!rest) {
		end += strcspn(end, "<>:,;@\n");
		if (*end && *end != '\n' && *end != ';') /* may be part of a comment */
			while (end > name && *end != '#')
				end--;
		if (end == name)
			return NULL;
		rest = end;
	}
	seq->lexer.next = rest;
	mermaid_seq_next(&seq->lexer);
	return find_actor(seq, name, end);
}

static bool parse_participant(struct sequence *seq, bool create)
{
	static const char usage[] =
		"a participant needs a plain id, with any other text in an alias: participant A as Any: text";
	struct actor *actor = at(seq, SEQ_PARTICIPANT) ? take_subject(seq, true) : NULL;

	if (!actor)
		return syntax_error(seq, usage);
	if (create) {
		if (!require(seq, !actor->introduced,
			     "create names a participant that already exists: use a new id"))
			return false;
		seq->created = actor;
	}
	actor->introduced = true;
	return end_statement(seq, usage);
}

static bool deactivate(struct sequence *seq, struct actor *actor)
{
	if (actor->activations == 0)
		return require(
			seq, false,
			"a participant that is not active is deactivated: activate it first, and deactivate it once only, even across branches");
	actor->activations--;
	return true;
}

/* Parses activate, deactivate or destroy. */
static bool parse_change(struct sequence *seq)
{
	static const char usage[] = "activate, deactivate and destroy take one participant's id";
	const enum seq_token verb = seq->lexer.token;
	struct actor *actor = take_subject(seq, false);

	if (!actor)
		return syntax_error(seq, usage);
	if (verb == SEQ_ACTIVATE)
		actor->activations++;
	else if (verb == SEQ_DESTROY)
		seq->destroyed = actor;
	else if (!deactivate(seq, actor))
		return false;
	return end_statement(seq, usage);
}

static bool check_lifetimes(struct sequence *seq, const struct actor *from, const struct actor *to)
{
	const struct actor *created = seq->created;
	const struct actor *destroyed = seq->destroyed;

	if (created) {
		seq->created = NULL;
		return require(
			seq, to == created,
			"the message after create must go to the new participant: move create down");
	}
	seq->destroyed = NULL;
	return require(
		seq, !destroyed || from == destroyed || to == destroyed,
		"the message after destroy must involve that participant: put destroy before its last message");
}

static bool parse_message(struct sequence *seq)
{
	static const char usage[] = "a message needs an arrow, a receiver and a colon: A->>B: text";
	struct actor *from = take_actor(seq);
	struct actor *to;
	enum seq_token change;

	if (!from)
		return no_actor(seq,
				"a statement must start with a keyword or a sender: A->>B: text");
	if (take(seq, SEQ_CENTRAL))
		seq->lost_track = true;
	if (!take(seq, SEQ_ARROW))
		return syntax_error(
			seq,
			"a statement is unknown or has no valid arrow: write A->>B: text, all on one line");
	change = seq->lexer.token;
	if (take(seq, SEQ_CENTRAL))
		seq->lost_track = true;
	else if (!take(seq, SEQ_PLUS))
		take(seq, SEQ_MINUS);
	to = take_actor(seq);
	if (!to)
		return no_actor(seq, usage);
	if (!take(seq, SEQ_TEXT))
		return syntax_error(seq, usage);
	if (change == SEQ_PLUS)
		to->activations++;
	if (change == SEQ_MINUS && !deactivate(seq, from))
		return false;
	return check_lifetimes(seq, from, to);
}

static bool parse_note(struct sequence *seq)
{
	static const char usage[] =
		"a note needs a place and a colon: Note right of A: text, or Note over A,B: text";
	const bool over = take(seq, SEQ_OVER);

	if (!over && !take(seq, SEQ_BESIDE))
		return syntax_error(seq, at(seq, SEQ_ARROW) ? reserved_word : usage);
	if (!take_actor(seq) || (over && take(seq, SEQ_COMMA) && !take_actor(seq)))
		return no_actor(seq, usage);
	if (over && at(seq, SEQ_COMMA))
		return syntax_error(
			seq, "a note spans two participants at most: name the first and the last");
	return take(seq, SEQ_TEXT) || syntax_error(seq, usage);
}

static bool parse_menu(struct sequence *seq)
{
	if (at(seq, SEQ_ARROW))
		return syntax_error(seq, reserved_word);
	return (take_actor(seq) && take(seq, SEQ_TEXT)) ||
	       no_actor(seq, "a link needs a participant and a colon: link A: Name @ address");
}

static bool parse_autonumber(struct sequence *seq)
{
	if (!take(seq, SEQ_OFF) && take(seq, SEQ_NUMBER))
		take(seq, SEQ_NUMBER);
	return end_statement(
		seq, "autonumber takes only off, or a start and a step, with no space after them");
}

static bool inside(const struct sequence *seq, enum seq_token kind)
{
	return seq->depth > 0 && seq->blocks[seq->depth - 1].kind == kind;
}

static bool open_block(struct sequence *seq)
{
	if (seq->depth == MAX_DEPTH)
		return give_up(seq->diagnosis);
	seq->blocks[seq->depth++] = (struct open_block){ seq->lexer.token, seq->lexer.start };
	return take(seq, seq->lexer.token);
}

static bool open_branch(struct sequence *seq, enum seq_token parent, const char *if_outside)
{
	return inside(seq, parent) ? take(seq, seq->lexer.token) : syntax_error(seq, if_outside);
}

static bool close_block(struct sequence *seq)
{
	if (at(seq, SEQ_ARROW))
		return syntax_error(seq, reserved_word);
	if (seq->depth == 0)
		return syntax_error(seq, "end closes no block: remove it, or open one above");
	seq->depth--;
	return true;
}

static bool parse_statement(struct sequence *seq)
{
	const enum seq_token token = seq->lexer.token;

	if (inside(seq, SEQ_BOX) && token != SEQ_PARTICIPANT && token != SEQ_DESTROY &&
	    token != SEQ_END)
		return syntax_error(seq, "a box holds only participants: close it with end first");
	switch (token) {
	case SEQ_OTHER: /* Mermaid skips a stray character between statements */
	case SEQ_SETTING:
		return take(seq, token);
	case SEQ_PARTICIPANT:
		return parse_participant(seq, false);
	case SEQ_CREATE:
		return take(seq, token) && parse_participant(seq, true);
	case SEQ_ACTIVATE:
	case SEQ_DEACTIVATE:
	case SEQ_DESTROY:
		return parse_change(seq);
	case SEQ_NOTE:
		return take(seq, token) && parse_note(seq);
	case SEQ_MENU:
		return take(seq, token) && parse_menu(seq);
	case SEQ_AUTONUMBER:
		return take(seq, token) && parse_autonumber(seq);
	case SEQ_BOX:
	case SEQ_BLOCK:
	case SEQ_ALT:
	case SEQ_PAR:
	case SEQ_CRITICAL:
		return open_block(seq);
	case SEQ_ELSE:
		return open_branch(
			seq, SEQ_ALT,
			"else belongs directly in an alt block: use alt, or end the inner block");
	case SEQ_AND:
		return open_branch(
			seq, SEQ_PAR,
			"and belongs directly in a par block: use par, or end the inner block");
	case SEQ_OPTION:
		return open_branch(
			seq, SEQ_CRITICAL,
			"option belongs directly in a critical block: use critical, or end the inner block");
	case SEQ_END:
		return take(seq, token) && close_block(seq);
	default:
		return parse_message(seq);
	}
}

void mermaid_check_sequence(struct diagnosis *diagnosis, const char *text)
{
	struct sequence seq = { .lexer.next = text, .diagnosis = diagnosis, .statement = text };

	mermaid_seq_next(&seq.lexer);
	if (!take(&seq, SEQ_HEADER)) {
		fail(&seq, "unknown diagram type: write sequenceDiagram");
		return;
	}
	while (!at(&seq, SEQ_EOF)) {
		const char *p = seq.statement = seq.lexer.start;

		if (take(&seq, SEQ_NEWLINE))
			seq.after_semicolon = *p == ';' && p[1 + count_blanks(p + 1)] != '\n';
		else if (!parse_statement(&seq))
			return;
	}
	if (seq.depth > 0)
		reject(diagnosis, seq.blocks[seq.depth - 1].start,
		       "a block such as loop, alt or opt is never closed: add end on a line of its own");
}
