#!/bin/sh
test_description='what docs/trust.md says gets through, and what closes it'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

need ssh-keygen

# sign: from now on decisions need the key of the approver.
sign() {
	new_key mine && git config user.signingKey "$HOME/mine" && git config gpg.format ssh &&
		exits 0 git loop-init --sign && record && git push -q
}

test_expect_success SSH_KEYGEN 'an unsigned approval is attributed, and its author may be the approver' '
	finished "approvers: [approver@example.com]" && same "$(git log --format=%ae | sort -u)" approver@example.com &&
	passes demo-1 main && unseen=$(git rev-parse HEAD) && git switch -q main && git branch -qD demo-1 &&
	sign && git branch demo-1 $unseen && refused record-invalid demo-1 demo-1
'

test_expect_success SSH_KEYGEN 'a push edits the policy for the next one' '
	hosted "requireItem: true" && policy "version: 1" && record && passes main main &&
	git reset -q --hard origin/main && sign && edit .the-loop/policy.yaml /requireItem/d && record &&
	refused policy-unsigned main main
'

test_expect_success 'code that belongs to no item, even to undo approved code' '
	for case in "0 false" "1 true"; do
		finished "requireItem: ${case#? }" && land && edit app.txt s/nine/9/ &&
		git commit -q --no-verify -m Undo --trailer Loop-Item:none && judged ${case% *} "" demo-1 main || return 1
	done
'

test_expect_success 'an approver who has left' '
	finished && passes demo-1 main && git switch -q main && policy "retired: [approver@example.com]" &&
	record && git push -q && refused retired demo-1 demo-1
'

test_expect_success 'a branch that is not protected' '
	finished && code app.txt Late && passes demo-1 live &&
	finished "protected: [main, live]" && code app.txt Late && refused code-moved demo-1 live
'

test_expect_success 'exempt paths' '
	finished "requireItem: true" "exempt: [tools]" && code tools/deploy.sh Late &&
	passes demo-1 main
'

test_expect_success 'under format 1, a commit is left out or its line is moved' '
	in_flight "requireItem: true" && git tag approved && git rebase -q --onto HEAD~2 HEAD~ && passes demo-1 main &&
	git reset -q --hard approved~3 && edit app.txt "/^9$/d; s/^20$/nine\n20/" && git commit -qm One &&
	git cherry-pick approved~2..approved && passes demo-1 main &&
	git reset -q --hard approved && approve && record && git rebase -q --onto approved~2 approved~ &&
	refused code-moved demo-1 main
'

test_expect_success 'the only branch with a request for changes is deleted' '
	finished && exits 0 git loop-review demo-1 --request-changes -m No && record && git push -q origin demo-1 &&
	refused changes-requested demo-1~ main && git push -q origin :demo-1 && passes demo-1~ main
'

test_expect_success 'an import' '
	finished "requireItem: true" && code app.txt Late && git init -q --bare ../empty.git &&
	exits 0 git push ../empty.git demo-1:main
'

test_expect_success 'a run passes by what is on one machine' '
	hosted "strict: true" "testCommand: test -f ../only-here" && git switch -qc demo-1 && begin &&
	append greet.sh "test -n \"\$1\" && echo \"\$1\"" && git commit -qm Work && touch ../only-here &&
	exits 0 git loop-verify demo-1 && rm ../only-here && approve && record && passes demo-1 main
'

test_expect_success 'an author who approves, unless the gate has notAuthor and the commits say who it was' '
	for case in "0 false approver" "1 true approver" "0 true author"; do
		set -- $case && coded "gates: {human-approval: {notAuthor: $2}}" &&
		code lib.txt Mine --author "Somebody <$3@example.com>" && approve && record && judged $1 "" demo-1 main || return 1
	done
'

test_expect_success 'many small pushes' '
	hosted "requireItem: true" "lanes: [{name: small, maxLines: 1, item: optional}]" && code lib.txt One && code lib.txt Two &&
	refused small main main && git push -q origin HEAD~:main && passes main main
'

test_expect_success 'text in the form of feedback' '
	drafted "rules: {changed-since-review: error}" && approve && approve && approve && record &&
	record-feedback --by second@example.com -m "R1.2 is withdrawn." $ITEM/design.md && record && passes demo-1 main
'

test_expect_success SSH_KEYGEN 'a backdated record by a key that has expired' '
	new_key mine && new_repo && new_item && git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign &&
	edit .the-loop/allowed_signers "s/ / valid-before=\"20200101\" /" && exits 1 git loop-select demo-1 --all &&
	exits 0 env GIT_COMMITTER_DATE=2019-01-01T00:00:00Z git loop-select demo-1 --all
'

test_done
