#!/bin/sh
test_description='cited tests, in the reports of real runners'
export RUSTUP_HOME="${RUSTUP_HOME:-$HOME/.rustup}" # the tests get another home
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

# project <runner> <command>: row T1 runs that in a copy of the runner's project, which git ignores.
project() {
	planned "- **Reports:** \`own/report.xml\`" "\`cd own && $2\`" "\`true\`" && code .gitignore own &&
		cp -R "$RUNNERS/$1" own && mkdir -p own/test && cp "$RUNNERS/sums.test.js" own/test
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

test_done
