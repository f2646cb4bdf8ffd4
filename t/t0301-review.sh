#!/bin/sh
test_description='Reviews, feedback and advancing'
. "$(dirname "$0")/lib.sh"

accept_typed_results

at_design_approval() {
	new_repo && new_item && exits 0 git loop-select demo-1 --all && approve && at design-approval
}

# Every verdict, whether each decision stands, and every digest.
state() {
	verdict '.nodes[] | [.node, .status, .findings[].rule] | join(" ")' &&
		git loop-log demo-1 --format json | jq -r '.[] | .standing, .content[].digest'
}

test_expect_success 'advance locks, scaffolds, and changes nothing when repeated' '
	new_repo && new_item && git rm -qf $ITEM/design.md &&
	edit $ITEM/requirements.md "s/: approved/: draft/" &&
	exits 0 git loop-select demo-1 --skip requirements-approval &&
	exits 0 git loop-advance demo-1 && has $ITEM/requirements.md "status: approved" &&
	has $ITEM/execution-log.md "phase: design" && has "$OUT" "started design.md" &&
	tree=$(git write-tree) && exits 0 git loop-advance demo-1 &&
	same "$(git write-tree)" "$tree" && git diff --quiet &&
	exits 1 git loop-review demo-1 --approve && has "$ERR" "it is at design"
'

test_expect_success 'a log entry fills no section' '
	new_repo && new_item && git rm -qf $ITEM/execution-log.md &&
	append $ITEM/execution-log.md "# Log" "## Review cycles" "### Progress entries" &&
	exits 0 git loop-select demo-1 --all && exits 0 git loop-advance demo-1 &&
	has $ITEM/execution-log.md "entered requirements-approval" &&
	node_is self-review block section-empty
'

test_expect_success 'a request for changes holds until the content changes' '
	at_design_approval && exits 0 git loop-review demo-1 --request-changes -m "NOT approved" &&
	has $ITEM/design.md "status: draft" && has $ITEM/testing-plan.md "NOT approved" &&
	exits 0 git loop-advance demo-1 && at design &&
	edit $ITEM/design.md "s/a line/one line/" && exits 0 git loop-advance demo-1 &&
	at design-approval
'

test_expect_success 'one approval covers the design and the plan' '
	approve && has "$OUT" "design.md, requirements.md, testing-plan.md" && at human-approval &&
	has $ITEM/design.md "[\"approver@example.com\"]" && has $ITEM/testing-plan.md "[\"approver@example.com\"]"
'

test_expect_success 'lapsed gates show what changed, and are renewed at once' '
	approve && edit $ITEM/requirements.md "s/status 2/status 3/" &&
	node_is design-approval wait approval-stale &&
	exits 1 git loop-check demo-1 && has "$OUT" "status 3" &&
	approve && has "$OUT" "status 3" && exits 0 git loop-check demo-1
'

test_expect_success 'a request outweighs the approval of another, until its author approves' '
	at_design_approval && exits 0 git loop-review demo-1 --request-changes -m no &&
	exits 0 git -c user.email=other@example.com loop-review demo-1 --approve && at design &&
	approve && at human-approval
'

test_expect_success 'review does not bind a file with unstaged edits' '
	echo mine >>$ITEM/design.md && tree=$(git write-tree) &&
	exits 1 git loop-review demo-1 --approve && has "$ERR" "git add" &&
	same "$(git write-tree)" "$tree" && has $ITEM/design.md mine
'

{
	printf '%s\n' '# Title' '## Task list' '- [ ] open' '<<<<<<< ours' ======= '>>>>>>> theirs' \
		'<!-- open' --- '~~~~' '[gone](gone.md)' '````mermaid' 'A[(' '```'
	seq 300 | xargs
	echo last-word
} >"$HOME/feedback"

plain() { cat; }
crlf() { awk '{ printf "%s\r\n", $0 }'; }
utf16() { iconv -f UTF-8 -t UTF-16; }
unended() { printf %s "$(cat)"; }
open_fence() { cat && printf '\n```text\nopen\n'; }
open_fence_unended() { open_fence | unended; }
open_comment() { cat && printf '\n<!-- open\n'; }

for shape in plain crlf utf16 unended open_fence open_fence_unended open_comment; do
	test_expect_success "feedback changes no verdict and no digest: $shape" '
		new_repo && new_item && $shape <"$TEST_DIR/data/item/tasks.md" >$ITEM/tasks.md &&
		git add $ITEM && exits 0 git loop-select demo-1 --all && approve && approve && approve &&
		before=$(state) && exits 0 record-feedback -F ../feedback $ITEM/tasks.md &&
		exits 0 record-feedback -m again $ITEM/tasks.md && same "$(state)" "$before" &&
		tr -d "\000" <$ITEM/tasks.md >../text && has ../text last-word && git diff --quiet &&
		approve -F ../feedback && at complete &&
		case $shape in
		crlf | utf16) same "$(grep -ac last-word ../text)" 1 &&
			if test $shape = crlf; then ! grep -v "$(printf "\r")" ../text; else lacks $ITEM/tasks.md again; fi ;;
		esac
	'
done

test_expect_success 'set-phase-label changes and stages that key alone' '
	new_repo && new_item && exits 2 set-phase-label $ITEM/execution-log.md &&
	exits 0 set-phase-label --phase design $ITEM/execution-log.md && git diff --quiet &&
	sed s/not-started/design/ "$TEST_DIR/data/item/execution-log.md" | cmp - $ITEM/execution-log.md
'

test_done
