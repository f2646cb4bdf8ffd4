#!/bin/sh
test_description='what an approval survives, and what it does not'
. "$(dirname "$0")/lib.sh"

accept_typed_results

stands() {
	node_is design-approval pass
}

test_expect_success 'a rebase, a squash and a shallow clone' '
	new_repo && git commit -q --allow-empty -m Start && git switch -qc work &&
	new_item && git commit -qm Specs && exits 0 git loop-select demo-1 --all &&
	approve && approve && approve && git commit -qm Decisions &&
	git switch -q main && append other x && git commit -qm Other &&
	git rebase -q main work && exits 0 git loop-check demo-1 &&
	git switch -q main && git merge -q --squash work && git commit -qm Squash &&
	git clone -q --depth 1 "file://$PWD" ../shallow &&
	exits 0 git -C ../shallow loop-check demo-1
'

test_expect_success 'core.autocrlf, for readers and writers' '
	git clone -q -c core.autocrlf=true . ../windows && cd ../windows &&
	grep -q "$(printf "\r")" $ITEM/design.md && exits 0 git loop-check demo-1 --worktree &&
	approve -m Again && exits 0 git loop-check demo-1 && git diff --quiet
'

# Makes one edit that no digest covers.
harmless() {
	pick tick untick result status approvers comment crlf bom
	case $picked in
	tick) sed -i 's/^- \[ \]/- [X]/' "$1" ;;
	untick) sed -i 's/^- \[[xX]\]/- [ ]/' "$1" ;;
	result) sed -i "s/status 2 |/status 2, run $random |/" $ITEM/testing-plan.md ;;
	status) sed -i 's/^status: approved/status: Approved/' "$1" ;;
	approvers) sed -i "s/^approvedBy: \\[/&x$random, /" "$1" ;;
	comment) printf '\n## Review comments\n\nNote %s.\n' "$random" >>"$1" ;;
	crlf) sed -i 's/\r*$/\r/' "$1" ;;
	bom) sed -i '1s/^---/\xef\xbb\xbf---/' "$1" ;;
	esac
	git add $ITEM
}

# Changes one line that holds text, above the results and the comments.
harmful() {
	# shellcheck disable=SC2046 # line numbers
	pick $(sed '/^## Verification results/,$d; /^## Review comments/,$d' "$1" |
		grep -nE '[a-z]' | grep -vE ':(status|approvedBy):' | cut -d: -f1)
	line=$picked
	pick 's/[a-z]/&x/' 's/[a-z]/\u&/' 's/[a-z]//'
	edit "$1" "$line$picked"
}

for random in 5 77 901; do
	test_expect_success "seed $random: harmless edits keep an approval, and any other ends it" '
		complete_item &&
		for round in 1 2 3 4 5 6 7 8; do
			pick requirements.md design.md testing-plan.md && file=$ITEM/$picked &&
			harmless $file && stands && cp $file ../kept &&
			harmful $file && node_is design-approval wait approval-stale &&
			cp ../kept $file && git add $file || return 1
		done
	'
done

test_done
