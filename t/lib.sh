# shellcheck shell=sh
# Sourced by every test script: isolates it from the machine, loads sharness, adds helpers.

TEST_DIR=$(cd "$(dirname "$0")" && pwd)
TOP=${TEST_DIR%/*}
: "${LOOP_BIN:=$TOP/build/bin}" "${SHARNESS:=/usr/share/sharness/sharness.sh}"
test -f "$SHARNESS" || SHARNESS=$HOME/.local/share/sharness/sharness.sh
if ! test -x "$LOOP_BIN/git-loop" || ! test -f "$SHARNESS"; then
	echo "Bail out! run contrib/install-deps and make first"
	exit 1
fi

for name in $(env | sed -n 's/^\(GIT_[A-Z_0-9]*\)=.*/\1/p'); do
	unset "$name"
done
unset LOOP_ITEM LOOP_HARNESS LOOP_UNATTENDED XDG_CONFIG_HOME SSH_AUTH_SOCK NO_COLOR EMAIL
export GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES="$TEST_DIR${LOOP_TEST_ROOT:+:$LOOP_TEST_ROOT}" SHELL=/bin/sh
# A sanitizer's report must not pass for a refusal, which also exits 1.
export ASAN_OPTIONS="exitcode=99:${ASAN_OPTIONS-}" UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99
PATH=$LOOP_BIN:$PATH

SHARNESS_TEST_EXTENSION=sh SHARNESS_TEST_DIRECTORY=$TEST_DIR chain_lint=t root=${LOOP_TEST_ROOT-}
# shellcheck source=/dev/null
. "$SHARNESS"

cat >"$HOME/.gitconfig" <<-\EOF
	[user]
	name = Approver
	email = approver@example.com
	[init]
	defaultBranch = main
	[advice]
	detachedHead = false
	[gc]
	auto = 0
	# Housekeeping costs two processes for each commit, fetch and push, and a wait for the disk.
	[maintenance]
	auto = false
	[receive]
	autogc = false
	[core]
	fsync = none
	[protocol "file"]
	allow = always
EOF

# The folder of the item that new_item makes by default.
ITEM=docs/specs/demo-1
# A single quote, for the bodies of tests.
SQ=\'

test -d "${LOOP_CORPUS-}" && test_set_prereq CORPUS

# need <program>...: sets the prerequisite PROGRAM for each one that is installed.
need() {
	for program; do
		if command -v "$program" >/dev/null; then
			test_set_prereq "$(echo "$program" | tr 'a-z-' 'A-Z_')"
		fi
	done
}

# libgit2 1.5 leaks in git_regexp_match(), which it calls for extensions and for ":/text".
# This hides our own leaks of PCRE2's memory too, so only tests that need it call it.
excuse_libgit2_leak() {
	echo leak:pcre2 >"$HOME/leaks" &&
		export LSAN_OPTIONS="suppressions='$HOME/leaks':print_suppressions=0"
}

# new_repo [<git init option>...]: makes an empty repository, "repo", afresh and enters it.
new_repo() {
	cd "$HOME" && rm -rf repo && git init -q "$@" repo && cd repo || return
}

# The example's results are typed, and under the default policy that completes no item. A script that
# is about something else calls this, and each policy that the helpers write then says "strict: false".
accept_typed_results() {
	typed_results=accepted
}

relax_policy() {
	test -z "${typed_results-}" || grep -qs 'strict:' .the-loop/policy.yaml ||
		append .the-loop/policy.yaml 'strict: false'
}

# new_item [<id>]: stages a copy of the finished example, which has no decisions.
new_item() {
	set -- "docs/specs/${1:-demo-1}"
	mkdir -p "$1" && cp "$TEST_DIR"/data/item/*.md "$1" && git add "$1" && relax_policy
}

# edit <file> <sed script>: edits and stages it. Fails if nothing changed.
edit() {
	sed "$2" "$1" >"$HOME/edited" && ! cmp -s "$1" "$HOME/edited" &&
		cat "$HOME/edited" >"$1" && git add "$1"
}

# append <file> <line>...: appends the lines and stages the file.
append() {
	appended=$1 && shift && mkdir -p "$(dirname "$appended")" &&
		printf '%s\n' "$@" >>"$appended" && git add "$appended"
}

# policy <line>...: stages a policy that holds those lines.
policy() {
	rm -f .the-loop/policy.yaml && append .the-loop/policy.yaml "$@" && relax_policy
}

# exits <status> <command>...: runs it, with its output in $OUT and its errors in $ERR.
OUT=$HOME/out ERR=$HOME/err
exits() {
	wanted=$1 && shift
	"$@" >"$OUT" 2>"$ERR"
	got=$?
	test "$got" = "$wanted" && return
	echo "wanted status $wanted, got $got: $*"
	cat "$OUT" "$ERR"
	return 1
}

# has <file> <text> and lacks <file> <text>: fixed strings.
has() {
	grep -qF -- "$2" "$1" || { echo "missing: $2" && cat "$1" && false; }
}

lacks() {
	test -f "$1" && ! grep -F -- "$2" "$1"
}

# same <got> <wanted>
same() {
	test "$1" = "$2" || { printf 'got:    %s\nwanted: %s\n' "$1" "$2" && false; }
}

# verdict <jq filter> [<argument of check>...]: asks about the JSON for demo-1.
verdict() {
	filter=$1 && shift
	git loop-check demo-1 --format json "$@" >"$HOME/verdict.json" 2>"$HOME/verdict.err"
	test $? -le 1 || { cat "$HOME/verdict.err" >&2 && return 1; }
	jq -r "$filter" "$HOME/verdict.json"
}

# node_is <node> <status> [<rule>...]: the node has that status and just those rules, sorted.
node_is() {
	node=$1 && shift
	same "$(verdict ".nodes[] | select(.node == \"$node\") |
		[.status] + ([.findings[].rule] | unique) | join(\" \")")" "$*"
}

# approve [<option>...]: approves the next gate of demo-1.
approve() {
	exits 0 git loop-review demo-1 --approve "$@"
}

# at <node>: that is the position of demo-1.
at() {
	same "$(verdict .currentNode)" "$1"
}

# complete_item: a new repository in which demo-1 is staged with all of its decisions.
complete_item() {
	new_repo "$@" && new_item && exits 0 git loop-select demo-1 --all &&
		approve && approve && approve
}

# new_key <name>: an SSH key in $HOME, made once.
new_key() {
	test -f "$HOME/$1" || ssh-keygen -q -t ed25519 -N '' -C '' -f "$HOME/$1"
}

# pick <word>...: sets $picked from $random, by a generator that is the same in every shell.
pick() {
	random=$(((random * 75 + 74) % 65537))
	shift $((random / 7 % $#))
	picked=$1
}

# examples <page>: the shell examples of a page of the manual.
examples() {
	sed -n '/^```sh$/,/^```$/p' "$TOP/docs/$1.md" | grep -v '^```'
}

# code <file> <message> [<option of commit>...]: commits one more line in that file.
code() {
	changed=$1 message=$2 && shift 2 && append "$changed" "$message" &&
		git commit -q -m "$message" "$@"
}

# hosted [<policy line>...]: "repo", with hooks, and "origin.git", which has its first commit.
hosted() {
	rm -rf "$HOME/origin.git" && git init -q --bare "$HOME/origin.git" && new_repo &&
		git remote add origin "$HOME/origin.git" && exits 0 git loop-init &&
		{ test $# = 0 || policy "$@"; } && relax_policy && seq 30 >app.txt && git add app.txt &&
		git commit -q --no-verify -m Start && git push -q --no-verify -u origin main
}

# card <id> <jq filter>: asks about that item's row of the board.
card() {
	git loop-board --format json | jq -cr ".[] | select(.workItem == \"$1\") | $2"
}

# soon <file>: waits until it holds something.
soon() {
	for _ in $(seq 200); do
		test -s "$1" && return
		sleep 0.05
	done
	return 1
}

# new_plan: a new repository in which the example QA plan is staged as $QA, with what it cites.
QA=docs/testing/plans/2026-02-03-lists-test-plan.md
new_plan() {
	new_repo && mkdir -p docs/testing/plans && cp "$TEST_DIR/data/qa-plan.md" $QA && seq 20 >app.py && git add .
}

# finally <command>: runs it at the very end. sharness's own cleanup is left out after a failure.
finally() {
	last_words=$1 ending=
	trap 'ending=$?; eval "$last_words"; (exit $ending); die' EXIT
}

# at_noon: moves to a time zone in which the date will not change while the script runs.
at_noon() {
	hour=$(date -u +%H) && export TZ="UTC$((${hour#0} - 12))"
}

# browse <argument of chromium>...
browse() {
	chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
		--user-data-dir="$HOME/chromium" "$@" 2>/dev/null
}
