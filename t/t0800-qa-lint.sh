#!/bin/sh
test_description='git loop-qa new, lint and redact'
. "$(dirname "$0")/lib.sh"

at_noon

finds() {
	git loop-qa lint --format json >"$OUT"
	test $? -le 1 && same "$(jq -r 'map(.rule | ltrimstr("qa-")) | unique | join(" ")' "$OUT")" "$*"
}

test_expect_success 'the example passes every rule' '
	new_plan && exits 0 git loop-qa lint && finds
'

while IFS='~' read -r script rules; do
	test_expect_success "$script: ${rules:-nothing}" 'new_plan && edit $QA "$script" && finds $rules'
done <<'EOF'
1s/Test Plan/Plan/~structure
/^- Base: /d~structure
s/`title` is `food`/`access-control-allow-credentials` is `true`/~
/^\*\*Blocked-by/d; s/Blocks:\*\* FE-01/Blocks:** none; no scenario is blocked by BLK-01/~
s/BLK-01: the/BLK-01:\xc2\xa0the/; s/### BLK/###\xc2\xa0BLK/; s/— `(app/—\xc2\xa0`(app/; s/\*\* \(FE\|BLK\)/**\xc2\xa0\1/; s/Impact on/Impact\xc2\xa0on/~
s/`{"title": "food"}`/`title=food`/~
s/a text box appears/"Name" is shown/~unrunnable
s/^## Detected Tools/## Source/~structure
s/^## Changes Summary/## X/; s/^## Detected Tools/&\ncurl\n## Changes Summary/~structure
s/ — `(app.py:3)`//~blocker
/Impact on/d~blocker
/^\*\*Blocked-by/d~blocker
s/Blocks:\*\* FE-01/&, BE-07/~blocker
/^\*\*Blocked-by/d; s/Blocks:\*\* FE-01/Blocks:** none/~
s/^### BE-01/### BE-1/~scenario-id
s/^### BE-01/### BE-02/~scenario-id
/^## BE Test/d~scenario-id
/\*\*Steps/,/Rename/d~field
s/POST \/lists/send it/~field unrunnable
s/201, `title`/made, `title`/~field unrunnable
/No token/d~edge-cases
s/ (app.py:12)//~grounding
s/ (app.py:5)//~grounding
s/app.py:12/app.py:21/~citation
s/app.py:12/gone.py:1/~citation
s/(app.py:12)/(app.py:1-5; app.py:2, 7)/; s/201,/`201`,/; s/token: /token → /~
s/201, \(.*\) (app/201\n  - \1 (app/; s/^## Source/## Users\nNone.\n&/; s/^- \*\*Method/- **Target:** API\n&/~
s/^- \(\*\*.*\)/\n\1/; s/^  - /- /~
s/Lists can be made/TODO/~placeholder
s/Make a list/<scenario name>/~placeholder
s/Make a list/Make a todo list of <b>/~
/^## Setup/,/QA_TOKEN. —/d~credential setup
s|`http://127.0.0.1:8765`|`127.0.0.1:8765`|~setup
s/^## Source/**Required databases:**\n- `PGHOST`\n&/~setup
s/^## Source/**Required databases:**\n- `DATABASE_URL`\n&/~setup
s/127.0.0.1:8765/example.com/~host
s/127.0.0.1:8765/localhost@example.com/~host
s|POST /lists|POST http://example.com/lists|~host
s/127.0.0.1:8765/app.localhost/~
s/\$QA_TOKEN/$API_KEY/~credential setup-name
s/\$QA_TOKEN/TOKEN/~credential setup-name
s/\$QA_TOKEN/$token/~credential setup-name unrunnable
s/\$QA_TOKEN/{{token}}/~credential setup-name unrunnable
s/^- \*\*Method/- **Preconditions:** POST \/login with `{"password": "x"}`\n&/~credential
s/(app.py:12)/(path:line)/~placeholder unrunnable
s/^- \*\*Payload.*/&\n- **Note:** `mysql -u me -phunter2`/~credential
s/^- \*\*Payload.*/&\n- **DB Check:** `SELECT * FROM lists` — 1/~db-connection select-star
s/^- \*\*Payload.*/&\n- **DB Check:** `SELECT COUNT(*) FROM lists` — 1/~db-connection
s/`title` is `food`/`flags[0].key` is `x`/~masked
s/`title` is `food`/`token` is a string/~masked
s/`title` is `food`/`token` is present, `author` is `me`/~
s/ — no mailbox.*//~out-of-scope
s/^- The e-mail/### The e-mail/~out-of-scope
/^| yes | no/d~state-table
s/refused | BE-01/ | /~state-table
/^## Blockers/,/Blocks:/d; /Blocked-by/d~no-blockers
/^### BE-01/,/Without/d~empty-section setup-name
s/`{"title": "food"}`/`{title}x`/; s/Without `title`/Payload `{}`/~payload
s/^## Source/**Required databases:**\n- `mcp__db`\n&/~mcp
s/Open `.lists.1`/Run `docker compose up`/~harness-scope
s/Click "Rename"/Test the form/~vague
s/No token/An expired token/~unrunnable
EOF

test_expect_success 'the name needs a real date and a slug' '
	for name in 2026-02-30-lists-test-plan.md 2026-02-03-Lists-test-plan.md lists.md; do
		new_plan && git mv $QA docs/testing/plans/$name && finds filename || return 1
	done
'

test_expect_success 'citations are looked up in the same snapshot, also by lint-artifacts' '
	new_plan && git commit -qm Plan && edit app.py "5,\$d" && exits 1 git loop-qa lint $QA &&
	exits 0 git loop-qa lint --rev HEAD && exits 1 lint-artifacts $QA && has "$OUT" qa-citation &&
	git rm -qf $QA && exits 2 git loop-qa lint
'

test_expect_success 'new fills in what it can, and never overwrites' '
	hosted && git switch -qc my-lists && exits 0 git loop-qa new "Lists & <More>!" &&
	plan=docs/testing/plans/$(date +%F)-lists-more-test-plan.md && has $plan "Type: branch my-lists" &&
	has $plan "Base: main" && has $plan "HTTP client: curl" && exits 1 git loop-qa lint &&
	has "$OUT" qa-placeholder && echo mine >>$plan && exits 1 git loop-qa new lists more && has $plan mine
'

test_expect_success 'with --range it lists what has changed' '
	code "a TODO.py" Work && code app.txt More && exits 2 git loop-qa new x --range main..nope && exits 1 git loop-qa new x --range main..main &&
	exits 0 git loop-qa new x --range main..HEAD && ranged=docs/testing/plans/$(date +%F)-x-test-plan.md && has $ranged "Type: commits main..HEAD" &&
	has $ranged "- \`a TODO.py\`: added" && has $ranged "- \`app.txt\`: changed" && has $ranged "WebDriver:" && git rm -qf $ranged
'

test_expect_success 'a draft commits freely, and only new errors are kept off a protected branch' '
	git commit -qam Draft && git push -q origin my-lists && exits 1 git push origin my-lists:main &&
	has "$ERR" qa-placeholder && git push -q --no-verify origin my-lists:main &&
	code $plan "A note." && git push -q origin my-lists:main
'

test_expect_success 'it shows how to write what does not run' '
	new_plan && edit $QA "s/.title. is .food./the list is of 3 elements/" && exits 0 git loop-qa lint &&
	has "$OUT" "write it like: \`items\` has exactly 3 element" && has "$ERR" "FE-01 is left to a person" && has "$ERR" "write it like"
'

test_expect_success 'redact' '
	new_plan && cat >../reply <<-\EOF &&
	HTTP/1.1 200 OK
	Set-Cookie: sid=hide1
	Access-Control-Allow-Credentials: true
	Location: /next?page=2&api_key=hide2

	{"author": "kept", "monkey": 1, "APIKeys": ["hide3"], "user": {"resetURLs": "hide4", "xCsrf": "hide5"},
	 "echo": "{\"token\": \"hide9\"}", "form": "password=hide10&a=1",
	 "note": "Bearer hide6, db://me:hide7@host and hide\"8"}
	EOF
	exits 0 env QA_TOKEN=hide\"8 git loop-qa redact $QA <../reply && lacks "$OUT" hide &&
	for part in "\"author\": \"kept\"" "\"monkey\": 1" "Credentials: true" page=2; do has "$OUT" "$part" || return 1; done &&
	echo "admin: hide" | exits 0 git loop-qa redact && lacks "$OUT" hide &&
	echo "<p>hide</p>" | exits 0 git loop-qa redact && lacks "$OUT" hide && has "$OUT" withheld
'

# page <line>...: the example plan, with a scenario of these lines as FE-02.
page() {
	new_plan && printf '%s\n' "$@" "" >../lines && edit $QA "/^## BE Test/{e cat ../lines
}" && { git loop-qa lint >"$OUT" 2>&1 || test $? = 1; }
}

test_expect_success 'one round names everything that is not understood, each on its line' '
	page "### FE-02: Tidy" "- **Preconditions:** a list exists" "- **Steps:**" \
		"  1. Open \`/\`, wiggle \"A\" and jiggle \"B\"" "  2. Drag \"C\"" \
		"- **Expected:** \"D\" is shown, \"E\" pops up, \"F\" is tidy (app.py:1)" "- **Edge cases:**" \
		"  - On a phone: \"G\" glows (app.py:1)" "  - Reload: \"D\" (app.py:1)" &&
	for words in "a list exists" wiggle jiggle Drag "pops up" "is tidy" "its trigger" glows; do
		same "$(grep -c "$words.*qa-unrunnable" "$OUT")" 1 || return 1
	done &&
	same "$(grep -c qa-unrunnable "$OUT")" 8
'

while IFS='~' read -r field line offer; do
	test_expect_success "for $line it offers $offer" '
		page "### FE-02: x" "- **Steps:** Open \`/\`" "- **Expected:** \"A\" is shown (app.py:1)" "- **$field:** $line" &&
		has "$OUT" "write it like: $offer ("
	'
done <<'EOF'
Expected~the same error "Invalid email" is shown~"Invalid email" is shown
Expected~"Invalid email" is never shown~"Invalid email" is gone
Expected~"Tea" isn't shown~"Tea" is gone
Expected~the user stays on the login page~the URL is `/notes`
Preconditions~Logged in as `$QA_TOKEN` (see FE-01)~signed in as in FE-01
Preconditions~nobody is logged in~user is signed out
EOF

test_expect_success 'a wrong password is no credential in a scenario about one' '
	for case in "0 Wrong password" "1 Invalid quantity"; do
		page "### FE-02: ${case#? }" "- **Steps:** Open \`/\` and fill Password with \`nope\`" "- **Expected:** \"A\" is shown" &&
		same "$(grep -c qa-credential "$OUT")" ${case%% *} || return 1
	done
'

test_done
