# shellcheck shell=sh
# Helpers for the tests of reviewing. Sourced after lib.sh and lib-push.sh.

APPROVERS='approvers: [approver@example.com, second@example.com, third@example.com]'
script -qec true /dev/null </dev/null >/dev/null 2>&1 && test_set_prereq TERMINAL

# be <name>: who works in this clone from now on.
be() {
	git config user.name "$1" && git config user.email "$1@example.com"
}

# drafted [<policy line>...]: demo-1 is pushed on its branch, and waits for its first approval.
drafted() {
	hosted "$APPROVERS" "$@" && git remote set-head origin main && git switch -qc demo-1 &&
		be author && new_item && git commit -qm Specs && be approver &&
		exits 0 git loop-select demo-1 --all && record && git push -q -u origin HEAD
}

# coded [<policy line>...]: and now for its last, with two commits of code by "author".
coded() {
	drafted "$@" && approve && approve && record && be author && edit app.txt 's/^9$/nine/' &&
		git commit -qm One && code lib.txt Two && be approver && git push -q
}

# cloned <name>: enters a fresh clone of theirs, which is on main.
cloned() {
	cd "$HOME" && rm -rf "$1" && git clone -q origin.git "$1" && cd "$1" && be "$1" || return
}

# view <jq filter> [<option>...]: asks about the review of demo-1.
view() {
	filter=$1 && shift && git loop-review demo-1 --format json "$@" >"$HOME/view.json" &&
		jq -cr "$filter" "$HOME/view.json"
}

# heeds <kind> <text>: the review leads with that.
heeds() {
	view ".attention[] | select(.kind == \"$1\") | .message" >"$HOME/attention" &&
		has "$HOME/attention" "$2"
}

# typing <input> <command>: runs it on a terminal.
typing() {
	printf '%b' "$1" | GIT_PAGER="cat" script -qec "$2" /dev/null >"$OUT"
}

# reviews [<commit>]: each review that the index or that commit has.
reviews() {
	git loop-log demo-1 --format json ${1:+--rev "$1"} |
		jq -r '[.[] | select(.kind == "review") | "\(.by | sub("@.*"; "")):\(.node)"] | join(" ")'
}
