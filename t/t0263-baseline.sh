#!/bin/sh
test_description='what a repository had before git-loop, and before signatures'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-layouts.sh"

need ssh-keygen script

past() {
	unadopted && kiro .kiro/specs/done && kiro .kiro/specs/begun && append .kiro/specs/begun/tasks.md "- [ ] 2. Wire it"
}

test_expect_success 'plain init suggests it' '
	past && adopt && has ../said "2 items have no decision" && has ../said --baseline && test ! -e .the-loop/baseline
'

test_expect_success 'its items ask for nobody' '
	past && adopt --strict --baseline && has ../said "begun has 1 open task" && lacks ../said "done has" &&
	exits 0 git loop-check --all && has "$OUT" "2 more in the baseline" && same "$(all_ids)" "" &&
	exits 1 git loop-check done && same "$(card done .group) $(card begun .group)" "shipped idle" &&
	exits 0 git loop-init --baseline && git diff --quiet HEAD
'

test_expect_success 'a commit that names one names no item' '
	git switch -qc done && exits 1 code app.txt "fix(done): late" && has "$ERR" "is in the baseline" &&
	git commit -q --no-verify -m Late --trailer Loop-Item:done && refused item-required done main &&
	past && adopt --baseline && git switch -qc done && code app.txt Late && git log -1 >../log && lacks ../log Loop- &&
	code app.txt Later --trailer Loop-Item:done && passes done main
'

test_expect_success 'a decision takes it up, valid or not, and so does deleting its line' '
	eval "$(sed -n "s/.*make a decision on it: //p" ../said)" && same "$(all_ids)" begun && git commit -qm Select &&
	code app.txt "feat(begun): wire" && refused code-unapproved HEAD main &&
	echo spoilt >"$(echo .kiro/specs/begun/decisions/*)" && git add . && same "$(all_ids)" begun &&
	edit .the-loop/baseline /^done/d && same "$(all_ids)" "begun done"
'

test_expect_success 'a push cannot list its own item' '
	past && adopt --baseline && git switch -qc new && kiro .kiro/specs/new && code app.txt Work &&
	exits 0 git loop-init --baseline && git commit -qm Baseline && refused code-unapproved new main
'

test_expect_success 'the board needs no commit of it, and reads older branches by it' '
	past && git commit -qm Past && git push -q && git switch -qc lamp && kiro .kiro/specs/lamp && git commit -qm Lamp &&
	git switch -q main && exits 0 git loop-init --baseline &&
	same "$(card done .group) $(card lamp .group)" "shipped needs-you" && git commit -qm Adopt && git push -q &&
	git switch -q lamp && same "$(card done .group) $(card lamp .group)" "shipped needs-you"
'

test_expect_success 'on such a branch, each command says to merge; a review at the remote needs none' '
	git push -q origin lamp && exits 2 git loop-check lamp && has "$ERR" "git merge origin/main" &&
	exits 0 git loop && has "$OUT" "git merge origin/main" &&
	exits 1 git commit --allow-empty -m Work --trailer Loop-Item:lamp && has "$ERR" "git merge origin/main" &&
	exits 0 git loop-review lamp --remote --approve
'

test_expect_success 'the commit that brings the policy may bring other settings' '
	past && git commit -qm Past && git push -q && exits 0 git loop-init --strict --baseline && code lefthook.yml Adopt && git push -q
'

test_expect_success 'the file as people save it; a line that is no entry is an error' '
	past && adopt && printf "\357\273\277  done  # long ago\r\n\r\nbegun" >.the-loop/baseline && git add . &&
	same "$(all_ids)" "" && append .the-loop/baseline "" "- a, b" && exits 2 git loop-check --all && has "$ERR" "baseline:4: "
'

test_expect_success SCRIPT 'on a terminal, --all has findings only for what blocks' '
	past && adopt && git rm -q .kiro/specs/begun/requirements.md && append .kiro/specs/begun/requirements.md "# Empty" &&
	GIT_PAGER=cat NO_COLOR=1 script -qc "git loop-check --all || :" /dev/null >../shown </dev/null &&
	has ../shown "done: at requirements-approval" && lacks ../shown done/requirements.md && has ../shown pattern-missing &&
	exits 1 git loop-check --all && has "$OUT" done/requirements.md
'

test_expect_success SSH_KEYGEN 'turning on signatures voids nothing, here or on a branch, and excuses nothing new' '
	accept_typed_results && finished && land && git switch -qc demo-2 main && begin demo-2 && git push -q origin demo-2 && git switch -q main &&
	new_key mine && git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign &&
	has "$OUT" "listed 7 earlier decisions" && exits 0 git loop-check demo-1 && record && git push -q &&
	git switch -q demo-2 && exits 0 git loop-review demo-2 --approve -m Unsigned && record &&
	git merge -q --no-edit main && refused record-invalid demo-2 demo-2 && git reset -q --hard HEAD~ &&
	exits 1 git push origin demo-2 && has "$ERR" "since this branch began" && git merge -q --no-edit main &&
	exits 0 git loop-init --sign && git diff --quiet HEAD &&
	git reset -q --hard origin/demo-2 && git merge -q --no-edit main && code app.txt Work &&
	exits 0 git loop-review demo-2 --approve && record && passes demo-2 main
'

for set in kiro kiro-cc-sdd openspec pdlc spec-kit; do
	test_expect_success CORPUS "day one with the real $set specs" '
		unadopted && cp -R "$LOOP_CORPUS/$set/." . && chmod -R u+w . && git add . && git commit -qm Past && git push -q &&
		exits 0 git -C ../origin.git loop-init --server && exits 0 git loop-init --strict --baseline && git commit -qm Adopt &&
		exits 0 git loop-check --all && exits 0 git push && git loop-board --format json >../board &&
		same "$(jq -c "[length > 0, any(.group == \"needs-you\" or .group == \"in-progress\")]" ../board)" "[true,false]"
	'
done

test_done
