#!/bin/sh
test_description='records that grant nothing, signatures, and stored formats'
. "$(dirname "$0")/lib.sh"

need ssh-keygen

# invalid <cause>: the first gate stays shut, and the record is named with that cause.
invalid() {
	git add -A && exits 1 git loop-check demo-1 --fail-on claim &&
		grep "decisions/.*$1.*record-invalid" "$OUT" && at phase-selection
}

selected() {
	new_repo && new_item && exits 0 git "$@" loop-select demo-1 --all
}

signed() {
	new_key mine && new_key other && new_repo && new_item &&
		git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign &&
		exits 0 git loop-select demo-1 --all && record=$(echo $ITEM/decisions/*.yaml)
}

resign() {
	ssh-keygen -q -Y sign -n "$2" -f "$HOME/$1" <"$record" >"$record.sig"
}

test_expect_success 'edited, malformed, or from a newer version' '
	selected && echo "skip: [design]" >>"$(echo $ITEM/decisions/*)" && invalid "edited" &&
	selected && edit $ITEM/decisions/* "s/^version: 3/version: 4/" && invalid upgrade &&
	echo "[" >"$(echo $ITEM/decisions/*)" && invalid ""
'

test_expect_success 'copied from another item' '
	new_repo && new_item && new_item two && exits 0 git loop-select two --all &&
	cp -R docs/specs/two/decisions $ITEM && invalid "belongs to"
'

test_expect_success 'by somebody who is no approver; a retired one still counts' '
	selected -c user.email=other@example.com &&
	policy "approvers: [approver@example.com]" && invalid "not an approver" &&
	policy "approvers: [approver@example.com]" "retired: [other@example.com]" &&
	node_is phase-selection pass &&
	exits 1 git -c user.email=other@example.com loop-review demo-1 --approve && has "$ERR" retired
'

test_expect_success SSH_KEYGEN 'unsigned, by an unlisted key, for another purpose or person' '
	signed && node_is phase-selection pass && exits 0 git loop-log demo-1 && has "$OUT" "(signed" &&
	rm $record.sig && invalid "not signed" &&
	resign other git-loop && invalid "signature" &&
	resign mine git && invalid "signature" &&
	append .the-loop/allowed_signers "other@example.com $(cat ../other.pub)" &&
	resign other git-loop && invalid "signature"
'

test_expect_success SSH_KEYGEN 'a cached signature ends with its key' '
	signed && node_is phase-selection pass && test -n "$(ls .git/loop/verified)" &&
	echo "approver@example.com $(cat ../other.pub)" >.the-loop/allowed_signers && invalid signature
'

test_expect_success 'two branches that each add records merge cleanly' '
	selected && git commit -qm Start && git switch -qc side &&
	exits 0 git loop-skip demo-1 evidence --reason one && git commit -qm One &&
	git switch -q main && exits 0 git loop-skip demo-1 self-review --reason two &&
	git commit -qm Two && git merge -q --no-edit side &&
	node_is evidence skip && node_is self-review skip
'

test_expect_success SSH_KEYGEN 'what format version 1 stored opens whole' '
	new_repo && cp -R "$TEST_DIR/data/format-1/tree/." . && git add . &&
	exits 0 git loop-check demo-1 && exits 0 git loop-log demo-1 --format json &&
	jq -r ".[] | [.kind, .node, .standing, .signed] | @tsv" "$OUT" |
		diff "$TEST_DIR/data/format-1/decisions.tsv" - && has "$OUT" "\"model\": \"big\"" &&
	node_is verification pass && git commit -qm Policy .the-loop && git switch -qc work &&
	append greet.sh "#!/bin/sh" && git commit -qm "feat(demo-1): start" &&
	append greet.sh "test -n \"\$1\" && echo \"Hello, \$1\"" && git commit -qm "feat(demo-1): greet" &&
	exits 0 git loop-check --range main..work --into main && lacks "$OUT" run-stale
'

test_expect_success SSH_KEYGEN 'and so does what version 2 stored' '
	new_repo && cp -R "$TEST_DIR/data/format-2/tree/.the-loop" . && git add . && git commit -qm Policy &&
	git switch -qc work && cp -R "$TEST_DIR/data/format-2/tree/." . && git add . && git commit -qm "feat(demo-1): all" &&
	exits 0 git loop-check demo-1 && exits 0 git loop-log demo-1 --format json &&
	jq -r ".[] | [.kind, .node, .standing, .signed] | @tsv" "$OUT" | diff "$TEST_DIR/data/format-2/decisions.tsv" - &&
	exits 0 git loop-check --range main..work --into main &&
	edit $ITEM/tasks.md "s/^- /* /" && exits 0 git loop-check demo-1 &&
	code greet.sh "fix(demo-1): more" && exits 1 git loop-check --range main..work --into main && has "$OUT" code-moved
'

test_expect_success SSH_KEYGEN 'and so does what version 3 stored' '
	new_repo && cp -R "$TEST_DIR/data/format-3/tree/." . && git add . &&
	exits 0 git loop-check --all && exits 0 git loop-log two --format json &&
	jq -r ".[] | [.kind, .node, .standing, .signed] | @tsv" "$OUT" | diff "$TEST_DIR/data/format-3/decisions.tsv" - &&
	exits 0 git loop-spec --format json &&
	same "$(jq -r "[.requirements[] | .id + \" \" + .proof.lastPassed.workItem] | join(\", \")" "$OUT")" "one:R1 two, two:R1 two"
'

test_done
