#!/bin/sh
# shellcheck disable=SC2016 # backticks are Markdown
test_description='rows of verification results'
. ./lib.sh
. "$TEST_DIR/data/edits.sh"

outcome() { gate verification "$1" "outcome $2" append testing-plan.md "| T2 | again | $2 | |\n"; }
for each in '**Failed**' '❌' '❌ FAIL' ':x:' ':x: failed' '<b>FAIL</b>' 'fail: 2 failed, 5 passed' \
	'failed, did not pass' 'Failed: 2, Passed: 10' 'FAIL (3 of 5 assertions passed)' \
	'fails on a bad password' 'FAIL: 0 rows came back' 'FAIL, the build is red' \
	'❌ exit 1' '❌ pass' '✅ 2 failed' 'FAIL, will pass after the fix' '2 failed, 5 passed' '5 passed, 2 failed' \
	'Passed: 10, Failed: 1' '5 passed, 1 skipped, 1 error' '3 tests failed' 'timed out' 'Error: no such file' \
	'failed, then passed, then failed' 'failed, not passed on retry'; do
	outcome result-failed "$each"
done
for each in 'Passed: 0, Failed: 5' 'Passed: 0 Failed: 5' 'Passed: 3 Failed: 2' 'passed 0, failed 5' \
	'3 passed 2 failed' 'pass=3;fail=2' 'pass (failures: 1)' 'fail, and red'; do
	outcome result-failed "$each"
done
for each in '✅' 'failed, then passed' 'fail → pass' 'Failed: 0, Passed: 12' 'failures: 0' \
	'fail-safe held' 'fail (red)' 'fail (red, as planned)' 'fail (negative control)' \
	'failed on run 1 but passed' 'failed, 2nd run passed' 'Failed: 0' 'n/a'; do
	outcome pass "$each"
done
for each in 'not yet executed' '⏳ pending' 'TBD'; do
	outcome results-missing "$each"
done

unclear() {
	rm -rf docs && mkdir -p docs/specs && cp -R "$TEST_DIR/data/item" docs/specs/demo-1 &&
		echo "| T2 | again | $1 | |" >>docs/specs/demo-1/testing-plan.md && git add -A docs &&
		git-loop check demo-1 --node verification --format porcelain | grep -c result-unclear
}
for each in 'not run' 'looks fine' 'n/a' 'passable' 'okay-ish' 'fail-safe held' '0 passed' 'Failed: 0' 'did not pass'; do
	test_expect_success "unclear: $each" 'same "$(unclear "$each")" 1'
done
for each in 'pass' '**Passed** (3 s)' 'OK' 'clean' 'green' '63 passed, 1 skipped' '0 failed, 5 passed' '✓' \
	'✅ all good' 'failed, passed on retry' '**failed, then passed** — see below'; do
	test_expect_success "clear: $each" 'same "$(unclear "$each")" 0'
done
gate verification result-failed 'a mark in a command is none' append testing-plan.md '| T2 | `t -k pre-fix` | fail | |\n'
gate verification pass 'a mark in the procedure' append testing-plan.md '| T2 | `t` (pre-fix) | fail | |\n'

activity() { gate verification "$1" "activity $2" append testing-plan.md "| $2 | run | fail | |\n"; }
activity pass 'T2 (red)'
activity pass 'T2 (red run)'
activity pass 'Red run'
activity pass '**red→green**'
activity result-failed 'Red'
activity result-failed 'Red run button'
activity result-failed 'T2 — red'
activity result-failed 'T2: the banner turns red'
activity result-failed 'T2 (the banner turns red)'
activity result-failed 'T2 red banner on errors'
activity result-failed 'T4 red-team prompts'

table() { gate verification "$1" "$2" cut_at testing-plan.md '| Activity |' "$3\n"; }
table result-failed 'expected beside actual' 'Id|Expected result|Actual result\n-|-|-\nT1|pass|fail'
table pass 'a failure is expected' 'Id|Expected outcome|Actual\n-|-|-\nT1|fails to start|pass'
table result-failed 'a plural header' 'Id|Results|Notes\n-|-|-\nT1|fail|slow'
table result-failed 'exit status beside verdict' 'Id|Exit status|Verdict\n-|-|-\nT1|1|fail'
table results-missing 'no outcome at all' '|Id|Command|Outcome|\n|-|-|-|\n|T1|make| |\n|T2|make|-|'
table pass 'one row has no outcome' '|Id|Command|Outcome|\n|-|-|-|\n|T1|make|pass|\n|T3|none|-|'
table result-failed 'a blank row after a failure' '|Id|Run|Outcome|\n|-|-|-|\n|T1|a|fail|\n|T1|b||'
table pass 'a later pass' 'Id|Outcome\n-|-\nT1|fail\n**T1** again|pass'

test_done
