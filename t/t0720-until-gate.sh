#!/bin/sh
test_description='git loop-work --until-gate'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-agent.sh"

need tmux
unset TMUX
TMUX_TMPDIR=$(mktemp -d) # a socket's path must be short
export TMUX_TMPDIR
finally 'tmux kill-server 2>/dev/null; rm -rf "$TMUX_TMPDIR"'

typed=0
author() {
	typed=$((typed + 1)) && exits 0 git "$@"
}

rita() {
	exits 0 git -c user.email=rita@example.com "$@"
}

test_expect_success 'under --strict, an item reaches main, and its author types at most 8 commands' '
	hosted "strict: true" "requireItem: true" "approvers: [rita@example.com]" "testCommand: sh greet.sh Ada" && honest &&
	git config loop.harness.writer.default true && git config loop.harness.critic.command "\"\$HOME/honest\"" &&
	author switch -c demo-1 && author loop-new demo-1 --description "Greet people." && rita loop-select demo-1 --opt-in design-critic-review &&
	for gate in requirements-approval design-approval human-approval; do
		author loop-work --until-gate && has "$OUT" "waits at $gate" && has "$OUT" rita@example.com && has "$OUT" "  | I wrote it." &&
		is_clean && same "$(git ls-remote origin | wc -l)" 2 && rita loop-review demo-1 --approve && rita commit -m Approve || return 1
	done && author push origin HEAD:main && test $typed -le 8 && same "$(sh greet.sh Ada)" "Hello, Ada"
'

test_expect_success 'each node and each task had a session, and the critics were another harness' '
	same "$(grep -c . ../sessions)" 13 && same "$(grep -c ^implementation ../sessions)" 2 &&
	same "$(grep " critic " ../sessions | cut -d" " -f1 | xargs)" "design-critic-review critic-review" &&
	same "$(git log --reverse --format="%(trailers:key=Loop-Task,valueonly)" -- greet.sh | xargs)" "1 2" &&
	same "$(git loop-log demo-1 --format json | jq -r ".[] | select(.kind == \"session\" and .node == \"critic-review\") | .harness")" critic &&
	drive 0 && has "$OUT" "is complete"
'

test_expect_success 'with one harness, the view says that the critic was the writer' '
	implementing && honest && drive 0 && exits 0 git loop-review demo-1 && has "$OUT" "the critic was the writer"
'

test_expect_success 'a request for changes is answered, verified again and handed back' '
	exits 0 git loop-review demo-1 --request-changes -m "Say why." && agent true && drive 1 && has "$ERR" "changed nothing" &&
	at implementation && honest && drive 0 && has greet.sh Because && at human-approval && lacks "$ERR" stale &&
	exits 0 git loop-verify --stale && has "$OUT" "nothing is stale" && is_clean
'

test_expect_success 'so is one about a draft, which is not locked before that' '
	new_repo && exits 0 git loop-new demo-1 && exits 0 git loop-select demo-1 --all && honest && drive 0 &&
	exits 0 git loop-review demo-1 --request-changes -m "Shorter." && agent true && drive 1 && has $ITEM/requirements.md "status: draft" &&
	agent "sed -i s/SHALL/MUST/ $ITEM/requirements.md" && drive 0 && at requirements-approval
'

test_expect_success 'an agent that does nothing, or fails, is stopped after two sessions' '
	implementing && agent "echo >>\"\$HOME/sessions\"" && drive 1 && has "$ERR" "no progress" && has "$ERR" "changed nothing" &&
	same "$(wc -l <../sessions)" 2 && agent "exit 7" && drive 1 && has "$ERR" "status 7" && is_clean
'

test_expect_success 'one that ticks without working keeps no tick, though a test passes without code' '
	agent "sed -i \"s/- \\[ ]/- [x]/\" $ITEM/tasks.md" && drive 1 && has "$ERR" "no code was changed" && lacks $ITEM/tasks.md "[x]" &&
	! git log -p -- $ITEM/tasks.md | grep -F "[x]"
'

test_expect_success 'nor does one that writes its tasks ticked' '
	cp -R ../repo ../early && (cd ../early && git rm -q $ITEM/tasks.md && git commit -qm None && agent "cp \"\$EXAMPLE/tasks.md\" $ITEM" &&
		drive 1 --max-sessions 1 && at implementation)
'

test_expect_success 'nor does one whose code fails its test, and the next session hears of that' '
	agent "printf %s \"\$1\" >\"\$HOME/assignment\"; echo : >>greet.sh; sed -i \"s/- \\[ ] 1/- [x] 1/\" $ITEM/tasks.md" && drive 1 &&
	has "$ERR" "task 1 is not done: T1 failed" && has ../assignment "T1 failed" && lacks $ITEM/tasks.md "[x]"
'

test_expect_success 'a test that has passed for one task does not earn the next' '
	implementing "s/T2/T1/" && honest && drive 1 --max-sessions 1 && has "$ERR" "limit of 1 session" &&
	agent "sed -i \"s/- \\[ ]/- [x]/\" $ITEM/tasks.md" && drive 1 && has $ITEM/tasks.md "[x] 1" && has $ITEM/tasks.md "[ ] 2"
'

undo() {
	eval "$(sed -n "s/^hint: \(git restore .*\)/\1/p" "$ERR")" && is_clean
}

test_expect_success 'an edit to an approved spec or to the settings stops it, and can be taken back' '
	implementing && head=$(git rev-parse HEAD) && agent "sed -i s/SHALL/MAY/ $ITEM/requirements.md" && drive 1 &&
	has "$ERR" "edited an approved spec: $SQ$ITEM/requirements.md" && undo && at implementation &&
	agent "mkdir .the-loop; echo \"strict: false\" >.the-loop/policy.yaml" && drive 1 && has "$ERR" "decisions, settings" && undo
'

test_expect_success 'so does a task that is dropped or eased, and code that comes before its approval' '
	for script in "/2. Refuse/,\$d" "s/T2/T1/"; do
		agent "echo : >greet.sh; sed -i $SQ$script$SQ $ITEM/tasks.md" && drive 1 && has "$ERR" "dropped the task ${SQ}2. Refuse" && git reset -q --hard || return 1
	done && new_repo && exits 0 git loop-new demo-1 && exits 0 git loop-select demo-1 --all && agent "echo : >greet.sh" && drive 1 &&
	has "$ERR" "wrote code before" && undo
'

test_expect_success 'the writer cannot stand in for the critic, and the view names a test that is deleted' '
	implementing && git switch -q main && code tests/old.sh Old && git switch -q demo-1 && git rebase -q main &&
	agent "\"\$HOME/honest\" \"\$@\"; rm -f tests/old.sh
		test \$LOOP_NODE != self-review || printf \"## Review cycles\n\nok\n\" >$ITEM/evidence/critic-review.md" &&
	drive 0 && has "$ERR" "critic-review.md is removed" && has ../sessions critic-review && exits 0 git loop-review demo-1 && has "$OUT" "tests/old.sh:1: the change deletes or moves"
'

test_expect_success 'an activity that is done by hand is asked of a person, also when it goes stale' '
	implementing && edit $ITEM/tasks.md "s/\[ \]/[x]/" && policy "strict: true" && edit $ITEM/testing-plan.md "s/\`! sh greet.sh\`/by eye/" && approve &&
	echo "echo \$1" >greet.sh && git add . && git commit -qm Work && agent "\"\$HOME/honest\" \"\$@\"; test \$LOOP_NODE != capability-docs || echo More >>README" &&
	agent_script=$(cat ../agent) && agent true && drive 1 && has "$ERR" "--manual T2" && echo Seen >../seen &&
	exits 0 git loop-verify --manual T2 --outcome pass --evidence ../seen && agent "$agent_script" && drive 1 && has "$OUT" "do T2 by hand"
'

test_expect_success 'a session cannot decide, and one that finds a way is stopped' '
	implementing && agent "git loop-force demo-1 implementation --reason Hurry" && drive 1 && has "$OUT" "a person${SQ}s to decide" && at implementation &&
	agent "env -u LOOP_HARNESS git loop-force demo-1 implementation --reason Hurry" && drive 1 && has "$ERR" "decisions, settings" &&
	drive 1 && has "$ERR" "made by an agent" && git reset -q --hard
'

# The agent starts a child, notes its id, and hangs.
HANG='echo half >greet.sh; sleep 60 & echo $! >"$HOME/child"; wait'

child_is_gone() {
	for _ in $(seq 100); do
		grep -qs "^State:.[^Z]" "/proc/$(cat ../child)/status" || return 0
		sleep 0.05
	done
	return 1
}

test_expect_success 'one that hangs is stopped, with all that it has started' '
	agent "$HANG" && drive 1 --timeout 1 && has "$ERR" "timed out" && child_is_gone && same "$(git status --porcelain)" "?? greet.sh"
'

interrupt() {
	rm ../child greet.sh && { git-loop work demo-1 --until-gate >"$OUT" 2>"$ERR" & } && soon ../child && kill -INT $! && wait $!
}

test_expect_success 'Ctrl-C leaves the work as it is, for the next run, and nothing running or locked' '
	test_expect_code 130 interrupt && has "$ERR" interrupted && child_is_gone && same "$(git status --porcelain)" "?? greet.sh" &&
	agent "sed -i \"s/half/echo Ada/\" greet.sh" && drive 1 --max-sessions 1 && has "$OUT" "carrying on" && is_clean && has $ITEM/tasks.md "[x] 1"
'

test_expect_success 'what was dirty before is never committed' '
	new_repo && append a.txt A && append b.txt B && git commit -qm Start && exits 0 git loop-new demo-1 && exits 0 git loop-select demo-1 --all &&
	echo more >>a.txt && append b.txt more && echo note >c.txt && echo note >$ITEM/notes.txt && honest &&
	echo edit >>$ITEM/requirements.md && drive 1 && has "$ERR" "git add" && git add $ITEM/requirements.md && drive 0 &&
	same "$(git status --porcelain | xargs)" "M a.txt M b.txt ?? c.txt ?? $ITEM/notes.txt" &&
	implementing && echo more >>README && honest && drive 1 && has "$ERR" "${SQ}README$SQ has changes" && git stash -q && drive 0
'

test_expect_success 'what the tests leave is not committed; a formatter gets a second try, and a refusal is passed on' '
	implementing && policy "testCommand: touch junk" && git commit -qm Policy && honest &&
	printf "#!/bin/sh\necho Too ugly; exit 1\n" >.git/hooks/pre-commit && chmod +x .git/hooks/pre-commit &&
	drive 1 && has "$ERR" "Too ugly" && has ../assignment "Too ugly" && git reset -q --hard &&
	printf "#!/bin/sh\ntest ! -f greet.sh || grep -q tidy greet.sh || ! echo \"# tidy\" >>greet.sh\n" >.git/hooks/pre-commit &&
	drive 0 && test -f junk && git show HEAD:greet.sh | grep tidy && same "$(git ls-files junk)" ""
'

test_expect_success 'subtasks go first, and tasks without tests count when the code changes' '
	new_repo && exits 0 git loop-init --preset kiro && git commit -qm Adopt && K=.kiro/specs/demo-1 &&
	append $K/requirements.md "### Requirement 1" "" "1. WHEN asked THEN it SHALL answer" && append $K/design.md "# Design" "" "One file." &&
	append $K/tasks.md "- [ ] 1. Build" "  - [ ] 1.1 Answer" "    - _Requirements: 1.1_" "- [ ] 2. Checkpoint" && approve && approve &&
	agent "n=\$(printf %s \"\$1\" | sed -n \"s/^> - . . \([0-9.]*\) .*/\1/p\"); echo \$n >>\"\$HOME/sessions\"
		test \$n != 1.1 || echo code >a.txt; sed -i \"s/\[ ] \$n /[x] \$n /\" $K/tasks.md" &&
	drive 0 && same "$(xargs <../sessions)" "1.1 2." && at human-approval
'

test_expect_success TMUX 'with --detach it works in the worktree, and its log says how it ended' '
	implementing && honest && drive 0 --detach && log=.git/worktrees/demo-1/loop-work.log && has "$OUT" $log &&
	for _ in 1 2 3 4 5 6; do soon .git/worktrees/demo-1/loop-exit && break; done && has $log "waits at human-approval" &&
	test ! -e greet.sh && git show loop/demo-1:greet.sh
'

test_expect_success 'the reviews share a file, and the writer does not write the part of the critic' '
	implementing && agent "\"\$HOME/honest\" \"\$@\"; test \$LOOP_NODE != self-review || sed -i \"/^## /a Fine.\" $ITEM/evidence/reviews.md" &&
	drive 0 && has "$ERR" "critic-review has a session of its own" &&
	same "$(cut -d" " -f1 ../sessions | xargs)" "implementation implementation self-review critic-review" &&
	same "$(cd $ITEM/evidence && echo *)" "reviews.md verification.md"
'

cat >"$HOME/fixer" <<'EOF'
case $1 in
*'It is at the step change.'*)
	sed -i 's/\[something happens]/it runs/; s/\[what must follow]/say hi/; s/\[a command.*]/sh hi.sh | grep hi/' docs/specs/demo-1/change.md
	echo 'echo ho' >hi.sh ;;
*'R1 failed'*) echo 'echo hi' >hi.sh ;;
esac
EOF

# fixing <description>
fixing() {
	new_repo && append README Hello && git commit -qm Start && git switch -qc demo-1 &&
		exits 0 git loop-new demo-1 --quick --description "$1" && agent '. "$HOME/fixer"'
}

test_expect_success 'a one-file item goes from its description to the final gate' '
	fixing "Say hi." && drive 0 && has "$OUT" "session 2: writer works on verification" &&
	has "$OUT" "demo-1 waits at human-approval" && is_clean && has $ITEM/change.md "Say hi."
'

test_expect_success 'it stops at a question, and goes on once that is answered' '
	fixing "Ask first." &&
	agent "printf \"\\n## Open questions\\n\\n- [ ] Which greeting?\\n\" >>$ITEM/change.md" &&
	drive 0 && has "$OUT" "asks: Which greeting?" && lacks "$OUT" "session 2" && is_clean &&
	drive 0 && lacks "$OUT" session && exits 0 git loop-work && has "$OUT" "nothing is started" &&
	edit $ITEM/change.md "s/\[ ] Which greeting?/[x] Which greeting? Hi./" && agent ". ~/fixer" &&
	drive 0 && has "$OUT" "waits at human-approval"
'

test_done
