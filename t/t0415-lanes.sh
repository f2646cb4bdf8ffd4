#!/bin/sh
test_description='gates and lanes: whose approvals a change needs, and whether it needs an item'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

SMALL='  - {name: small, maxLines: 4, item: optional}'
BUMPS='  - {name: bumps, paths: ["*.lock"], item: optional}'
REVERT='  - {name: revert, revert: true, item: optional}'
AUTH='  - {name: sensitive, paths: ["auth/**"], item: required'

# approved_by <name>...
approved_by() {
	for name; do
		be "$name" && approve --gate human-approval && record || return 1
	done
}

# laned <lane>...: on a branch that names no item, where code needs one.
laned() {
	hosted "requireItem: true" lanes: "$@" && git remote set-head origin main && git switch -qc topic
}

unchecked() {
	git add -A && git commit -q --no-verify -m "${1:-Change}"
}

test_expect_success 'a bad rule is an error at its line' '
	new_repo && new_item && while IFS="|" read -r key rule cause; do
		policy "$APPROVERS" "$key:" "  $rule" && exits 2 git loop-check demo-1 &&
		has "$ERR" "policy.yaml:3" && has "$ERR" "$cause" || return 1
	done <<-\EOF
	gates|human-aproval: {approvals: 2}|human-approval
	gates|design: {approvals: 2}|design
	gates|human-approval: {approvals: 4}|asks for 4 people
	gates|human-approval: {approvals: 2, from: [second@example.com]}|lists 1
	gates|human-approval: {approvals: 0}|approvals
	gates|human-approval: {from: []}|lists nobody
	gates|human-approval: {from: [secnod@example.com]}|second@example.com
	gates|human-approval: {notauthor: true}|notAuthor
	lanes|- {name: a, item: optional}|is empty
	lanes|- {name: a, item: required}|is empty
	lanes|- {name: a, item: optional, paths: []}|empty
	lanes|- {name: a, maxLines: 3}|item: optional
	lanes|- {maxLines: 3, item: optional}|needs a
	lanes|- {name: a, maxLines: 3, item: required}|does not go with
	lanes|- {name: a, paths: [a], item: required, require: [desing]}|design
	lanes|[{name: a, revert: true, item: optional}, {name: a, maxLines: 1, item: optional}]|already
	EOF
'

test_expect_success 'a quorum counts different people, and cannot be skipped or forced' '
	coded "gates: {human-approval: {approvals: 2}}" && approved_by approver approver APPROVER &&
	refused item-incomplete demo-1 main && exits 1 git loop-force demo-1 human-approval --reason now &&
	exits 1 git loop-skip demo-1 human-approval --reason now && approved_by second && passes demo-1 main
'

test_expect_success 'each of them must have approved the code that lands' '
	code lib.txt More && approved_by second && has "$OUT" "does not cover the code" && has "$OUT" "demo-1: at human-approval" &&
	has "$OUT" "approver@example.com or third@example.com reviews it" && refused "other code" demo-1 main &&
	on_main "s/^25$/other/" && git rebase -q main && approved_by third && passes demo-1 main
'

test_expect_success 'only those in "from" count, and a request outweighs them' '
	coded "gates: {human-approval: {from: [third@example.com]}}" && approved_by approver second &&
	refused third@example.com demo-1 main && approved_by third && passes demo-1 main && be second &&
	exits 0 git loop-review demo-1 --request-changes -m No && record && refused changes-requested demo-1 main
'

test_expect_success 'notAuthor leaves out whoever wrote a commit, also after a squash' '
	coded "gates: {human-approval: {notAuthor: true}}" && code lib.txt Mine && heeds author "does not count" &&
	approved_by approver && refused item-incomplete demo-1 main &&
	git switch -qc squashed main && git merge -q --squash demo-1 && be author && unchecked "feat(demo-1): all" &&
	refused item-incomplete squashed main && approved_by second && passes squashed main
'

test_expect_success 'at an earlier gate, locking and commenting make nobody an author' '
	drafted "gates: {requirements-approval: {notAuthor: true}}" && approve -m Fine && record && at design-approval &&
	edit $ITEM/requirements.md "s/status 2/status 3/" && unchecked && approve --gate requirements-approval &&
	at requirements-approval && be second && approve --gate requirements-approval && at design-approval
'

test_expect_success 'a small change needs no item, however it is split' '
	laned "$SMALL" && code app.txt One && edit app.txt s/^1$/one/ && git commit -qm Two && code lib.txt Three &&
	passes topic main && code app.txt Four &&
	refused "the lane '\''small'\'' takes 4 changed lines, and this has 5" topic main &&
	refused item-required topic topic && git rm -q lib.txt && git commit -qm Less && passes topic main &&
	append new.txt 1 2 3 4 5 && exits 1 git commit -m Big && has "$ERR" "takes 4 changed lines, and this has 5"
'

test_expect_success 'a binary file, a link, a mode, a rename and many empty files are not small' '
	laned "$SMALL" && for change in "printf \"a\\0\" >a.bin" "ln -s app.txt link" "chmod +x app.txt" "mv app.txt new.txt" "touch 1 2 3 4 5" \
		"echo \"* -diff\" >.gitattributes && seq 9 >>app.txt"; do
		eval "$change" && unchecked && refused small topic main && git reset -q --hard main || return 1
	done
'

test_expect_success 'a merge smuggles nothing into a lane' '
	git switch -qc side && code side.txt Side && git switch -q topic && code lib.txt Topic &&
	git merge -q --no-commit side && seq 9 >>lib.txt && unchecked Merge && refused small topic main &&
	git reset -q --hard HEAD~ && git merge -q --no-commit side && seq 9 >>app.txt && unchecked Merge &&
	refused app.txt topic main
'

test_expect_success 'every path must be in the lane, at any depth' '
	laned "$SMALL" "$BUMPS" && mkdir web && seq 99 >web/deps.lock && git add . && git commit -qm Bump &&
	passes topic main && exits 0 git loop && has "$OUT" "lane:   bumps" &&
	append app.txt x && unchecked && refused "the lane '\''bumps'\'' does not have '\''app.txt'\''" topic main
'

test_expect_success 'small code lands beside an approved item, and not in its name' '
	finished "requireItem: true" lanes: "$SMALL" && code other.txt Typo --trailer Loop-Item:none && passes demo-1 main &&
	git reset -q --hard HEAD~ && code other.txt Typo && refused code-moved demo-1 main
'

test_expect_success 'under --strict a pure revert needs no item, and a false one does' '
	hosted && exits 0 git loop-init --strict && record && git push -q && git switch -qc demo-1 && begin &&
	code greet.sh "test -n \"\$1\" && echo \$1" && undone=$(git rev-parse HEAD) && exits 0 git loop-verify demo-1 &&
	approve && record && land && git switch -qc undo && git revert --no-edit $undone && passes undo main &&
	append app.txt extra && git commit -q --amend --no-edit --no-verify && refused "only the revert of a whole" undo main
'

test_expect_success 'reverting what has not landed brings nothing in' '
	laned "$REVERT" && append evil.txt x && unchecked && git rm -q evil.txt && unchecked &&
	git revert --no-edit HEAD && refused item-required topic main
'

test_expect_success 'a required lane wins, also without requireItem' '
	laned "$SMALL" "$AUTH}" && append auth/a x && exits 1 git commit -m Tiny && has "$ERR" sensitive && unchecked &&
	refused "the lane '\''sensitive'\'' requires one" topic main && has "$ERR" auth/a:1 &&
	hosted lanes: "  - {name: sensitive, paths: [./auth/**], item: required}" && git switch -qc topic && code web/auth/a Free && passes topic main &&
	append auth/deep/a x && unchecked && refused lane-unmet topic main
'

test_expect_success 'it asks for its approvers only when one of its paths changes' '
	coded lanes: "$AUTH, approvals: 2, from: [third@example.com]}" && approved_by approver && passes demo-1 main &&
	code auth/a More && same "$(view .lanes)" "[\"sensitive\"]" && approved_by approver second &&
	refused lane-unmet demo-1 main && has "$ERR" third@example.com && approved_by third && passes demo-1 main
'

test_expect_success 'a node that it requires is due again, though it was skipped' '
	hosted lanes: "$AUTH, require: [design-approval]}" && git remote set-head origin main && git switch -qc demo-1 &&
	new_item && exits 0 git loop-select demo-1 --skip design-approval && approve && approve && record &&
	code auth/a Code && refused lane-unmet demo-1 main && exits 0 git loop && has "$OUT" "lane:   sensitive" &&
	has "$OUT" "--gate design-approval" && approve --gate design-approval && approved_by approver && passes demo-1 main
'

test_expect_success 'a quorum that nobody can meet says so' '
	coded "gates: {human-approval: {approvals: 2, notAuthor: true}}" && code lib.txt Mine && be second &&
	code lib.txt Theirs && heeds author "does not count" && approved_by third && has "$OUT" "every approver who could"
'

test_expect_success 'an edit to a landed spec is told what the quorum lacks' '
	coded "gates: {human-approval: {approvals: 2}}" "rules: {spec-unapproved: error}" && approved_by approver second && land &&
	edit $ITEM/design.md "s/a line/two lines/" && unchecked && approved_by second &&
	refused "needs 2 approvals, and has 1" demo-1 main && approved_by third && passes demo-1 main
'

test_done
