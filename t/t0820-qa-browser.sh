#!/bin/sh
test_description='FE scenarios in a real Chromium'
. "$(dirname "$0")/lib.sh"

need chromedriver python3 curl
HERE=CHROMEDRIVER,PYTHON3,CURL
# The browser's profiles go here, which shows whether they are removed.
PROFILES=$(mktemp -d) && app='' driver=''
finally 'kill $app $driver 2>/dev/null; rm -rf "$PROFILES"'
export QA_COUPON=coupon-1234 TMPDIR="$PROFILES"

start_app() {
	: >"$HOME/bug" && { python3 "$TEST_DIR/data/orders/app.py" "$HOME/port" "$HOME/bug" 2>/dev/null & } && app=$! && soon "$HOME/port"
}

# gives <exit status> <status, or kind of NEED_INFO, of each check> [<option>...]
gives() {
	result=$1 wanted_checks=$2 && shift 2 && exits "$result" git loop-qa run plan.md --format json "$@" &&
		same "$(jq -r '[.[].checks[] | .kind // .status] | join(" ")' "$OUT")" "$wanted_checks"
}

whole_plan() {
	sed "s/PORT/$(cat "$HOME/port")/" "$TEST_DIR/data/orders/plan.md" >plan.md
}

# without <pattern>: the plan, less the lines that match.
without() {
	whole_plan && sed -i "/$1/d" plan.md
}

# scenario <steps> <expected> [<edge case>...]
scenario() {
	whole_plan && sed -i '/^### FE-01/,$d' plan.md && printf '### FE-01: x\n- **Steps:** %s\n- **Expected:** %s\n- **Edge cases:**\n' "$1" "$2" >>plan.md &&
		shift 2 && for edge; do echo "  - $edge"; done >>plan.md
}

nothing_is_left() {
	for _ in $(seq 100); do
		! grep -qsa "TMPDIR=$PROFILES/loop" /proc/[0-9]*/environ && ! ls -d "$PROFILES"/loop* 2>/dev/null && return
		sleep 0.05
	done
	return 1
}

test_expect_success $HERE 'a page that is rendered late passes, and nothing outlives the run' '
	new_repo && start_app && whole_plan && for _ in $(seq "${LOOP_BROWSER_RUNS:-1}"); do
		gives 0 "PASS PASS PASS PASS PASS PASS PASS" --strict --timeout 30 || return 1
	done && nothing_is_left
'

# By default only the first few, since each waits out its time.
head -n "${LOOP_BROWSER_BUGS:-3}" >"$HOME/bugs" <<'EOF'
size~FE-01~^  - ~FAIL
cancel~FE-03~^$~PASS FAIL
unsaved~FE-02~^  - ~FAIL
lost~FE-01~^  - ~FAIL
total~FE-01~^  - ~FAIL
empty~FE-01~No network~PASS FAIL
silent~FE-01~Missing item~PASS FAIL
neighbour~FE-03~^  - ~FAIL
stuck~FE-03~^  - ~FAIL
EOF
while IFS='~' read -r bug id left_out checks; do
	test_expect_success $HERE "the bug '$bug' fails $id" '
		echo $bug >../bug && without "$left_out" && gives 1 "$checks" --only $id --timeout 3 </dev/null &&
		picture=docs/testing/reports/$(jq -r ".[].checks[-1].attachment" "$OUT") && grep -q PNG $picture &&
		has docs/testing/reports/*-report.md "](${picture##*/})"
	'
done <"$HOME/bugs"

test_expect_success $HERE 'a failure names its step, and shows no declared value' '
	: >../bug && scenario "Open \`/\`, type \`\$QA_COUPON\` into Item, click \"Add\", fill Coupon code with \`\$QA_COUPON\` and click \"Pay\"" "\"Paid\"" &&
	exits 1 git loop-qa run plan.md --timeout 3 && has "$OUT" "at the step click \"Pay\": nothing is named" && has "$OUT" "Large Delete *** Small" &&
	! grep -r $QA_COUPON "$OUT" docs/testing/reports
'

test_expect_success $HERE 'what cannot be seen is not there, and what is unclear is no pass' '
	scenario "Open \`/\`, and type \`Milk\` into Item" "\"Debug\" is hidden, \"Ghost\" is hidden, \"Milk\" is not shown, \"Teac\" is gone, and it looks nice" \
		"Afterwards, click \"Delete\": \"Tea\"" "Afterwards, click \"Elsewhere\": \"Tea\" is gone" && gives 1 "SKIP SKIP FAIL" --timeout 3 &&
	has "$OUT" "the rest holds" && has "$OUT" "2 things are named" && has "$OUT" "is not on 127.0.0.1"
'

test_expect_success $HERE 'a part of a word or a number is not that text, and an error page shows no absence' '
	scenario "Open \`/help\`" "\"OPEN LATE\" and \"10.50\" and \"-5\"; \"5\" is not shown, \"10\" is not shown" \
		"Reload: \"Saved\" is shown" "\`/nowhere\`: \"Tea\" is gone" "\`/\`: no row with \"Tea\", \"Milk\"" &&
	gives 1 "PASS FAIL SKIP SKIP" --timeout 2 && has "$OUT" "status 404"
'

test_expect_success $HERE 'only what a person can see, or scroll to, is shown' '
	scenario "Open \`/plain\`" "\"Scrolled\", \"Escaped\" and \"Footer\"" \
		"Reload: \"Collapsed\" is hidden, \"Toast\" is hidden, \"Aside\" is hidden, \"Spoken\" is hidden, \"Tiny\" is hidden" \
		"Reload: \"Collapsed\" is shown" &&
	gives 1 "PASS PASS FAIL" --timeout 2
'

test_expect_success $HERE 'an absence needs the right page, its table, and no sight of the text' '
	scenario "Open \`/plain\`" "no row with \"Milk\", the table has no row with \"Bread\"" \
		"Reload: no row with \"Bread\"" "Reload: no row with \"Jam\"" "Reload: \"Framed\" is gone" \
		"\`/private\`: \"Plain\" is shown, \"Tea\" is gone" "\`/private\`: redirected to \`/plain\`, \"Tea\" is gone" \
		"Reload: the dialog has 0 rows" "\`/nowhere\`: the URL is \`/nowhere\`, the dialog is closed" &&
	gives 3 "PASS SKIP SKIP SKIP SKIP PASS SKIP SKIP" --timeout 1
'

test_expect_success $HERE 'a click goes by the role that it names' '
	scenario "Open \`/plain\` and click the \"Sign In\" button" "the URL is \`/help\`" \
		"Instead, click the \"Sign In\" link: the URL is \`/nowhere\`" &&
	gives 0 "PASS PASS"
'

test_expect_success $HERE 'a declared value in a frame is blanked in the screenshot, and with a token there is none' '
	scenario "Open \`/plain\`" "\"Never\"" && for value in coupon-1111 coupon-2222; do
		echo $value >../bug && rm -f docs/testing/reports/*.png &&
		(QA_COUPON=$value && gives 1 FAIL --timeout 1) && cp docs/testing/reports/*.png ../$value || return 1
	done && cmp ../coupon-1111 ../coupon-2222 &&
	echo ab23ab23ab23ab23ab23ab23 >../bug && gives 1 FAIL --timeout 1 && : >../bug &&
	same "$(jq ".[0].checks[0].attachment" "$OUT")" null
'

test_expect_success $HERE 'no file and no other host is opened, and prose is for a person' '
	scenario "Open \`file://$PWD/plan.md\`" "\"orders\"" "\`http://localhost:1/\`: \"x\"" && gives 3 "SKIP SKIP" && has "$OUT" "nothing was sent" &&
	scenario "Open \`/\` and drag Tea to the top" "\"Tea\"" "Reload: \"Tea\"" && gives 3 "tool SKIP" && has "$OUT" "loop-qa record"
'

# start_and_signal <signal>: while the run waits for what never comes.
start_and_signal() {
	{ git-loop qa run plan.md --timeout 60 >"$OUT" 2>"$ERR" & } && run=$! && for _ in $(seq 200); do
		ls "$PROFILES"/loop*/*/Default >/dev/null 2>&1 && break
		sleep 0.05
	done && kill -s "$1" "$run" && wait "$run"
}

test_expect_success $HERE 'nothing outlives Ctrl-C, or even a kill' '
	scenario "Open \`/\`" "\"Never\"" && test_expect_code 130 start_and_signal INT && nothing_is_left &&
	test_expect_code 137 start_and_signal KILL && nothing_is_left
'

start_driver() {
	{ chromedriver --port=0 >"$HOME/driver.log" & } && driver=$! && for _ in $(seq 200); do
		DRIVER_PORT=$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' "$HOME/driver.log") && test -n "$DRIVER_PORT" && return
		sleep 0.05
	done
}

test_expect_success $HERE 'without a driver it names the package; one that is running must be on loopback' '
	scenario "Open \`/help\`" "the URL is \`/help\`" && mkdir ../bin && ln -s "$(command -v git)" "$(command -v curl)" ../bin &&
	bare="env PATH=$LOOP_BIN" && exits 3 $bare:"$HOME/bin" git loop-qa run plan.md && has "$OUT" chromium-driver &&
	exits 2 git -c loop.qa.webdriver=http://example.com:9515 loop-qa run plan.md && start_driver &&
	exits 0 $bare:"$HOME/bin" git -c loop.qa.webdriver=http://127.0.0.1:$DRIVER_PORT/ loop-qa run plan.md
'

test_expect_success $HERE 'an app that is down needs information' '
	kill $app && app= && gives 3 service
'

test_done
