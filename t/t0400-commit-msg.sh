#!/bin/sh
test_description='commit-msg'
. "$(dirname "$0")/lib.sh"

start() {
	new_repo && exits 0 git loop-init && new_item && git commit -qm Specs &&
		git switch -qc feat/demo-1-greeting
}

break_design() {
	sed -i 's/^## Architecture/## Other/' $ITEM/design.md
}

refused() {
	before=$(git rev-parse HEAD) && exits 1 "$@" && has "$ERR" "design.md:1: no section" &&
		has "$ERR" "git add" && same "$(git rev-parse HEAD)" "$before"
}

trailers_are() {
	same "$(git log -1 --format='%(trailers:only,unfold)' | xargs)" "$*"
}

labelled() {
	trailers_are "$@" Loop-Item: demo-1 Loop-Phase: phase-selection
}

# written <text> <git argument>...: the editor puts that, a format of printf, at the top.
written() {
	# shellcheck disable=SC2059
	printf "$1" >"$HOME/typed" && shift &&
		GIT_EDITOR='f() { cat "$HOME/typed" "$1" >"$1.new" && mv "$1.new" "$1"; }; f' git "$@"
}

test_expect_success 'the first commit is judged, and a draft commits freely' '
	new_repo && exits 0 git loop-init && new_item && break_design && git add . &&
	exits 1 git commit -m First && has "$ERR" section-missing &&
	edit $ITEM/design.md "s/: approved/: draft/" && git commit -qm First
'

test_expect_success 'what is committed is judged: -a, a path, --amend' '
	start && break_design && refused git commit -am All && refused git commit -m Path $ITEM &&
	refused git commit -a --amend --no-edit && code other Unstaged &&
	git add $ITEM && echo more >>other && git commit -qm "Only that" other
'

test_expect_success 'no subject is exempt' '
	for subject in "Revert \"x\"" "Merge branch x" "fixup! Specs"; do
		refused git commit -m "$subject" || return 1
	done
'

test_expect_success 'an old claim is not blamed on a typo fix; a second one is new' '
	git commit -qm Old --no-verify && edit $ITEM/design.md "s/One script/A script/" &&
	git commit -qm Typo && edit $ITEM/design.md "s/^## Testing strategy/## Else/" &&
	exits 1 git commit -m Worse && has "$ERR" "Testing strategy" && lacks "$ERR" Architecture
'

test_expect_success 'a merge brings no claim of its own, also of a tag' '
	git reset -q --hard && git tag -a -m Tag v1 && git switch -q main && code app Main &&
	git merge -q --no-edit v1 && git reset -q --hard HEAD~ &&
	git merge -q --no-commit v1 && edit $ITEM/design.md "s/^## Security design/## S/" &&
	exits 1 git commit --no-edit && has "$ERR" "Security design"
'

test_expect_success 'the branch names the item, and the phase is the true one' '
	start && code app Work && labelled && git commit -q --amend --no-edit && labelled &&
	code app More -s --trailer Loop-Phase:complete &&
	labelled Signed-off-by: Approver "<approver@example.com>" &&
	code app "chore: aside" --trailer Loop-Item:none && trailers_are Loop-Item: none &&
	git switch -qc feat/demo-10 && code app Other && trailers_are &&
	code app "fix(core): no item" && trailers_are &&
	code app "fix(demo-1)!: by scope" && trailers_are Loop-Phase: phase-selection
'

test_expect_success 'a trailer that names nothing is refused; prose is no trailer' '
	start && exits 1 code app Work --trailer loop-item:demo-2 && has "$ERR" "did you mean" &&
	git commit -qm Work -m "Loop-Item: lines are read now." -m "That is all." && labelled &&
	git rm -qr $ITEM && git commit -qm Drop --trailer Loop-Item:demo-1
'

test_expect_success 'text below the scissors is not the message' '
	start && append app "Loop-Item: nothing" && written "Work\n" commit -qv && labelled &&
	same "$(git log -1 --format=%B | grep -c .)" 3
'

test_expect_success 'comments are not the message, whatever starts them' '
	for mark in "#" ";" auto; do
		append app x && written "Work\n" -c "core.commentChar=$mark" commit -q && labelled &&
		append app x && test_must_fail written "" -c "core.commentChar=$mark" commit -v &&
		test_must_fail written "" -c "core.commentChar=$mark" commit -s || return 1
	done && git commit -qm "#12 is kept" && labelled
'

test_expect_success 'an empty message or an untouched template gets no trailer' '
	append app x && test_must_fail git commit -m "" && printf "Summary\n# why\n" >../template &&
	test_must_fail env GIT_EDITOR=true git -c commit.template=../template commit &&
	git commit -q --allow-empty-message -m "" && same "$(git log -1 --format=%B)" ""
'

test_expect_success 'CRLF and Latin-1 are kept' '
	printf "Work\r\n\r\nLoop-Item: demo-1\r\n" >../message &&
	git commit -q --allow-empty -F ../message && labelled &&
	printf "Caf\351\n" >../message &&
	git -c i18n.commitEncoding=ISO-8859-1 commit -q --allow-empty -F ../message && labelled &&
	same "$(git log -1 --format=%s)" "Café"
'

test_expect_success 'fixup! and amend! still squash' '
	start && code app Work && append app x && git commit -q --fixup HEAD &&
	append app y && GIT_EDITOR="sed -i 3s/Work/Better/" git commit -q --fixup amend:HEAD~ &&
	GIT_SEQUENCE_EDITOR=true git rebase -q -i --autosquash main &&
	same "$(git log --format=%s main..)" Better && labelled
'

test_expect_success 'requireItem is about code' '
	start && git switch -q main && policy "requireItem: true" "exempt: [\"*.md\", vendor]" &&
	git commit -qm Policy && code a/notes.md Notes && code vendor/lib.c Vendored &&
	exits 1 code app Work && has "$ERR" item-required &&
	exits 1 git commit -m Work --trailer Loop-Item:none && git commit -qm "feat(demo-1): work"
'

while IFS='~' read -r body kept; do
	test_expect_success "git reads the same trailers, and ours, after: $body" '
		hosted && git switch -qc demo-1 && new_item && git commit -qm "$(printf "Subject\n\n$body")" &&
		same "$(git log -1 "--format=%(trailers:only,keyonly,separator=%x20)")" "${kept:+$kept }Loop-Item Loop-Phase"
	'
done <<-\EOF
	Closes #7\nSigned-off-by: A <a@example.com>~Signed-off-by
	Key : value\n  continued~Key
	Words: these are\nno trailers~
	Above\n---\nbelow\n\nKey: value~Key
EOF

test_done
