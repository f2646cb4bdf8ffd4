# shellcheck shell=sh
# Functions for POSIX shells; source this file. Each runs in a subshell, so the caller's options
# and variables stay as they are. Further arguments go to `git loop-check`, such as --rev <commit>.
# Status 1 means "no", and 2 that the question could not be answered.

# Prints check's assignments. An item that is not complete is no failure here.
_loop_ask() (
	git loop-check --format sh "$@" || test $? = 1 || exit 2
)

# _loop_print <variable> [<argument>...]: its value for each item, one a line.
_loop_print() (
	name=$1 && shift
	answers=$(_loop_ask "$@") || exit 2
	printf '%s\n' "$answers" | while IFS= read -r line; do
		test -z "$line" || eval "$line; printf '%s\\n' \"\$$name\""
	done
)

# loop_item [<id or path>]: the work item that the branch, or the path, names.
loop_item() {
	_loop_print LOOP_ITEM "$@"
}

# loop_items: every work item, one a line.
loop_items() {
	_loop_print LOOP_ITEM --all "$@"
}

# loop_phase [<id>]: its phase.
loop_phase() {
	_loop_print LOOP_PHASE "$@"
}

# loop_node [<id>]: its position.
loop_node() {
	_loop_print LOOP_NODE "$@"
}

# loop_require <node> [<id>]: fails, saying why, unless that node is passed, skipped or forced.
loop_require() (
	if test $# = 0; then
		echo "usage: loop_require <node> [<id>]" >&2
		exit 2
	fi
	report=$(git loop-check --node "$@") && exit 0
	status=$?
	test -z "$report" || printf '%s\n' "$report" >&2
	exit "$status"
)

# loop_rerun_plans <a>..<b>: for CI. Runs the plan of each item of those commits whose work is done,
# and records nothing. Fails if any run does.
loop_rerun_plans() (
	verdicts=$(git loop-check --range "$1" --format porcelain) || test $? = 1 || exit 2
	status=0
	for id in $(printf '%s\n' "$verdicts" | cut -f1 | sort -u); do
		case $(loop_phase "$id" 2>/dev/null) in
		needs-review | complete) ;;
		*) continue ;;
		esac
		if git loop-verify "$id" --dry-run >/dev/null 2>&1; then
			git loop-verify "$id" --no-write || status=1
		else
			echo "$id has nothing to run"
		fi
	done
	exit $status
)
