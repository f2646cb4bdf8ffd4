#!/bin/sh
test_description='git loop-qa run, against a real app and real databases'
. "$(dirname "$0")/lib.sh"

at_noon

need sqlite3 psql mysql
if ! command -v python3 >/dev/null || ! command -v curl >/dev/null; then
	skip_all='python3 and curl are needed'
	test_done
fi

# Servers that will not run as root need a folder that others can reach.
SERVERS=$(mktemp -d) && chmod 777 "$SERVERS"
POSTGRES=$(dirname "$(find /usr/lib/postgresql -name initdb 2>/dev/null | tail -1)")
test -x "$POSTGRES/initdb" && test_set_prereq POSTGRES
PATH=$PATH:/usr/sbin && need mariadbd
stop_servers() {
	# shellcheck disable=SC2046
	kill $(cat "$SERVERS"/*.pid 2>/dev/null) $(head -1 "$SERVERS"/pg/postmaster.pid 2>/dev/null) 2>/dev/null && sleep 1
	rm -rf "$SERVERS"
}
finally stop_servers
export QA_TOKEN=open-sesame

start_app() {
	rm -f "$HOME/port" && { python3 "$TEST_DIR/data/server.py" "$HOME/port" "$HOME/requests" >/dev/null 2>&1 & } &&
		echo $! >"$SERVERS/app.pid" && soon "$HOME/port" && BASE=http://127.0.0.1:$(cat "$HOME/port")
}

# plan <field>...: a plan of one scenario, whose fields are "Label: text". $SETUP adds to its Setup.
plan() {
	printf '# Test Plan: x\n## Setup\n**Base URL:** `%s`\n\n**Required environment variables:**\n- `QA_TOKEN`\n\n%b\n' \
		"$BASE" "${SETUP-}" >plan.md && printf '## BE Test Scenarios\n### BE-01: x\n' >>plan.md &&
		printf '%b\n' "$@" | sed 's/^\([A-Z][A-Za-z ]*\):/- **\1:**/' >>plan.md && : >"$HOME/requests"
}

# gives <exit status> <status, or kind of NEED_INFO, of each check>...
gives() {
	result=$1 && shift && exits "$result" git loop-qa run plan.md --format json --timeout "${LIMIT:-20}" &&
		same "$(jq -r '[.[].checks[] | .kind // .status] | join(" ")' "$OUT")" "$*"
}

sent() {
	same "$(xargs <"$HOME/requests")" "$*"
}

test_expect_success 'the example, in each format and in its report' '
	start_app && new_plan && edit $QA "s|http://127.0.0.1:8765|$BASE|" && exits 3 git loop-qa run $QA --format json &&
	same "$(jq -r "map(.id, .status, .kind // empty) | join(\" \")" "$OUT")" "FE-01 NEED_INFO tool BE-01 PASS" &&
	exits 0 git loop-qa run $QA --only BE-01 --format tap && has "$OUT" "ok 1 - BE-01" &&
	edit $QA "s/is .food./is \`<b>|\`/" && exits 1 git loop-qa run $QA --format junit &&
	python3 -c "import sys, xml.dom.minidom as x; x.parse(sys.stdin)" <"$OUT" && has "$OUT" "<failure" &&
	report=docs/testing/reports/$(date +%F)-lists-report.md && has $report "### QA-001: BE-01" && has $report "\\<b\\>\\|"
'

while IFS='~' read -r status expected; do
	test_expect_success "$status: $expected" '
		plan "Method: GET /echo" "Headers: Authorization: Bearer \$QA_TOKEN" "Expected: $expected" &&
		gives "$(case $status in PASS) echo 0 ;; FAIL) echo 1 ;; *) echo 3 ;; esac)" $status &&
		! grep -r open-sesame "$OUT" docs/testing/reports
	'
done <<'EOF'
PASS~`200 OK`, JSON object, `n` is `1`, `tags` contains `a` and `tags[0]` is `a`; `x` is absent (a.py:1)
PASS~200, `Content-Type: application/json`, no `Location` header, `seen` is present
FAIL~201, and some words
FAIL~200, `tags` is `["a", "b"]`
FAIL~200, `crumb` is `true`
FAIL~200, empty array
FAIL~200, `x` is present
SKIP~200, and the list looks right
SKIP~200, `n` is `1` unless it rains
SKIP~200, `seen` is `anything`
SKIP~200, `token` is `x`
SKIP~it works
SKIP~`200 {"a": 1}`
PASS~200, `Content-Type` header is present, header `Set-Cookie` is absent
FAIL~200, header `Content-Type` is absent
SKIP~200, `Content-Type` is absent
SKIP~200, no `Content-Type: application/json` header
SKIP~200, `tags.name` is absent
SKIP~200, `typo.name` is absent
PASS~200 with an `n` field, body has a `tags` array and a numeric `n`; `n` is `number`, `tags[0]` "a", `n` equal to 1
FAIL~200, `n` is `string`
FAIL~200, `n` is "1"
FAIL~200, the list looks right, and `n` is 2
SKIP~200, no `x` field and an `n` field
FAIL~200, has `n`, `tags` and `x`
PASS~200, `tags` has exactly 1 element, at least 1 item, no `x` field
FAIL~200, `tags` has 2 elements
FAIL~200, `tags` is an array, every item has `id`
SKIP~200, every item has `id`
FAIL~200, empty body
PASS~200, `tags` is a non-empty array, no `x` in the response
FAIL~200, no `n` in the response
PASS~200, body contains "tags", `content-type` is `application/json`, `Content-Type` header contains `json`
FAIL~200, `access-control-allow-credentials` is `true`
EOF

test_expect_success 'captures, cookies and every kind of trigger' '
	plan "Preconditions:\n  1. POST /login, keep \`token\` as KEY\n  2. POST /lists with \`{\"title\": \"a\"}\`, keep \`id\` as ID" \
		"Method: POST /echo" "Headers: \`Authorization: Bearer {KEY}\`" "Payload:\n  ~~~\n  {\"a\": 1, \"b\": 2}\n  ~~~" \
		"Expected: 200, \`crumb\` is \`true\`" "Edge cases:
  - GET /lists/{ID} → 200, \`id\` is \`{ID}\`
  - No token: 200, \`crumb\` is \`false\`, \`seen\` is \`\"\"\`
  - \`a\` set to \`x\` and without \`b\`: 200, \`got\` is \`{\"a\": \"x\"}\`
  - Header \`Authorization: other\`: 200, \`seen\` is \`other\`" &&
	gives 0 PASS PASS PASS PASS PASS && ! grep -E "made-up|crumbs" "$OUT"
'

# sends <trigger> <what the report says was sent, or nothing>
sends() {
	plan "Preconditions: none; it is fresh" "Method: POST /echo?a=1" "Headers: Authorization: Bearer \$QA_TOKEN" "Payload: \`$PAYLOAD\`" \
		"Writes: nothing" "Expected: 200" "Edge cases:\n  - $1: 200 or 401 or 404" && git loop-qa run plan.md --format json >"$OUT"
	same "$(jq -r '.[0].checks[1].sent // "" | sub(", Authorization from QA_TOKEN"; " +")| gsub("`"; "") | sub(", Content-Type: [^,]*"; "")' "$OUT")" "$2"
}

PAYLOAD='{"first_name": "a", "n": 1}'
while IFS='~' read -r trigger request; do
	test_expect_success "the trigger: $trigger" 'sends "$trigger" "$request"'
done <<'EOF'
Unknown (`/lists/0`)~POST /lists/0 +, payload {"first_name": "a", "n": 1}
Another list, `GET /lists/2`~GET /lists/2 +
`?b=2`~POST /echo?b=2 +, payload {"first_name": "a", "n": 1}
Empty first name `{"first_name": ""}`~POST /echo?a=1 +, payload {"first_name": ""}
A wrong first name `b`, and n 2~POST /echo?a=1 +, payload {"first_name": "b", "n": 2}
Missing first name~POST /echo?a=1 +, payload {"n": 1}
First name of 3 characters~POST /echo?a=1 +, payload {"first_name": "xxx", "n": 1}
Invalid token `Bearer nope`~POST /echo?a=1, Authorization: ***, payload {"first_name": "a", "n": 1}
Unauthenticated request (no token)~POST /echo?a=1, payload {"first_name": "a", "n": 1}
GET instead of POST~GET /echo?a=1 +
Repeat the request~POST /echo?a=1 +, payload {"first_name": "a", "n": 1}
Another user (repeat the request)~
Bob sends `/echo?a=1`~
With $QA_TOKEN `?b=2`~
No token `/lists/0`~POST /lists/0, payload {"first_name": "a", "n": 1}
Unauthenticated on `/lists/0`~POST /lists/0, payload {"first_name": "a", "n": 1}
First name is `{}`~POST /echo?a=1 +, payload {"first_name": {}, "n": 1}
Empty body~POST /echo?a=1 +
Missing first name and n~
Another user with the same payload~
Repeat with another token~
Without `X-A: b`~
Missing colour~
A wrong id `abc`~
POST /echo twice~
GET on `/lists/2`~GET /lists/2 +
GET with no token~GET /echo?a=1
Try to delete `/lists/2`~
Post to another list (`/lists/2`)~POST /lists/2 +, payload {"first_name": "a", "n": 1}
An admin on `/lists/2`~
Logged-out visitor (`/lists/2`)~
Logged-out visitor (no token)~POST /echo?a=1, payload {"first_name": "a", "n": 1}
Unknown token `/tokens/9`~POST /tokens/9 +, payload {"first_name": "a", "n": 1}
Without a colour `/lists/2`~
EOF

test_expect_success 'a form, another account, and every item' '
	PAYLOAD="name=\$QA_TOKEN&n=1" && sends "N \`a b&c\`" "POST /echo?a=1 +, payload name=\$QA_TOKEN&n=a%20b%26c" && sends "Missing name" "POST /echo?a=1 +, payload n=1" &&
	(SETUP="- \`QA_OTHER\`" && export QA_OTHER=another && sends "As \`\$QA_OTHER\`" "POST /echo?a=1, Authorization from QA_OTHER, payload name=\$QA_TOKEN&n=1") &&
	plan "Method: POST /echo" "Payload: \`{\"a\": [{\"b\": 1, \"c\": \"x\"}, {\"b\": 2, \"c\": \"x\"}]}\`" "Expected: 200, every item in \`got.a\` has \`b\` and \`c\` \"x\"" "Edge cases:
  - \`a\` set to \`[{\"b\": 1}, {}]\`: 200, every item in \`got.a\` has \`b\`
  - \`a\` set to \`[]\`: 200, every item in \`got.a\` has \`b\`" && gives 1 PASS FAIL SKIP
'

# echoes <payload> <clause> <exit status> <status>: the app's reply has the payload as `got`.
echoes() {
	plan "Method: POST /echo" "Payload: \`$1\`" "Expected: 200, $2" && gives "$3" "$4"
}

while IFS='~' read -r payload clause result; do
	test_expect_success "$payload, $clause: $result" 'echoes "$payload" "$clause" $result'
done <<'EOF'
{"a": "2"}~`got.a` is 2~1 FAIL
{"a": "2"}~`got.a` is `2`~1 FAIL
{"a": "2"}~`got.a` is "2"~0 PASS
{"a": ["2"]}~`got.a` contains 2~1 FAIL
{"a": "a2"}~`got.a` contains 2~0 PASS
{"a": "b"}~`got.a` contains ""~3 SKIP
{"a": "number"}~`got.a` is `number`~1 FAIL
{"private": true}~`got.private` is true~0 PASS
{"private": false}~`got.private` is true~1 FAIL
{"private": false}~`got` is `{"private": false}`~0 PASS
EOF

test_expect_success 'what is kept has the type that it had' '
	plan "Preconditions:\n  1. POST /echo with \`{\"a\": \"7\"}\`, keep \`got.a\` as A" \
		"Method: POST /echo" "Payload: \`{\"a\": \"7\", \"b\": 7}\`" "Expected: 200, \`got.a\` is \`{A}\`" \
		"Edge cases:\n  - Repeat: 200, \`got.b\` is \`{A}\`" &&
	gives 1 PASS FAIL
'

test_expect_success 'a report has no body, unless it explains an error' '
	for case in "0 PASS \`n\` is 1" "1 FAIL \`n\` is 2" "3 SKIP it is fine"; do
		set -- $case && plan "Method: GET /echo" "Expected: 200, ${case#* * }" && gives $1 $2 &&
		! grep -r crumb "$OUT" docs/testing/reports/*plan* || return 1
	done &&
	plan "Method: GET /lists/1" "Expected: 200" && gives 1 FAIL && has "$OUT" "401 {}"
'

test_expect_success 'words beside the same request count only if its answer is another' '
	plan "Method: GET /echo" "Expected: 200" "Edge cases:\n  - Already there (repeat the request): 409" && gives 1 PASS FAIL
'

test_expect_success 'a failure shows only the start of what may be a token' '
	echoes "{\"a\": \"ab23ab23ab23ab23ab23ab23\"}" "\`got.a\` is 2" 1 FAIL &&
	same "$(jq -r ".[0].checks[0].reason" "$OUT")" "got.a is \"ab23***\""
'

test_expect_success 'a plan with a literal credential, another host or SELECT * is not run' '
	for field in "Headers: Authorization: Bearer open-sesame" "Edge cases:\n  - \`GET //example.com/\`: 200" \
		"DB Check: \`SELECT * FROM users\` — 1"; do
		plan "Method: GET /echo" "Expected: 200" "$field" &&
		exits 2 git loop-qa run plan.md && grep "plan.md:1[0-9]:.*nothing was sent" "$ERR" && sent || return 1
	done
'

test_expect_success 'a pass by hand lapses with a file that it cites, unless it is of version 1' '
	echo Seen >../seen.txt && echo one >page.html && plan "Method: GET /echo" "Expected: it is nice (page.html:1)" &&
	exits 0 git loop-qa record plan.md BE-01 --outcome pass --evidence ../seen.txt &&
	printf "one\r\n" >page.html && gives 0 PASS &&
	echo two >page.html && gives 3 SKIP && has "$OUT" "a file that it cites has changed" &&
	edit docs/testing/by-hand/plan/BE-01.yaml "/^cited/d; s/version: 2/version: 1/" && gives 0 PASS &&
	git rm -qrf docs/testing/by-hand
'

test_expect_success 'a key that is only deeper is not called absent' '
	plan "Method: POST /echo" "Payload: \`{\"a\": [{\"salary\": 1}]}\`" "Expected: 200, no \`salary\` field" && gives 3 SKIP && has "$OUT" deeper
'

test_expect_success 'a declared value is masked in each spelling of a URL' '
	echo "[\"p w!/x\", \"a/p+w%21%2fx\", \"b/p%20w!%2Fx\", \"p w!/y\"]" | QA_TOKEN="p w!/x" git loop-qa redact plan.md >"$OUT" &&
	same "$(jq -c . "$OUT")" "[\"***\",\"a/***\",\"b/***\",\"p w!/y\"]"
'

test_expect_success 'a skip exits 3, unless --no-strict is given' '
	plan "Method: GET /echo" "Expected: 200" "### BE-02: y" "Method: GET /echo" "Expected: 200, and all is well" && gives 3 PASS SKIP &&
	policy "strict: false" && gives 3 PASS SKIP && exits 0 git loop-qa run plan.md --no-strict &&
	git rm -qf .the-loop/policy.yaml
'

test_expect_success 'a result by hand is marked, survives a run, hides no failure, and lapses' '
	echo "Saw open-sesame" >../seen.txt && exits 2 git loop-qa record plan.md BE-03 --outcome pass --evidence ../seen.txt &&
	exits 0 git loop-qa record plan.md BE-02 --outcome pass --evidence ../seen.txt && git show :docs/testing/by-hand/plan/BE-02-seen.txt | grep -F "Saw ***" &&
	gives 0 PASS PASS && exits 0 git loop-qa run plan.md --strict && has "$OUT" "by hand, by approver@example.com" && has "$OUT" "1 by hand" &&
	sed -i "s/^- /* /" plan.md && gives 0 PASS PASS && sed -i "s/all is well/all is fine/" plan.md && gives 3 PASS SKIP && has "$OUT" lapsed &&
	exits 0 git loop-qa record plan.md BE-01 --outcome fail --evidence ../seen.txt && gives 1 PASS FAIL SKIP &&
	sed -i "s/200$/200 OK/" plan.md && gives 3 PASS SKIP SKIP && has "$OUT" "record it again" &&
	sed -i "s/200 OK$/201/" plan.md && exits 0 git loop-qa record plan.md BE-01 --outcome pass --evidence ../seen.txt && gives 1 FAIL SKIP &&
	echo "outcome: [" >docs/testing/by-hand/plan/BE-01.yaml && exits 2 git loop-qa run plan.md && has "$ERR" BE-01.yaml: && git rm -qrf docs/testing/by-hand
'

test_expect_success 'what is not understood whole is not sent' '
	for field in "Method: GET /lists/{id}" "Method: GET /echo twice" "Method: GET /echo\nHeaders: a valid token" \
		"Method: POST /echo\nPayload: \`{}\` but longer"; do
		plan "$field" "Expected: 200" && gives 3 SKIP && sent || return 1
	done &&
	plan "Preconditions: a list exists" "Method: GET /echo" "Expected: 200" && gives 3 SKIP SKIP && sent &&
	plan "Method: GET /echo" "Headers: X-A: \$lower" "Expected: 200" && gives 3 SKIP && sent &&
	plan "Method: GET /echo" "Expected: 200" "Note: also\n  - Expected: a row" && gives 3 PASS SKIP &&
	plan "Method: GET /echo" "Expected: 200" "State Check: it is saved" && gives 3 PASS SKIP
'

test_expect_success 'no text is passed over' '
	for text in "- \`n\` is \`5\`" "\n> and n is 5" "#### More\nn is 5" "State:\n  ~~~\n  x\n  ~~~"; do
		plan "An introduction." "Method: GET /echo" "Expected: 200" "$text" && gives 3 PASS SKIP || return 1
	done &&
	plan "Method: GET /echo" "Expected: 200" "#### Edge cases\n- **GET /echo**: 404" && gives 1 PASS FAIL &&
	plan "Method: POST /echo\n  ~~~\n  {}\n  ~~~" "Expected: 200" && gives 3 SKIP && sent &&
	plan "Method: GET /echo?key=\$QA_TOKEN" "Expected: 401" "Edge cases:\n  - No token: 401" && gives 3 PASS SKIP
'

test_expect_success 'the brittle tag loosens a message, and no other value' '
	plan "Method: POST /echo" "Payload: \`{\"a\": \"inactive\", \"b\": \"not so good\"}\`" \
		"Expected: 200, \`got.b\` is \`good\` (exact text — brittle)" "Edge cases:
  - POST /echo: 200, \`got.a\` is \`active\`, \`got.b\` is \`not so\` (exact text — brittle)" && gives 3 PASS SKIP
'

test_expect_success 'the report masks what a trigger holds, and has no links or padded cells' '
	plan "Method: POST /echo" "Expected: 200" "Edge cases:
  - Header \`X-Api-Key: hide1\`, payload \`{\"pin\": \"hide2\", \"a\": \"http://a.test\"}\`.: 500" && gives 1 PASS FAIL &&
	! grep -E "hide|http://|\|  \||^#.*\.$" docs/testing/reports/*-plan-report.md
'

test_expect_success 'variables: unset, undeclared, or trying to be more than a value' '
	plan "Method: GET /echo" "Headers: X-A: \$QA_TOKEN" "Expected: 200" &&
	(QA_TOKEN= && gives 3 credentials && QA_TOKEN=$(printf "a\r\nX-B: b") && gives 3 credentials) && sent &&
	plan "Method: GET /echo?\$HOME" "Expected: 200" && exits 2 git loop-qa run plan.md && sent &&
	plan "Method: GET /\$QA_TOKEN" "Expected: 401" && (QA_TOKEN=/@x/ && gives 0 PASS) && sent GET /%2F%40x%2F
'

test_expect_success 'a redirect, a huge body, and one that is not JSON' '
	plan "Method: GET /moved" "Expected: 302, \`Location: /lists\`" "Edge cases:
  - GET /huge: 200, JSON array
  - GET /page: 200, JSON object" && gives 1 PASS SKIP FAIL && lacks "$OUT" private && lacks "$HOME/requests" /lists
'

test_expect_success 'curlrc and proxies are ignored' '
	echo location >"$HOME/.curlrc" && plan "Method: GET /moved" "Expected: 302" &&
	(export http_proxy="$BASE/proxy" && gives 0 PASS) && sent GET /moved
'

test_expect_success 'the host guard sends nothing, and no credential is an argument' '
	mkdir ../bin && printf "#!/bin/sh\necho \"\$*\" >>\"\$HOME/calls\"\ncat >/dev/null\nexit 7\n" >../bin/curl && chmod +x ../bin/curl && (
		PATH=$HOME/bin:$PATH &&
		for BASE in http://example.com http://localhost@example.com http://127.0.0.1.example.com http://127.0.0.2; do
			plan "Method: GET /" "Expected: 200" && exits 2 git loop-qa run plan.md || exit 1
		done &&
		BASE=http://localhost && plan "Method: GET http://example.com/" "Expected: 200" && exits 2 git loop-qa run plan.md && test ! -e ../calls &&
		BASE=http://example.com && plan "Method: GET /\$QA_TOKEN" "Expected: 200" &&
		exits 3 git loop-qa run plan.md --allow-host example.com && same "$(cat ../calls)" "--disable --config -"
	)
'

test_expect_success 'as an activity, its report becomes the evidence' '
	new_plan && edit $QA "s|http://127.0.0.1:8765|$BASE|" && new_item &&
	edit $ITEM/testing-plan.md "s|.! sh greet.sh.|\`git loop-qa run $QA --only BE-01\`|" && git commit -qm Start &&
	exits 0 git loop-select demo-1 --all && approve && approve && exits 0 git loop-verify demo-1 --only T2 &&
	has $ITEM/testing-plan.md "(evidence/$(date +%F)-lists-report.md)" && git show ":$ITEM/evidence/$(date +%F)-lists-report.md" | grep BE-01
'

test_expect_success 'what it skipped, and what was done by hand, is in the results and in the review' '
	edit $QA "s/^## Out of harness/### BE-02: y\n- **Method:** GET \/echo\n- **Expected:** fine\n\n&/" &&
	append .gitignore docs/testing/reports && policy "strict: false" &&
	edit $ITEM/testing-plan.md "s/ --only BE-01/ --no-strict/" && exits 0 git loop-qa record $QA FE-01 --outcome pass --evidence ../seen.txt &&
	git commit -qm More && approve && exits 0 git loop-verify demo-1 --only T2 && has "$OUT" "1 skipped, 3 by hand" && has $ITEM/testing-plan.md "1 skipped" &&
	git ls-files $ITEM/evidence | grep FE-01-seen.txt && exits 0 git loop-review demo-1 && has "$OUT" "T2 did not run everything"
'

# queries <variable>...: the table t holds the one row (7) before and after.
queries() {
	SETUP="**Required databases:**\n$(printf -- '- `%s`\n' "$@")" &&
		while IFS='~' read -r code status query; do
			plan "Method: GET /echo" "Expected: 200" "DB Check: $query" && gives "$code" PASS "$status" </dev/null || return
		done <<-'EOF' && test ! -e owned
			3~SKIP~`DELETE FROM t` — 0
			3~SKIP~`SELECT 1; DROP TABLE t` — 1
			3~SKIP~`WITH d AS (DELETE FROM t RETURNING 1) SELECT 1` — 1
			3~SKIP~`SELECT 1 \\! touch owned` — 1
			3~SKIP~`.shell touch owned` — 1
			3~SKIP~`SELECT writefile('owned', 1)` — 1
			3~SKIP~`SELECT n FROM t` — about seven
			3~SKIP~`SELECT json_array(token) FROM t` — `[]`
			1~FAIL~`SELECT n FROM t` — 8
			1~FAIL~`SELECT 'active' FROM t` — `deleted`
			0~PASS~`SELECT 'a "b"' FROM t` — `a "b"`
			1~FAIL~`SELECT n FROM absent` — 7
			0~PASS~`SELECT COUNT(*) FROM t WHERE n = 7 AND 'a;' <> '$QA_TOKEN';` → `1`
		EOF
}

# A function that writes gets past any reading of the query; the session itself refuses it.
cannot_write() {
	plan "Method: GET /echo" "Expected: 200" "DB Check: \`SELECT wipe()\` — 1" && gives 1 PASS FAIL && grep -i "read.only" "$OUT"
}

free_port() {
	python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

unprivileged() {
	if test "$(id -u)" = 0; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

test_expect_success SQLITE3 'SQLite' '
	sqlite3 ../db "CREATE TABLE t (n); INSERT INTO t VALUES (7)" && export SQLITE_DB=../db && queries SQLITE_DB &&
	SQLITE_DB=../absent && gives 3 PASS service && test ! -e ../absent
'

test_expect_success POSTGRES,PSQL 'PostgreSQL' '
	export PGHOST=127.0.0.1 PGPORT=$(free_port) PGUSER=tester PGDATABASE=postgres PGPASSWORD=pg-secret &&
	echo $PGPASSWORD >"$SERVERS/password" &&
	unprivileged "$POSTGRES/initdb" -N -D "$SERVERS/pg" -U tester -A scram-sha-256 --pwfile="$SERVERS/password" >/dev/null &&
	unprivileged "$POSTGRES/pg_ctl" -w -D "$SERVERS/pg" -l "$SERVERS/pg.log" -o "-k $SERVERS -p $PGPORT" start &&
	psql -c "CREATE TABLE t AS SELECT 7 AS n" -c "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS '\''DELETE FROM t RETURNING 1'\''" &&
	queries PGHOST PGUSER PGDATABASE PGPASSWORD && (PGPASSWORD=wrong && gives 3 PASS service) && cannot_write
'

test_expect_success MARIADBD,MYSQL 'MariaDB' '
	export MYSQL_HOST=127.0.0.1 MYSQL_TCP_PORT=$(free_port) MYSQL_USER=tester MYSQL_DATABASE=app MYSQL_PWD=my-secret &&
	cat >"$SERVERS/init.sql" <<-\EOF &&
	CREATE DATABASE app;
	CREATE TABLE app.t AS SELECT 7 AS n;
	CREATE FUNCTION app.wipe() RETURNS int BEGIN DELETE FROM app.t; RETURN 1; END;
	GRANT ALL ON app.* TO tester@localhost IDENTIFIED BY "my-secret";
	EOF
	mariadb-install-db --no-defaults --datadir="$SERVERS/my" --skip-test-db --innodb-log-file-size=4M >/dev/null &&
	{ mariadbd --no-defaults --user="$(id -un)" --datadir="$SERVERS/my" --socket="$SERVERS/my.sock" --pid-file="$SERVERS/my.pid" \
		--bind-address=127.0.0.1 --port=$MYSQL_TCP_PORT --innodb-log-file-size=4M --init-file="$SERVERS/init.sql" >/dev/null 2>&1 & } &&
	soon "$SERVERS/my.pid" && mysql --no-defaults -h 127.0.0.1 -u tester -e "SELECT 1" app &&
	queries MYSQL_HOST MYSQL_USER MYSQL_DATABASE MYSQL_PWD && (MYSQL_PWD=wrong && gives 3 PASS service) && cannot_write
'

test_expect_success 'an app that hangs, dies midway, or is down' '
	SETUP= && plan "Method: GET /hang" "Expected: 200" && (LIMIT=1 && gives 3 service) &&
	plan "Method: GET /echo" "Expected: 200" "Edge cases:\n  - POST /die: 200\n  - GET /echo: 200" &&
	gives 1 PASS FAIL FAIL && sent GET /echo POST /die && rm "$SERVERS/app.pid" && gives 3 service service service
'

# Here too, since test_done cleans up only after a run without failures.
stop_servers
test_done
