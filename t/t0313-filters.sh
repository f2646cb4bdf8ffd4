#!/bin/sh
test_description='files that git stores in another form, or leaves out of the work tree'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

accept_typed_results

need git-lfs git-crypt

# begun <line of .gitattributes>: an item whose plan can be run.
begun() {
	append .gitattributes "$1" && git commit -q --no-verify -m Attributes && git push -q --no-verify &&
		git switch -qc demo-1 && begin && code greet.sh 'test -n "$1" && echo "Hello, $1"'
}

filter() {
	git config filter.own.clean "$1" && git config filter.own.smudge "$2"
}

is_clean() {
	same "$(git status --porcelain)" "" && git add --renormalize . && git diff --cached --quiet
}

# in_git <text>: whether any object of the clone or its remote has it.
in_git() {
	{ git cat-file --batch-all-objects --batch && git -C ../origin.git cat-file --batch-all-objects --batch; } | grep -aq "$1"
}

verifies_twice() {
	for _ in 1 2; do
		exits 0 git loop-verify demo-1 && lacks "$ERR" "work tree differs" && record && is_clean || return
	done && has $ITEM/evidence/verification.md "Hello, Ada" && ! git show :$ITEM/evidence/verification.md | grep -a Hello
}

test_expect_success 'evidence goes through a clean filter, and is added to in the clear' '
	hosted "strict: true" && filter base64 "base64 -d" && begun "**/evidence/** filter=own" && verifies_twice &&
	approve && record && exits 0 git loop-verify demo-1 && record && exits 0 git loop-check demo-1 &&
	lacks "$ERR" "work tree differs" && passes demo-1 main
'

test_expect_success 'an edit of it that is not staged is still noticed' '
	echo Mine >>$ITEM/evidence/verification.md && exits 1 git loop-verify demo-1 && has "$ERR" "unstaged edits"
'

test_expect_success 'an artifact is edited through a filter that keeps it a text' '
	hosted && filter "sed s/Secret/HIDDEN/" "sed s/HIDDEN/Secret/" && append .gitattributes "*.md filter=own" &&
	new_item && append $ITEM/requirements.md "" "A Secret." && exits 0 git loop-select demo-1 --all && approve -m Fine &&
	has $ITEM/requirements.md "A Secret." && has $ITEM/requirements.md Fine && ! in_git "A Secret" &&
	node_is requirements-approval pass && git commit -qm Specs && is_clean
'

test_expect_success 'and not through one that would lose something' '
	hosted && filter "sed /Private/d" cat && append .gitattributes "*.md filter=own" && new_item &&
	append $ITEM/requirements.md "" Private && exits 0 git loop-select demo-1 --all &&
	exits 1 git loop-review demo-1 --approve -m Fine && has "$ERR" "through a filter" && has $ITEM/requirements.md Private
'

test_expect_success GIT_CRYPT 'git-crypt: no evidence reaches git in the clear' '
	hosted && git-crypt init >/dev/null && begun "**/evidence/** filter=git-crypt diff=git-crypt" && verifies_twice &&
	echo "Classified" >../seen.txt && exits 0 git loop-verify demo-1 --manual T1 --outcome pass --evidence ../seen.txt &&
	record && git push -q origin demo-1 && ! in_git Classified
'

test_expect_success GIT_CRYPT 'an artifact or a record that is ciphertext says so' '
	append .gitattributes "design.md filter=git-crypt" "0001-* filter=git-crypt" && git add --renormalize . &&
	exits 1 git loop-check demo-1 --format porcelain && grep "design.md.*ciphertext" "$OUT" && grep "0001-.*ciphertext" "$OUT"
'

uploaded() {
	find ../origin.git/lfs -type f 2>/dev/null | wc -l
}

test_expect_success GIT_LFS 'LFS: our pre-push uploads, unless it refuses' '
	hosted && git lfs install --local --skip-repo >/dev/null && begun "**/evidence/** filter=lfs -text" && verifies_twice &&
	exits 1 git push origin demo-1:main && test "$(uploaded)" -eq 0 && git push -q origin demo-1 && test "$(uploaded)" -gt 0
'

test_expect_success GIT_LFS 'an artifact that is a pointer says so' '
	append .gitattributes "design.md filter=lfs -text" && git add --renormalize . && node_is design block artifact-unreadable &&
	exits 1 git loop-check demo-1 && has "$OUT" "LFS pointer"
'

test_expect_success GIT_LFS 'the hook that LFS had there first is kept' '
	hosted && exits 0 git loop-init --uninstall && git lfs install --local >/dev/null && exits 0 git loop-init &&
	append .gitattributes "*.png filter=lfs -text" && code a.png Picture && GIT_TRACE=1 git push 2>../trace &&
	test "$(uploaded)" -eq 1 && test "$(grep -c "exec: git-lfs pre-push" ../trace)" -eq 1
'

test_expect_success 'a large file is searched for secrets only if it is text, whatever its name' '
	complete_item && mkdir $ITEM/evidence && head -c 34000000 /dev/zero >$ITEM/evidence/trace.log && git add . &&
	for where in "" --worktree; do
		exits 0 git loop-check demo-1 $where --node complete || return 1
	done && yes | head -c 34000000 >$ITEM/evidence/trace.log && git add . &&
	exits 1 git loop-check demo-1 && has "$OUT" "larger than the limit"
'

test_expect_success 'outside a sparse checkout, the advice works' '
	new_repo && new_item && exits 0 git loop-select demo-1 --all && code src/a.c Work && git sparse-checkout set src &&
	cd src && exits 1 git loop-review demo-1 --approve && follow sparse-checkout && approve
'

test_expect_success 'so does that for a new item' '
	cd .. && git commit -qm Approve && git sparse-checkout set lib && exits 0 git loop-new three && eval "$(sed -n "s/.*first run: //p" "$ERR")" && git add docs
'

test_expect_success 'no record goes behind a filter, here or at the remote' '
	hosted && filter base64 "base64 -d" && git switch -qc demo-1 && new_item && code .gitattributes "*-select-* filter=own" &&
	exits 1 git loop-select demo-1 --all && has "$ERR" "through a filter" && is_clean &&
	git push -q --no-verify origin demo-1 && git switch -q main && exits 1 git loop-select demo-1 --all --remote && has "$ERR" "has a filter"
'

test_done
