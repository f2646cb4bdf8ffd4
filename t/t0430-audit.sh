#!/bin/sh
test_description='git loop-audit'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-audit.sh"

accept_typed_results

need chromium

# audited <status> <jq filter> <wanted> [<argument>...]
audited() {
	status=$1 filter=$2 answer=$3 && shift 3 &&
		exits "$status" git loop-audit --format json "$@" && same "$(jq -r "$filter" "$OUT")" "$answer"
}

# exceptions <status> <wanted> [<argument>...]: their kinds, with "!" before each that is refused.
exceptions() {
	status=$1 answer=$2 && shift 2 && audited "$status" \
		'[.exceptions[] | (if .refused then "!" else "" end) + .kind] | sort | join(" ")' "$answer" "$@"
}

test_expect_success 'a merge, a squash, a fast-forward and a rebase are no exceptions' '
	team "requireItem: true" && work one 3 && work two 9 && work three 15 && work four 21 &&
	git merge -q --ff-only one && git merge -q --no-ff -m Merge two && squash three &&
	git rebase -q main four && git switch -q main && git merge -q --ff-only four &&
	exits 0 git push -q origin main && forget one two three four && exceptions 0 "" &&
	audited 0 "[.items[] | .workItem + \":\" + (.commits | length | tostring)] | join(\" \")" \
		"one:1 two:1 three:1 four:1" &&
	audited 0 ".items[2].approvals[-1] | [.gate, .by, .signed] | join(\" \")" \
		"human-approval approver@example.com false" &&
	audited 0 ".items[0].requirements | map(.id) | join(\" \")" "R1.1 R1.2"
'

test_expect_success 'a range holds only its own, and a bare clone says the same' '
	audited 0 "[.items[].workItem] | join(\" \")" "four" main~3..main &&
	audited 0 ".items | length" 0 main..main && git loop-audit --format json main >../here &&
	git -C ../origin.git loop-audit --format json main >../there && cmp ../here ../there
'

test_expect_success 'what went around the gate is named, at its commit' '
	git tag good && code lib.c "Quick fix" && exceptions 1 "!no-item" good..main &&
	audited 1 ".exceptions[0] | .commit + \" \" + .rule" "$(git rev-parse HEAD) item-required" &&
	git reset -q --hard good && work five 27 && git switch -q five && code lib.c "feat(five): more" &&
	git switch -q main && squash five && exceptions 1 "!unapproved" good.. &&
	audited 1 ".items[0] | [.workItem, .refused] | join(\" \")" "five true" good..
'

test_expect_success 'so is code that a merge slips in, and what follows is judged afresh' '
	git reset -q --hard good && git merge -q --no-ff --no-commit five~ && append lib.c slipped &&
	git commit -q --no-verify -m Merge && slipped=$(git rev-parse HEAD) && git push -q --no-verify origin main &&
	work six 6 && squash six &&
	exceptions 1 "!unapproved" good.. && audited 1 ".exceptions[0].commit" "$slipped" good.. &&
	exceptions 0 "" "$slipped.."
'

test_expect_success 'a branch that merged main, and was then approved and pushed to it' '
	team "requireItem: true" && git switch -qc demo-1 && begin && code lib.c "feat(demo-1): code" &&
	work other 3 && git merge -q other && git push -q origin main && git switch -q demo-1 &&
	git merge -q --no-edit main && approve && record && land && exceptions 0 self-approved
'

test_expect_success 'a request for changes that follows the approval is told' '
	git tag landed && exits 0 git loop-review demo-1 --request-changes --gate human-approval -m No && record &&
	exceptions 0 "self-approved unapproved" && exits 2 git loop-audit HEAD..landed &&
	has "$ERR" "git loop-audit landed..HEAD"
'

test_expect_success 'what the policy allows is listed, and is no failure' '
	team && code lib.c "Quick fix" && git revert --no-edit HEAD >/dev/null &&
	policy "approvers: [approver@example.com]" && git commit -qm Policy &&
	exceptions 0 "no-item policy-changed revert" && git tag listed && git switch -qc demo-1 &&
	new_item && exits 0 git loop-select demo-1 --skip review-chain && approve &&
	exits 0 git loop-force demo-1 design-approval --reason "<b>No</b> | time" && record &&
	code lib.c "feat(demo-1): code" && approve && record && git switch -q main && squash demo-1 &&
	exceptions 0 "forced self-approved skipped" listed.. && exits 0 git loop-audit --format markdown &&
	has "$OUT" "\\| time" && lacks "$OUT" "<b>"
'

test_expect_success 'an item lists the reverts of its merge, its squash or its commit, until those are reverted' '
	team "requireItem: true" "lanes: [{name: undo, revert: true, item: optional}]" &&
	work one 3 && work two 9 && work three 15 Unnamed && work four 21 && git merge -q --ff-only three &&
	git merge -q --no-ff -m Merge one && git tag merge && squash two && git tag squash && squash four &&
	for landing in three~ "-m1 merge" squash; do
		git revert --no-edit $landing >/dev/null || return 1
	done && reverts="[.items[] | .workItem + \":\" + (.revertedBy | join(\",\"))] | join(\" \")" &&
	audited 0 "$reverts" "three:$(git rev-parse HEAD~2) one:$(git rev-parse HEAD~) two:$(git rev-parse HEAD) four:" &&
	exits 0 git loop-audit && has "$OUT" "REVERT $(git rev-parse --short=7 HEAD);" &&
	exits 0 git loop-audit --format html && has "$OUT" "was reverted, by $(git rev-parse --short=7 HEAD)" &&
	git revert --no-edit HEAD >/dev/null && audited 0 "[.items[].revertedBy | length] | tojson" "[1,1,0,0]"
'

test_expect_success 'a test that was passed by hand' '
	team && git switch -qc demo-1 && begin && code lib.c "feat(demo-1): code" --author "Dev <dev@example.com>" &&
	exits 0 git loop-verify demo-1 --manual T1 --outcome pass --evidence app.txt && record && approve && record &&
	git switch -q main && squash demo-1 && exceptions 0 manual
'

test_expect_success 'each push is held to the policy before it' '
	team && code lib.c Early && policy "requireItem: true" && git commit -qm Tighten && code lib.c Late &&
	audited 1 "[.exceptions[] | select(.kind == \"no-item\") | .refused] | join(\" \")" "false true" &&
	git tag tight && policy "requireItem: false" && code lib.c "Loosen, and use it" &&
	exceptions 1 "!no-item policy-changed" tight.. && has "$OUT" "+${SQ}requireItem: false"
'

test_expect_success 'a policy can be tried on a repository that has none' '
	new_repo && code lib.c Start && code lib.c Small && seq 50 >big.c && git add . && git commit -qm Big &&
	exits 2 git loop-audit && has "$ERR" "--policy <file>" &&
	printf "%s\n" "requireItem: true" "lanes: [{name: small, maxLines: 30, item: optional}]" >../trial &&
	exceptions 1 "!no-item no-item" --policy ../trial &&
	audited 1 ".exceptions | map(.lane) | tojson" "[\"small\",null]" --policy ../trial &&
	has "$OUT" "in the lane ${SQ}small$SQ" && echo "lanes: 3" >../trial &&
	exits 2 git loop-audit --policy ../trial && has "$ERR" trial:1
'

test_expect_success 'it starts at the adoption' '
	policy "requireItem: true" && git commit -qm Adopt && exceptions 0 "" && exits 0 git loop-audit &&
	has "$OUT" "leaves out 4 commits"
'

test_expect_success 'a shallow clone, and a range that names nothing' '
	git clone -q --depth 1 "file://$PWD" ../shallow && exits 2 git -C ../shallow loop-audit &&
	has "$ERR" "git fetch --unshallow" && exits 2 git loop-audit nope..main && has "$ERR" nope
'

test_expect_success 'a backport to a release branch' '
	team "requireItem: true" "protected: [main, \"release/*\"]" && git branch release/1 &&
	work one 3 && squash one && git push -q origin main && git switch -q release/1 &&
	git cherry-pick -x main >/dev/null && exits 0 git push -q origin release/1 && exceptions 0 "" &&
	code lib.c Unapproved && exceptions 1 "!no-item"
'

test_expect_success 'a wait runs from the last commit to the decision' '
	team && git switch -qc demo-1 && new_item && exits 0 git loop-select demo-1 --all &&
	edit $ITEM/requirements.md "s/that name/\`<img src=x onerror=alert(1)>\`/" && approve && approve && record &&
	code lib.c "feat(demo-1): <script>code</script>" && approve && record && git switch -q main &&
	git merge -q demo-1 && audited 0 ".items[0].waited[\"human-approval\"] < 60" true &&
	exits 0 git loop-audit && has "$OUT" "Median wait" && has "$OUT" "1 work item, 1 exception;"
'

test_expect_success CHROMIUM 'in a browser the page is whole, text stays text, and it prints' '
	git loop-audit --format html >../audit.html && ! grep -E "<script|(src|href)=\"[^#]" ../audit.html &&
	browse --dump-dom "file://$HOME/audit.html" >../dom && lacks ../dom "<img" && lacks ../dom "<script" &&
	has ../dom "&lt;img src=x" && has ../dom "&lt;script&gt;code" && has ../dom "SHALL exit with status 2" &&
	same "$(grep "^<h2>" ../dom | sed "s/<[^>]*>//g" | tr "\n" /)" "Exceptions/Where time went/Work items/" &&
	browse --print-to-pdf="$HOME/audit.pdf" "file://$HOME/audit.html" && has ../audit.pdf %PDF
'

test_expect_success CHROMIUM 'on a phone nothing of it is cut off' '
	cat >../phone.html <<-\EOF &&
	<iframe src="audit.html" width="390"
		onload="document.title = this.contentDocument.documentElement.scrollWidth"></iframe>
	EOF
	browse --allow-file-access-from-files --dump-dom "file://$HOME/phone.html" >../dom &&
	test "$(sed -n "s/.*<title>\([0-9]*\).*/\1/p" ../dom)" -le 390
'

test_expect_success 'approved work merges main under a subject of its own, and is pushed to it' '
	team "requireItem: true" "lanes: [{name: small, maxLines: 2, item: optional}]" && work one 3 &&
	for line in 20 28; do
		edit app.txt "${line}s/.*/small/" && git commit -qm Small && git push -q || return 1
	done &&
	git switch -q one && git merge -q -m sync main && land &&
	exceptions 0 "no-item no-item"
'

test_done
