#!/bin/sh
test_description='the steps with git that git loop puts around those of the item'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

# steps <wanted>: the commands of the next steps, with semicolons between them.
steps() {
	same "$(git loop --format json | jq -r "[.next[].command] | join(\"; \")")" "$1"
}

REVIEW="git loop-review demo-1 --approve --gate human-approval --remote"

pushed() {
	coded && git push -qu origin demo-1 && be author
}

test_expect_success 'an amended commit replaces the pushed one' '
	pushed &&
	append lib.txt Amended && git commit -q --amend --no-edit &&
	steps "git push --force-with-lease origin HEAD:refs/heads/demo-1; $REVIEW"
'

test_expect_success 'work on a detached HEAD goes to the branch of its item' '
	pushed &&
	git checkout -q --detach && code lib.txt "fix(demo-1): more" &&
	git switch -qc other &&
	steps "git push origin HEAD:refs/heads/demo-1; $REVIEW"
'

test_expect_success 'an edited record is put right before anything is pushed' '
	pushed &&
	edit $ITEM/decisions/0001-* "s/^by: .*/by: author@example.com/" && git commit -q --no-verify -m Edit &&
	git loop --format json >../status && lacks ../status "git push"
'

test_expect_success 'a merge on main does not make an item look landed' '
	finished &&
	git switch -q main && git switch -qc side && code other.txt Side && git switch -q main &&
	code more.txt More && git merge -q --no-edit side && git push -q && git switch -q demo-1 &&
	same "$(git loop --format json | jq .landed)" false
'

test_expect_success 'after a squash, more work starts by merging main' '
	finished &&
	git switch -q main && git merge -q --squash demo-1 && git commit -qm Squash && git push -q &&
	git switch -q demo-1 && edit app.txt "s/^20$/twenty/" && git commit -qm More &&
	steps "git merge --no-edit origin/main"
'

test_expect_success 'a file that would stop the tests is named first' '
	built "rules: {run-stale: error}" && code lib.txt More && echo stray >debug.log &&
	git loop --format json | jq -r ".next[0].first" >../first &&
	has ../first debug.log
'

test_done
