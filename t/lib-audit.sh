# shellcheck shell=sh
# Helpers for the tests of git loop-audit and of tracing a line. Sourced after lib-push.sh.

# team [<policy line>...]: as `hosted`, with a policy and without the hook for commit messages.
team() {
	hosted "version: 1" "$@" && rm .git/hooks/commit-msg
}

# work <id> <line of app.txt> [<message>]: a branch off main, approved, whose code another wrote.
work() {
	git switch -qc "$1" main && begin "$1" && edit app.txt "$2s/.*/by $1/" &&
		git commit -qm "${3:-feat($1): code}" --author "Dev <dev@example.com>" &&
		exits 0 git loop-review "$1" --approve && record && git switch -q main
}

squash() {
	git merge -q --squash "$1" >/dev/null && git commit -qm "Squashed (#1)" --author "Dev <dev@example.com>"
}

# forget <branch>...: deletes them, and all that only they held.
forget() {
	git branch -qD "$@" && git reflog expire --expire=now --all && rm -f .git/ORIG_HEAD && git gc -q --prune=now
}
