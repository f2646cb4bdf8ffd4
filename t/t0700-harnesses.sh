#!/bin/sh
test_description='choosing a harness, and starting it'
. "$(dirname "$0")/lib.sh"

need tmux
unset TMUX
TMUX_TMPDIR=$(mktemp -d) # a socket's path must be short
export TMUX_TMPDIR
finally 'tmux kill-server 2>/dev/null; rm -rf "$TMUX_TMPDIR"'

cat >"$HOME/stand-in" <<'EOF'
#!/bin/sh
for last; do :; done
printf '%s' "$last" >"$HOME/assignment"
pwd >"$HOME/where"
echo "$1 $# $LOOP_ITEM $LOOP_NODE ${LOOP_MODEL:--} ${LOOP_EFFORT:--}" >"$HOME/started"
test ! -e "$HOME/linger" || exec sleep 60
EOF
chmod +x "$HOME/stand-in"

# harness <name> [<key>=<value>...]
harness() {
	name=$1 && shift && git config "loop.harness.$name.command" "\"\$HOME/stand-in\" $name" &&
		for pair; do git config --add "loop.harness.$name.${pair%%=*}" "${pair#*=}" || return; done
}

start() {
	new_repo && exits 0 git loop-new demo-1 && rm -f ../started &&
		harness zed model=big model=small effort=high && harness idle hosts=false model=odd &&
		harness abe model=small model=tiny default=true
}

# ticked <row>...: selects from a checklist of those.
ticked() {
	start && printf -- '- [x] %s\n' "$@" >../list && exits 0 git loop-select demo-1 -F ../list
}

frozen() {
	same "$(git loop-log demo-1 --format json | jq -r '.[0] | [.harness, .model, .effort] | map(. // "-") | join(" ")')" "$*"
}

starts() {
	rm -f "$HOME/started" && exits 0 git loop-work demo-1 &&
		same "$(cat "$HOME/started")" "$1 2 demo-1 requirements-definition $2 $3"
}

# forge <line>...: a well-formed selection with those lines added.
forge() {
	start && exits 0 git loop-select demo-1 --all && old=$(echo $ITEM/decisions/*) && append "$old" "$@" &&
		git mv "$old" "$ITEM/decisions/0001-select-$(git hash-object "$old" | cut -c1-12).yaml"
}

test_expect_success 'the checklist offers hosts in order, and the union of what they offer' '
	start && exits 0 git loop-select demo-1 --print && same "$(grep "^- " "$OUT" | head -7 | cut -c7- | cut -d" " -f1 | xargs)" \
		"harness-zed harness-abe model-big model-small model-tiny effort-high phase-selection" &&
	! grep -E "\[x\] (harness|model|effort)" "$OUT"
'

test_expect_success 'with fewer than two hosts it is byte for byte as before' '
	new_repo && exits 0 git loop-new demo-1 && git loop-select demo-1 --print >../before &&
	harness one && harness idle hosts=false && git loop-select demo-1 --print | cmp - ../before
'

test_expect_success 'one tick is a choice, which is named, frozen and started' '
	ticked harness-zed model-big effort-high && has "$OUT" "harness: zed" && frozen zed big high &&
	starts zed big high && git config loop.defaultHarness abe && starts zed big high
'

test_expect_success 'none, two or an unoffered one is no choice' '
	ticked design && frozen - - - && starts abe - - &&
	ticked harness-zed harness-abe && has "$OUT" "only one" && frozen - - - &&
	for name in /bin/sh idle absent; do
		ticked harness-$name "model-\$(id)" model--x && has "$OUT" "not offered" && frozen - - - || return 1
	done
'

test_expect_success 'what the harness lacks is dropped and named; a bad flag is refused' '
	ticked harness-abe model-big effort-high && has "$OUT" "big'\'' is dropped" && frozen abe - - && start &&
	for flag in --harness=idle --harness=/bin/sh --model=odd --model=-x --effort=low; do
		exits 1 git loop-select demo-1 $flag || return 1
	done && test ! -e $ITEM/decisions && exits 0 git loop-select demo-1 --model tiny && starts abe tiny -
'

test_expect_success 'the default: marked, else configured, and a warning if it cannot host' '
	ticked design && git config loop.harness.abe.hosts false && harness other &&
	exits 2 git loop-work demo-1 && has "$ERR" "cannot host" && has "$ERR" loop.defaultHarness &&
	git config loop.defaultHarness zed && starts zed - -
'

test_expect_success 'a forged or edited record starts nothing but the default' '
	for name in /bin/sh idle; do
		forge "harness: $name" "model: \"; touch ../owned\"" "effort: --yes" && starts abe - - &&
		has "$ERR" "default stands in" || return 1
	done && test ! -e ../owned && rm ../started && append $ITEM/decisions/* "# edit" &&
	exits 0 git loop-work demo-1 && test ! -e ../started
'

test_expect_success 'at a human gate it says who is awaited' '
	start && policy "approvers: [approver@example.com]" && exits 0 git loop-work demo-1 &&
	has "$OUT" "approver@example.com chooses" && test ! -e ../started
'

test_expect_success 'the assignment has findings and feedback, which stay text' '
	start && new_item && exits 0 git loop-select demo-1 --all &&
	exits 0 git loop-review demo-1 --request-changes -m "Quote \$(touch ../owned) it'\''s" &&
	exits 0 git loop-work demo-1 --print && has "$OUT" "stand-in\" abe" && test ! -e ../started && starts abe - - &&
	for part in "> Quote \$(touch" "asked for changes" --resubmit "Security considerations" "git loop-check demo-1 --node"; do
		has ../assignment "$part" || return 1
	done && test ! -e ../owned && lacks ../assignment "[not-locked]"
'

test_expect_success 'the ready settings pass the model and the effort' '
	new_repo && git config include.path "$TOP/contrib/agent/harnesses.gitconfig" && mkdir -p ../bin &&
	printf "#!/bin/sh\necho \"\$1 \$2 \$3 \$4\"\n" >../bin/claude && chmod +x ../bin/claude &&
	exits 0 git loop-new demo-1 && exits 0 git loop-select demo-1 --harness claude --model opus --effort max &&
	exits 0 env PATH="$HOME/bin:$PATH" git loop-work demo-1 && has "$OUT" "--model opus --effort max"
'

test_expect_success TMUX '--detach uses a worktree and tmux; a restart keeps the harness' '
	ticked design && policy "approvers: [approver@example.com]" && exits 1 git loop-work demo-1 --detach &&
	git commit -qm Start && touch ../linger && exits 0 git loop-work demo-1 --detach && soon ../started &&
	same "$(cat ../where)" "$HOME/repo.loop/demo-1" && exits 0 git loop-work demo-1 --detach && has "$OUT" already &&
	tmux set -g exit-empty off && tmux kill-session && rm ../started && git config loop.harness.zed.default true &&
	exits 0 git loop-work demo-1 --detach && soon ../started && has ../started abe
'

test_expect_success TMUX 'cleanup needs an approver, and never removes uncommitted work' '
	exits 0 git -c user.email=other@example.com loop-close demo-1 --reason pr-closed &&
	has "$OUT" unauthorized-actor && tmux has-session && echo mine >../repo.loop/demo-1/draft &&
	exits 0 git loop-close demo-1 --reason pr-closed && has "$OUT" "uncommitted work" && tmux has-session &&
	rm ../repo.loop/demo-1/draft && exits 0 git loop-close demo-1 --reason pr-closed &&
	test ! -e ../repo.loop && ! tmux has-session && git rev-parse -q --verify loop/demo-1
'

test_expect_success TMUX 'a harness that cannot start is not called started; an ended item is named' '
	git config loop.harness.zed.command "exit 127; :" && exits 2 git loop-work demo-1 --detach &&
	has "$ERR" "status 127" && has "$ERR" "git loop-reopen demo-1" && lacks "$OUT" started &&
	exits 0 git loop-work demo-1 --print && has "$ERR" "its own worktree"
'

test_expect_success TMUX 'a gate in the worktree is passed there, or here after a merge' '
	rm -rf ../repo.loop ../linger && start && new_item && exits 0 git loop-select demo-1 --all &&
	edit $ITEM/requirements.md "s/: approved/: draft/" && edit $ITEM/design.md "s/: approved/: draft/" &&
	git commit -qm Start && git switch -qc loop/demo-1 && exits 1 git loop-work demo-1 --detach &&
	has "$ERR" "git switch --detach" && git switch -q --detach && exits 0 git loop-work demo-1 --detach &&
	(cd ../repo.loop/demo-1 && git loop-advance demo-1; git commit -qm Lock) && soon .git/worktrees/demo-1/loop-exit &&
	exits 0 git loop-work demo-1 --detach && grep "^next: cd .*repo.loop/demo-1" "$OUT" &&
	git merge -q loop/demo-1 && approve && git commit -qm Approve && rm ../started &&
	exits 0 git loop-work demo-1 --detach && soon ../started && has ../started "demo-1 design"
'

test_done
