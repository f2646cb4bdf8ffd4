#include "common/qa/database.h"

#include <stdlib.h>

#include "common/os/process.h"
#include "common/qa/expect.h"
#include "common/qa/mask.h"

#define OUTPUT_LIMIT ((size_t)1 << 20)

/* The session is read-only as well. These would act outside it, or are plainly meant to write. */
static bool is_forbidden(struct span word)
{
	static const char *const starts[] = {
		"pg_read",      "pg_ls",      "pg_stat_file",   "pg_stat_reset", "pg_terminate",
		"pg_cancel",    "pg_reload",  "pg_rotate",      "pg_promote",    "pg_create",
		"pg_drop",      "pg_logical", "pg_switch",      "pg_backup",     "pg_file",
		"pg_notify",    "pg_wal",     "pg_replication", "lo_",           "dblink",
		"query_to_xml", "sys_e"
	};
	struct span rest = word;

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (span_istarts(word, starts[i]))
			return true;
	return qa_take(&rest,
		       "insert|update|delete|merge|into|set_config|nextval|setval|load_file|load_extension|readfile|writefile") &&
	       !rest.n;
}

/* Why it is not a single statement that only reads, or NULL. */
static const char *database_objection(struct span sql)
{
	struct span start = span_skip(sql, " (");
	char quote = 0;

	if (!qa_take(&start, "select|with"))
		return "it is not a SELECT";
	for (size_t at = 0; at < sql.n; at++) {
		struct span word = { sql.p + at, 0 };
		const char c = sql.p[at];

		if (c == '\\' || c == '\n' || c == '\r' || !c)
			return "it has a backslash or a line break, which a client could take for a command";
		if (quote ? c == quote : is_one_of(c, "'\"`"))
			quote = (char)(quote ? 0 : c);
		if (!quote && (is_one_of(c, ";#$&") || span_starts(span_from(sql, at), "--") ||
			       span_starts(span_from(sql, at), "/*")))
			return "it has a second statement, a comment or a special quote";
		/* One dialect's brackets are quotes, and so could hide one of ours. */
		if (!quote && c == '[' &&
		    !span_starts(span_skip(span_from(sql, at + 1), "0123456789"), "]"))
			return "it has brackets";
		while (quote != '\'' &&
		       (is_alnum(span_at(sql, at + word.n)) || span_at(sql, at + word.n) == '_'))
			word.n++;
		if (word.n && is_forbidden(word))
			return "it could write, or reach outside the database";
		at += word.n ? word.n - 1 : 0;
	}
	return quote ? "it has an open quote" : NULL;
}

/* The format also shows the query as the last argument of its client. */
static struct span unwrap(struct span code)
{
	const char *select = span_ifind(code, "select ");

	if (select && select > code.p && is_one_of(select[-1], "'\"") &&
	    code.p[code.n - 1] == select[-1] &&
	    (span_starts(code, "psql ") || span_starts(code, "sqlite3 ") ||
	     span_starts(code, "mysql ")))
		code = span_between(select, code.p + code.n - 1);
	while (code.n && is_one_of(code.p[code.n - 1], "; "))
		code.n--;
	return code;
}

const char *database_read_check(struct span *sql, struct span *rows, struct ctx *ctx,
				struct span text)
{
	static const char *const marks[] = { "—", "→", "->", " - ", "–" };
	const char *mark = NULL, *objection;
	struct slot_text quoted;

	if (!qa_take_code(sql, &text))
		return "it does not start with a query in backticks";
	*sql = unwrap(*sql);
	objection = database_objection(qa_without_references(ctx, *sql));
	if (objection)
		return objection;
	for (size_t i = 0; !mark && i < COUNT_OF(marks); i++)
		if ((mark = qa_find(text, marks[i])))
			*rows = span_trim(span_between(mark + strlen(marks[i]), text.p + text.n));
	if (!mark || (span_trim(span_between(text.p, mark)).n && !qa_take(&text, "via")))
		return "no dash or arrow follows the query";
	text = *rows;
	if (!slot_take_text(&quoted, &text)) {
		rows->n -= span_at(*rows, rows->n - 1) == '.';
		return qa_json_template(ctx, *rows)
			       ? NULL
			       : "it expects no number, JSON, or text in backticks";
	}
	quoted.mark = (char)(qa_json_template(ctx, quoted.text) ? quoted.mark : '"');
	*rows = value_of_slot(ctx, &quoted);
	return qa_is_done(text) ? NULL : "words follow the result that it expects";
}

const char *database_connection(const struct qa_plan *plan, struct span words)
{
	static const char *const sets[][2] = { { QA_POSTGRES, "psql" },
					       { QA_MYSQL, "mysql" },
					       { QA_SQLITE, "sqlite3" } };
	const char *found = NULL;
	size_t count = 0;

	for (size_t i = 0; i < COUNT_OF(sets); i++) {
		bool whole = true, named = span_find(words, sets[i][1]);

		for (struct span rest = span_of(sets[i][0]), name; span_split(&name, &rest, ' ');) {
			whole &= qa_declares(plan, name);
			named |= span_find(words, span_dup(plan->ctx, name)) != NULL;
		}
		if (whole && named)
			return sets[i][0];
		found = whole ? sets[i][0] : found;
		count += whole;
	}
	return count == 1 ? found : NULL;
}

/* The query goes in on standard input, and passwords only through the environment. */
static struct process client_for(struct ctx *ctx, const char *connection, struct span sql,
				 uint32_t timeout_s)
{
	struct process client = { .timeout_ms = timeout_s * 1000, .output_limit = OUTPUT_LIMIT };
	const char *begin = "START TRANSACTION READ ONLY;\n", *path = getenv(QA_SQLITE);

	if (str_eq(connection, QA_POSTGRES)) {
		strings_add_all(ctx, &client.argv, "psql", "--no-psqlrc", "--no-password", "-qAt",
				"--set=ON_ERROR_STOP=1", NULL);
	} else if (str_eq(connection, QA_MYSQL)) {
		strings_add_all(ctx, &client.argv,
				program_find(ctx, "mysql") || !program_find(ctx, "mariadb")
					? "mysql"
					: "mariadb",
				"--no-defaults", "--batch", "--raw", "--skip-column-names",
				"--binary-mode", ctx_format(ctx, "--host=%s", getenv("MYSQL_HOST")),
				ctx_format(ctx, "--user=%s", getenv("MYSQL_USER")),
				ctx_format(ctx, "--database=%s", getenv("MYSQL_DATABASE")), NULL);
	} else {
		begin = "";
		strings_add_all(ctx, &client.argv, "sqlite3", "-init", "/dev/null", "-batch",
				"-bail", "-safe", "-readonly", "-cmd", ".timeout 2000",
				ctx_format(ctx, "%s%s", path && *path == '/' ? "" : "./", path),
				NULL);
	}
	client.input = span_of(ctx_format(ctx, "%s%.*s;\n", begin, SPAN_ARG(sql)));
	return client;
}

static bool could_not_connect(const struct process *client)
{
	return (str_eq(client->argv.v[0], "psql") && client->status == 2) ||
	       span_find(client->err, "unable to open") || span_find(client->err, "ERROR 20") ||
	       span_find(client->err, "ERROR 1045") || span_find(client->err, "ERROR 1049");
}

struct qa_verdict database_query(struct span *out, struct ctx *ctx, const char *dir,
				 const char *connection, struct span sql, uint32_t timeout_s)
{
	const char *objection = database_objection(sql);
	struct process client;

	if (objection)
		return (struct qa_verdict){
			QA_SKIP, NULL, ctx_format(ctx, "with its values filled in, %s", objection)
		};
	for (struct span rest = span_of(connection), name; span_split(&name, &rest, ' ');)
		if (!getenv(span_dup(ctx, name)))
			return (struct qa_verdict){ QA_NEED_INFO, "credentials",
						    ctx_format(ctx, "%.*s is not set",
							       SPAN_ARG(name)) };
	client = client_for(ctx, connection, sql, timeout_s);
	client.dir = dir;
	if (process_run(&client, ctx) < 0)
		return (struct qa_verdict){ QA_NEED_INFO, "tool", ctx->error };
	*out = span_trim(client.out);
	if (client.cut_short)
		return (struct qa_verdict){ QA_FAIL, NULL,
					    "the query took too long, or gave too much" };
	if (!client.status)
		return (struct qa_verdict){ QA_PASS, NULL, NULL };
	return could_not_connect(&client)
		       ? (struct qa_verdict){ QA_NEED_INFO, "service", span_trim(client.err).p }
		       : (struct qa_verdict){ QA_FAIL, NULL, span_trim(client.err).p };
}
