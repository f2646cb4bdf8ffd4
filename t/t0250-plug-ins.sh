#!/bin/sh
test_description='a graph of your own: plug-in hooks, patterns and aliases'
. "$(dirname "$0")/lib.sh"

mkdir "$HOME/bin" && cp "$TOP/contrib/loop-hook-max-words" "$HOME/bin" && PATH=$HOME/bin:$PATH

# gated <entry of the chain>: a graph whose one node, "write", has that for design.md.
gated() {
	new_repo && new_item && policy "graph: .the-loop/own.yaml" && append .the-loop/own.yaml "start: write" "nodes:" \
		"  - {id: write, produces: [design.md], exit: [$1]}" "  - {id: done, terminal: true}" \
		"edges: [{from: write, to: done, on: pass}]"
}

plug_in() {
	printf '#!/bin/sh\n%s\n' "$1" >"$HOME/bin/loop-hook-own" && chmod +x "$HOME/bin/loop-hook-own"
}

test_expect_success 'the example reads the snapshot that is judged' '
	gated "{hook: x-max-words, with: {limit: 100}}" && git commit -qm Start && node_is write pass &&
	seq 100 >>$ITEM/design.md && node_is write pass && exits 1 git loop-check demo-1 --worktree &&
	git add . && node_is write block too-long && exits 0 git loop-check demo-1 --rev HEAD &&
	exits 0 git loop-graph --format sh && has "$OUT" "loop-hook-max-words --limit 100 design.md"
'

while IFS='~' read -r script result; do
	test_expect_success "$script: $result" 'gated x-own && plug_in "$script" && node_is write $result'
done <<'EOF'
exit 0~pass
echo not yet; exit 1~block loop-hook-own
exit 3~wait loop-hook-own
exit 2~block hook-failed
kill -SEGV $$~block hook-failed
echo fine~block hook-failed
yes~block hook-failed
sleep 60~block hook-failed
echo '{"status": "block"}'~block hook-failed
echo '{"findings": [{"rule": "not-locked", "message": "m"}]}'~block loop-hook-own
echo '{"findings": [{"severity": "info", "message": "m"}]}'~pass loop-hook-own
exec validate-artifacts --section Absent "$@"~block section-missing
git loop-check demo-1 >&2 || exit 2~block hook-failed
EOF

test_expect_success 'one that is missing, or in the repository, blocks' '
	gated x-local && node_is write block hook-failed && printf "#!/bin/sh\ntouch ran\n" >loop-hook-local &&
	chmod +x loop-hook-local && (PATH=$PWD:.:$PATH && node_is write block hook-failed) && test ! -e ran
'

test_expect_success 'patterns see neither comments nor feedback' '
	gated "{hook: validate-artifacts, with: {matches: \"^## Arch\", lacks: \"[?]{3}\"}}" && node_is write pass &&
	append $ITEM/design.md "<!-- ??? -->" "## Review comments" "???" && node_is write pass &&
	edit $ITEM/design.md "s/## Architecture/Why???/" && node_is write block pattern-found pattern-missing
'

test_expect_success 'a pattern that is invalid is refused, and one that is slow is stopped' '
	gated "{hook: validate-artifacts, with: {matches: \"(\"}}" && exits 2 git loop-check demo-1 && has "$ERR" "own.yaml:3:" &&
	for pattern in "(a+)+\$" "a*+[bc]"; do
		head -c 200000 /dev/zero | tr "\0" a | sed "s/\$/!/" >../long &&
		exits 1 validate-artifacts --lacks "$pattern" - <../long && has "$OUT" "over the limit" || return 1
	done
'

test_expect_success 'an alias stands for a heading, in any language' '
	new_repo && new_item && edit $ITEM/design.md "s/## Architecture/## 構成/" && node_is design block section-missing &&
	policy "aliases: {Architecture: [構成]}" && node_is design pass
'

# placed <node> <chain> <step>: a graph with each kind of node, of which one has that step.
placed() {
	new_repo && new_item && policy "graph: .the-loop/own.yaml" && sed "s/id: $1,/& $2: [$3],/" >.the-loop/own.yaml <<-\EOF &&
		start: choose
		roles: {log: execution-log.md}
		nodes:
		  - {id: choose, actor: human}
		  - {id: write, phase: work, produces: [design.md]}
		  - {id: review, actor: human}
		  - {id: end, terminal: true}
		edges:
		  - {from: choose, to: write, on: selected}
		  - {from: write, to: review}
		  - {from: review, to: end}
		  - {from: review, to: write, on: changes-requested}
	EOF
		git add .the-loop
}

# Either the graph is refused with its line, or each command gives an answer.
walks_or_is_refused() {
	git loop-graph >/dev/null 2>"$ERR" || { grep "own.yaml:[0-9]" "$ERR" && return; }
	for command in "select --all" advance "review --request-changes -m No" "review --approve -m Yes" advance check; do
		# shellcheck disable=SC2086 # a command and its options
		git-loop $command demo-1 >"$OUT" 2>&1
		test $? -le 1 || { cat "$OUT" && return 1; }
	done
}

for hook in $(sed -n 's/^HOOK(\([a-z_]*\)).*/\1/p' "$TOP/hooks/hooks.def" | tr _ -) x-max-words; do
	test_expect_success "$hook in every place of a graph" '
		for node in choose write review end; do
			for chain in entry exit; do
				placed $node $chain "{hook: $hook, files: [execution-log.md]}" && walks_or_is_refused || return 1
			done
		done && placed write exit "$hook" && walks_or_is_refused
	'
done

test_expect_success 'log-entry at a review notes the gate, and takes only a real time' '
	placed review exit "{hook: log-entry, files: [execution-log.md]}" && exits 0 git loop-select demo-1 --all &&
	approve && has $ITEM/execution-log.md "UTC: entered review" &&
	placed write entry "{hook: log-entry, with: {at: now}}" && exits 2 git loop-graph && has "$ERR" "must be a time"
'

test_done
