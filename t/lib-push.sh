# shellcheck shell=sh
# Helpers for the tests of the push gate. Sourced after lib.sh.

# judged <status> <rule> <source> <branch>: each of the three says so, and the remote is as it was.
judged() {
	result=$1 rule=$2 source=$3 into=$4 && start=origin/$into &&
		{ git rev-parse -q --verify "$start" >/dev/null || start=origin/main; } &&
		exits "$result" git loop-check --range "$start..$source" --into "$into" && has "$OUT" "$rule" &&
		exits "$result" git push --dry-run -f origin "$source:refs/heads/$into" && has "$ERR" "$rule" &&
		rm -rf ../server.git && cp -R ../origin.git ../server.git &&
		exits 0 git -C ../server.git loop-init --server &&
		exits "$result" git push --no-verify -f ../server.git "$source:refs/heads/$into" &&
		has "$ERR" "$rule"
}

passes() {
	judged 0 "" "$@"
}

refused() {
	judged 1 "$@"
}

record() {
	git commit -qm Decide
}

# begin [<id>]: its specs are approved, so that code may follow.
begin() {
	id=${1:-demo-1} && new_item "$id" && exits 0 git loop-select "$id" --all &&
		exits 0 git loop-review "$id" --approve && exits 0 git loop-review "$id" --approve && record
}

finished() {
	hosted "$@" && git switch -qc demo-1 && begin && edit app.txt "s/^9$/nine/" &&
		git commit -qm One && code lib/ünï.c Two && approve && record
}

# built [<policy line>...]: demo-1 has two commits of code, and a passing run of its plan.
built() {
	hosted "$@" && git switch -qc demo-1 && begin && code greet.sh 'test -n "$1" && echo "$1"' &&
		edit app.txt "s/^9$/nine/" && git commit -qm Nine && exits 0 git loop-verify demo-1 && record
}

verified() {
	built "$@" && approve && record
}

# on_main <sed script>: somebody else lands a change.
on_main() {
	git switch -q main && edit app.txt "$1" && git commit -qm Other && git push -q &&
		git switch -q -
}

# follow <text>: types the command of the last refusal that has that text.
follow() {
	has "$ERR" "$1" && eval "$(grep -F "$1" "$ERR" | sed "s/^[a-z]*: //")"
}

# merge_main [<option of merge>...]: leaves the merge staged, with or without conflicts.
merge_main() {
	git merge -q --no-commit --no-ff "$@" main >/dev/null 2>&1
	git rev-parse -q --verify MERGE_HEAD >/dev/null
}

land() {
	exits 0 git push origin "${1:-HEAD}:main" && git fetch -q . origin/main:main
}

# in_flight: as `finished`, with the records that format 1 had for two such commits.
in_flight() {
	hosted "$@" && git switch -qc demo-1 && new_item && mkdir "$ITEM/decisions" &&
		cp "$TEST_DIR"/data/format-1/in-flight/000[123]* "$ITEM/decisions" && git add . && record &&
		edit app.txt "s/^9$/nine/" && git commit -qm One && append lib.txt check && git commit -qm Two &&
		cp "$TEST_DIR"/data/format-1/in-flight/0004* "$ITEM/decisions" && git add . && record
}
