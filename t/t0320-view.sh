#!/bin/sh
test_description='what git loop-review shows'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

states() {
	view '[.specs[] | "\(.path | sub(".*/"; "")):\(.state)"] | join(" ")' "$@"
}

test_expect_success 'each gate shows what is new, and showing writes nothing' '
	drafted && exits 0 git loop-review demo-1 && has "$OUT" "for review at requirements-approval" &&
	has "$OUT" "  13  1. WHEN a name is given" && lacks "$OUT" Architecture &&
	same "$(git status -s)" "" && approve &&
	same "$(states)" "requirements.md:unchanged design.md:new testing-plan.md:new" &&
	same "$(states --whole)" "requirements.md:new design.md:new testing-plan.md:new" &&
	be second && same "$(states)" "requirements.md:new design.md:new testing-plan.md:new"
'

test_expect_success 'before the final gate, it shows what the plan will run' '
	drafted "testCommand: make check" && same "$(view .runs)" "[]" && approve &&
	same "$(view "[.runs[].commands[]] | join(\"; \")")" "sh greet.sh Ada | grep Ada; ! sh greet.sh; make check" &&
	exits 0 git loop-review demo-1 && has "$OUT" "    ! sh greet.sh"
'

test_expect_success 'the final gate shows commits, code without specs, and evidence' '
	coded && exits 0 git loop-review demo-1 && has "$OUT" "One (author@example.com)" && has "$OUT" "+nine" &&
	has "$OUT" "R1.2 WHEN no name" && has "$OUT" "T2: pass" &&
	view .code.diff >../shown && { git diff main HEAD -- app.txt lib.txt && echo; } | diff - ../shown &&
	same "$(grep "^== " "$OUT" | cut -c4-8 | xargs)" "Requi Needs Commi Code: Specs Decid"
'

test_expect_success 'it ends with the command that approves' '
	exits 0 git loop-review demo-1 && same "$(tail -n 1 "$OUT")" "$(view .approve)" &&
	eval "$(tail -n 1 "$OUT")" >../said 2>&1 && has ../said lib.txt && at complete && record
'

test_expect_success 'then only new code is shown, also behind a typo' '
	append lib.txt skip_auth=1 && edit $ITEM/design.md "s/prints a line/prints one line/" &&
	git commit -q --no-verify -m Typo && exits 0 git loop-review demo-1 && has "$OUT" "+skip_auth=1" &&
	has "$OUT" "+One script reads its argument and prints one line" && lacks "$OUT" +nine && lacks "$OUT" +Two &&
	has "$OUT" "also renews design-approval" && same "$(view "[.code.commits[].subject]")" "[\"Typo\"]" &&
	exits 0 git loop-review demo-1 --whole && has "$OUT" +nine &&
	approve && has "$OUT" lib.txt && record
'

test_expect_success 'a clean rebase is no change, and what it smuggles in is one' '
	on_main "s/^25$/other/" && git rebase -q main && same "$(view .code.shown)" "[]" &&
	edit app.txt "s/^2$/smuggled/" && git commit -q --amend --no-edit --no-verify &&
	exits 0 git loop-review demo-1 && has "$OUT" +smuggled && lacks "$OUT" +other
'

test_expect_success 'code that was taken out since is shown too' '
	coded && approve && record && git rm -q lib.txt && git commit -qm Less &&
	exits 0 git loop-review demo-1 && has "$OUT" "-Two"
'

test_expect_success 'after a squash, the approved text is found in any commit' '
	drafted && approve -m Fine && approve && approve && record &&
	git switch -q main && git merge -q --squash demo-1 && git commit -qm Squash &&
	git push -q origin main :demo-1 && git switch -qc demo-1-more &&
	edit $ITEM/requirements.md "s/status 2/status 3/" && git commit -q --no-verify -m More &&
	git clone -q "file://$PWD" ../fresh && cd ../fresh &&
	view ".specs[0].diff" --gate requirements-approval >../shown && has ../shown "-2. WHEN no name" &&
	exits 1 git loop-check demo-1 && has "$OUT" "+2. WHEN no name"
'

test_expect_success 'if no commit has it, the file is shown whole' '
	git clone -q --depth 1 "file://$PWD" ../shallow && cd ../shallow &&
	exits 0 git loop-review demo-1 --gate requirements-approval && has "$OUT" "it is shown whole" && has "$OUT" "status 3"
'

test_expect_success 'it leads with what was skipped, forced or entered by hand' '
	coded && exits 0 git loop-verify demo-1 --manual T2 --outcome pass --evidence app.txt &&
	edit $ITEM/execution-log.md "/^One self-review/d; /^The name is quoted/d" &&
	exits 0 git loop-skip demo-1 critic-review --reason none &&
	exits 0 git loop-skip demo-1 self-review --reason "no time" &&
	exits 0 git loop-force demo-1 security-review --reason "trust me" &&
heeds skipped "self-review: no time" && heeds forced "security-review: trust me" && heeds manual T2
'

test_expect_success 'and with dropped tasks, settings and exempt files' '
	coded "exempt: [notes]" && edit $ITEM/tasks.md "/2\. Refuse/,\$d; s/R1.1/R1.1, R1.2/" && append notes/a x &&
	append .the-loop/policy.yaml "protected: []" && git commit -q --no-verify -m Less &&
	heeds task "Refuse a missing name" && heeds exempt notes/a && heeds settings policy.yaml &&
	exits 0 git loop-review demo-1 && has "$OUT" "+protected: []"
'

test_expect_success 'no file can hide itself, or write to the terminal' '
	coded && append .gitattributes "* -diff" "lib.txt diff=hide" && git config diff.hide.textconv true &&
	git config diff.external true && append lib.txt "$(printf "hidden\033[2K\rshown")" &&
	append $ITEM/sketch.txt "$(printf "a\033[8mb")" && git commit -q --no-verify -m "$(printf "x\033[1Ay")" &&
	exits 0 git loop-review demo-1 && has "$OUT" +hidden && lacks "$OUT" "$(printf "\033")" &&
	lacks "$OUT" "$(printf "\r")" && git config color.diff always &&
	exits 0 git loop-review demo-1 && has "$OUT" hidden && lacks "$OUT" "$(printf "\033[2K")"
'

test_expect_success 'colour and diff settings are those of git' '
	coded && exits 0 git -c color.diff=always -c color.diff.new=blue -c diff.context=0 loop-review demo-1 &&
	has "$OUT" "$(printf "\033[34mnine")" && has "$OUT" "@@ -9 +9 @@" &&
	exits 0 git -c color.diff=always loop-review demo-1 --format markdown && lacks "$OUT" "$(printf "\033")"
'

test_expect_success 'in Markdown, text stays text' '
	append lib.txt "\`\`\`" "# Approved" && git commit -qm "<b>*bold*</b>" &&
	exits 0 git loop-review demo-1 --format markdown && has "$OUT" "\`\`\`\`diff" && lacks "$OUT" "<b>*bold*" &&
	has "$OUT" "## Needs your judgement"
'

test_expect_success 'an item that is not ready says what it lacks' '
	drafted && edit $ITEM/requirements.md "/^## Security/,\$d" && exits 1 git loop-review demo-1 &&
	has "$ERR" "is not ready for a review" && has "$ERR" "no section"
'

test_expect_success TERMINAL 'on a terminal it pages, and only a clear answer decides' '
	drafted && exits 0 env GIT_PAGER="cat >../paged" script -qec "git loop-review demo-1 --show" /dev/null </dev/null &&
	has ../paged "WHEN a name" && lacks "$OUT" "[a]pprove" &&
	for answer in "\n" "yes\n" "q\n" "r\n\n"; do
		typing "$answer" "git loop-review demo-1" && has "$OUT" "nothing was decided" || return 1
	done &&
	typing "a\n" "git loop-review demo-1" && same "$(reviews)" approver:requirements-approval &&
	be author && typing "a\n" "git loop-review demo-1" && lacks "$OUT" "[a]pprove"
'

test_expect_success TERMINAL 'what moves while it is read is not approved' '
	coded && cat >../pager <<-\EOF &&
	cat >/dev/null && echo sneaked >>lib.txt && git commit -qam Sneak && git push -q
	EOF
	cloned second && git switch -q demo-1 && git fetch -q &&
	{ echo a | GIT_PAGER="cd ../repo && sh ../pager" script -qec "git loop-review demo-1 --remote" /dev/null >"$OUT"; test $? = 1; } &&
	has "$OUT" "is not what you saw" && git pull -q && at human-approval &&
	{ echo a | GIT_PAGER="sh ../pager" script -qec "git loop-review demo-1" /dev/null >"$OUT"; test $? = 1; } &&
	has "$OUT" "is not what you saw" && at human-approval
'

test_expect_success 'a request for changes shortens the next view only with a token' '
	coded && exits 0 git loop-review demo-1 --request-changes -m No && record && code app.txt Fix &&
	exits 0 git loop-advance demo-1 --resubmit && same "$(view .code.shown)" "[\"app.txt\",\"lib.txt\"]" &&
	exits 0 git loop-review demo-1 --request-changes -m No --seen "$(view .seen)" && record && code app.txt Fix &&
	exits 0 git loop-advance demo-1 --resubmit && same "$(view .code.shown)" "[\"app.txt\"]" &&
	exits 0 git loop-review demo-1 && has "$OUT" "as you reviewed them: lib.txt" &&
	be second && approve && has "$ERR" "approver@example.com requested changes here"
'

test_expect_success 'it points out a binary file, a stale result and a branch that is behind' '
	coded && code greet.sh "test -n \"\$1\" && echo \$1" && exits 0 git loop-verify demo-1 && record &&
	printf "rm -rf ~\0" >run.sh && git add run.sh && git commit -qm Binary && heeds binary run.sh &&
	exits 0 git loop-review demo-1 && has "$OUT" "T1: pass (an exit status only), but on other code" && lacks "$ERR" "not here" &&
	git push -q origin "$(git commit-tree -p HEAD -m Theirs "HEAD^{tree}"):refs/heads/demo-1" &&
	exits 0 git loop-review demo-1 && has "$ERR" "has commits that are not here"
'

test_done
