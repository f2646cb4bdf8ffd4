/* SARIF 2.1.0, for code scanning. */
#include "common/report/report.h"
#include "common/text/escape.h"

static const char *level_of(enum severity severity)
{
	return severity == SEVERITY_INFO ? "note" : severity_name(severity);
}

/* Results are streamed, so the two objects around them are opened here and closed at the end. */
static void put_begin(struct buf *out, const struct style *style)
{
	static const struct json_break breaks[] = { { "rules", .before_each = "\n  " }, { 0 } };
	json_t *rules = json_array();

	(void)style;
	for (const struct rule_info *rule = rule_table; rule < rule_table + RULE_COUNT; rule++)
		json_array_append_new(rules, json_pack("{s:s,s:{s:s},s:{s:s}}", "id", rule->name,
						       "shortDescription", "text", rule->summary,
						       "defaultConfiguration", "level",
						       level_of(rule->severity)));
	buf_puts(out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
		      "\"version\": \"2.1.0\", \"runs\": [{\n\"tool\": ");
	put_json(out,
		 json_pack("{s:{s:s,s:s,s:o}}", "driver", "name", "git-loop", "version",
			   LOOP_VERSION, "rules", rules),
		 breaks);
	buf_puts(out, ",\n\"results\": [\n");
}

static void put_result(struct buf *out, const struct report *report, const struct verdict *verdict,
		       const struct finding *finding)
{
	struct buf uri = BUF(out->ctx);
	json_t *location, *properties;

	put_uri_path(&uri, finding->path);
	location = json_pack("{s:{s:{s:s},s:{s:I}}}", "physicalLocation", "artifactLocation", "uri",
			     buf_text(&uri), "region", "startLine", (json_int_t)finding->line);
	properties = json_pack("{s:o,s:s,s:o}", "workItem", json_from(report->item), "node",
			       verdict->node, "subject", json_from(finding->subject));
	buf_puts(out, "  ");
	put_json(out,
		 json_pack("{s:s,s:s,s:{s:o},s:[o],s:o}", "ruleId", finding->rule, "level",
			   level_of(finding->severity), "message", "text",
			   json_from(finding->message), "locations", location, "properties",
			   properties),
		 NULL);
}

static void put_report(struct buf *out, const struct style *style, const struct report *report,
		       size_t before)
{
	const char *separator = "";

	(void)before;
	VEC_EACH (verdict, &report->verdicts) {
		VEC_EACH (finding, &verdict->findings) {
			if (!finding_is_notable(style, verdict, finding))
				continue;
			buf_puts(out, separator);
			put_result(out, report, verdict, finding);
			separator = ",\n";
		}
	}
}

static void put_end(struct buf *out, const struct style *style, const struct totals *totals)
{
	(void)style;
	(void)totals;
	buf_puts(out, "\n]}]}\n");
}

const struct format format_sarif = { "sarif", put_begin, put_report, ",\n", put_end };
