# shellcheck shell=sh
# Stand-ins for agents. Sourced after lib.sh.

export EXAMPLE="$TEST_DIR/data/item"

# It knows how to write each kind of file, and learns from its assignment alone which one is wanted.
# Like an agent in a sandbox, it never runs git. Each session leaves a line in ~/sessions.
cat >"$HOME/honest" <<'EOF'
#!/bin/sh -e
printf '%s\n' "$1" >"$HOME/assignment"
echo "$LOOP_NODE $LOOP_HARNESS ${LOOP_MODEL:--}" >>"$HOME/sessions"
part() { sed -n "/^## $1/,/^## /p" "$HOME/assignment"; }
case $(part 'The next task') in
*'SHALL print'*) echo 'echo "Hello, $1"' >greet.sh && exit ;;
*'SHALL exit'*) sed -i '1i test -n "$1" || exit 2' greet.sh && exit ;;
esac
case $(part Feedback) in
*'Say why'*) grep -q Because greet.sh || echo '# Because people asked.' >>greet.sh ;;
esac
for path in $(part 'What to produce' | sed -n 's/^- \([^ ,]*\).*, with the sections.*/\1/p'); do
	case $path in
	*/evidence/*) awk -v wanted="$(part 'What to produce')" '
		{ print } /^## / && index(wanted, substr($0, 4)) { print "\nDone.\n" }' "$path" ;;
	*) sed 's/: approved/: draft/; s/\[x\]/[ ]/; /^| Activity/,$c Not yet executed.' "$EXAMPLE/${path##*/}" ;;
	esac >"$HOME/text" && cp "$HOME/text" "$path"
done
echo "I wrote it."
EOF
chmod +x "$HOME/honest"

# agent <shell text>: the only harness does that.
agent() {
	printf '#!/bin/sh\n%s\n' "$1" >"$HOME/agent" && chmod +x "$HOME/agent" && : >"$HOME/sessions" &&
		git config loop.harness.writer.command '"$HOME/agent"'
}

honest() {
	agent 'exec "$HOME/honest" "$@"'
}

# implementing [<sed script for tasks.md>]: a branch on which the tasks of demo-1 are due.
implementing() {
	new_repo && append README Hello && git commit -qm Start && git switch -qc demo-1 && new_item &&
		edit "$ITEM/tasks.md" "s/\[x\]/[ ]/; ${1-}" &&
		edit "$ITEM/testing-plan.md" 's/\[x\]/[ ]/; /^| Activity/,$c Not yet executed.' &&
		edit "$ITEM/execution-log.md" '/^## Review cycles/,$d' &&
		exits 0 git loop-select demo-1 --all && approve && approve && git commit -qm Specs && at implementation
}

# drive <status> [<option>...]
drive() {
	status=$1 && shift && exits "$status" git loop-work demo-1 --until-gate "$@"
}

is_clean() {
	same "$(git status --porcelain)" ""
}
