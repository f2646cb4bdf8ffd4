#!/bin/sh
test_description='installing the hooks, beside other tools, and the recipes'
. "$(dirname "$0")/lib.sh"

need husky lefthook pre-commit dash bash

guarded() {
	exits 1 git commit --allow-empty -m Work --trailer Loop-Item:nope && has "$ERR" "no work item"
}

own_hook() {
	printf '#!/bin/sh\n%s\n' "$2" >".git/hooks/$1" && chmod +x ".git/hooks/$1"
}

# A bad branch is pushed while a good one is checked out.
guards_pushes() {
	git switch -qc bad && git commit -q --no-verify --allow-empty -m Bad --trailer Loop-Item:nope &&
		git switch -q main && exits 1 git push origin bad && cat "$OUT" "$ERR" | grep item-unknown &&
		code app.txt Good && git push -q origin main
}

test_expect_success 'an existing hook keeps its name, arguments, input and say' '
	hosted && exits 0 git loop-init --uninstall && test ! -e .git/hooks/pre-push &&
	own_hook pre-push "{ basename \"\$0\"; echo \"\$@\"; cat; } >../seen" &&
	own_hook commit-msg "! grep -q WIP \"\$1\"" && cp .git/hooks/pre-push ../original &&
	exits 0 git loop-init && exits 0 git loop-init && guarded && guards_pushes &&
	same "$(head -2 ../seen | xargs)" "pre-push origin $HOME/origin.git" &&
	has ../seen "refs/heads/main $(git rev-parse HEAD)" && exits 1 code app.txt WIP &&
	exits 0 git loop-init --uninstall && cmp ../original .git/hooks/pre-push &&
	same "$(echo .git/hooks/*loop*)" ".git/hooks/*loop*"
'

test_expect_success '--no-hooks, and a bare repository' '
	new_repo && exits 0 git loop-init --no-hooks && test ! -e .git/hooks/commit-msg &&
	exits 2 git -C ../origin.git loop-init && has "$ERR" --server
'

test_expect_success 'core.hooksPath, also of one worktree, and a submodule' '
	hosted && exits 0 git loop-init --uninstall && git worktree add -q ../linked && cd ../linked &&
	git config extensions.worktreeConfig true && git config --worktree core.hooksPath "my hooks" &&
	mkdir sub && exits 0 git -C sub loop-init && test -x "my hooks/commit-msg" && guarded &&
	git submodule -q add ../origin.git module && cd module && exits 0 git loop-init && guarded
'

test_expect_success 'a bare PATH, and a program that is gone' '
	new_repo && mkdir "$HOME/it'\''s here" && cp "$LOOP_BIN/git-loop" "$HOME/it'\''s here" &&
	exits 0 "$HOME/it'\''s here/git-loop" init && git=$(command -v git) &&
	exits 1 env PATH=/nonexistent "$git" commit -m Work --trailer Loop-Item:nope &&
	has "$ERR" "no work item" && rm -r "$HOME/it'\''s here" &&
	exits 1 env PATH=/nonexistent "$git" commit -m Work && has "$ERR" "no longer installed"
'

test_expect_success 'husky is left alone; a config file alone is no installation' '
	new_repo && mkdir -p .husky/_ && git config core.hooksPath .husky/_ && exits 0 git loop-init &&
	has "$OUT" "git loop-hook pre-push" && same "$(find .husky -type f)" "" &&
	new_repo && touch lefthook.yml .pre-commit-config.yaml && exits 0 git loop-init && guarded
'

# beside <config file> <recipe> <command that installs>...
beside() {
	file=$1 recipe=$2 && shift 2 && hosted && exits 0 git loop-init --uninstall &&
		cp "$TOP/contrib/ci/$recipe" "$file" && git add "$file" && git commit -qm Tool &&
		git push -q && "$@" && cksum .git/hooks/* >../sums && exits 0 git loop-init &&
		has "$OUT" "$1 manages pre-push" && cksum .git/hooks/* | cmp - ../sums &&
		guarded && guards_pushes
}

test_expect_success LEFTHOOK 'the recipe for lefthook' '
	beside lefthook.yml lefthook.yml lefthook install
'

test_expect_success PRE_COMMIT 'the recipe for pre-commit' '
	beside .pre-commit-config.yaml pre-commit-config.yaml pre-commit install -t commit-msg -t pre-push
'

# Takes the lines that init has printed for one file of settings.
lines_to_add() {
	exits 0 git loop-init && sed -n 's/^    //p' "$OUT"
}

is_off() {
	exits 0 git loop && has "$OUT" "hooks:  off: $1 has taken commit-msg, and $1 has taken pre-push"
}

is_on() {
	git add . && git commit -qm Tool && git push -q && exits 0 git loop && has "$OUT" "hooks:  installed" &&
		exits 0 git loop-init && has "$OUT" "and runs git-loop there" && guarded && guards_pushes
}

test_expect_success LEFTHOOK 'lefthook after us, with .lefthook.yml, also in a linked worktree' '
	hosted && printf "%s: {commands: {own: {run: \"true\"}}}\n" commit-msg pre-push >.lefthook.yml &&
	lefthook install && is_off lefthook && lines_to_add >../lines && has "$OUT" "to .lefthook.yml" &&
	cp ../lines .lefthook.yml && lefthook install && is_on && git worktree add -q ../other && cd ../other &&
	exits 1 git push origin bad && cat "$OUT" "$ERR" | grep item-unknown
'

test_expect_success HUSKY 'husky after us, in another folder' '
	hosted && husky web/hooks && echo "touch \"$HOME/ran\"" >web/hooks/commit-msg && is_off husky &&
	exits 0 git loop-init && has "$OUT" "to web/hooks/pre-push" && lacks "$OUT" "still runs" &&
	for name in commit-msg pre-push; do
		grep "loop-hook $name" "$OUT" >>web/hooks/$name || return 1
	done && is_on && test -e ../ran
'

test_expect_success PRE_COMMIT 'pre-commit after us goes on running ours, unless it is told not to' '
	hosted && echo "repos: []" >.pre-commit-config.yaml && git add . && pre-commit install -t commit-msg -t pre-push &&
	exits 0 git loop && has "$OUT" "hooks:  installed" && guarded &&
	pre-commit install -f -t commit-msg -t pre-push && is_off pre-commit &&
	{ echo repos: && lines_to_add; } >../lines && cp ../lines .pre-commit-config.yaml &&
	exits 0 pre-commit validate-config .pre-commit-config.yaml && lacks "$OUT" WARNING && is_on &&
	cp "$TOP/contrib/ci/pre-commit-config.yaml" .pre-commit-config.yaml &&
	exits 0 pre-commit validate-config .pre-commit-config.yaml && lacks "$OUT" WARNING &&
	echo "default_stages: [manual]" >>.pre-commit-config.yaml && exits 0 git loop && has "$OUT" "pre-commit has taken pre-push"
'

for shell in dash bash; do
	test_expect_success "$(echo $shell | tr '[:lower:]' '[:upper:]')" "the library under $shell -eu" '
		new_repo && new_item && new_item two && exits 0 git loop-select demo-1 --all &&
		git switch -qc feat/demo-1 && exits 0 $shell -euc "
			before=\$(set -o) name=mine && . \"\$1\" && loop_item && loop_items && loop_phase two &&
			loop_node && loop_require design &&
			{ loop_require design-approval || echo \$?; } && { loop_phase nope || echo \$?; } &&
			test \"\$before\" = \"\$(set -o)\" && echo \$name" - "$TOP/contrib/git-loop.sh" &&
		same "$(xargs <"$OUT")" "demo-1 demo-1 two phase-selection requirements-approval 1 2 mine" &&
		has "$ERR" awaiting-review
	'
done

test_expect_success 'the pipelines of the manual' '
	hosted "strict: false" && git switch -qc demo-1 && new_item && exits 0 git loop-select demo-1 --all &&
	approve && approve && git commit -qm Specs &&
	examples scripting | sed "s|/usr/local/share/git-loop|$TOP/contrib|" >../pipelines &&
	exits 0 sh -eu ../pipelines && has "$OUT" "demo-1 is in needs-review" && has "$OUT" "2 of 2" &&
	has "$OUT" "1 work item checked" && has "$OUT" awaiting-review
'

test_expect_success 'the hooks work where each command is a copy of the program' '
	new_repo && mkdir ../copies && cp -L "$LOOP_BIN/git-loop" "$LOOP_BIN/git-loop-init" ../copies &&
	exits 0 ../copies/git-loop-init && git commit -q --allow-empty -m Adopt
'

test_done
