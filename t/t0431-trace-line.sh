#!/bin/sh
test_description='git loop-trace <file>:<line>'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-audit.sh"

accept_typed_results

# traced <file>:<line> <wanted> [<option>...]: each item, with its requirements and its approvers.
traced() {
	line=$1 answer=$2 && shift 2 && exits 0 git loop-trace "$line" --format json "$@" &&
		same "$(jq -r '[.items[] | .workItem, .requirements[].id, .approvals[].by] | join(" ")' "$OUT")" "$answer"
}

APPROVED="R1.1 R1.2 approver@example.com"

test_expect_success 'a commit that names its item, and a squash that names none' '
	team && work one 3 && work two 9 && git merge -q one && squash two && forget one two &&
	traced app.txt:3 "one $APPROVED" && traced app.txt:9 "two $APPROVED" && traced app.txt:20 "" &&
	exits 0 git loop-trace app.txt:9 && has "$OUT" "by approver@example.com on" && has "$OUT" "SHALL exit"
'

test_expect_success 'a file that was renamed later, from a subfolder, and at an older commit' '
	mkdir src && git mv app.txt src/main.txt && git commit -qm Rename && (cd src && traced main.txt:3 "one $APPROVED") &&
	traced app.txt:9 "two $APPROVED" --rev HEAD~ && git reset -q --hard HEAD~ && git push -q origin main
'

test_expect_success 'a file that the item itself renamed' '
	git switch -qc moved && begin moved && code first.c "feat(moved): code" && git mv first.c second.c &&
	git commit -qm "feat(moved): rename" && exits 0 git loop-review moved --approve && record &&
	traced second.c:1 "moved $APPROVED" && git switch -q main
'

test_expect_success 'a line from after the approval is approved by nobody, however it lands' '
	work three 15 && git switch -q three && edit app.txt "20s/.*/by th/" &&
	git commit -qm "feat(three): a part of an approved line" --author "Dev <dev@example.com>" &&
	traced app.txt:20 "three R1.1 R1.2" && exits 0 git loop-trace app.txt:20 && has "$OUT" "by nobody" &&
	traced app.txt:15 "three $APPROVED" && git switch -q main && squash three &&
	traced app.txt:20 "three R1.1 R1.2" && has "$OUT" "\"refusal\": \"app.txt:20"
'

test_expect_success 'what landed beside an item, in its file and by its author, is not its work' '
	team && work one 3 && edit app.txt "20s/.*/other/" && git commit -qm Other --author "Dev <dev@example.com>" &&
	git rebase -q main one && git switch -q main && git merge -q one && forget one &&
	traced app.txt:20 "" && traced app.txt:3 "one $APPROVED" &&
	exits 0 git loop-audit && has "$OUT" "Other, by dev@example.com"
'

test_expect_success 'an unnamed commit of the work belongs to its item, also after a rebase' '
	team "requireItem: true" && work one 3 Unnamed && work two 20 && git merge -q two &&
	git rebase -q main one && git switch -q main && git merge -q one && forget one two &&
	traced app.txt:3 "one $APPROVED"
'

test_expect_success 'the policy and the requirements are those of the landing' '
	policy "approvers: [new@example.com]" && edit docs/specs/one/requirements.md "s/status 2/status 3/" &&
	git commit -qm Later && traced app.txt:3 "one $APPROVED" && has "$OUT" "status 2"
'

test_expect_success 'too few approvals are none' '
	team "approvers: [approver@example.com, second@example.com]" "gates: {human-approval: {approvals: 2}}" &&
	work one 3 && git merge -q one && traced app.txt:3 "one R1.1 R1.2"
'

test_expect_success 'a commit from before the adoption, and a shallow clone' '
	new_repo && new_item && code lib.c "feat(demo-1): old" && policy "version: 1" && git commit -qm Adopt &&
	traced lib.c:1 "demo-1 R1.1 R1.2" && exits 0 git loop-trace lib.c:1 && has "$OUT" "before git-loop" &&
	git clone -q --depth 1 "file://$PWD" ../shallow && exits 2 git -C ../shallow loop-trace lib.c:1 &&
	has "$ERR" "git fetch --unshallow"
'

test_expect_success 'only a commit that says its task is narrowed to it' '
	team && work one 3 "$(printf "feat(one): code\n\nLoop-Task: 2")" && work two 9 "feat(two): task 2" &&
	git merge -q one && git merge -q --no-edit two && traced app.txt:3 "one R1.2 approver@example.com" &&
	traced app.txt:9 "two $APPROVED"
'

test_expect_success 'a line that is not committed, and one that is not there' '
	echo new >>app.txt && exits 0 git loop-trace app.txt:31 && has "$OUT" "not committed" &&
	exits 2 git loop-trace app.txt:99 && has "$ERR" "31 lines" && exits 2 git loop-trace nope:1 &&
	has "$ERR" nope && exits 2 git loop-trace app.txt:x && has "$ERR" "<file>:<line>" &&
	exits 2 git loop-trace app.txt && has "$ERR" "git loop-trace app.txt:<line>"
'

test_done
