#!/bin/sh
test_description='the agent plugin'
. "$(dirname "$0")/lib.sh"

PLUGIN=$TOP/contrib/agent

# claude <event> <members>, cursor <event> <members>: runs the hook that the plugin declares.
claude() {
	echo "{\"session_id\": \"s\", \"hook_event_name\": \"$1\"$2}" |
		exits 0 sh -c "$(jq -r ".hooks.$1[0].hooks[0].command" "$PLUGIN/hooks/hooks.json")"
}

cursor() {
	echo "{\"conversation_id\": \"c\", \"workspace_roots\": [\"$PWD\"]$2}" |
		(cd / && exits 0 sh -c "$(jq -r ".hooks.$1[0].command" "$PLUGIN/cursor-hooks.json")")
}

answer() {
	same "$(jq -r "$1" "$OUT")" "$2"
}

test_expect_success 'there is a command for each node that an agent works on' '
	for name in $(git loop-graph --format yaml | sed -n "s/^ *command: //p"); do
		has "$PLUGIN/commands/$name.md" description: || return 1
	done && test -n "$name"
'

test_expect_success 'each such node of each shipped graph has guidance' '
	for graph in pdlc kiro spec-kit openspec; do
		new_repo && exits 0 git loop-init --no-hooks --preset $graph &&
		for node in $(git loop-graph --format json | jq -r ".nodes[] | select(.actor == \"agent\" and (.terminal | not)) | .id"); do
			test -s "$TOP/templates/$graph/guidance/$node.md" || test -s "$TOP/templates/guidance/$node.md" || return 1
		done
	done && cd "$HOME"
'

test_expect_success 'stop lets go without an item, and at a human gate' '
	claude Stop && answer length 0 && new_repo && exits 0 git loop-new demo-1 && claude Stop && answer length 0 &&
	git switch -qc demo-1 && claude Stop && answer length 0
'

test_expect_success 'it hands findings back, and gives up on the same ones twice' '
	exits 0 git loop-select demo-1 --all && claude Stop && answer .decision block && has "$OUT" section-empty &&
	claude Stop && answer .decision null && has "$OUT" stuck &&
	edit $ITEM/requirements.md "s/^## Requirements/## Other/" && claude Stop && answer .decision block &&
	cursor stop ", \"status\": \"aborted\"" && answer length 0 &&
	cursor stop && answer ".followup_message | length > 99" true && cursor stop && answer length 0
'

test_expect_success 'it gives up on findings that come back in turn' '
	edit $ITEM/requirements.md "s/^## Other/## Requirements/" && claude Stop && answer .decision null
'

test_expect_success 'trouble never reads as "carry on"' '
	echo "{" | exits 1 git loop-agent stop && policy "nope: 1" && exits 1 git loop-agent stop </dev/null
'

test_expect_success 'decisions are denied in any spelling, and other commands are not' '
	for typed in "git loop-review x --approve" "cd a; git -C . loop-skip x" "git-loop force x" "git loop select x" \
		"git --git-dir .git loop-review x" "git loop-pr 7" "git loop-init --baseline" "git loop-close x" "gh pr review 7 -a" \
		"gh -R a/b pr comment 7 --body=$SQ/loop approve g 1$SQ" "tea pr approve 7" "gh api repos/a/b/pulls/7/reviews -f event=APPROVE" \
		"git loop-verify x --manual T1 --outcome pass"; do
		claude PreToolUse ", \"tool_input\": {\"command\": \"$typed\"}" && answer .hookSpecificOutput.permissionDecision deny &&
		cursor beforeShellExecution ", \"command\": \"$typed\"" && answer .permission deny || return 1
	done && claude PreToolUse ", \"tool_input\": {\"command\": \"git loop-advance review\"}" && answer length 0 &&
	cursor beforeShellExecution ", \"command\": \"gh pr view 7\"" && answer .permission allow &&
	same "$(grep -cE "git loop-(review|select|skip|force)" "$PLUGIN/claude-settings.json")" 4
'

test_expect_success 'an agent may record a row that has no command, but not pass one that has' '
	new_repo && new_item && edit $ITEM/testing-plan.md "s/\`! sh greet.sh\`/by eye/" && for case in T1:deny T2:null; do
		claude PreToolUse ", \"tool_input\": {\"command\": \"git loop-verify demo-1 --manual ${case%:*} --outcome pass\"}" &&
		answer .hookSpecificOutput.permissionDecision ${case#*:} || return 1
	done
'

# Knows what to write, and learns all else from its assignment and from the stop hook.
cat >"$HOME/agent" <<'EOF'
#!/bin/sh -e
assignment=$1
while test -n "$assignment"; do
	for path in $(printf '%s\n' "$assignment" | sed -n 's/^- \([^ :]*\):[0-9]*: .*\[\(section\|tasks\)-.*/\1/p' | sort -u); do
		case $path in
		*/evidence/*) awk '{ print } /^## / { print "\nDone.\n" }' "$path" ;;
		*/execution-log.md) cat "$path" ;;
		*/testing-plan.md) sed 's/: approved/: draft/; s/\[x\]/[ ]/; /^| Activity/,$d' "$EXAMPLE/testing-plan.md" && echo "Not yet executed." ;;
		*) sed 's/: approved/: draft/' "$EXAMPLE/${path##*/}" ;;
		esac >"$HOME/text" && cp "$HOME/text" "$path"
	done
	test "$LOOP_NODE" != tasks-breakdown || echo 'test -n "$1" && echo "Hello, $1"' >greet.sh
	git add . && git commit -q --allow-empty -m "docs($LOOP_ITEM): work"
	printf '%s\n' "$assignment" | sed -n 's/^    \(git .*loop-\(advance\|verify\)\)/\1/p' | sh -e
	assignment=$(echo '{}' | git-loop agent stop | jq -r '.reason // empty')
done
EOF
chmod +x "$HOME/agent"

test_expect_success 'a scripted agent takes a new item to complete' '
	new_repo && exits 0 git loop-init && exits 0 git loop-new demo-1 && exits 0 git loop-select demo-1 --all &&
	git config loop.harness.script.command "\"\$HOME/agent\"" &&
	for gate in requirements-approval design-approval human-approval; do
		exits 0 env EXAMPLE="$TEST_DIR/data/item" git loop-work demo-1 && at $gate && approve || return 1
	done && exits 0 git loop-check demo-1 && has $ITEM/evidence/verification.md "Hello, Ada"
'

test_done
