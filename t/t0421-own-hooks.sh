#!/bin/sh
test_description="git loop-init overwrites and silences nobody's hooks, and stays in the repository"
. "$(dirname "$0")/lib.sh"

need python3

HOOK=.git/hooks/commit-msg

guarded() {
	exits 1 git commit --allow-empty -m Work --trailer Loop-Item:nope && has "$ERR" "no work item"
}

# script <path> <line>...
script() {
	mkdir -p "${1%/*}" && file=$1 && shift && printf '%s\n' "$@" >"$file" && chmod +x "$file"
}

runs_it() {
	rm -f ../ran && git commit -q --allow-empty -m Work && test -e ../ran
}

test_expect_success 'a shell hook finds the folder of its own name' '
	new_repo && script $HOOK.d/ticket "#!/bin/sh" "touch ../ran" &&
	script $HOOK "#!/bin/sh" "for each in \"\$0\".d/*; do \"\$each\" || exit; done" &&
	exits 0 git loop-init && runs_it && guarded
'

test_expect_success PYTHON3 'so does one in another language, and what it writes beside itself stays' '
	new_repo && script $HOOK.d/ticket "#!/bin/sh" "touch ../ran" &&
	script $HOOK "#!/usr/bin/env python3" "import subprocess" "subprocess.run([__file__ + \".d/ticket\"])" \
		"open(__file__ + \".log\", \"w\").close()" &&
	exits 0 git loop-init && runs_it && guarded &&
	test -f $HOOK.log && same "$(echo .git/hooks*)" .git/hooks
'

test_expect_success 'lines that were added to our hook run, and outlast init and --uninstall' '
	new_repo && exits 0 git loop-init && echo "touch ../ran" >>$HOOK && runs_it &&
	exits 0 git loop-init && runs_it && guarded &&
	exits 1 git loop-init --uninstall && has "$ERR" "did not write" && runs_it
'

test_expect_success 'a global core.hooksPath gets nothing, and both ways out work' '
	mkdir "$HOME/shared" && git config --global core.hooksPath "$HOME/shared" &&
	test_when_finished "git config --global --unset core.hooksPath" &&
	new_repo && exits 0 git loop-init && cp "$OUT" ../said && same "$(ls ../shared)" "" &&
	script ../shared/commit-msg "#!/bin/sh" "$(grep "git loop-hook commit-msg" ../said)" && guarded &&
	git init -q ../other && git -C ../other commit -q --allow-empty -m Work --trailer Loop-Item:nope &&
	rm ../shared/commit-msg && eval "$(sed -n "s/^or give.*those: //p" ../said)" && guarded &&
	git init -q --bare ../server.git && exits 1 git -C ../server.git loop-init --server
'

new_repo && git -c hook.probe.command=true -c hook.probe.event=commit-msg hook list commit-msg 2>/dev/null | grep -q probe &&
	test_set_prereq CONFIG_HOOKS

test_expect_success "a hook in git's configuration counts only if git runs it" '
	new_repo && git config hook.loop.command "git loop-hook commit-msg" && git config hook.loop.event commit-msg &&
	exits 0 git loop-init && guarded &&
	if test_have_prereq CONFIG_HOOKS; then test ! -e $HOOK; else test -x $HOOK; fi
'

test_expect_success 'a hook that is a link finds what lies beside its target' '
	new_repo && script tools/helper "touch ../ran" &&
	script tools/hook "#!/bin/sh" ". \"\$(dirname \"\$(readlink -f \"\$0\")\")/helper\"" &&
	ln -s ../../tools/hook $HOOK &&
	exits 0 git loop-init && runs_it && guarded
'

test_expect_success 'a folder of hooks that git tracks is left as it is' '
	new_repo && script .githooks/commit-msg "#!/bin/sh" "touch ../ran" &&
	git add . && git config core.hooksPath .githooks &&
	exits 0 git loop-init && same "$(git status --porcelain .githooks)" "A  .githooks/commit-msg" &&
	grep "git loop-hook commit-msg" "$OUT" >>.githooks/commit-msg &&
	runs_it && guarded
'

test_done
