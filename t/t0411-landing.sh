#!/bin/sh
test_description='what lands is the old code plus what was granted, whatever shape the commits have'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

accept_typed_results

need ssh-keygen

test_expect_success 'an approved line that moves is refused, with the lines and a way back' '
	finished && edit app.txt "/^nine$/d; s/^20$/nine\n20/" && git commit -qm Move &&
	refused code-moved demo-1 main && has "$ERR" "app.txt:9:" && has "$ERR" "+nine" && lacks "$ERR" complete &&
	exits 1 git push origin demo-1:main && follow "puts the file right" && record && passes demo-1 main
'

test_expect_success 'an approved commit cannot be dropped' '
	hosted "requireItem: true" && git switch -qc demo-1 && begin && code app.txt Bypass &&
	edit app.txt /Bypass/d && git commit -qm Fix && git tag fix && code lib.txt More && approve && record &&
	git rebase -q --onto fix~ fix && refused code-moved demo-1 main && has "$ERR" "+Bypass"
'

test_expect_success 'nor can one file of an approval land alone' '
	finished && git rm -qr lib && git commit -qm Less && refused code-moved demo-1 main && has "$ERR" lib/
'

test_expect_success 'a merge that deletes a file, changes a mode or discards the other side' '
	finished && on_main "s/^20$/twenty/" && git tag approved &&
	merge_main && git rm -qf app.txt && record && refused code-moved demo-1 main &&
	git reset -q --hard approved && merge_main && git update-index --chmod=+x app.txt && record &&
	refused code-moved demo-1 main &&
	git reset -q --hard approved && merge_main -s ours && record && refused code-moved demo-1 main &&
	has "$ERR" "twenty"
'

test_expect_success 'both sides add at one place: either order lands, and a third line does not' '
	finished "requireItem: true" && code app.txt mine && approve && record && git tag approved &&
	git switch -q main && code app.txt theirs --no-verify && git push -q --no-verify && git switch -q demo-1 &&
	for lines in "mine theirs" "theirs mine" "mine sly theirs" mine; do
		git reset -q --hard approved && merge_main && git show approved:app.txt | sed /mine/d >app.txt &&
		append app.txt $lines && record &&
		case $lines in
		*sly* | mine) refused code-moved demo-1 main ;;
		*) passes demo-1 main ;;
		esac || return 1
	done
'

test_expect_success 'a conflict and a binary file need another approval' '
	finished && git tag approved && on_main "s/^9$/neun/" && merge_main -X ours && record &&
	refused "nobody has approved the resolution" demo-1 main && approve && record && passes demo-1 main &&
	finished && printf "a\0b" >logo && git add logo && git commit -qm Logo && approve && record &&
	git switch -q main && printf "a\0c" >logo && git add logo && git commit -qm Logo && git push -q &&
	git switch -q demo-1 && merge_main -X ours && record && refused code-moved demo-1 main
'

test_expect_success 'a queue merges two items within one second' '
	finished "requireItem: true" && git switch -qc two main && begin two && edit app.txt "s/^20$/twenty/" &&
	git commit -qm Twenty && exits 0 git loop-review two --approve && record && git switch -qc queue main &&
	GIT_COMMITTER_DATE="1700000000 +0000" git merge -q --no-ff --no-edit demo-1 &&
	GIT_COMMITTER_DATE="1700000000 +0000" git merge -q --no-ff --no-edit two && passes queue main
'

test_expect_success 'a rebase may give the approved tree, and a squash needs no name' '
	finished && on_main "s/^9$/nine/" && git rebase -q main && passes demo-1 main &&
	finished "requireItem: true" && git switch -q main && git merge -q --squash demo-1 &&
	git commit -q --no-verify -m "A title (#1)" && passes main main
'

# fresh_clone: "ci" has main and the branch as it is now, and none of its earlier commits.
fresh_clone() {
	git push -q origin demo-1 && cd .. && rm -rf ci && git clone -q --no-local origin.git ci && cd ci || return
}

test_expect_success 'a fresh clone works out the approved file, and writes nothing' '
	finished && approved=$(git rev-parse :app.txt) && on_main "s/^20$/twenty/" && git rebase -q main &&
	fresh_clone && test_must_fail git cat-file -e $approved && find .git -type f | sort >../before &&
	test_when_finished "chmod -R u+w \"$HOME/ci\"" && chmod -R a-w . &&
	exits 0 git loop-check --range origin/main..origin/demo-1 --into main &&
	find .git -type f | sort | diff ../before -
'

test_expect_success 'what is worked out must still keep what others landed' '
	finished && on_main "s/^20$/twenty/" && git rebase -q main && edit app.txt "s/twenty/20/" &&
	git commit -q --amend --no-edit && fresh_clone &&
	exits 1 git loop-check --range origin/main..origin/demo-1 --into main --format json &&
	jq -r ".[].detail" "$OUT" >../detail && has ../detail "-twenty"
'

test_expect_success 'a stack lands in order or at once' '
	finished "requireItem: true" && git switch -qc two && begin two && edit app.txt "s/^nine$/NINE/" &&
	git commit -qm Louder && exits 0 git loop-review two --approve && record && passes two main &&
	land demo-1 && passes two main
'

test_expect_success 'after a squash of the item beneath, its files need no grant, and an edit of them does' '
	finished "requireItem: true" && git switch -qc two && begin two && code two.txt Two && exits 0 git loop-review two --approve && record &&
	git switch -q main && git merge -q --squash demo-1 && git commit -qm Squashed && git push -q && git switch -q two &&
	exits 0 git loop-check --range origin/main..two --into main && code lib/ünï.c More &&
	exits 1 git loop-check --range origin/main..two --into main && has "$OUT" code-moved
'

test_expect_success 'a request for changes counts on any branch, until it is answered' '
	finished && exits 0 git loop-review demo-1 --request-changes -m "Loses data." && record &&
	git push -q origin demo-1:elsewhere && refused changes-requested demo-1~ main &&
	approve && record && passes demo-1 main
'

test_expect_success 'a secret that a later commit removes is still refused' '
	finished && append $ITEM/evidence/run.txt "token ghp_$(echo seed | git hash-object --stdin | cut -c1-36)" &&
	git commit -q --no-verify -m Log && git rm -q $ITEM/evidence/run.txt && record &&
	refused secret demo-1 demo-1 && refused secret demo-1 main &&
	git init -q --bare ../empty.git && exits 1 git push ../empty.git demo-1:main && has "$ERR" secret
'

test_expect_success SSH_KEYGEN 'no merge takes the policy off' '
	new_key mine && hosted && git config user.signingKey "$HOME/mine" && git config gpg.format ssh &&
	exits 0 git loop-init --sign && record && git push -q &&
	git switch -qc one main~ && git commit -q --allow-empty -m One &&
	git switch -qc two main~ && git commit -q --allow-empty -m Two &&
	git merge -q --no-edit -s ours main one && refused policy-unsigned two main
'

test_expect_success 'an import is not held to those who approve today' '
	finished && land && policy "approvers: [new@example.com]" "requireItem: true" && record &&
	git init -q --bare ../import.git && git tag one demo-1~ && git tag two main~ &&
	exits 0 git push --tags ../import.git demo-1:main
'

test_expect_success 'a topic is pushed although main has moved' '
	hosted && rm -rf ../other && git clone -q ../origin.git ../other &&
	(cd ../other && code theirs Theirs && git push -q) &&
	git switch -qc topic && code mine Mine && exits 0 git push origin topic
'

test_expect_success 'a clone that lacks the base approves nothing' '
	hosted && git switch -qc demo-1 && begin && code app.txt Work && git push -q origin demo-1 && cd .. &&
	git clone -q --depth 1 -b demo-1 "file://$HOME/origin.git" shallow && cd shallow &&
	exits 1 git loop-review demo-1 --approve && same "$(git status --short)" "" &&
	follow "git fetch" && approve && has "$OUT" app.txt
'

test_expect_success 'an approval of format 1 lands after a rebase or a squash, and grants no merge' '
	in_flight && passes demo-1 main && git tag approved && on_main "s/^20$/twenty/" &&
	git rebase -q main && passes demo-1 main &&
	git switch -qc squash main && git merge -q --squash demo-1 && git commit -q --no-edit && passes squash main &&
	git switch -q demo-1 && git reset -q --hard approved && merge_main && git rm -qf lib.txt && record &&
	refused code-moved demo-1 main &&
	git reset -q --hard approved && merge_main -s ours && record && refused code-moved demo-1 main
'

test_expect_success 'any name of a file, a link and a submodule' '
	finished && latin=$(printf "caf\351") && append "$latin" x && append "a: b #\"c" x &&
	append "$(printf "two\nlines")" x && ln -s app.txt link && git add link &&
	git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),module" && git commit -qm Odd &&
	approve && record && passes demo-1 main && code "$latin" Late && refused code-moved demo-1 main
'

test_expect_success 'SHA-256' '
	(export GIT_DEFAULT_HASH=sha256 && excuse_libgit2_leak && finished && on_main "s/^20$/twenty/" && git rebase -q main &&
		passes demo-1 main && fresh_clone && exits 0 git loop-check --range origin/main..origin/demo-1 --into main &&
		cd ../repo && code app.txt Late && refused code-moved demo-1 main)
'

test_expect_success 'a file that is named like the graph is code' '
	hosted "requireItem: true" && code pdlc Work --no-verify && refused item-required main main
'

test_expect_success 'exempt means what the globs of git mean' '
	for glob in "**/test_*.py" "src/*.py" "src/**" "src/**/main.py" "src/test_*" "s?c/[a-t]*.py" src/test_utils; do
		hosted "requireItem: true" "exempt: [\"$glob\"]" &&
		for path in test_a.py src/test_a.py src/main.py src/test_utils/prod/main.py; do
			git reset -q --hard origin/main && code $path Work --no-verify &&
			wanted=$((1 - $(git ls-files ":(glob)$glob" | wc -l))) &&
			exits $wanted git loop-check --range origin/main..main --into main || return 1
		done
	done
'

test_expect_success 'a second approval corrects a first that lands before it' '
	hosted "requireItem: true" && git switch -qc demo-1 && begin && code new.txt timeout=0 &&
	code app.txt DEBUG && approve && record && git tag first && edit new.txt s/0/30/ && edit app.txt /DEBUG/d &&
	git commit -qm Correct && approve && record && git tag second && land first && passes demo-1 main &&
	code new.txt timeout=0 && refused code-moved demo-1 main &&
	git reset -q --hard second && code app.txt DEBUG && refused code-moved demo-1 main
'

test_expect_success 'commit-msg takes a backport and a squash as the push gate does' '
	finished "requireItem: true" && git switch -qc squash main && git merge -q --squash demo-1 &&
	git commit -q -m "A title (#1)" && test_must_fail code app.txt Unnamed && git reset -q --hard && land &&
	git switch -qc old main~ && code app.txt "fix(demo-1): by scope" &&
	code app.txt "By trailer" --trailer Loop-Item:demo-1 && test_must_fail code app.txt "fix(nope): no"
'

test_done
