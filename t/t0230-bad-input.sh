#!/bin/sh
# shellcheck disable=SC2016,SC2034 # test bodies are quoted, and run later
test_description='Bad input gives one clear message and the documented status'
. ./lib.sh

test -w /dev/full && test_set_prereq FULL

# trouble <text> <command>...: status 2, no output, and one error, which holds the text.
trouble() {
	text=$1 && shift
	exits 2 "$@" && test_must_be_empty "$OUT" && has "$ERR" "$text" &&
		same "$(grep -v '^hint: ' "$ERR" | cut -c1-7)" "error: "
}

design() { git loop-check demo-1 --node design "$@"; }

test_expect_success 'no repository' '
	trouble "not a git repository" git loop-check --all && has "$ERR" --repo &&
	trouble "cannot enter" git loop-check --all --repo absent
'

for program in "$LOOP_BIN"/*; do
	test_expect_success "${program##*/} takes -h and refuses an unknown option" '
		exits 0 "$program" -h && grep "^usage: " "$OUT" && test_must_be_empty "$ERR" &&
		trouble --no-such-option "$program" --no-such-option
	'
done

test_expect_success 'no spec folder, or none staged' '
	new_repo && trouble "no spec folder" git loop-check --all &&
	new_item && git rm -qr --cached docs && trouble "git add $ITEM" design &&
	git add . && git commit -qm item
'

while IFS='|' read -r arguments message; do
	test_expect_success "check $arguments" "trouble \"\$message\" git loop-check $arguments"
done <<\EOF
demo-2|did you mean 'demo-1'
demo-1 absent|no work item 'absent'
../..|not a work item id
demo-1 --rev absent|'absent' names no commit
demo-1 --rev 'HEAD@{9}'|'HEAD@{9}' names no commit
demo-1 --rev=--all|'--all' names no commit
demo-1 --rev HEAD:$ITEM/design.md|names no commit
demo-1 --rev|needs a value
demo-1 --rev HEAD --worktree|cannot be used together
demo-1 --all|not both
demo-1 --node desing|did you mean 'design'
demo-1 --fail-on never|cannot be 'never'
demo-1 --format xml|no format 'xml'
demo-1 --format json -z|-z goes with --format porcelain
EOF

while IFS='|' read -r line message; do
	test_expect_success "policy with $line" '
		policy "# settings" "labelPrefix: x" "$line" &&
		trouble "$message" design && has "$ERR" ".the-loop/policy.yaml:3: "
	'
done <<\EOF
specdir: docs|unknown key 'specdir'
labelPrefix: y|appears twice
exempt: a: b|invalid YAML
exempt: *.md|invalid YAML
version: 2|version 1
specDir: ../up|below the top
specDir: /docs|below the top
specDir: a/.git|below the top
specDir: [a]|single value
graph: absent.yaml|not a shipped one
signatures: maybe|'signatures' must be
approvers: [Ada]|e-mail addresses
retired: ["Ada <ada@example.com>"]|e-mail addresses
protected: {a: b}|'protected' must be
require: [desing]|unknown step 'desing'
rules: [secret]|'rules' must be
rules: {secrets: off}|unknown rule 'secrets'
rules: {secret: loud}|error, warning or off
rules: {artifact-unreadable: off}|cannot be changed
aliases: {a: [[b]]}|single values
logins: {ada: Ada}|e-mail address
logins: {ada: [ada@example.com]}|e-mail address
EOF

test_expect_success 'the policy comes from the snapshot' '
	exits 0 design --rev HEAD && : >.the-loop/policy.yaml && exits 0 design --worktree &&
	trouble policy.yaml design
'

test_expect_success 'a policy that is binary or a link' '
	printf "a\0b" >.the-loop/policy.yaml && git add . && trouble "policy.yaml:1: binary" design &&
	ln -sf absent .the-loop/policy.yaml && git add . && trouble "regular file" design
'

test_expect_success 'harness-config.yaml serves until there is a policy' '
	new_repo && new_item && git mv docs/specs plans &&
	append .the-loop/harness-config.yaml "other: 1" "workflow: {specDir: plans}" && exits 0 design &&
	policy "version: 1" && trouble "no work item" design && git rm -qf .the-loop/policy.yaml &&
	edit .the-loop/harness-config.yaml "s/{.*/plans/" && trouble harness-config.yaml:2: design
'

test_expect_success 'rules: lowers, silences and raises a finding' '
	new_repo && new_item && edit "$ITEM/design.md" "s/approved$/draft/" &&
	policy "rules: {not-locked: warning}" && node_is design pass not-locked &&
	policy "rules: {not-locked: off}" && node_is design pass &&
	append "$ITEM/design.md" "[gone](gone.md)" && node_is design pass link-broken &&
	policy "rules: {not-locked: off, link-broken: error}" && node_is design block link-broken
'

while IFS='|' read -r message command; do
	test_expect_success "an unreadable artifact blocks: $message" '
		new_repo && new_item && file=$ITEM/design.md && eval "$command" &&
		git add . && git commit -qm item &&
		for snapshot in "" --worktree --rev=HEAD; do
			exits 1 design $snapshot && test 1 = "$(grep -c "^$file:" "$OUT")" &&
			grep "$message.*artifact-unreadable" "$OUT" || return 1
		done
	'
done <<\EOF
binary|printf '\0\1\2' >>"$file"
4 MiB|head -c 4194304 /dev/zero | tr '\0' a >>"$file"
link|mv "$file" "$ITEM/real.md" && ln -s real.md "$file"
EOF

test_expect_success 'a missing object is an error, and other items are still judged' '
	new_repo && new_item && new_item other && append "$ITEM/design.md" more &&
	rm -f ".git/objects/$(git rev-parse ":$ITEM/design.md" | sed "s|..|&/|")" &&
	trouble "$ITEM/design.md" design &&
	exits 2 git loop-check --all --format json && same "$(jq -r ".[].workItem" "$OUT")" other
'

test_expect_success 'a damaged index is not an empty one' '
	echo junk >.git/index && trouble "cannot read the index" git loop-check --all
'

# Each of these would succeed, were its output writable.
cannot_write() {
	for command in "git-loop-check demo-1 --node design" git-loop-graph "git-loop -h" \
		"lint-artifacts --format json $ITEM/design.md"; do
		trouble "cannot write" "$@" "$command" || return 1
	done
}

test_expect_success 'a reader that has left ends a command in silence, as it does git' '
	new_repo && new_item &&
	for command in "git-loop check --all" "git-loop graph" "lint-artifacts --format json $ITEM/design.md"; do
		exits 141 perl -e "pipe R, W; close R; open STDOUT, q(>&W); system @ARGV; exit 128 + \$?" $command &&
		same "$(cat "$ERR")" "" || return 1
	done
'

test_expect_success 'a closed standard output' '
	cannot_write sh -c "\$0 >&-"
'

test_expect_success FULL 'a full disk' '
	cannot_write sh -c "\$0 >/dev/full"
'

test_done
