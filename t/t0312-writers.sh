#!/bin/sh
test_description='writers lose nothing'
. "$(dirname "$0")/lib.sh"

accept_typed_results

strace -o /dev/null true 2>/dev/null && test_set_prereq STRACE
need flock ssh-keygen

ready() {
	new_repo && new_item && exits 0 git loop-select demo-1 --all
}

state() {
	git write-tree && git status -suall && git diff
}

test_expect_success 'twenty at once' '
	ready && approve && approve && approve &&
	for n in $(seq 20); do
		{ git loop-review demo-1 --approve -m "note-$n." >/dev/null & } || return 1
	done && wait &&
	same "$(ls $ITEM/decisions | cut -c1-4 | sort -u | wc -l)" 24 &&
	same "$(grep -c "^note-" $ITEM/tasks.md)" 20 && git diff --quiet && at complete
'

# A sanitizer cannot run under a tracer.
test_expect_success STRACE 'killed before any one of its renames, writes or removals' '
	export ASAN_OPTIONS=detect_leaks=0 && kills=0 &&
	for call in rename write unlink; do
		for nth in 1 2 3 4; do
			ready || return 1
			strace -o /dev/null -e inject=/^$call:signal=KILL:when=$nth \
				git-loop review demo-1 --approve -m whole >/dev/null || kills=$((kills + 1))
			exits 0 git loop-advance demo-1 && git diff --quiet &&
			same "$(git ls-files -o)" "" &&
			exits 0 git loop-check demo-1 --fail-on block || return 1
		done
	done && test $kills -ge 8
'

# at_each_kill <check> <command>...: from ../saved, kills it at each rename and removal in turn.
at_each_kill() {
	check=$1 kills=0 && shift && cd .. && rm -rf saved && mv repo saved &&
		for call in rename unlink; do
			for nth in $(seq 40); do
				cd "$HOME" && rm -rf repo && cp -R saved repo && cd repo || return 1
				strace -o /dev/null -e "inject=/^$call:signal=KILL:when=$nth" "$@" >../said && break
				grep -q ^staged ../said && break # it was done, and has said so
				kills=$((kills + 1))
				exits 0 "$@" && git diff --quiet && same "$(git ls-files -o)" "" && $check || return 1
			done
		done && test $kills -ge 10
}

test_expect_success STRACE 'a killed verify is finished by the next' '
	ready && approve && approve && code greet.sh "test -n \"\$1\" && echo \"\$1\"" &&
	at_each_kill "node_is verification pass" git-loop verify demo-1
'

given_once() {
	same "$(grep -c "^Once" $ITEM/requirements.md) $(find $ITEM/decisions -name "*-review-*" | wc -l)" "1 2" &&
		at design-approval
}

test_expect_success STRACE,SSH_KEYGEN 'a killed signed review, typed again, is there once' '
	new_key mine && new_repo && git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign &&
	new_item && exits 0 git loop-select demo-1 --all &&
	at_each_kill given_once git-loop review demo-1 --approve -m Once.
'

test_expect_success 'no room to write' '
	ready && seq 3000 >../long && before=$(state) &&
	exits 2 sh -c "ulimit -f 8 && git loop-review demo-1 --approve -F ../long" &&
	has "$ERR" "nothing was changed" && same "$(state)" "$before" && approve -F ../long
'

test_expect_success 'unstaged edits are neither staged nor overwritten' '
	ready && echo mine >>$ITEM/execution-log.md && before=$(state) &&
	exits 1 git loop-advance demo-1 && has "$ERR" "git add" && same "$(state)" "$before" &&
	approve && git diff | grep "^+mine"
'

test_expect_success 'nothing is written through a link' '
	new_repo && new_item && mkdir ../outside && ln -s "$HOME/outside" $ITEM/decisions &&
	exits 1 git loop-select demo-1 --all && has "$ERR" "symbolic link" && rmdir ../outside
'

test_expect_success 'if staging fails, the work tree is put back' '
	new_repo && new_item && before=$(state) && : >.git/index.lock &&
	exits 2 git loop-select demo-1 --all && has "$ERR" "nothing was changed" && test ! -e $ITEM/decisions &&
	rm .git/index.lock && same "$(state)" "$before" &&
	ready && before=$(state) && : >.git/index.lock && exits 2 git loop-review demo-1 --approve -m Fine &&
	rm .git/index.lock && same "$(state)" "$before"
'

test_expect_success 'an index that is locked for a moment is waited for' '
	: >.git/index.lock && { { sleep 0.3 && rm .git/index.lock; } & } && approve && wait
'

test_expect_success FLOCK 'a command that waits for another says so' '
	ready && : >../waiter &&
	{ flock .git/loop/lock timeout 20 sh -c "echo held >../held; until test -s ../waiter; do sleep 0.05; done" & } &&
	soon ../held && git loop-review demo-1 --approve 2>../waiter && wait &&
	has ../waiter "waiting for another git-loop command"
'

test_expect_success 'others can write while advance runs the tests, and nothing is lost' '
	ready && policy "testCommand: timeout 30 git loop-skip demo-1 self-review --reason meanwhile" &&
	approve && approve && exits 0 git loop-advance demo-1 && node_is self-review skip &&
	node_is implementation pass && same "$(ls $ITEM/decisions | cut -c1-8 | tail -n 3 | xargs)" "0004-ski 0005-run 0006-run"
'

test_expect_success 'a stray file with a large number stops no decision' '
	for name in 999999998-notes.txt 999999998-review-0123456789ab.yaml 20260131-minutes.txt; do
		ready && append $ITEM/decisions/$name Notes && approve && approve && approve &&
		node_is complete pass record-invalid && ls $ITEM/decisions/0004-review-* || return 1
	done
'

test_expect_success 'approvedBy as a block list gains a line in the same style' '
	ready && edit $ITEM/requirements.md "/^approvedBy:/d; s/^status:.*/&\napprovedBy:\n  - first@example.com # early\nowner: me/" &&
	approve && same "$(sed -n "/^approvedBy:/,/^owner/p" $ITEM/requirements.md)" \
		"$(printf "approvedBy:\n  - first@example.com # early\n  - \"approver@example.com\"\nowner: me")" &&
	node_is requirements-approval pass
'

test_expect_success '--repo finds the files that are named, as if started there' '
	ready && echo Typed there >$ITEM/../note && cd .. &&
	exits 0 git loop-review demo-1 --approve -F note --repo repo/docs/specs && cd repo &&
	has $ITEM/requirements.md "Typed there"
'

test_done
