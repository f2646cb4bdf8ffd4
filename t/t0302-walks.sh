#!/bin/sh
test_description='From new to complete, by doing only what the tool prints'
. "$(dirname "$0")/lib.sh"

# The author writes the text of every file that the position complains of, never front matter.
write() {
	verdict '.currentNode as $at | [.nodes[] | select(.node == $at) | .findings[] |
		select(.severity == "error") | .path] | unique[]' >"$HOME/paths" || return
	while read -r path; do
		test -f "$path" || continue
		example=$TEST_DIR/data/item/$(basename "$path" | sed s/bugfix/requirements/)
		case $path in
		*/decisions/*) continue ;;
		*/evidence/* | */brainstorm.md) awk '{ print } /^## / { print "\nDone.\n" }' "$path" ;;
		*) sed -n '1,/^---$/p' "$path" && sed '1,/^---$/d' "$example" ;;
		esac >"$HOME/written" && cat "$HOME/written" >"$path" || return
	done <"$HOME/paths"
}

# Types the commands of `next`, which must succeed.
step() {
	verdict '.next[]' >"$HOME/next" && has "$HOME/next" "git " || return
	if grep -q "deal with the findings" "$HOME/next"; then
		write || return
	fi
	exits 0 sh -ec "$(grep '^git ' "$HOME/next")"
}

# walk_to <node>
walk_to() {
	steps=0
	until test "$(verdict .currentNode)" = "$1"; do
		steps=$((steps + 1))
		test $steps -le 40 && step && continue
		git loop-check demo-1
		return 1
	done
}

new_program() {
	new_repo && code greet.sh 'test -n "$1" && echo "$1"'
}

start() {
	new_program && exits 0 git loop-init && exits 0 git loop-new demo-1 --title Greet "$@"
}

finish() {
	walk_to complete && exits 0 git loop-check demo-1 && git diff --quiet
}

test_expect_success 'the whole chain' '
	start && finish && git commit -qm "docs(demo-1): add the specs" &&
	same "$(verdict "[.nodes[] | select(.status == \"skip\")] | length" --rev HEAD)" 2 &&
	has $ITEM/execution-log.md "phase: complete"
'

test_expect_success 'a final review that asks for a change to code alone' '
	exits 0 git loop-review demo-1 --request-changes -m "Quote the name." &&
	has "$OUT" --resubmit && same "$(verdict .currentNode)" implementation &&
	append greet.sh "" && step && same "$(verdict .currentNode)" human-approval && finish
'

test_expect_success 'without the spec chain' '
	start && exits 0 git loop-select demo-1 --skip spec-chain && finish &&
	test -f $ITEM/evidence/verification.md && test ! -e $ITEM/design.md
'

test_expect_success 'a bug fix' '
	start --bugfix && exits 0 git loop-select demo-1 --skip review-chain && finish &&
	has $ITEM/bugfix.md approver@example.com && test ! -e $ITEM/requirements.md
'

# A command may be refused, but never break.
disturb() {
	pick requirements.md design.md testing-plan.md tasks.md && file=$ITEM/$picked
	pick requirements-definition requirements-approval design test-planning design-approval \
		tasks-breakdown implementation verification human-approval && node=$picked
	pick request request approve skip force resubmit edit unlock remove
	echo "$picked $file $node"
	case $picked in
	request) git loop-review demo-1 --request-changes -m again ;;
	approve) git loop-review demo-1 --approve ;;
	skip | force) git "loop-$picked" demo-1 "$node" --reason because ;;
	resubmit) git loop-advance demo-1 --resubmit ;;
	edit) test -f "$file" && edit "$file" "s/^# .*/& $random/" ;;
	unlock) test -f "$file" && edit "$file" "s/: approved/: draft/" ;;
	remove) git rm -qf --ignore-unmatch "$file" ;;
	esac
	test $? -le 1
}

wander() {
	for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
		disturb && { test "$(verdict .ok)" = true || step; } || return
	done
}

for random in ${LOOP_WALKS:-1 22 333}; do
	test_expect_success "random walk $random always has a next step" '
		new_program && new_item && exits 0 git loop-select demo-1 --all && wander && finish
	'
done

test_done
