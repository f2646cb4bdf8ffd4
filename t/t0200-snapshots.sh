#!/bin/sh
# shellcheck disable=SC2016,SC2034 # test bodies are quoted, and run later
test_description='Which snapshot is judged, in every shape of repository'
. ./lib.sh

excuse_libgit2_leak

git init -q --ref-format=reftable probe-reftable 2>/dev/null && test_set_prereq REFTABLE
git help --config | grep -qix index.skipHash && test_set_prereq SKIPHASH
git help --config | grep -qix worktree.useRelativePaths && test_set_prereq RELATIVE

spoil() { sed 's/^## Architecture/## Shape/' "$TEST_DIR/data/item/design.md" >"$ITEM/design.md"; }
mend() { cp "$TEST_DIR/data/item/design.md" "$ITEM/design.md"; }
design() { git loop-check demo-1 --node design "$@"; }

# HEAD~ passes the design node; HEAD, the index and the work tree do not.
history() {
	new_repo "$@" && new_item && append src/main.c code && git commit -qm good &&
		spoil && git commit -qam bad && rm -rf ../other
}

# as_usual [<argument>...]: the whole verdict is that of a plain repository.
as_usual() {
	exits 1 git loop-check --all --format porcelain "$@" && test_cmp "$HOME/usual" "$OUT"
}

all_as_usual() { as_usual && as_usual --rev HEAD && as_usual --worktree; }

# hook <path> <line>...
hook() {
	script=$1 && shift && mkdir -p "${script%/*}" &&
		printf '%s\n' '#!/bin/sh' "$@" >"$script" && chmod +x "$script"
}

test_expect_success 'a plain repository' '
	history && exits 1 git loop-check --all --format porcelain &&
	has "$OUT" section-missing && cp "$OUT" "$HOME/usual" && all_as_usual &&
	test_must_be_empty "$ERR"
'

test_expect_success 'a broken staged file blocks although the work tree is fixed' '
	mend && exits 1 design && has "$ERR" "git add $ITEM/design.md" &&
	exits 0 design --worktree && test_must_be_empty "$ERR"
'

test_expect_success 'a fixed staged file passes although the work tree is broken' '
	git add . && spoil && exits 0 design && has "$ERR" --worktree && exits 1 design --worktree
'

test_expect_success '--rev reads commits and tags, and gives no hint' '
	git tag -am old v1 HEAD~ && exits 0 design --rev v1 && test_must_be_empty "$ERR" &&
	exits 0 design --rev :/good && exits 1 design --rev HEAD
'

test_expect_success 'checking changes nothing' '
	state() { find . -type f -exec cksum {} + | sort; } &&
	touch "$ITEM/tasks.md" && state >../before &&
	exits 0 design && as_usual --worktree && as_usual --rev HEAD &&
	state >../after && test_cmp ../before ../after
'

for option in '' '--repo .'; do
	test_expect_success "a hook sees what commit -a and commit <path> record $option" '
		history && hook .git/hooks/pre-commit "git loop-check demo-1 --node design $option" &&
		mend && exits 1 git commit --allow-empty -m stale && exits 0 git commit -am fixed &&
		spoil && exits 1 git commit -am broken && exits 1 git commit -m broken "$ITEM" &&
		has "$ERR" section-missing &&
		git add . && echo more >>src/main.c && exits 0 git commit -m code src
	'
	for server in server.git with:colon.git; do
		test_expect_success "pre-receive sees quarantined objects in $server $option" '
			history && rm -rf "../$server" && git init -q --bare "../$server" &&
			hook "../$server/hooks/pre-receive" "read -r old new ref" \
				"git loop-check demo-1 --node design --rev \$new $option" &&
			exits 0 git push "../$server" HEAD~:refs/heads/main &&
			exits 1 git push "../$server" main && has "$ERR" section-missing
		'
	done
done

while IFS='|' read -r prerequisite name command; do
	test_expect_success "$prerequisite" "$name" "history && ($command && all_as_usual)" </dev/null
done <<\EOF
|linked worktree|git worktree add -q ../other && mend && git add . && cd ../other
RELATIVE|relative worktree|git worktree add -q --relative-paths ../other && cd ../other
|submodule|git init -q ../other && cd ../other && git submodule -q add "$HOME/repo" sub && cd sub
|separate git directory|rm -rf ../apart && git init -q --separate-git-dir ../apart
|index version 4|git update-index --index-version 4
|split index|git update-index --split-index
SKIPHASH|index without a hash|git config index.skipHash true && append src/new.c code
|GIT_WORK_TREE|mv .git ../other && export GIT_DIR="$HOME/other" GIT_WORK_TREE="$PWD"
|SHA-256|history --object-format=sha256
REFTABLE|reftable|history --ref-format=reftable
|packed objects and refs|git gc -q
|shallow clone|git clone -q --depth 1 "file://$PWD" ../other && cd ../other
|borrowed objects|git clone -q --shared . ../other && cd ../other
|replace refs|git replace "HEAD:$ITEM/design.md" "HEAD~:$ITEM/design.md" && git replace HEAD HEAD~
|subfolder|cd src
|folder of the item|cd "$ITEM"
EOF

test_expect_success 'large index' '
	history && blob=$(git rev-parse HEAD:src/main.c) &&
	awk -v id="$blob" "BEGIN { while (++n < 5000) print \"100644 \" id \"\tsrc/\" n }" |
	git update-index --index-info && test "$(wc -c <.git/index)" -gt 300000 && all_as_usual
'

test_expect_success 'sparse index, with the specs outside the cone' '
	history && git sparse-checkout set --cone --sparse-index src && ! test -d docs &&
	as_usual && test_must_be_empty "$ERR"
'

test_expect_success 'partial clone' '
	history && git config uploadpack.allowFilter true &&
	git clone -q --no-checkout --filter=blob:none "file://$PWD" ../other && cd ../other &&
	git rev-list --objects --missing=print HEAD | grep "^?" && as_usual --rev HEAD
'

test_expect_success 'a bare repository is judged at HEAD' '
	history && git clone -q --bare . ../other && cd ../other && as_usual &&
	exits 2 design --worktree && has "$ERR" "needs a work tree"
'

test_expect_success '--repo leaves the environment of another repository behind' '
	history && git init -q ../other && cd ../other && append file text && (
		export GIT_DIR="$PWD/.git" GIT_COMMON_DIR="$PWD/.git" GIT_WORK_TREE="$PWD" \
			GIT_INDEX_FILE="$PWD/.git/index" GIT_OBJECT_DIRECTORY="$PWD/.git/objects" &&
		as_usual --repo ../repo && as_usual --repo ../repo/src --rev HEAD
	)
'

test_expect_success '--worktree does not follow a folder that became a link' '
	history && mend && exits 0 design --worktree &&
	mv docs/specs docs/real && ln -s real docs/specs &&
	exits 2 git loop-check --all --worktree && test_must_fail design --worktree
'

test_expect_success 'unborn branch' '
	new_repo && new_item && spoil && git add . && as_usual && as_usual --worktree
'

test_expect_success 'an intent-to-add file is absent from the index, not empty' '
	git rm -q --cached "$ITEM/design.md" && mend && git add -N . &&
	node_is design block artifact-missing && exits 0 design --worktree
'

test_expect_success 'a conflicted file is a conflict, not absent' '
	history && git checkout -qb side HEAD~ && edit "$ITEM/design.md" "s/^## Architecture/&:/" &&
	git commit -qm side && exits 1 git merge main && mend &&
	node_is design block artifact-conflicted && exits 1 design --fail-on claim &&
	git add . && exits 0 design
'

test_done
