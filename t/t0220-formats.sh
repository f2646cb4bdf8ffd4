#!/bin/sh
# shellcheck disable=SC2016,SC2034 # test bodies are quoted, and run later
test_description='The seven formats carry any text safely'
. ./lib.sh

need prove
script -qec true /dev/null </dev/null >/dev/null 2>&1 && test_set_prereq TERMINAL

ESC=$(printf '\033')
TITLE="it's \"q\" \$(touch ran); 100%0A # SKIP ::x é $ESC(0 \\ end"
DIR=$(printf 'a b,c:d%%#\t"\047$(touch ran)\nok 9 \033é')

# show <format> [<argument>...]: the open task, with no raw escape character.
show() {
	exits 1 git loop-check demo-1 --node implementation --format "$@" && lacks "$OUT" "$ESC"
}

holds() { jq -e --arg path "$DIR/demo-1/tasks.md" "$1" "$OUT"; }
on_terminal() { exits 1 env "$@" script -qec 'git loop-check demo-1' /dev/null </dev/null; }

test_expect_success 'setup: awkward text in a task and in the spec folder' '
	new_repo && new_item && new_item other && append "$ITEM/tasks.md" "- [ ] $TITLE" &&
	git mv docs/specs "$DIR" && policy "specDir: $(jq -n --arg d "$DIR" "\$d")"
'

test_expect_success 'table: a finding is one line' '
	show table && grep "^a b,c.*/tasks.md:19: .*touch ran.*\[tasks-open\]$" "$OUT"
'

test_expect_success 'json: the documented keys, and the exact text' '
	show json &&
	holds "keys_unsorted[:3] == [\"workItem\", \"currentNode\", \"ok\"]" &&
	holds ".nodes[0].findings[0] | .path == \$path and .line == 19 and .severity == \"error\"" &&
	jq -r ".nodes[0].findings[0].subject" "$OUT" >../subject &&
	has ../subject "\"q\" \$(touch ran); 100%0A # SKIP ::x é" &&
	show json other && holds "map(.ok) == [false, true]"
'

test_expect_success PROVE 'tap: prove parses it, and agrees with the exit status' '
	exits 1 git loop-check --all --format tap && cp "$OUT" ../unmet.tap &&
	exits 1 prove --exec cat ../unmet.tap && has "$OUT" "Tests: 38" && lacks "$OUT" "Parse errors" &&
	git loop-check --all --format tap --fail-on claim >../claim.tap &&
	exits 0 prove --exec cat ../claim.tap &&
	git loop-check --stdin --format tap </dev/null >../none.tap && exits 0 prove --exec cat ../none.tap
'

test_expect_success 'porcelain: nine fields a record, with and without -z' '
	show porcelain other && same "$(awk -F"\t" "{ printf \"%d \", NF }" "$OUT")" "9 9 " &&
	show porcelain -z other && same "$(tr -cd "\0" <"$OUT" | tr "\0" x)" xx &&
	same "$(tr "\n\0" " \n" <"$OUT" | cut -f5,7 | head -n 1)" "$(printf "tasks-open\t19")"
'

test_expect_success 'sh: eval assigns and runs nothing' '
	show sh && eval "$(cat "$OUT")" && ! test -e ran &&
	same "$LOOP_ITEM $LOOP_NODE $LOOP_STATUS $LOOP_OK $LOOP_TASKS_OPEN" \
		"demo-1 implementation block false 1" &&
	printf "%s\n" "$LOOP_MESSAGE" >../message && has ../message "\"q\" \$(touch ran);"
'

test_expect_success 'github: one annotation, with its separators escaped' '
	show github && same "$(grep -c "" "$OUT")" 1 && has "$OUT" "100%250A" &&
	grep "^::error file=a b%2Cc%3Ad%25[^,:]*%0Aok[^,:]*,line=19,title=tasks-open[^,:]*::" "$OUT"
'

test_expect_success 'sarif: known rules and levels, and encoded locations' '
	exits 1 git loop-check --all --format sarif &&
	holds ".version == \"2.1.0\" and (.runs | length == 1)" &&
	holds ".runs[0] | [.results[].ruleId] - [.tool.driver.rules[].id] == []" &&
	holds "[.runs[0].results[].level] | unique == [\"error\", \"note\", \"warning\"]" &&
	show sarif && holds ".runs[0].results[0].locations[0].physicalLocation |
		.region.startLine == 19 and (.artifactLocation.uri | test(\"^a%20b[%A-Za-z0-9/.-]*$\"))" &&
	exits 0 git loop-check other --node design --format sarif && holds ".runs[0].results == []"
'

test_expect_success 'a path that is not UTF-8 still gives UTF-8' '
	for format in table json tap porcelain sh github sarif; do
		exits 1 validate-artifacts --format $format "$(printf "bad\377.md")" &&
		has "$OUT" bad && iconv -f UTF-8 -t UTF-8 "$OUT" >../converted || return 1
	done
'

test_expect_success 'sh: the message is the error, not a warning before it' '
	new_repo && new_item && policy "rules: {not-locked: warning}" &&
	edit "$ITEM/design.md" "s/approved$/draft/; s/^Run the script.*/TODO/" &&
	exits 1 git loop-check demo-1 --node design --format sh &&
	has "$OUT" "Testing strategy" && has "$OUT" LOOP_WARNINGS=1
'

test_expect_success TERMINAL 'colour on a terminal, unless NO_COLOR or TERM says no' '
	on_terminal TERM=xterm && has "$OUT" "${ESC}[31m" &&
	on_terminal TERM=xterm NO_COLOR= && has "$OUT" "$ESC" &&
	on_terminal TERM=xterm NO_COLOR=1 && lacks "$OUT" "$ESC" &&
	on_terminal TERM=dumb && lacks "$OUT" "$ESC"
'

test_expect_success TERMINAL 'only output that is taller than the terminal goes to the pager' '
	new_repo && new_item &&
	exits 0 env GIT_PAGER="cat >../paged" script -qec "git loop-check demo-1 --node design" /dev/null </dev/null &&
	test ! -e ../paged && has "$OUT" demo-1 &&
	seq -f "- [ ] Task %g" 40 >>$ITEM/tasks.md && git add . &&
	exits 1 env GIT_PAGER="cat >../paged" script -qec "git loop-check demo-1 --node implementation" /dev/null </dev/null &&
	has ../paged "Task 40" && lacks "$OUT" "Task 40"
'

test_expect_success TERMINAL 'git can turn the pager off, and a missing one loses nothing' '
	for command in "git --no-pager loop-check" "git -c pager.loop-check=false loop-check" "GIT_PAGER=absent git loop-check"; do
		exits 1 env GIT_PAGER="cat >/dev/null" script -qec "$command demo-1 --node implementation" /dev/null </dev/null &&
		has "$OUT" "Task 40" || return 1
	done
'

test_expect_success TERMINAL 'leaving the pager early keeps the verdict' '
	for n in $(seq 300); do mkdir docs/specs/item-$n && echo "# R" >docs/specs/item-$n/requirements.md || return 1; done &&
	git add . && exits 1 env GIT_PAGER="head -n 1" script -qec "git loop-check --all --format json" /dev/null </dev/null
'

test_done
