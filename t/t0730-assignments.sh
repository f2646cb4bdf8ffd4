#!/bin/sh
test_description='what an agent is told, which one is asked, and setting its tool up'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-agent.sh"

need claude codex

# told <jq filter> <answer>
told() {
	exits 0 git loop-work demo-1 --format json && same "$(jq -cr "$1" "$OUT")" "$2"
}

test_expect_success 'the description, however it was saved, and the conventions' '
	new_repo && policy "instructions: [AGENTS.md]" && printf "\377\376C\0a\0f\0\351\0\r\0\n\0#\0 \0B\0" >../wish &&
	exits 2 git loop-new demo-1 -F ../none && exits 2 git loop-new demo-1 --description " " && exits 0 git loop-new demo-1 -F ../wish &&
	told "[.due, .node]" "[false,\"phase-selection\"]" && exits 0 git loop-select demo-1 --all &&
	told "[.description, .instructions]" "[\"Café\\n# B\",[\"AGENTS.md\"]]" && has "$ERR" "which is not there" &&
	told "[.findings[].rule] | unique" "[\"section-empty\"]" && exits 0 git loop-work demo-1 --print && has "$OUT" "> # B"
'

test_expect_success 'guidance has one source, which the repository overrides' '
	has "$OUT" "one trigger" && append .the-loop/templates/guidance/requirements-definition.md "Rhyme {{id}}." &&
	told .guidance "Rhyme demo-1." && echo {} | LOOP_ITEM=demo-1 git loop-agent stop | grep "Rhyme demo-1"
'

test_expect_success 'advance --commit stages the folder, commits, and says what is next' '
	exits 0 git loop-init && "$HOME/honest" "$(git loop-work demo-1 --print)" && printf "\n## Open questions\n\nWhich language?\n" >>$ITEM/requirements.md &&
	echo mine >notes && exits 0 git loop-advance demo-1 --commit && has "$OUT" "at requirements-approval" && has "$ERR" notes && rm notes && is_clean &&
	git log -1 | grep "Loop-Item: demo-1" && exits 0 git loop-advance demo-1 --commit && has "$OUT" "nothing to commit"
'

test_expect_success 'after an approval the template is there, unless it could collide with the author' '
	exits 0 git -c user.email=rita@example.com loop-review demo-1 --approve && test ! -e $ITEM/design.md &&
	agent "test -s $ITEM/design.md" && exits 0 git loop-work demo-1 && git reset -q --hard && approve && test -s $ITEM/design.md &&
	exits 0 git loop-advance demo-1 --commit -m Onward && has "$OUT" "It is at the step design." && has "$OUT" "> Which language?" &&
	same "$(git log -1 --format=%s)" Onward
'

test_expect_success 'the next task is one that is ready, with its criterion and its test' '
	implementing "s/on:_ none/on:_ 2/; s/on:_ 1/on:_ none/" &&
	told ".task | [.id, [.criteria[].id], .tests]" "[\"2\",[\"R1.2\"],[{\"name\":\"T2\",\"commands\":[\"! sh greet.sh\"]}]]" &&
	told "[.findings, .diff]" "[[],null]" && jq -r .text "$OUT" | grep "SHALL exit with status 2"
'

test_expect_success 'what it says to type does the task, and a review gets the diff of the code alone' '
	echo "test -n \"\$1\" && echo \"\$1\"" >greet.sh && git add greet.sh && for _ in 1 2 3; do
		git loop-work demo-1 --format json | jq -r ".next[]" | sed -n "s/<message>/Work --allow-empty/; /^git /p" | exits 0 sh -e || return 1
	done && at self-review && is_clean && exits 0 git loop-work demo-1 --format json &&
	(cd docs && same "$(eval "$(jq -r .diff "$OUT")" | grep "^+++")" "+++ b/greet.sh")
'

test_expect_success 'an assignment of any size fits in an argument' '
	cp -R ../repo ../big && for n in $(seq 40); do printf "\n## Open questions\n\n%s\n" "$(seq 3000)"; done >>../big/$ITEM/tasks.md &&
	(cd ../big && git add . && agent true && exits 0 git loop-work demo-1 && exits 0 git loop-work demo-1 --print) && has "$OUT" "cut short" && has "$OUT" "What to type"
'

# works <harness> <model> <effort>
works() {
	told "[.harness, .model, .effort] | map(. // \"-\") | join(\" \")" "$*"
}

test_expect_success 'a node has its own harness, model and effort' '
	honest && git config loop.harness.writer.model big && git config --add loop.harness.writer.model small && works writer - - &&
	git config loop.node.self-review.model huge && git config loop.node.self-review.effort low && works writer huge low &&
	exits 2 git -c loop.node.self-review.model=--yes loop-work demo-1 && has "$ERR" "no plain name" &&
	exits 0 git -c loop.node.self-review.harness=gone loop-work demo-1 --print && has "$ERR" "not declared"
'

test_expect_success 'a critic is another harness, else another model, unless a setting says' '
	exits 0 git loop-work demo-1 && exits 0 git loop-advance demo-1 --commit && git loop-log demo-1 | grep "model: huge" &&
	git config loop.node.implementation.model big && works writer small - &&
	git config loop.defaultHarness writer && git config loop.harness.other.command true && works other - - &&
	git config loop.node.critic-review.harness writer && works writer - - && git config --unset loop.node.critic-review.harness
'

test_expect_success 'a running session is not sent on to a node that is another one'"'"'s' '
	echo {} | exits 0 env LOOP_HARNESS=writer git loop-agent stop && same "$(jq .decision "$OUT")" null && has "$OUT" "is for other" &&
	exits 0 env LOOP_HARNESS=writer git loop-advance --commit && has "$OUT" "this session is done" &&
	exits 0 env LOOP_HARNESS=other git loop-advance --commit && has "$OUT" "second reader"
'

test_expect_success 'init --agent keeps what the user has, is safe to repeat, and can be taken out' '
	new_repo && append AGENTS.md "# Ours" && append .claude/settings.json "$(jq -n "{model: \"é\", permissions: {deny: [\"Read(.env)\"]}}")" &&
	exits 0 git loop-init && git commit -qm Start && cp .git/config ../config &&
	exits 0 git loop-init --agent claude --agent cursor --agent codex && git diff --quiet && has CLAUDE.md @AGENTS.md && has AGENTS.md "git loop-work" &&
	same "$(jq -c "[.model, .permissions.deny[0], (.hooks | keys)]" .claude/settings.json)" "[\"é\",\"Read(.env)\",[\"PreToolUse\",\"Stop\"]]" &&
	has .cursor/hooks.json "agent guard" && has .codex/hooks.json "agent stop" && same "$(git config loop.defaultHarness)" claude &&
	git commit -qm Agents && exits 0 git loop-init --agent codex --agent claude && has "$OUT" "set-up is in place" && is_clean &&
	exits 0 git loop-init --uninstall --agent cursor && test ! -e .cursor && has AGENTS.md "claude codex" && test -x .git/hooks/pre-push &&
	exits 0 git loop-init --uninstall && git diff --exit-code HEAD~ && ! git config --get-regexp "^loop\\."
'

test_expect_success 'it follows a link, keeps line ends, and writes nothing beside a file that it cannot read' '
	new_repo && printf "# Ours\r\n" >CLAUDE.md && ln -s CLAUDE.md AGENTS.md && mkdir .claude && printf "{\n// mine\n}" >.claude/settings.json &&
	exits 2 git loop-init --agent claude && has "$ERR" .claude/settings.json:2 && lacks CLAUDE.md git-loop && rm -r .claude &&
	git config loop.harness.claude.command mine && exits 0 git loop-init --agent claude && test -L AGENTS.md && lacks CLAUDE.md @AGENTS.md &&
	! grep -v "$(printf "\r")$" CLAUDE.md && has "$OUT" "CLAUDE.md, which is not staged" &&
	exits 0 git loop-init --uninstall && same "$(cat CLAUDE.md)" "$(printf "# Ours\r")" && same "$(git config loop.harness.claude.command)" mine
'

# With --help in place of the assignment, the tool reads its options and calls nobody.
takes_ready_options() {
	for key in command batchCommand; do
		line=$(git config -f "$TOP/contrib/agent/harnesses.gitconfig" "loop.harness.$1.$key") &&
			exits 0 env LOOP_MODEL=m LOOP_EFFORT=high sh -c "${line% --} --help" &&
			for option in $(echo "$line" | grep -oE -- '--[a-z][-a-z]*|acceptEdits|workspace-write'); do
				has "$OUT" "$option" || return
			done || return
	done
}

test_expect_success CLAUDE 'Claude Code takes the ready options and the plugin' '
	takes_ready_options claude && claude plugin validate --strict "$TOP/contrib/agent"
'

test_expect_success CODEX 'Codex takes the ready options' '
	takes_ready_options codex
'

# guard <deny or null> <command>
guard() {
	same "$(jq -n --arg command "$2" '{tool_input: {$command}}' | git loop-agent guard |
		jq -rs '.[0].hookSpecificOutput.permissionDecision')" "$1"
}

while IFS='~' read -r answer command; do
	test_expect_success "the guard says $answer to: $command" '
		guard $answer "$(printf %b "$command")"
	'
done <<-\EOF
	deny~cd app && git -C . loop-review a --approve
	deny~timeout 9 bash -c "git loop select a --all"
	deny~echo "git loop-force a b" | sh
	deny~git commit -m "$(git loop-review a --approve)"
	deny~git commit -m 'One; two'; git-loop-skip a design
	deny~git rebase -x "git loop-review a --approve" main
	deny~git loop-review a --show --approve
	deny~gh pr review 7 --approve
	deny~echo "/loop approve a b" | gh pr comment 7 -F -
	deny~cat <<END >notes\nText\nEND\ngit loop-init
	deny~git.exe loop-review a --approve
	deny~bash -c "echo one; git loop-force a b"
	deny~bash <<END\necho one\ngit loop-force a b\nEND
	deny~git \\\nloop-force a b
	deny~timeout 9 gh pr comment 7 -b '/loop approve a b'
	null~git ls-files | xargs grep -n 'git loop-force'
	null~find . -exec grep -l 'git loop-force' {} +
	null~timeout 60 git commit -m 'One; git loop-force' && bash test.sh
	null~bash -c "grep 'git loop-force' README.md"
	null~command -v git-loop-force
	null~git status # then git loop-review a --approve
	null~git loop-advance --commit --reply 'a:1:run git loop-force'
	null~git commit -m @'\nIt's done\ngit loop-review a --approve is next\n'@
	null~git add . && git commit -m "docs: say why; git loop-init is needed"
	null~git commit -m "$(cat <<'END'\nIt's \0140git loop-review a --approve\0140 (once)\nEND\n)"
	null~grep -r "git loop-review" docs | head
	null~gh pr create --body "Run git loop-review a"
	null~git loop-review a --show
	null~git loop-select -h
EOF

test_done
