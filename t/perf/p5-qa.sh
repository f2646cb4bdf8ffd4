# shellcheck shell=sh
enter qa
python3 "$PERF_DIR/../data/server.py" "$SCRATCH/port" /dev/null &
server=$!
until test -s "$SCRATCH/port"; do sleep 0.1; done
url=http://127.0.0.1:$(cat "$SCRATCH/port") plan=docs/testing/plans/2026-02-03-lists-test-plan.md
mkdir -p "${plan%/*}" && seq 20 >app.py
{
	sed "/^### BE-01/,\$d; s|http://127.0.0.1:8765|$url|" "$PERF_DIR/../data/qa-plan.md"
	for n in $(seq -w 200 | sed 's/^0//'); do
		sed -n "s/^### BE-01/### BE-$n/; /^### BE-/,/^\$/p" "$PERF_DIR/../data/qa-plan.md"
	done
} >$plan
pack
compare "lint of a 200-scenario QA plan / git rev-parse HEAD" 10 "git loop-qa lint" "git rev-parse HEAD"
export QA_TOKEN=open-sesame
compare "run of 30 of them / the same curl calls in a loop" 1.5 \
	"git loop-qa run $plan $(seq -f '--only BE-%02g' 30 | xargs)" \
	"for n in \$(seq 90); do curl -qsi --noproxy '*' -H 'Authorization: Bearer $QA_TOKEN' -d '{\"title\": 1}' $url/lists; done" \
	--shell sh --runs 5
kill $server

if command -v chromedriver >/dev/null; then
	rm "$SCRATCH/port" && : >"$SCRATCH/bug"
	python3 "$PERF_DIR/../data/orders/app.py" "$SCRATCH/port" "$SCRATCH/bug" &
	server=$!
	until test -s "$SCRATCH/port"; do sleep 0.1; done
	url=http://127.0.0.1:$(cat "$SCRATCH/port")/
	printf '%s\n' '## FE Test Scenarios' '### FE-01: Add' "- **Steps:** Open $url, type \"Milk\" into Item and click \"Add\"" \
		'- **Expected:** "Saved" is shown' >browser.md
	compare "an FE scenario / the same WebDriver calls from a script" 1.5 "git loop-qa run browser.md" "$PERF_DIR/webdriver-calls $url" -N --runs 8
	kill $server
fi
