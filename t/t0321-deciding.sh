#!/bin/sh
test_description='--gate, --seen, --comment and --remote, and two reviews at once'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

need ssh-keygen

request() {
	exits 0 git loop-review demo-1 --request-changes "$@"
}

comments() {
	verdict '[.nodes[].findings[] | select(.rule == "review-comment") | "\(.path):\(.line)"] | join(" ")'
}

# meddle <command>: runs in "repo" just before the next push from this clone.
meddle() {
	printf '#!/bin/sh\nrm "$0" && cd ../repo && unset GIT_DIR && %s\n' "$1" >.git/hooks/pre-push &&
		chmod +x .git/hooks/pre-push
}

test_expect_success 'repeating a printed command decides no later gate' '
	drafted && exits 1 git loop-check demo-1 && printed=$(grep -o "git loop-review [^#]*" "$OUT" | tail -n 1) &&
	eval "$printed --approve" && be second && eval "$printed --approve" && at design-approval &&
	same "$(reviews)" "approver:requirements-approval second:requirements-approval"
'

test_expect_success 'a wrong gate or token writes nothing' '
	drafted && for options in "--gate design-approval" "--gate design" "--gate desing" "--seen 0123" "--seen="; do
		exits 1 git loop-review demo-1 --approve $options && has "$ERR" "nothing was written" &&
		same "$(git status -s)" "" || return 1
	done
'

test_expect_success 'the token changes with code, specs, evidence and runs' '
	coded && seen=$(view .seen) &&
	for change in "code lib.txt More" "git update-index --chmod=+x lib.txt" "append $ITEM/evidence/a.txt x" \
		"append $ITEM/tasks.md Note." "git loop-verify demo-1 --manual T1 --outcome pass --evidence app.txt"; do
		eval "$change" && exits 1 git loop-review demo-1 --approve --seen $seen &&
		has "$ERR" "is not what you saw" && git reset -q --hard origin/demo-1 || return 1
	done
'

test_expect_success 'but not with the review of somebody else' '
	be second && approve -m Fine --comment lib.txt:1:Nice && record && be approver &&
	approve --gate human-approval --seen $seen
'

test_expect_success 'a comment reaches the author at its line, wherever that moves' '
	drafted && approve && request -m "Too thin." --comment "design.md:11:Why one: not two?" &&
	has $ITEM/design.md "Line 11: Why one: not two?" && lacks $ITEM/testing-plan.md "Why one" && record &&
	same "$(comments)" $ITEM/design.md:11 && edit $ITEM/design.md "9i More.\n" && same "$(comments)" $ITEM/design.md:13 &&
	exits 0 git loop-work demo-1 --print && has "$OUT" design.md:13 && has "$OUT" "Why one: not two?" &&
	exits 0 git loop-advance demo-1 --resubmit && heeds comment "Why one" && approve && same "$(comments)" ""
'

test_expect_success 'a comment on code leaves the code alone, and goes with its line' '
	coded && mkdir sub && (cd sub && approve --comment ../app.txt:9:Why) && git diff --quiet HEAD -- app.txt &&
	same "$(comments)" app.txt:9 && exits 0 git loop-check demo-1 && edit app.txt s/nine/9/ && same "$(comments)" ""
'

test_expect_success 'a bad comment writes nothing' '
	drafted && while IFS="|" read -r comment cause; do
		exits 2 git loop-review demo-1 --request-changes --comment "$comment" && has "$ERR" "$cause" &&
		same "$(git status -s)" "" || return 1
	done <<-\EOF
	just words|<path>:<line>:<text>
	design.md:0:x|count from 1
	design.md:999:x|its last line is 24
	design.md:1: |has no text
	../../../../etc/passwd:1:x|no such file
	EOF
'

test_expect_success 'the log has a request for changes, and dates each step when it happened' '
	new_repo && git commit -q --allow-empty -m Start && new_item &&
	GIT_AUTHOR_DATE=2024-03-01T10:00:00Z GIT_COMMITTER_DATE=2024-03-01T10:00:00Z exits 0 git loop-select demo-1 --all &&
	(export GIT_AUTHOR_DATE=2024-03-05T10:00:00Z GIT_COMMITTER_DATE=2024-03-05T10:00:00Z && approve) &&
	exits 0 git loop-advance demo-1 && request -m No && cat $ITEM/execution-log.md &&
	grep "^### 2024-03-01.* requirements" $ITEM/execution-log.md && grep "^### 2024-03-05.* design" $ITEM/execution-log.md &&
	grep "^### .*changes requested" $ITEM/execution-log.md
'

test_expect_success '--remote leaves the clone as it is, dirty or not' '
	coded && cloned second && append app.txt staged && echo unstaged >>app.txt && git diff HEAD >../before &&
	same "$(view .code.files --remote)" "[\"app.txt\",\"lib.txt\"]" && eval "$(view .approve --remote)" &&
	git diff HEAD | cmp - ../before && same "$(git branch --format="%(refname:short) %(objectname)")" "main $(git rev-parse origin/main)" &&
	cd ../repo && git pull -q && passes demo-1 main
'

test_expect_success SSH_KEYGEN '--remote selects and signs, past pre-receive' '
	hosted && new_key mine && git config user.signingKey "$HOME/mine" && git config gpg.format ssh &&
	exits 0 git loop-init --sign && record && git push -q && exits 0 git -C ../origin.git loop-init --server &&
	git switch -qc work && new_item && git commit -qm Specs && git push -q -u origin HEAD && git switch -q main &&
	exits 0 git loop-select demo-1 --all --remote && approve --remote && git switch -q work && git pull -q &&
	at design-approval
'

test_expect_success 'a lost race is run again, on the same gate' '
	drafted && cloned second && meddle "git loop-review demo-1 --approve -m First --remote" &&
	approve -m Second --remote && same "$(reviews origin/demo-1)" "approver:requirements-approval second:requirements-approval"
'

test_expect_success 'unless the content has moved, or the branch has gone' '
	coded && cloned second && meddle "echo x >>lib.txt && git commit -qam More && git push -q" &&
	exits 1 git loop-review demo-1 --approve --remote && has "$ERR" "is not what you saw" &&
	meddle "git push -q origin :demo-1" && exits 2 git loop-review demo-1 --approve --remote &&
	same "$(git ls-remote origin demo-1)" ""
'

test_expect_success 'a refused push decides nothing, and says why' '
	drafted && printf "#!/bin/sh\necho closed today; exit 1\n" >../origin.git/hooks/pre-receive &&
	chmod +x ../origin.git/hooks/pre-receive && exits 1 git loop-review demo-1 --approve --remote &&
	has "$ERR" "closed today" && has "$ERR" "nothing was decided"
'

test_expect_success 'the branch is the one with its name, else the one that changes it' '
	drafted && git push -q origin HEAD:refs/heads/copy && cloned second &&
	approve --remote && has "$OUT" origin/demo-1 && git push -q origin origin/demo-1:refs/heads/other :demo-1 &&
	exits 1 git loop-review demo-1 --remote && has "$ERR" "--branch copy" &&
	same "$(view .gate --remote --branch other)" design-approval && git push -q origin :other &&
	same "$(view .gate --remote)" requirements-approval && exits 2 git loop-review demo-2 --remote
'

test_expect_success 'an item that is only on another branch is found there' '
	for command in check review advance; do
		exits 2 git loop-$command demo-1 && has "$ERR" origin/copy || return 1
	done
'

test_expect_success 'a follow-up is found by its commits, beside a branch that was squashed' '
	coded && approve && record && git push -q && git switch -q main && git merge -q --squash demo-1 &&
	git commit -qm Squash && git push -q && git switch -qc hotfix && code lib.txt "fix(demo-1): hot" &&
	git push -q -u origin HEAD && exits 0 git loop && has "$OUT" "stale:  the final approval" &&
	cloned second && same "$(view .code.files --remote)" "[\"lib.txt\"]" && approve --remote && has "$OUT" origin/hotfix
'

test_expect_success 'every hint keeps --remote' '
	hosted "$APPROVERS" && git switch -qc demo-1 && new_item && git commit -qm Specs && git push -q -u origin HEAD && cloned second &&
	exits 1 git loop-review demo-1 --remote && has "$ERR" "git loop-select demo-1 --all --remote" &&
	exits 0 git loop-select demo-1 --all --remote && has "$OUT" "--gate requirements-approval --remote" &&
	exits 1 git loop-review demo-1 --remote --branch demo-1 --gate human && has "$ERR" "demo-1 --remote --branch demo-1"
'

for pull in --rebase --no-rebase; do
	test_expect_success "two reviews at once, with git pull $pull" '
		for case in "--approve --approve design-approval" "--approve --request-changes requirements-definition" \
			"--request-changes --approve requirements-definition" "--request-changes --request-changes requirements-definition"; do
			set -- $case && cd "$HOME" && drafted && cloned second && git switch -q demo-1 &&
			exits 0 git loop-review demo-1 $2 -m "Second says." && record && cd ../repo &&
			exits 0 git loop-review demo-1 $1 -m "First says." --comment requirements.md:13:Hm && record && git push -q &&
			cd ../second && git pull -q $pull && git push -q && at $3 &&
			has $ITEM/requirements.md "First says." && has $ITEM/requirements.md "Second says." || return 1
		done
	'
done

test_expect_success 'two final approvals at once complete it, with both names' '
	coded "gates: {human-approval: {approvals: 2}}" && cloned second && git switch -q demo-1 && approve -m B && record &&
	cd ../repo && approve -m A && record && git push -q && cd ../second && git pull -q --no-rebase && git push -q &&
	cd ../repo && git pull -q && passes demo-1 main
'

test_expect_success 'a conflict in the text is still a conflict' '
	drafted && cloned second && git switch -q demo-1 && edit $ITEM/requirements.md "s/status 2/status 3/" && approve && record &&
	cd ../repo && edit $ITEM/requirements.md "s/status 2/status 4/" && approve && record && git push -q &&
	cd ../second && exits 1 git pull --no-rebase && has $ITEM/requirements.md "<<<<<<<" &&
	has $ITEM/requirements.md "status 3" && has $ITEM/requirements.md "status 4"
'

test_done
