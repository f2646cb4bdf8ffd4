# shellcheck shell=sh
# Helpers for the tests of the living spec. Sourced after lib.sh and lib-push.sh.

# living [<policy line>...]: a hosted repository with a small graph, and the word "one" in words.txt.
living() {
	hosted "graph: .the-loop/graph.yaml" "$@" 2>/dev/null
	cp "$TEST_DIR/data/living-graph.yaml" .the-loop/graph.yaml && echo one >words.txt && git add . &&
		git commit -q --no-verify -m Graph && git push -q --no-verify -u origin main
}

# specify <id> <line under Requirements>...: a branch off main, on which that is staged.
specify() {
	id=$1 && shift && git switch -qc "$id" main && append "docs/specs/$id/spec.md" "# Spec: $id" "" "## Requirements" "" "$@"
}

# says <word> [<number>]: a criterion, and its test.
says() {
	printf '%s. The list SHALL have %s.\n   - _Test:_ `grep -x %s words.txt`\n' "${2:-1}" "$1" "$1"
}

# build <sed script for words.txt>: approves the spec, and commits that edit.
build() {
	exits 0 git loop-review "$id" --approve && record && edit words.txt "$1" && git commit -qm Build
}

# finish: runs the tests, and approves.
finish() {
	exits 0 git loop-verify "$id" && exits 0 git loop-review "$id" --approve && record
}

ship() {
	finish && land && git switch -q main
}

# shipped [<policy line>...]: "old" has put "two" on the list, and promises that and "one".
shipped() {
	living "$@" && specify old "$(says one)" "$(says two 2)" && build "\$a two" && ship
}

# in_force <wanted> [<argument>...]
in_force() {
	ids=$1 && shift && same "$(git loop-spec --format json "$@" | jq -r '[.requirements[].id] | join(" ")')" "$ids"
}
