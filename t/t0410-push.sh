#!/bin/sh
test_description='the push gate, alike in pre-push, pre-receive and --range'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

accept_typed_results

need ssh-keygen

test_expect_success 'a repository without specs passes' '
	hosted && code app.txt "feat(core): more" && passes main main && git push -q
'

test_expect_success 'code before its approvals, on a branch that is not checked out' '
	git switch -qc demo-1 && new_item && record && passes demo-1 demo-1 && code app.txt Early &&
	git switch -q main && refused code-unapproved demo-1 demo-1 &&
	has "$ERR" "$(git rev-parse --short=7 demo-1) (Early)" && has "$ERR" "git loop-select demo-1"
'

test_expect_success 'several refs, a bare URL, tags, deletions and other refs' '
	exits 1 git push origin main demo-1 && exits 1 git push "$HOME/origin.git" demo-1 &&
	git tag -a -m Tag bad demo-1 && exits 1 git push origin bad &&
	git tag -a -m Tag good main && git tag blob main:app.txt && git push -q origin good blob &&
	git push -q --no-verify origin demo-1 && git push -q origin :demo-1 &&
	git push -q origin "main^{/feat.core.: more}:refs/heads/other" && git push -q origin main
'

test_expect_success 'a cherry-pick, an orphan and an unnamed commit are all judged' '
	git switch -qc picked demo-1~ && git cherry-pick demo-1 && refused code-unapproved picked picked &&
	git switch -q --orphan pages && code index.html Page && passes pages pages &&
	new_item && exits 0 git loop-select demo-1 --all && record && refused code-unapproved pages pages
'

test_expect_success 'a claim, and a trailer that names nothing, past --no-verify' '
	hosted && new_item && edit $ITEM/design.md "s/## Architecture/## A/" &&
	git commit -q --no-verify -m Specs && refused section-missing main topic &&
	git push -q --no-verify && edit $ITEM/design.md "s/One script/A script/" &&
	git commit -qm "docs(demo-1): typo" && passes main main &&
	code app.txt Work --no-verify --trailer Loop-Item:nope && refused item-unknown main topic
'

test_expect_success 'what the remote has on another branch must be complete for a protected one' '
	hosted && git switch -qc demo-1 && begin && code app.txt Work && git push -q origin demo-1 &&
	refused item-incomplete demo-1 main && has "$ERR" "git loop-review demo-1" &&
	approve && record && passes demo-1 main
'

test_expect_success 'code after the final approval waits for another' '
	finished && code app.txt Late && passes demo-1 demo-1 && refused code-moved demo-1 main &&
	has "$ERR" "(Late)" && approve && record && passes demo-1 main
'

test_expect_success 'so does later code under a finished name, even the same lines again' '
	git push -q origin demo-1:main && code app.txt Late && refused code-moved demo-1 main &&
	approve && record && passes demo-1 main && code app.txt Late && refused code-moved demo-1 main
'

test_expect_success 'a rebase and a squash keep the approval; white space does not' '
	finished && on_main "s/^11$/eleven/" && git rebase -q main && passes demo-1 main &&
	git switch -q main && git merge -q --squash demo-1 && git commit -q --no-edit && passes main main &&
	edit app.txt "s/^nine/  nine/" && git commit -q --amend --no-edit && refused code-moved main main
'

test_expect_success 'attributes do not change what is listed' '
	finished && append .gitattributes "*.txt -diff" && code app.txt Opaque && approve && record &&
	passes demo-1 main
'

test_expect_success 'a merge is code only for what it adds itself' '
	finished && on_main "s/^11$/eleven/" && git merge -q --no-edit main && passes demo-1 main &&
	append app.txt sly && git commit -q --amend --no-edit && refused code-moved demo-1 main &&
	git reset -q --hard HEAD~ && git merge -q --no-edit -s ours main && refused code-moved demo-1 main &&
	approve && record && passes demo-1 main
'

test_expect_success 'rework can be pushed for review, also after merging main in' '
	finished && git push -q origin demo-1 && on_main "s/^20$/twenty/" && git merge -q --no-edit main &&
	edit $ITEM/design.md "s/One script/A script/" && code app.txt Rework &&
	passes demo-1 demo-1 && refused item-incomplete demo-1 main
'

test_expect_success 'two items share a branch, and a squash' '
	finished && git switch -qc both && begin two && code other.txt "feat(two): other" &&
	passes both both && refused item-incomplete both main &&
	exits 0 git loop-review two --approve && record && passes both main &&
	git switch -q main && git merge -q --squash both && git commit -q --no-edit && passes main main
'

test_expect_success 'an item that is removed still answers for its code' '
	hosted && git switch -qc demo-1 && begin && code app.txt Work && git rm -qr $ITEM &&
	git commit -qm Drop && refused item-incomplete demo-1 main
'

test_expect_success 'a skipped or forced final gate lists nothing' '
	hosted && git switch -qc demo-1 && begin &&
	exits 0 git loop-force demo-1 human-approval --reason urgent && record && code app.txt Work &&
	passes demo-1 main
'

test_expect_success 'records stay, unless the whole item goes' '
	finished && exits 0 git loop-review demo-1 --request-changes -m No && record &&
	git push -q origin demo-1 && exits 1 git push -f origin demo-1~:demo-1 && has "$ERR" record-changed &&
	git rm -q $ITEM/decisions/0005* && git commit -qm Tidy && refused record-changed demo-1 main &&
	git reset -q --hard HEAD~ && git push -q --no-verify origin demo-1:main &&
	append $ITEM/decisions/0001* "# note" && git commit -q --no-verify -m Edit &&
	refused record-changed demo-1 demo-1 && git rm -qr $ITEM && git commit -qm Drop && passes demo-1 main
'

test_expect_success 'a push is judged by the policy that it finds' '
	hosted && git switch -qc demo-1 && policy "approvers: [me@example.com]" "protected: []" &&
	new_item && exits 0 git -c user.email=me@example.com loop-select demo-1 --all && record &&
	refused record-invalid demo-1 demo-1 && git push -q --no-verify origin demo-1 &&
	git rm -qr $ITEM/decisions && record && passes demo-1 demo-1 &&
	policy "aprovers: []" && git commit -q --no-verify -m Typo && refused policy-invalid demo-1 main
'

test_expect_success 'a retired approver adds nothing' '
	hosted "retired: [approver@example.com]" && git switch -qc demo-1 && policy "version: 1" &&
	begin && refused retired demo-1 demo-1
'

test_expect_success 'requireItem' '
	hosted "requireItem: true" && code app.txt Work --no-verify --trailer Loop-Item:none &&
	refused item-required main main
'

test_expect_success SSH_KEYGEN 'with signatures, settings change only in a signed commit' '
	new_key mine && new_key other && hosted && git config user.signingKey "$HOME/mine" &&
	git config gpg.format ssh && exits 0 git loop-init --sign && record && git push -q &&
	append .the-loop/allowed_signers "approver@example.com $(cat ../other.pub)" && record &&
	passes main topic && refused policy-unsigned main main &&
	git commit -q --amend --no-edit -S"$HOME/other" && refused policy-unsigned main main &&
	git commit -q --amend --no-edit -S && passes main main && git push -q &&
	exits 1 git push -f origin main~2:main && has "$ERR" "takes back"
'

test_expect_success SSH_KEYGEN 'the gate does not trust the cache of signatures' '
	new_item && exits 0 git loop-select demo-1 --all && record && mkdir -p ../fake &&
	printf "#!/bin/sh\nexit 1\n" >../fake/ssh-keygen && chmod +x ../fake/ssh-keygen &&
	exits 0 env PATH="$HOME/fake:$PATH" git loop-check demo-1 --node phase-selection &&
	exits 1 env PATH="$HOME/fake:$PATH" git push
'

test_expect_success 'a tip that was not fetched matters on the default branch only' '
	hosted && git clone -q ../origin.git ../elsewhere && (cd ../elsewhere && code theirs Theirs &&
		git push -q origin main:topic) && code mine Mine && git push -q -f origin main:topic &&
	git -C ../elsewhere push -q origin main && exits 1 git push -f origin main &&
	has "$ERR" "git fetch origin main" && git fetch -q && git push -q -f origin main
'

test_expect_success 'an empty remote takes a history from before its work items' '
	new_repo && code app.txt Old && exits 0 git loop-init && begin && code app.txt Work &&
	git init -q --bare ../empty.git && exits 1 git push ../empty.git main && has "$ERR" "(Work)" &&
	approve && record && git push -q ../empty.git main:topic && git push -q ../empty.git main
'

test_expect_success 'a shallow clone without the base never passes' '
	finished && code app.txt Late && git push -q origin demo-1 && cd .. &&
	git clone -q --depth 1 -b demo-1 "file://$HOME/origin.git" ci && cd ci &&
	exits 2 git loop-check --range origin/main..HEAD --into main && has "$ERR" "git fetch origin main:" &&
	git fetch -q --depth 1 origin main:refs/remotes/origin/main &&
	exits 2 git loop-check --range origin/main..HEAD --into main && has "$ERR" "git fetch --unshallow" &&
	git fetch -q --unshallow && exits 1 git loop-check --range origin/main..HEAD --into main --format json &&
	same "$(jq -r ".[].nodes[].findings[].rule" "$OUT")" code-moved
'

test_expect_success 'a range that has landed is judged by the policy before it' '
	cd ../repo && policy "protected: []" && record && git push -q --no-verify origin demo-1:main &&
	exits 1 git loop-check --range main..origin/main --into main && has "$OUT" code-moved
'

test_expect_success 'an unprotected default branch vouches for nothing' '
	hosted && git push -q origin main:develop && git remote set-head origin develop &&
	git -C ../origin.git symbolic-ref HEAD refs/heads/develop && git switch -qc demo-1 && begin &&
	code app.txt Work && git push -q origin demo-1:develop && refused item-incomplete demo-1 main &&
	code version Bump --trailer Loop-Item:none && refused item-incomplete demo-1 main
'

test_expect_success 'what a protected default branch has may go on to another' '
	finished "protected: [main, live]" && git push -q origin main:live demo-1:main &&
	code app.txt Late && approve && record && git push -q origin demo-1:main && passes demo-1 live &&
	code app.txt Hot && git push -q --no-verify origin demo-1:main && passes demo-1 live
'

test_expect_success 'code that landed in two rounds reaches a mirror in one push' '
	finished && git push -q origin demo-1:main && code app.txt Late && approve && record &&
	git init -q --bare ../mirror.git && git push --dry-run ../mirror.git demo-1:main &&
	git push -q ../mirror.git "main:main" && git push --dry-run ../mirror.git demo-1:main &&
	code app.txt Later && exits 1 git push ../mirror.git demo-1:main && has "$ERR" "(Later)"
'

test_expect_success 'two approvals of one commit do not cover it twice' '
	finished && code app.txt Late && approve && record && approve && record && code app.txt Late &&
	append $ITEM/notes.md Note && record && refused code-moved demo-1 main
'

test_expect_success 'a squash onto another protected branch keeps the approval' '
	hosted "protected: [main, develop]" && git switch -qc develop && code other Chore &&
	git push -q origin develop && git switch -qc demo-1 && begin && code app.txt One &&
	code app.txt Two && approve && record && git switch -q develop &&
	git merge -q --squash demo-1 && git commit -q --no-edit && passes develop develop
'

test_expect_success 'a resolved conflict can be approved before it is committed' '
	finished && on_main "s/^9$/neun/" && test_must_fail git merge main &&
	git checkout --ours app.txt && git add app.txt && approve && git commit -q --no-edit &&
	passes demo-1 main
'

test_expect_success 'advice leads to the branch, and to an item that is gone' '
	hosted && git switch -qc demo-1 && begin && code app.txt Work && git rm -qr $ITEM &&
	git commit -qm Drop && git switch -q main && exits 1 git push origin demo-1:main &&
	follow "git switch demo-1" && follow "git checkout" && approve && record && passes demo-1 main &&
	code app.txt Late && git switch -q main && git worktree add -q ../linked demo-1 &&
	exits 1 git push origin demo-1:main && follow ": cd " && approve
'

test_expect_success 'advice works in a subdirectory' '
	finished && git rm -q $ITEM/decisions/0004* && record && cd lib &&
	exits 1 git push origin demo-1 && follow "git checkout" && record && git push -q origin demo-1
'

test_expect_success 'code that only a superseded approval saw cannot come back' '
	finished && code late.txt Late && git tag late && approve && record &&
	git rebase -q --onto late~ late && approve && record && passes demo-1 main &&
	git cherry-pick late && refused code-moved demo-1 main
'

test_expect_success 'the fetch command names the place that is pushed to' '
	hosted && git clone -q ../origin.git ../ahead && (cd ../ahead && code theirs Theirs) &&
	git config remote.origin.pushurl "$HOME/ahead" && git push -q origin main:topic &&
	exits 1 git push -f origin main && follow "git fetch" && git cat-file -e "$(git -C ../ahead rev-parse HEAD)"
'

test_expect_success 'bad input to a hook' '
	echo "one two" >../input && exits 2 git loop-hook pre-receive <../input &&
	has "$ERR" "standard input:1: expected" && exits 0 git loop-hook pre-push origin url </dev/null &&
	exits 2 git loop-check --range main && exits 2 git loop-check --into main
'

test_expect_success 'code that is only presumed to belong to an item is told the way out' '
	hosted && exits 0 git loop-new x && exits 0 git loop-select x --all && git commit -qm Start &&
	code README Typo && exits 1 git push && has "$ERR" "Loop-Item: none" &&
	git commit -q --amend --no-edit --trailer "Loop-Item: none" && exits 0 git push
'

test_done
