#!/bin/sh
test_description='repositories and files as a team has them before git-loop'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-layouts.sh"

rows() {
	exits 0 git loop-board --format json && same "$(jq -r '[.[] | .workItem + ":" + .group] | sort | join(" ")' "$OUT")" "$1"
}

test_expect_success 'archived changes pass, and have no row although an old branch has them' '
	unadopted && openspec_change openspec/changes/lamp && git commit -qm Lamp && git branch old &&
	mkdir openspec/changes/archive && git mv openspec/changes/lamp openspec/changes/archive/2026-02-01-lamp &&
	append openspec/specs/hall/spec.md "# Hall" && adopt --baseline && exits 0 git loop-check --all && rows ""
'

for section in MODIFIED REMOVED; do
	test_expect_success "a $section requirement that the living spec lacks is named" '
		git reset -q --hard && append openspec/specs/hall/spec.md "### Requirement: Lights" "They SHALL be lit." &&
		openspec_change openspec/changes/bulb && edit openspec/changes/bulb/specs/hall/spec.md s/ADDED/$section/ &&
		test_might_fail git loop-check bulb --node specs >../said && has ../said "has no ${SQ}Light${SQ}" && has ../said Lights
	'
done

test_expect_success 'an old item without tasks has not shipped, and specs a folder too deep are named' '
	unadopted && spec_kit specs/001-lamp && spec_kit specs/002-bell && git rm -qf specs/002-bell/tasks.md &&
	spec_kit specs/garden/003-gate && git commit -qm Specs && git push -q && exits 0 git loop-init --baseline &&
	has "$OUT" specs/garden && git commit -qm Adopt && git push -q && rows "001-lamp:shipped 002-bell:idle" &&
	exits 0 git loop-check --all && has "$ERR" specs/garden
'

test_expect_success 'a branch names a feature by its date and time' '
	spec_kit specs/20260504-091500-a && spec_kit specs/20260504-164210-b && git switch -qc 20260504-164210-fix &&
	test_might_fail git loop-check >../said && has ../said "20260504-164210-b: "
'

test_expect_success 'a title comes back as it was typed' '
	hosted && git switch -qc odd && git loop-new odd --title "Return Vec<T>, a\\<b and [c](d)" && git commit -qm Start &&
	same "$(git loop-board --format json | jq -r ".[0].title")" "Return Vec<T>, a\\<b and [c](d)"
'

test_expect_success 'a record with a million values is invalid' '
	new_repo && new_item && mkdir $ITEM/decisions && { echo tests: && yes -- "- a" | head -n 1000001; } >$ITEM/decisions/0001-run-aaaaaaaaaaaa.yaml &&
	git add . && exits 1 git loop-check demo-1 && has "$OUT" "more values than the limit"
'

need ssh-keygen
test_expect_success SSH_KEYGEN 'a key that is pasted without its address is refused at its line' '
	hosted && ssh-keygen -q -t ed25519 -N "" -f ../key && git config user.signingKey "$HOME/key" && git loop-init --sign &&
	append .the-loop/allowed_signers "$(cat ../key.pub)" && exits 1 git commit -qm Keys && has "$ERR" "allowed_signers:2: this line starts with a key"
'

test_done
