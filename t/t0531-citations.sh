#!/bin/sh
test_description='cited tests, in the reports of real runners'
export RUSTUP_HOME="${RUSTUP_HOME:-$HOME/.rustup}" # the tests get another home
unset MAKEFLAGS MFLAGS # cargo would ask for jobs on descriptors that sharness uses
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

RUNNERS=$TEST_DIR/data/runners

is_installed() {
	case $1 in
	pytest) command -v pytest-3 ;;
	junit5) command -v javac && test -f /usr/share/java/junit-platform-console.jar ;;
	nextest) cargo nextest --version ;;
	jest) test -d "$(dirname "$(command -v jest)")/../jest-junit" ;;
	node*) node --test-reporter=junit -e "" ;;
	*) command -v "${1%-tap}" ;;
	esac >/dev/null 2>&1
}

# project <runner> <command>: row T1 runs that in a copy of the runner's project. git ignores what it leaves.
project() {
	planned "- **Reports:** \`own/report.xml\`" "\`cd own && $2\`" "\`true\`" && code .gitignore own &&
		cp -R "$RUNNERS/$1" own && mkdir -p own/test && cp "$RUNNERS/sums.test.js" own/test &&
		git add -f own && git commit -qm Project
}

# outcomes <file>: cites each line of the file, runs T1, and prints what came of each, and the line.
outcomes() {
	cites T1 R1.1 "$(sed 's/.*/`&`/' "$1" | paste -sd " " -)" && approve && approve &&
		{ git loop-verify demo-1 --only T1 >"$HOME/said" || test $? = 1; } &&
		git loop-trace demo-1 --format json | jq -r '.requirements[0].tests[] | .outcome + " " + .name'
}

# A saved report stands in for the run.
SAVED='sh -c "cp saved.xml report.xml \|\| cat saved.tap"'

for runner in pytest gotestsum junit5 nextest jest vitest vitest-tap mocha mocha-tap node node-tap bats; do
	command=$SAVED how=saved
	is_installed $runner && command='sh run.sh' how=real

	test_expect_success "$runner, $how: each citation gets its outcome" '
		project $runner "$command" && cut -d " " -f 2- own/citations >../cited &&
		outcomes ../cited >../got &&
		test_cmp own/citations ../got &&
		case $runner in gotestsum | nextest) has ../said "1 flaky" ;; *) lacks ../said flaky ;; esac
	'

	test_expect_success "$runner, saved: the same, and what is offered in place of a citation fits one test" '
		grep "cited test" ../said | grep -o "\`[^\`]*\`" | tr -d "\`" | sort -u >../all &&
		test -s ../all && sort ../cited | comm -23 ../all - >../offered &&
		project $runner "$SAVED" && cat ../offered >>../cited &&
		outcomes ../cited >../got &&
		head -n "$(wc -l <own/citations)" ../got | test_cmp own/citations - &&
		! tail -n "$(wc -l <../offered)" ../got | grep -E "^(absent|ambiguous)"
	'
done

# among <outcome> <citation> <command> <testcases> <tracked file>...: each file has test_n twice.
among() {
	outcome=$1 && echo "$2" >"$HOME/cited" && echo "<testsuite>$4</testsuite>" >"$HOME/report" &&
		planned "- **Reports:** \`**/report.xml\`" "\`$3 cp ~/report report.xml\`" "\`true\`" && shift 4 &&
		for file; do append "$file" "module example.com/m" test_n test_n || return; done &&
		code .gitignore report.xml && same "$(outcomes ../cited)" "$outcome $(cat ../cited)"
}

SHORT='<testcase classname="tests.test_api" name="test_n"/>'
LONG='<testcase classname="b.tests.test_api" name="test_n"/>'

test_expect_success 'of two packages, a report is about the one in which it was written' '
	among passed a/tests/test_api.py::test_n "cd a &&" "$SHORT" a/tests/test_api.py b/tests/test_api.py &&
	among absent b/tests/test_api.py::test_n "cd a &&" "$SHORT" a/tests/test_api.py b/tests/test_api.py
'

test_expect_success 'a file at the top is not the one whose path ends like it' '
	among absent tests/test_api.py::test_n "" "$LONG" tests/test_api.py b/tests/test_api.py &&
	among passed tests/test_api.py::test_n "" "$SHORT$LONG" tests/test_api.py b/tests/test_api.py &&
	among passed b/tests/test_api.py::test_n "" "$SHORT$LONG" tests/test_api.py b/tests/test_api.py
'

test_expect_success 'a method does not stand in for a function of its name' '
	among absent tests/test_api.py::test_n "" "<testcase classname=\"tests.test_api.TestOld\" name=\"test_n\"/>" tests/test_api.py
'

test_expect_success 'a Go file goes by its module' '
	among passed svc/cli/n_test.go::TestN "" "<testcase classname=\"example.com/m/cli\" name=\"TestN\"/>" svc/go.mod svc/cli/n_test.go &&
	among absent cli/n_test.go::TestN "" "<testcase classname=\"example.com/m/internal/cli\" name=\"TestN\"/>" go.mod cli/n_test.go
'

test_expect_success 'without files in the report, a skipped namesake may be the cited test' '
	among skipped a.test.js::rejects "" "<testcase name=\"rejects\"><skipped/></testcase><testcase name=\"rejects\"/>" &&
	among passed a.test.js::rejects "" "<testcase name=\"rejects\"/>" && has ../said "by name alone"
'

test_expect_success 'a title is one part, whatever marks it has' '
	among absent ::empty "" "<testcase name=\"not.empty\"/>" &&
	among absent ::parse "" "<testcase name=\"parse(valid)\"/>" &&
	among absent "Scenario: x > 0" "" "<testcase name=\"x &lt; 0\"/>" &&
	among passed "::says \"hi\"" "" "<testcase name=\"says &amp;quot;hi&amp;quot;\"/>"
'

test_done
