/* The first form that matches is taken, so the narrower ones come first. */
#include "common/qa/grammar.h"

#define FORMS(title, separators, table)                                                            \
	{                                                                                          \
		title, separators, table, COUNT_OF(table)                                          \
	}

#define BODY "[the] [response|json] [body]"
#define HAS "[" BODY " has]"
#define A_HEADER "[the] [response] (header <header>|<header> header)"
#define FIELD_WORD "(field|key|property)"
#define ELEMENTS "(element|elements|item|items|entry|entries)"
#define EVERY "(every|each) (item|element|entry) [(of|in) <parent>] has"

/* clang-format off */
static const struct form responses[] = {
	{ CLAUSE_TYPE, "<key> is [a|an] [json] <type>", "`id` is `number`", "It has that type. For the word as a value, use quotes" },
	{ CLAUSE_TYPE, HAS " (a|an) (<type> <key>|<key> <type>) [field]", "has a numeric `id`", NULL },
	{ CLAUSE_TYPE, BODY " [is] [a|an] [json] <type>", "JSON array", "The body has that type" },
	{ CLAUSE_EQUALS, HAS " <key> ([is] equal to|is|equals|==|=) <value>", "`total` is 2", "It has that value" },
	{ CLAUSE_EQUALS, HAS " <key> <string>", "`status` \"active\"", NULL },
	{ CLAUSE_EQUALS, BODY " [is|:] <json>", "`{\"id\": 1}`", "The body is that JSON" },
	{ CLAUSE_ECHOED, "[the] <field> is echoed [back] [unchanged]", "title is echoed unchanged", "It has the value that was sent" },
	{ CLAUSE_CONTAINS, "<key> (contains|includes) <value>", "`tags` contains `new`", "The string, array or object holds that" },
	{ CLAUSE_PRESENT, "<key> [" FIELD_WORD "] ([is] present|exists)", "`id` is present", "The key is there" },
	{ CLAUSE_PRESENT, "(<parent>|" BODY ") has [a|an|the] <key> [" FIELD_WORD "]", "has an `error` field", NULL },
	{ CLAUSE_PRESENT, "(<parent>|" BODY ") (contains|includes) [a|an|the] <key> " FIELD_WORD, "`flags[0]` includes a `key` field", NULL },
	{ CLAUSE_ABSENT, "<key> [" FIELD_WORD "] ([is] absent|is not present)", "`password` is absent", "The key is not there" },
	{ CLAUSE_ABSENT, "[(<parent>|" BODY ") has] no <key> (" FIELD_WORD "|[" FIELD_WORD "] in the (response|body))", "no `password` field", NULL },
	{ CLAUSE_EVERY, EVERY " [a|an] <key> [" FIELD_WORD "] [[equal to|=] <value>]", "every item has `id`",
	  "So has each element of the array that was named last, or of the body. An empty one shows nothing" },
	{ CLAUSE_ALSO, "[a|an] <key> [" FIELD_WORD "]", "an `error` field", "After \"with\", or in a list after \"has\": that key too" },
	{ CLAUSE_COUNT, "(<key>|" BODY ") [has|is|contains] [[an] array of] [exactly] <n> " ELEMENTS, "`items` has exactly 1 element", "The array has so many" },
	{ CLAUSE_COUNT, "(<key>|" BODY ") [is] [an] empty [json] (array|list)", "`items` is an empty array", "It has none" },
	{ CLAUSE_AT_LEAST, "(<key>|" BODY ") [has|contains] at least <n> " ELEMENTS, "at least 3 items", "It has no fewer" },
	{ CLAUSE_AT_LEAST, "(<key>|" BODY ") [is] [a] (non-empty|nonempty) [json] (array|list)", "`items` is a non-empty array", "It has some" },
	{ CLAUSE_EMPTY_BODY, "([an] empty [response] body|no body|[the] [response] body is empty)", "empty body", "There is no body" },
	{ CLAUSE_BODY_TEXT, "[the] [response] body (contains|includes) <string>", "body contains \"Welcome\"", "The body, JSON or not, has that text" },
	{ CLAUSE_HEADER, "[a|the] [response] [header] <header line> [header]", "`Location: /notes`", "The header has that value" },
	{ CLAUSE_HEADER, A_HEADER " (is|equals|==|=) <value>", "`Allow` header is `GET`", NULL },
	{ CLAUSE_HEADER_CONTAINS, A_HEADER " (contains|includes) <value>", "`Cache-Control` header contains `no-store`", "Its value holds that text" },
	{ CLAUSE_HAS_HEADER, A_HEADER " ([is] present|exists|is set)", "`ETag` header is present", "The header is there" },
	{ CLAUSE_HAS_HEADER, "[has|sets] (a|an) <header> header", "a `Set-Cookie` header", NULL },
	{ CLAUSE_NO_HEADER, "(no <header> header|" A_HEADER " ([is] absent|is not present))", "no `Server` header", "It is not" },
};

#define WITHOUT "(no|without|missing|drop|omit) [a|an|the]"
#define IS_MISSING "([is] missing|dropped|omitted)"
#define SET_TO "[set to|to|is|=]"

static const struct form triggers[] = {
	{ TRIGGER_PAYLOAD, "[set] (payload|body|json) <code>", "Payload `{}`", "That payload" },
	{ TRIGGER_PAYLOAD, "<json>", "Empty title `{\"title\": \"\"}`", NULL },
	{ TRIGGER_REQUEST, "<request>", "`GET /api/notes/3`", "That request, with the main one's headers. With the same verb it has the payload too" },
	{ TRIGGER_VERB, "<verb> instead of <old verb>", "PUT instead of GET", "That verb" },
	{ TRIGGER_PATH, "<path>", "Unknown note (`/api/notes/9999`)", "That path" },
	{ TRIGGER_QUERY, "<query>", "`?limit=0`", "That query" },
	{ TRIGGER_ANONYMOUS, WITHOUT " ((authorization|auth) header|[auth|bearer] token|authentication|authorization|auth|credentials)", "No token",
	  "No header that holds a credential, and no cookie" },
	{ TRIGGER_ANONYMOUS, "(unauthenticated|anonymous) [request|user|caller]", "Unauthenticated request", NULL },
	{ TRIGGER_CREDENTIAL, "<credential>", "Invalid token `Bearer nope`", "That as the Authorization header" },
	{ TRIGGER_VARIABLE, "<variable>", "Another account's token `$QA_OTHER_TOKEN`", "That in place of the one variable in the headers" },
	{ TRIGGER_HEADER, "[set] [header|headers] <header line> [header]", "Header `Accept: text/csv`", "That header" },
	{ TRIGGER_HEADER, "[set] (header <header>|<header> header) " SET_TO " <value>", "`Accept` header set to `text/csv`", NULL },
	{ TRIGGER_NO_HEADER, "(" WITHOUT " (header <header>|<header> header)|(header <header>|<header> header) " IS_MISSING ")", "No `Accept` header", "Without that header" },
	{ TRIGGER_NO_PAYLOAD, "(" WITHOUT "|empty) (payload|body)", "No body", "No payload" },
	{ TRIGGER_DROP, "(" WITHOUT " [[payload] key|field] <field> [key|field]|[[payload] key|field] <field> " IS_MISSING ")", "Missing email",
	  "The JSON or form payload without that key" },
	{ TRIGGER_SET, "[set] [[payload] key|field] <field> (set to|to|is|=) <value>", "`tags` set to `[]`", "With that key set" },
	{ TRIGGER_SET_OR_LABEL, "[set] [[payload] key|field] <field> <value>", "Password `nope`", NULL },
	{ TRIGGER_SET, "(empty|blank) <field>", "Empty title", "With an empty string there" },
	{ TRIGGER_SET, "<field> (of|with) <n> (characters|chars)", "Title of 101 characters", "With so many letters there" },
	{ TRIGGER_REPEAT, "(repeat|repeated) [the] [same] [request|call|<verb>]", "Already deleted (repeat the request)", "The main request again" },
	{ TRIGGER_REPEAT, "(same (payload|request|body) [a second time|again|twice]|a second time)", "Same payload a second time", NULL },
	{ TRIGGER_KEEP, "keep <key> as <word>", "keep `id` as ID", "`{ID}` then stands for that value of the reply" },
};

#define WHERE "[the] (<part> [[with|for] <place>]|<place> [<part>|panel|card])"
#define IN "[(in|on|under|next to) " WHERE "]"
#define A_FIELD "(<name>|[the] <words> (field|box|input|dropdown))"
#define A_BOX "[the] (<text> [checkbox|box]|<words> (checkbox|box))"

static const struct form actions[] = {
	{ PAGE_CLICK, "(click|tap|press) [on] [the] (<role> <text>|<text> [<role>]) " IN, "Click \"Sign In\"", "Clicks what has that name and role. Without a role: the button, the link or else the text" },
	{ PAGE_CLICK, "(click|tap) [on] ([the] <words> <role>|<name>) " IN, "Click the Delete button in the row \"Milk\"", NULL },
	{ PAGE_OPEN, "(open|go to|navigate to|visit) [the <words> page [at]] <path> [in (the|a) browser]", "Open `/notes`", "Loads that page" },
	{ PAGE_OPEN, "(open|go to|navigate to|visit) the <words> page [in (the|a) browser]", "Open the login page",
	  "Loads the path that the scenario's Area has in backticks, else `/login`. The home page is `/`" },
	{ PAGE_FILL, "(fill [in]|set) [the] <words> [field] (with|to) <text> " IN, "Fill Email with `$QA_EMAIL`", "Replaces the text of the field with that label" },
	{ PAGE_FILL, "(type|enter) <text> (into|in) " A_FIELD " " IN, "Type `Milk` into Title", NULL },
	{ PAGE_FILL, "(clear|empty) " A_FIELD " " IN, "Clear Title", "Empties it" },
	{ PAGE_CHOOSE, "(choose|select) <text> (from|in|as|for) " A_FIELD " " IN, "Select \"High\" from Priority", "Picks that option, or that radio button of the group" },
	{ PAGE_CHOOSE, "(choose|select) <name> <text> " IN, "Choose Priority \"High\"", NULL },
	{ PAGE_TICK, "(tick " A_BOX "|check [the] <words> (checkbox|box)) " IN, "Tick \"Remember me\"", "Makes sure that the box is ticked" },
	{ PAGE_UNTICK, "(untick|uncheck) " A_BOX " " IN, "Untick \"Remember me\"", "Or that it is not" },
	{ PAGE_ALSO, "[the] <words> [field] with <text>", "Password with `$QA_PASSWORD`", "After a Fill and \"and\": another field" },
	{ PAGE_PRESS, "press [the] <keystroke> [key]", "Press Enter", "Presses it where the cursor is" },
	{ PAGE_ACCEPT, "(accept|confirm) the (dialog|alert|confirmation)", "Accept the dialog", "Answers the browser's own dialog. So does a click on \"OK\"" },
	{ PAGE_DISMISS, "(dismiss|cancel) the (dialog|alert|confirmation)", "Dismiss the dialog", "The same for \"Cancel\"" },
	{ PAGE_SHOWS, "wait (for|until) <text> [appears|to appear|is shown] " IN, "Wait for \"Saved\"", "Waits until the page shows that" },
	{ PAGE_SHOWS, "(verify|check|confirm) [that] <text> (appears|is (shown|visible|displayed)) " IN, "Verify that \"Saved\" is shown", NULL },
	{ PAGE_RELOAD, "(reload|refresh) [the page]", "Reload", "Loads the page again" },
	{ PAGE_BACK, "(go|navigate|browser) back", "Go back", "The browser's back button" },
	{ PAGE_FORWARD, "((go|navigate|browser) forward|forward)", "Go forward", "Its forward button" },
	{ PAGE_OFFLINE, "go offline", "Go offline", "Cuts the network" },
	{ PAGE_ONLINE, "go [back] online", "Go online", "Restores it" },
	{ PAGE_WITHIN, "in " WHERE, "In \"Billing\", click \"Save\"", "The rest of the line is done there" },
};

#define SUBJECT "[<selector>|" WHERE "|[the] <words> page]"
#define A_TEXT "[(the|a|an) [<word>]|[the|a|an] [error|success] message] <text> [message|error|toast|banner|heading|text|button|link]"
#define SHOWN "(shown|visible|displayed|listed)"

static const struct form page_clauses[] = {
	{ PAGE_READS, "<selector> (reads <text>|is empty)", "`#total` reads \"3\"", "The element's whole text is that, or nothing" },
	{ PAGE_SHOWS, "(<selector>|(the|a) <part>) (is " SHOWN "|is open|opens|appears)", "the dialog is open", "It can be seen" },
	{ PAGE_HIDES, "(<selector>|the <part>) (is (hidden|closed|gone|not " SHOWN ")|closes|disappears)", "`#spinner` is hidden", "It cannot" },
	{ PAGE_HAS_ROW, "[" WHERE " (has|shows|lists|contains)] a [new] [table] row [with|for] <texts> [appears|is " SHOWN "] [in the (table|list)]", "the table has a row with \"Milk\", \"2\"", "One row has a cell with each text" },
	{ PAGE_HAS_NO_ROW, "[" WHERE " (has|shows)|there is] no row [with|for] <texts>", "no row with \"Milk\"", "None has" },
	{ PAGE_COUNTS, "(<selector>|" WHERE ") (has|shows|lists) [exactly] <n> (row|rows|item|items)", "the table has 3 rows", "It has so many, without its heading" },
	{ PAGE_SHOWS, A_TEXT " [still] (is [still] " SHOWN "|appears) " IN, "\"Saved\" is shown", "That text can be seen, as whole words. What is typed into a field does not count" },
	{ PAGE_SHOWS, SUBJECT " [still] (shows|lists|displays|contains|says) " A_TEXT " " IN, "the page shows \"Welcome\"", NULL },
	{ PAGE_SHOWS, "[[the] user] sees " A_TEXT " " IN, "the user sees \"Welcome\"", NULL },
	{ PAGE_HIDES, A_TEXT " [row] (is (hidden|gone|removed|(not|no longer) " SHOWN ")|disappears|does not appear) [(in|from) " WHERE "]", "\"Milk\" is gone", "It cannot be seen" },
	{ PAGE_HIDES, SUBJECT " (does not (show|list|contain)|no longer (shows|lists)) " A_TEXT, "the list does not show \"Milk\"", NULL },
	{ PAGE_ALSO, A_TEXT, "the note \"Private\"", "Alone, or after \"shows\" and \"and\": that is shown too" },
	{ PAGE_AT, "([[the] user] [is] redirected|redirects) to <path>", "redirected to `/login`", "The address has that path, and that query if one is given" },
	{ PAGE_AT, "([the] url is|[[the] user] (stays|lands) on) <path>", "the URL is `/notes`", NULL },
	{ PAGE_TITLE, "[the] page title is <text>", "the page title is \"Notes\"", "The title of the window" },
	{ PAGE_VALUE, A_FIELD " ((has [the] value|is|holds|reads) <text>|is (empty|cleared))", "Title is empty", "The field holds that, or the list has it chosen" },
	{ PAGE_ENABLED, "([the] <words> (button|field)|<name>) is enabled", "\"Save\" is enabled", "It can be used" },
	{ PAGE_DISABLED, "([the] <words> (button|field)|<name>) is disabled", "the Save button is disabled", "It cannot" },
	{ PAGE_TICKED, A_BOX " is (ticked|checked)", "\"Remember me\" is ticked", "The box is ticked" },
	{ PAGE_UNTICKED, A_BOX " is (unticked|unchecked|not (ticked|checked))", "\"Remember me\" is not ticked", "It is not" },
};

#define USER "[[the] user] [is]"
#define SIGNED_OUT USER " (not (logged|signed) in|(logged|signed) out|unauthenticated)"

static const struct form page_states[] = {
	{ PAGE_AS_IN, "[" USER " (signed|logged) in] as in <scenario>", "signed in as in FE-01", "The preconditions and the steps of that scenario" },
	{ PAGE_SIGNED_OUT, SIGNED_OUT, "user is signed out", "Nothing, since the profile is new" },
};

static const struct form page_triggers[] = {
	{ PAGE_FILL, "<words> [set to|is] <text>", "Password `nope`", "The steps, with that in the field that one of them fills or chooses" },
	{ PAGE_FILL, "((missing|empty|blank|no|without) <words>|<words> [is] (left empty|left blank|empty|missing))", "Missing email", "With that field empty" },
	{ PAGE_OFFLINE, "(no network [connection]|no connection|offline)", "No network connection", "With the network cut before the last step" },
	{ PAGE_SIGNED_OUT, SIGNED_OUT, "User not logged in", "No preconditions, and the steps only up to the first Open" },
	{ PAGE_OPEN, "[open] <path>", "Unknown note `/notes/9999`", "The preconditions, and then only that page" },
	{ PAGE_INSTEAD, "instead", "Instead, click \"Cancel\"", "The actions that follow, in place of the last step" },
	{ PAGE_THEN, "(afterwards|after that)", "Afterwards, click \"Undo\"", "The actions that follow, after the steps. Reload, back and forward need no such word" },
};
/* clang-format on */

const struct forms response_forms =
	FORMS("What a response must be", ",|;|:|—|–|- |. |and|with", responses);
const struct forms trigger_forms =
	FORMS("Triggers of a BE edge case", ",|;|(|)|—|and|on|at", triggers);
const struct forms action_forms = FORMS("Steps in a browser", ",|;|. |and|then", actions);
const struct forms page_forms = FORMS("What a page must show", ",|;|—|. |and", page_clauses);
const struct forms page_state_forms =
	FORMS("Preconditions in a browser, beside steps", ",|;|. |and|then", page_states);
const struct forms page_trigger_forms =
	FORMS("Triggers of an FE edge case", ",|;|(|)|—|and", page_triggers);

void grammar_put(struct buf *out)
{
	static const struct forms *const all[] = { &response_forms, &trigger_forms,
						   &action_forms,   &page_state_forms,
						   &page_forms,     &page_trigger_forms };

	for (size_t i = 0; i < COUNT_OF(all); i++) {
		forms_put(out, all[i]);
		buf_putc(out, '\n');
	}
	slots_put(out);
}
