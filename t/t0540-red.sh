#!/bin/sh
test_description='--red: a test must fail without the code'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need pytest-3
POLICY="strict: true"
export TMPDIR="$HOME/tmp"
mkdir "$TMPDIR"

tidy() {
	same "$(git worktree list | wc -l) $(ls -A "$TMPDIR")" "1 " && git diff --quiet
}

test_expect_success 'the worktree has the base and the tests; red stands beside green' '
	approved "Bring-up: \`touch up\` · Tear-down: \`mkdir -p ro/a && chmod 500 ro\`" \
		"\`test -e up && sh tests/a.sh\`" "\`sh tests/b.sh\`" &&
	append tests/a.sh "test -e app" && code tests/b.sh "test -e base" && exits 0 git loop-verify demo-1 &&
	chmod 700 ro && rm -r up ro && head=$(git rev-parse HEAD) &&
	exits 1 git loop-verify demo-1 --red && grep "^red   T1" "$OUT" && grep "^FAIL  T2.*test-vacuous" "$OUT" &&
	tidy && test ! -e up && same "$(git rev-parse HEAD)" $head && ticks xx &&
	grep "^| T1 | .* | pass (" $PLAN && grep "^| T1 (red) | .* | fail (exit status 1) |" $PLAN &&
	node_is verification block test-vacuous && same "$(subjects test-vacuous)" T2
'

test_expect_success 'only a red run, or an approver, clears it' '
	git commit -qm Red && code tests/b.sh "test -e app" && exits 0 git loop-verify demo-1 && rm -f up &&
	node_is verification block test-vacuous && git commit -qm Green &&
	exits 0 git loop-verify demo-1 --red --only T2 && node_is verification pass && git reset -q --hard &&
	echo "It guards old behaviour." >../note &&
	exits 0 git loop-verify demo-1 --manual T2 --outcome pass --evidence ../note && node_is verification pass
'

test_expect_success 'a missing dependency does not pass for red' '
	approved None. "\`test -e installed\`" "\`test -e app\`" && touch installed &&
	echo installed >.git/info/exclude &&
	exits 1 git loop-verify demo-1 --red && has "$OUT" "Bring-up must install" && lacks $PLAN "T1 (red)" && tidy
'

test_expect_success 'the policy says what a test file is, and a row that cites nothing is left out' '
	planned None. "\`test -e checks/a\`" "\`true\`" && edit $PLAN "s/| R1.2 |/| style |/" && approve && approve &&
	code checks/a More && exits 0 git loop-verify demo-1 --red --no-write && lacks "$OUT" T2 &&
	policy "tests: [checks]" && exits 1 git loop-verify demo-1 --red --no-write && has "$OUT" test-vacuous &&
	policy "tests: [checks, app]" && exits 1 git loop-verify demo-1 --red && has "$ERR" "no code to take away"
'

test_expect_success 'a follow-up leaves out the rows that have landed as they are' '
	approved None. "\`test -e app\`" "\`tail -n 1 app \\| grep -e Code -e More\`" && exits 0 git loop-verify demo-1 &&
	git commit -qm Verified && git switch -qc demo-1 && code app More &&
	exits 1 git loop-verify demo-1 --red && has "$ERR" "--only <row>" &&
	edit $ITEM/requirements.md "s/status 2/status 3/" && approve &&
	exits 1 git loop-verify demo-1 --red && lacks "$OUT" "T1:" && same "$(subjects test-vacuous)" T2
'

test_expect_success 'a red run alone is no result of a row' '
	planned None. "\`test -e app\`" "\`test -e app\`" && edit $PLAN "/^## Verification act/,/^- .x/d" && approve && approve &&
	exits 0 git loop-verify demo-1 --red && node_is verification block results-missing
'

test_expect_success 'the worktree goes after a time-out, an interrupt, a failed bring-up and a kill' '
	approved "Bring-up: \`test ! -e \"$HOME/down\"\`" "\`exec sh \"$HOME/step\"\`" "\`test -e app\`" &&
	echo "test -e app || sleep 60" >../step && exits 0 git loop-verify demo-1 --red --no-write --timeout 1 && tidy &&
	echo "kill -TERM \$PPID; sleep 60" >../step && exits 143 git-loop verify demo-1 --red && tidy &&
	touch ../down && exits 1 git loop-verify demo-1 --red && has "$OUT" "bring-up failed" && tidy && rm ../down &&
	echo "kill -KILL \$PPID" >../step && exits 137 git-loop verify demo-1 --red && ! tidy &&
	git worktree add -q --detach ../git-loop-red-mine && : >../step && exits 0 git loop-verify demo-1 &&
	git worktree remove ../git-loop-red-mine && tidy
'

test_expect_success PYTEST_3 'a real project: a test that asserts nothing, a skipped one, a reversed requirement' '
	run="pytest-3 -q -p no:cacheprovider --basetemp=out/tmp --junitxml=out/r.xml" &&
	planned "- **Reports:** \`out/*.xml\`" "\`$run -k greets\`" "\`$run -k name\`" &&
	cites T2 R1.2 "\`tests/test_greet.py::test_no_name\`" && approve && approve &&
	append .gitignore out __pycache__ &&
	append greet.py "import sys" "print(\"Hello,\", sys.argv[1]) if sys.argv[1:] else sys.exit(2)" &&
	append tests/test_greet.py "import pytest, subprocess, sys" "def run(*words):" \
		"    return subprocess.run([sys.executable, \"greet.py\", *words], capture_output=True)" \
		"def test_greets():" "    run(\"Ada\")" \
		"def test_long_name():" "    assert run(\"A\" * 99).returncode == 0" \
		"@pytest.mark.skip" "def test_no_name():" "    assert (run().returncode, run().stderr) == (2, b\"\")" &&
	git commit -qm "feat(demo-1): greet" &&
	exits 1 git loop-verify demo-1 && grep "test_no_name. is skipped in the report .test-missing" "$OUT" && ticks "x " &&
	edit tests/test_greet.py /mark.skip/d && git commit -qm "test(demo-1): no name" &&
	exits 0 git loop-verify demo-1 --stale && node_is verification pass &&
	exits 1 git loop-verify demo-1 --red && same "$(subjects test-vacuous)" T1 &&
	edit tests/test_greet.py "s/ run(\"Ada\")/ assert b\"Ada\" in run(\"Ada\").stdout/" &&
	git commit -qm "test(demo-1): assert" && exits 0 git loop-verify demo-1 --red &&
	exits 0 git loop-verify demo-1 --stale && approve && at complete &&
	edit $ITEM/requirements.md "s/status 2/status 0/" && approve && at verification &&
	same "$(subjects evidence-stale)" R1.2
'

test_done
