#!/bin/sh
test_description='a tick is earned by a run of this code, against this requirement'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need ssh-keygen
POLICY="{strict: true, approvers: [approver@example.com]}"
SPEC=$ITEM/requirements.md

# verified: T1 and T2 have passed, and each run of one adds its name to ../marks.
verified() {
	approved None. "\`echo T1 >>../marks\`" "\`echo T2 >>../marks\`" && exits 0 git loop-verify demo-1 &&
		git commit -qm Verified && rm ../marks
}

# reruns <names>: --stale runs just those.
reruns() {
	: >../marks && exits 0 git loop-verify demo-1 --stale && same "$(xargs <../marks)" "$1"
}

as_author() {
	git -c user.email=author@example.com "$@"
}

test_expect_success 'an edit to a requirement makes its rows stale, also once it is approved' '
	verified && reruns "" && has "$OUT" "nothing is stale" && edit $SPEC "s/status 2/status 0/" && approve &&
	node_is verification block evidence-stale && same "$(subjects evidence-stale)" R1.2 &&
	exits 1 git loop-check demo-1 && has "$OUT" "next: git loop-verify demo-1 --stale" &&
	exits 0 git loop-trace demo-1 --format json &&
	same "$(jq -c ".requirements[] | select(.stale != []) | [.id, .tasks, .stale]" "$OUT")" "[\"R1.2\",[\"2\"],[\"T2\"]]" &&
	exits 0 git loop-trace demo-1 && has "$OUT" "T2 is stale" && reruns T2 && node_is verification pass
'

# stale_after <subjects> <text of the requirements>: as edited from ../before, at which all ran.
stale_after() {
	printf "# R\n\n## Requirements\n\n%b\n" "$2" >$SPEC && git add $SPEC && same "$(subjects evidence-stale)" "$1"
}

run_against() {
	printf "# R\n\n## Requirements\n\n%b\n\n## Security considerations\n\nNone.\n" "$1" >$SPEC && git add $SPEC &&
		exits 0 git loop-advance demo-1 && approve && exits 0 git loop-verify demo-1
}

test_expect_success 'spelling is free; words, emphasis, links, code and nested items are not' '
	verified && one="1. It SHALL *say* [hi](a.md) to \0140x\0140 now.\n   - loudly" && two="2. It SHALL stop." &&
	run_against "### Requirement 1\n\n$one\n$two" &&
	stale_after "" "### Requirement 1: renamed\n\nA story.\n\n1)  It SHALL _say_\n    [hi](<a.md>) to \0140x\0140  now\\\\.\n\n    * loudly\n\n1)  It SHALL stop. <!-- why -->\n\nA note." &&
	for change in s/now/later/ "s/[*]say[*]/say/" s/a.md/b.md/ s/140x/140y/ s/loudly/softly/; do
		stale_after R1.1 "### Requirement 1\n\n$(printf %s "$one" | sed "$change")\n$two" || return 1
	done
'

test_expect_success 'a requirement in a table, or under a heading of its own' '
	verified && run_against "| Id | Text |\n|-|-|\n| R1.1 | It says. |\n| R1.2 | It stops. |" &&
	stale_after "" "| Id   | Text      |\n| ---- | --------- |\n| R1.1 | It says.  |\n| R1.2 | It stops. |\n\nA note." &&
	stale_after R1.1 "| Id | Text |\n|-|-|\n| R1.1 | It sings. |\n| R1.2 | It stops. |" &&
	run_against "### R1.1\n\nIt says.\n\n#### Why\n\nTo greet.\n\n### R1.2\n\nIt stops." &&
	stale_after R1.1 "### R1.1\n\nIt says.\n\n#### Why\n\nTo part.\n\n### R1.2\n\nIt stops.\n\n## Notes\n\nNone."
'

test_expect_success 'a requirement that a summary lists first' '
	summary="| Id | Title |\n|-|-|\n| R1.1 | Says |\n| R1.2 | Stops |\n\n### R1.1\n\nIt says.\n\n### R1.2" &&
	run_against "$summary\n\nIt stops." && stale_after R1.2 "$summary\n\nIt goes on."
'

test_expect_success 'a row that cites a whole requirement goes stale when it gains a criterion' '
	planned None. "\`true\`" "\`true\`" && edit $PLAN "s/| R1.2 |/| R1 |/" && approve && approve &&
	exits 0 git loop-verify demo-1 && edit $SPEC "/^2\. /a 3. It SHALL sing." && same "$(subjects evidence-stale)" R1.3
'

test_expect_success 'each activity and the test command answer for themselves' '
	(POLICY="{strict: true, testCommand: echo all >>../marks}" && verified) && cd "$HOME/repo" &&
	git branch -q before HEAD~2 && git switch -qc demo-1 && git branch -qf main before &&
	code app "fix(demo-1): more" && exits 0 git loop-verify demo-1 --only T2 &&
	exits 0 git loop-advance demo-1 && grep "T1.*echo all.* stale.*--stale" "$ERR" && lacks "$ERR" T2 &&
	git loop-work demo-1 --print 2>&1 | grep "T1.* stale" && approve && grep "T1.* stale" "$ERR" &&
	git commit -qm Approve && exits 1 git loop-check --range main..demo-1 --into main &&
	grep "T1.*echo all.*run-stale" "$OUT" && reruns "T1 all" && git commit -qm Rerun &&
	exits 0 git loop-check --range main..demo-1 --into main
'

test_expect_success 'a clean rebase keeps a run fresh' '
	hosted && git switch -qc demo-1 && new_item && exits 0 git loop-select demo-1 --all && approve && approve &&
	edit app.txt "s/^9$/nine/" && code greet.sh "test -n \"\$1\" && echo \"\$1\"" &&
	exits 0 git loop-verify demo-1 && git commit -qm Verified &&
	git switch -q main && edit app.txt "s/^20$/twenty/" && git commit -qm Other && git push -q &&
	git switch -q demo-1 && git rebase -q main && reruns "" && has "$OUT" "nothing is stale" &&
	approve && lacks "$ERR" stale && git commit -qm Approve && exits 0 git push origin demo-1:main && lacks "$ERR" stale
'

test_expect_success 'a note does not replace a failure' '
	echo "It works for me." >"$HOME/note" && note="--manual T1 --outcome pass --evidence ../note" &&
	approved None. "\`false\`" "\`true\`" && exits 1 git loop-verify demo-1 && tree=$(git write-tree) &&
	exits 1 as_author loop-verify demo-1 $note && has "$ERR" manual-override && same "$(git write-tree)" $tree &&
	policy "approvers: [approver@example.com]" "strict: false" && exits 0 as_author loop-verify demo-1 $note &&
	node_is verification pass manual-override && has $PLAN "fail (exit status 1)" && has $EVIDENCE "\$ false" &&
	policy "$POLICY" && node_is verification block manual-override &&
	exits 0 git loop-verify demo-1 $note && node_is verification pass && has $PLAN "fail (exit status 1)"
'

test_expect_success SSH_KEYGEN 'with signatures, the address of an approver is not enough' '
	new_key mine && planned None. "\`false\`" "\`true\`" && git rm -qrf $ITEM/decisions &&
	git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign --no-hooks &&
	exits 0 git loop-select demo-1 --all && approve && approve && exits 1 git loop-verify demo-1 &&
	test_must_fail git -c user.signingKey=absent loop-verify demo-1 $note &&
	exits 0 git loop-verify demo-1 $note && node_is verification pass &&
	git rm -qf $ITEM/decisions/*-run-*.sig && node_is verification block tick-without-run
'

while IFS='~' read -r masked cell; do
	test_expect_success "status-masked '$masked': $cell" '
		planned None. "$cell" "\`true\`" && same "$(subjects status-masked)" "$masked"
	'
done <<'END'
T1~`make 2>&1 \| tee log`
T1~`make \| tail -n 3`, `make b`
T1~`make \|\| true`
~`make \| head -n 1 \| grep ok`
~`test "$(make \| tail -n 1)" = ok`
~`grep 'a \| tee' log`
~`bash -o pipefail -c 'make \| tee log'`
END

test_expect_success 'so is the test command' '
	policy "testCommand: make | tee log" && same "$(subjects status-masked)" "make | tee log"
'

test_expect_success 'a result that names evidence which is not there' '
	verified && append $PLAN "| Row | How | Outcome | Evidence |" "|-|-|-|-|" \
		"| T1 | look | pass | [shot](evidence/a%20b.png), [spec](design.md) |" \
		"| T2 | look | pass | see \`evidence/run.log\`. |" &&
	same "$(subjects evidence-missing)" "$ITEM/evidence/a b.png $ITEM/evidence/run.log" &&
	append "$ITEM/evidence/a b.png" x && append $ITEM/evidence/run.log x && node_is verification pass
'

test_expect_success 'a plan that is only a matrix, with its results in the evidence' '
	planned None. "\`test -e ../up\`" "\`true\`" &&
	edit $PLAN "/^## Verification activities/,\$d; s/Evidence plan/Evidence to capture/; s|^Output|In evidence/verification.md|" &&
	node_is test-planning pass && approve && approve && node_is verification block results-missing &&
	append $EVIDENCE "| Row | Outcome |" "|-|-|" "| T1 | pass |" "| T2 | fail |" &&
	node_is verification block result-failed tick-without-run &&
	exits 1 git loop-verify demo-1 && same "$(subjects result-failed)" T1 && touch ../up &&
	exits 0 git loop-verify demo-1 --stale && lacks "$OUT" "pass  T2" && node_is verification pass && at human-approval
'

test_expect_success '--task ticks a task by its own tests' '
	approved None. "\`echo T1 >>../marks\`" "\`test -e ../two\`" && edit $ITEM/tasks.md "s/\[x\] 1/[ ] 1/" &&
	exits 0 git loop-verify demo-1 --task 1 && has $ITEM/tasks.md "[x] 1." && same "$(cat ../marks)" T1 &&
	exits 1 git loop-verify demo-1 --task 2 && has $ITEM/tasks.md "[ ] 2." && git diff --quiet &&
	exits 2 git loop-verify demo-1 --task 9 && has "$ERR" "it has: 1, 2" &&
	edit $ITEM/tasks.md "s/_ T2/_ by the suite/" && exits 1 git loop-verify demo-1 --task 2 && has "$ERR" testCommand &&
	policy "testCommand: echo all >../marks" && exits 0 git loop-verify demo-1 --task 2 &&
	has $ITEM/tasks.md "[x] 2." && same "$(cat ../marks)" all
'

test_expect_success 'a task whose row is done by hand is not ticked' '
	approved None. "by hand" "\`true\`" && edit $ITEM/tasks.md "s/\[x\] 1/[ ] 1/; s/_ T1/_ T1, T2/" &&
	exits 1 git loop-verify demo-1 --task 1 && has "$ERR" "--manual T1" && has $ITEM/tasks.md "[ ] 1."
'

test_expect_success "a run is stale once a script in the item's folder, which it names, has changed" '
	planned None. "\`sh $ITEM/probe.sh\`" "\`true\`" && append $ITEM/probe.sh true && approve && approve &&
	exits 0 git loop-verify demo-1 && node_is verification pass &&
	append $ITEM/probe.sh false && node_is verification block tick-without-run &&
	exits 1 git loop-verify demo-1 --stale && lacks "$OUT" "pass  T2"
'

test_done
