#!/bin/sh
test_description='git loop-trace <file>:<line>'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-audit.sh"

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
	git switch -q main && squash three && traced app.txt:20 "" && traced app.txt:15 "three $APPROVED" &&
	forget three && traced app.txt:20 ""
'

test_expect_success 'only a commit that says its task is narrowed to it' '
	team && work one 3 "$(printf "feat(one): code\n\nLoop-Task: 2")" && work two 9 "feat(two): task 2" &&
	git merge -q one && git merge -q --no-edit two && traced app.txt:3 "one R1.2 approver@example.com" &&
	traced app.txt:9 "two $APPROVED"
'

test_expect_success 'a line that is not committed, and one that is not there' '
	echo new >>app.txt && exits 0 git loop-trace app.txt:31 && has "$OUT" "not committed" &&
	exits 2 git loop-trace app.txt:99 && has "$ERR" "31 lines" && exits 2 git loop-trace nope:1 &&
	has "$ERR" nope && exits 2 git loop-trace app.txt:x && has "$ERR" "<file>:<line>"
'

test_done
