#!/bin/sh
test_description='JUnit XML and TAP'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need node

junit() {
	printf '%s\n' "$3" >../report && echo "cp ../report out/deep/a.xml" | gives "$1" "$2"
}

tap() {
	printf '%b\n' "$3" >../report && echo "cat ../report" | gives "$1" "$2"
}

test_expect_success 'the counts go into the result, and the trace names the tests' '
	suite && junit 0 "(a count of tests; 1 passed, 1 skipped)" "<testsuites><testsuite><testcase name=\"a &amp; |b\"/>
		<testcase name=\"c\"><skipped/></testcase></testsuite></testsuites>" &&
	has $PLAN "| pass (a count of tests; 1 passed, 1 skipped) |" && exits 0 git loop-trace demo-1 && has "$OUT" "T1 -> a & |b -> passed"
'

test_expect_success 'a failure in a report fails the row, and an old report does not' '
	junit 1 "(by its report; 0 passed, 1 failed)" "<testsuite><testcase name=\"a\"><error/></testcase></testsuite>" &&
	ticks " x" && has $EVIDENCE "'\''a'\'' failed" && echo true | gives 0 "pass  T1" && lacks $PLAN "failed" &&
	junit 1 "outside its tests" "<testsuite errors=\"1\"><testcase name=\"a\"/></testsuite>"
'

test_expect_success 'a malformed, foreign, deep, entity-laden or huge report fails its row alone' '
	junit 1 "out/deep/a.xml:2: this is no JUnit report: mismatched tag" "<testsuite>
		</oops>" && junit 1 "this is no JUnit report" "" && junit 1 "neither <testsuites>" "<results/>" &&
	junit 1 "nested deeper" "$(yes "<testsuite>" | head -n 100)" &&
	junit 1 "entities are not read" "<!DOCTYPE a [<!ENTITY b SYSTEM \"../base\">]><testsuite>&b;</testsuite>" &&
	echo "truncate -s 65M out/big.xml" | gives 1 "over the limit of 64 MiB" &&
	exits 1 git loop-verify demo-1 && ticks " x" && has "$OUT" "pass  T2"
'

test_expect_success 'a report in UTF-16, or with a byte-order mark' '
	echo "<testsuite><testcase name=\"é\"/></testsuite>" >../plain &&
	echo "iconv -f UTF-8 -t UTF-16 ../plain >out/a.xml" | gives 0 "(a count of tests; 1 passed)" &&
	echo "printf \"\\357\\273\\277\" | cat - ../plain >out/a.xml" | gives 0 "(a count of tests; 1 passed)"
'

test_expect_success 'a report in Windows-1252, or with the colours that a test printed' '
	printf "<?xml version=\"1.0\" encoding=\"windows-1252\"?><testsuite><testcase name=\"\\351\"/></testsuite>" >../plain &&
	echo "cp ../plain out/a.xml" | gives 0 "1 passed" &&
	junit 0 "1 passed" "$(printf "<testsuite><testcase name=\"\\033[32ma&#x1B;[0m\">\\b&#27;</testcase></testsuite>")" &&
	exits 0 git loop-trace demo-1 && has "$OUT" "T1 -> a -> passed"
'

test_expect_success 'a report is waited for while a process of the command finishes it' '
	echo "printf \"<testsuite>\" >out/a.xml; { sleep 0.2; echo \"<testcase name=$SQ${SQ}/></testsuite>\"; } >>out/a.xml 2>&1 &" |
		gives 0 "1 passed"
'

test_expect_success 'a pass on a retry counts only if it came last, and the command exits 0' '
	bad="<testcase name=\"a\"><failure/></testcase>" good="<testcase name=\"a\"/>" &&
	junit 0 "1 passed; 1 flaky" "<testsuite>$bad$good</testsuite>" &&
	echo "cp ../report out/a.xml; exit 1" | gives 1 "1 passed, 1 failed" &&
	junit 1 "1 passed, 1 failed" "<testsuite>$good$bad</testsuite>" &&
	junit 0 "2 passed)" "<testsuite>$good$good</testsuite>" &&
	echo "cp ../report out/a.xml; echo 1 passed, 1 rerun in 0.1s" | gives 0 "1 passed; 1 flaky"
'

test_expect_success 'a todo of node that fails is no failure' '
	junit 0 "1 passed, 1 skipped" "<testsuite failures=\"1\"><testcase name=\"a\"/>
		<testcase name=\"b\"><skipped type=\"todo\"/><failure/></testcase></testsuite>"
'

test_expect_success 'TAP' '
	tap 0 "(a count of tests; 1 passed, 2 skipped)" "noise\n1..3\nok 1 - a\nok 2 # SKIP no db\nnot ok 3 - b # TODO later" &&
	tap 1 "1 failed" "\033[31mnot ok\033[0m 1 - a\r\n1..1\r" && tap 1 "1 failed" "1..2\nok\nnot ok" &&
	tap 1 "plans 3 tests, and has 1" "1..3\nok 1" && tap 1 "has no plan" "TAP version 13\nok 1" &&
	tap 1 "bails out" "1..1\nok 1\nBail out! no db" && tap 1 tests-none "1..0 # SKIP all" &&
	tap 0 "(a count of tests; 1 passed)" "1..1\nok 1\n  ---\n  output: |\n    not ok 1\n  ...\nok" &&
	tap 1 tests-none "    ok 1 # SKIP\n    1..1\nok 1 - group\n1..1" &&
	tap 0 "(an exit status only)" "ok\nnot ok, but fine\nok 200\n12 checks passed"
'

test_expect_success 'what is both printed and in a report counts once' '
	echo "<testsuite><testcase name=\"a\"/></testsuite>" >../report &&
	echo "cp ../report out/a.xml; echo 1..1; echo ok 1 a" | gives 0 "; 1 passed)" &&
	tap 0 "1 passed" "1..1\nok 1 adds in 12ms" && exits 0 git loop-trace demo-1 && has "$OUT" "T1 -> adds -> passed"
'

test_expect_success 'a failure in the middle of long output counts' '
	echo "seq 99999; echo not ok 1; seq 99999" | gives 1 "1 failed"
'

# cited <outcome> <citation> <attributes and content of a testcase>
cited() {
	suite "$2" && echo "<testsuite><testcase name=\"other\"/><testcase $3</testcase></testsuite>" >../report &&
		echo "cp ../report out/a.xml" >../suite && { git loop-verify demo-1 >"$OUT" || test $? = 1; } &&
		same "$(git loop-trace demo-1 --format json | jq -r "[.requirements[0].tests[].outcome] | join(\",\")")" "$1" &&
		if test "$1" = passed; then node_is verification pass; else test -n "$(subjects test-missing)" && ticks " x"; fi
}

while IFS='~' read -r outcome citation case; do
	test_expect_success "$citation is $outcome in <testcase $case" 'cited $outcome "$citation" "$case"'
done <<'END'
passed~`tests/test_a.py::test_b`~classname="tests.test_a" name="test_b[1]">
skipped~`tests/test_a.py::test_b`~classname="tests.test_a" name="test_b"><skipped/>
absent~`tests/test_a.py::test_b`~classname="tests.test_ab" name="test_b">
absent~`test_a.py::A::test_b`~classname="test_a.B" name="test_b">
absent~test_a.py::test_b~classname="test_a" name="old_test_b">
passed,absent~`a.test.ts::adds`, `subtracts`~classname="src/a.test.ts" name="sums &gt; adds">
passed~`::TestB`~classname="example.com/m" name="TestB">
passed~`Scenario: A name, greeted`~name="test_a_name_greeted">
passed~`::a \| b`~name="a | b">
absent~Scenario: locks~name="it unlocks">
END

test_expect_success 'a cited test with no report, or cited after the run' '
	suite "\`a.py::b\`" && echo true | gives 1 "as no report was written" &&
	tap 0 "(the cited test, by name alone; 2 passed)" "1..2\nok 1 - b\nok 2 - c" && edit $PLAN "s/a.py::b/a.py::c/" && approve &&
	same "$(subjects test-missing)" a.py::c && exits 0 git loop-verify demo-1 --stale && node_is verification pass
'

test_expect_success 'without a report a run is a count at most, and what it cites is unchecked' '
	planned None. "\`sh ../suite\`" "\`true\`" && cites T1 R1.1 "\`a.py::b\`" && approve && approve &&
	echo "echo 3 passed in 0.1s" | gives 0 "(a count of tests; 3 passed)" &&
	exits 0 git loop-verify demo-1 --stale && node_is verification pass &&
	exits 0 git loop-review demo-1 && has "$OUT" "T2: pass (an exit status only)" && has "$OUT" "a.py::b: unchecked"
'

test_expect_success 'without strict, no test is a warning; the test command is held to it too' '
	suite && policy "strict: false" "testCommand: sh ../suite" && echo "echo Ran 0 tests in 0.0s" | gives 0 tests-none &&
	exits 0 git loop-advance demo-1 && exits 0 git loop-verify demo-1 && ticks xx &&
	same "$(subjects tests-none)" "T1 sh ../suite"
'

test_expect_success 'a task is judged by the tests of its own requirements, and that is no pass of the row' '
	planned "A POSIX shell." "\`sh suite.sh\`" "\`true\`" &&
	cites T1 R1.1 "\`::first\`" T1 R1.2 "\`::second\`" && approve && approve &&
	code suite.sh "echo 1..2; echo ok 1 - first; echo not ok 2 - second; exit 1" &&
	edit $ITEM/tasks.md "s/\[x\]/[ ]/; s/_Test:_ T2/_Test:_ T1/" && exits 0 git loop-verify demo-1 --task 1 &&
	has $ITEM/tasks.md "[x] 1." && has $ITEM/testing-plan.md "[ ] T1" &&
	exits 1 git loop-verify demo-1 --task 2 && has $ITEM/tasks.md "[ ] 2."
'

test_done
