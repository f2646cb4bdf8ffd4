#!/bin/sh
test_description='the commands of docs/situations.md do what that page says'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

PAGE=$TOP/docs/situations.md

# blocks <heading> <language>: the lines of that section's code blocks in that language.
blocks() {
	awk -v heading="## $1" -v fence="\`\`\`$2" '
		/^## / { in_section = $0 == heading }
		/^```/ { in_block = $0 == fence; next }
		in_section && in_block' "$PAGE"
}

# Stands in for a person's editor. The policy gets the keys that the section shows in YAML.
stand_in_editor() {
	case $1 in
	app.txt) sed '/^<<<<<<</,/^=======/d; /^>>>>>>>/d; s/^5$/fixed/; s/^theirs$/resolved/' "$1" ;;
	deps.lock) echo 2 ;;
	*/change.md) sed 's/<!--.*/It crashes./; s/\[a command.*]/grep fixed app.txt/; s/[][]//g' "$1" ;;
	.the-loop/policy.yaml)
		blocks "$section" yaml >"$HOME/keys" &&
			awk 'NR == FNR { shown[$0]; next } /^[^ ]/ { replaced = $0 in shown } !replaced' "$HOME/keys" "$1" &&
			cat "$HOME/keys"
		;;
	*) false ;;
	esac >"$HOME/edited" && cat "$HOME/edited" >"$1"
}

# type_pending: runs the command in $typed, in the clone of $who. It must print each line of
# $HOME/shown, and it must fail if and only if one of those is an error or a conflict.
type_pending() {
	test -n "$typed" || return 0
	status=0
	grep -qE '^(remote: )?error:|^CONFLICT' "$HOME/shown" && status=1
	(cd "$HOME/$who" && EDITOR=stand_in_editor && exits $status eval "$typed") </dev/null || return 1
	cat "$OUT" "$ERR" >"$HOME/printed"
	while IFS= read -r shown; do
		has "$HOME/printed" "$shown" || return 1
	done <"$HOME/shown"
}

# play <heading>: types the commands of that section. A command is a line such as "author$ git pull".
play() {
	section=$1 typed=
	blocks "$section" console >"$HOME/transcript" && test -s "$HOME/transcript" || return 1
	while IFS= read -r line; do
		case ${line%% *} in
		*\$)
			type_pending || return 1
			who=${line%%\$*} typed=${line#* }
			: >"$HOME/shown"
			;;
		*) printf '%s\n' "$line" >>"$HOME/shown" ;;
		esac
	done <"$HOME/transcript"
	type_pending
}

# clone <role>: a clone of the server for that role, without hooks.
clone() {
	git clone -q -c user.email="$1@example.com" "$HOME/origin.git" "$HOME/$1"
}

# save <name> and restore <name>: keep the server and both clones, and go back to them.
save() {
	mkdir "$HOME/$1" && (cd "$HOME" && cp -R origin.git author reviewer "$1")
}

restore() {
	cd "$HOME" && rm -rf origin.git author reviewer bot successor && cp -R "$1"/* . && cd author || return
}

# meanwhile <command>: somebody else's change reaches main. How it got its approval does not matter
# here, so the server fetches it.
meanwhile() {
	(
		cd "$HOME/reviewer" && eval "$1" && git commit -q --no-verify -m Other &&
			git -C ../origin.git fetch -q ../reviewer main:main
	)
}

# landed <file>: that file, as the server's main has it.
landed() {
	git -C "$HOME/origin.git" show "main:$1"
}

is_complete_on_main() {
	exits 0 git -C "$HOME/origin.git" loop-check "$1" --rev main
}

# reviews <id>: how many reviews of that item the server's main has.
reviews() {
	git -C "$HOME/origin.git" ls-tree --name-only "main:docs/specs/$1/decisions" | grep -c review
}

test_expect_success 'set up a server, two clones, and an item that is approved, then landed' '
	git init -q --bare origin.git && git init -q reviewer && cd reviewer &&
	git config user.email reviewer@example.com && git remote add origin "$HOME/origin.git" &&
	seq 30 >app.txt && echo 1 >deps.lock && git add . && git commit -qm Start &&
	exits 0 git loop-init --strict && git commit -qm Adopt && git push -q -u origin main &&
	exits 0 git -C ../origin.git loop-init --server &&
	clone author && cd ../author && exits 0 git loop-init && git switch -qc feat/greet &&
	new_item greet && git commit -qm Specs && git push -q -u origin HEAD &&
	exits 0 git -C ../reviewer loop-select greet --all --remote &&
	exits 0 git -C ../reviewer loop-review greet --approve --remote &&
	exits 0 git -C ../reviewer loop-review greet --approve --remote && git pull -q &&
	edit app.txt "s/^5$/ours/" && code greet.sh "test -n \"\$1\" && echo \"\$1\"" &&
	exits 0 git loop-verify && record && git push -q &&
	exits 0 git -C ../reviewer loop-review greet --approve --remote && git pull -q && save approved &&
	git switch -q main && git merge -q --no-ff --no-edit feat/greet && git push -q && save merged
'

test_expect_success 'main moved: the item lands without a new review' '
	restore approved && meanwhile "edit app.txt s/^20$/theirs/" && play "Main moved" &&
	same "$(landed app.txt | grep "[a-z]" | xargs)" "ours theirs" &&
	is_complete_on_main greet && same "$(reviews greet)" 3
'

test_expect_success 'main moved: a merge works as well' '
	restore approved && meanwhile "edit app.txt s/^20$/theirs/" &&
	git pull -q --no-rebase --no-edit origin main && exits 0 git push origin HEAD:main
'

test_expect_success 'a conflict: the resolution lands after one more review' '
	restore approved && meanwhile "edit app.txt s/^5$/theirs/" && play "A conflict" &&
	same "$(landed app.txt | grep "[a-z]")" resolved &&
	is_complete_on_main greet && same "$(reviews greet)" 4
'

test_expect_success 'a hotfix lands with one review' '
	restore approved && play "A hotfix" && same "$(landed app.txt | grep "[a-z]")" fixed &&
	is_complete_on_main crash && same "$(reviews crash)" 1
'

test_expect_success 'a revert lands without an item' '
	restore merged && play "A revert" && same "$(landed app.txt)" "$(seq 30)" &&
	test_must_fail landed greet.sh
'

test_expect_success 'a release is cut from an earlier state, and takes a backport' '
	restore approved && meanwhile "append .the-loop/policy.yaml \"protected: [main, release-*]\"" &&
	git switch -q main && git pull -q && git merge -q --no-ff --no-edit feat/greet && git push -q &&
	play "A release branch" && git -C ../origin.git diff --quiet main release-1 &&
	code app.txt "fix(greet): more" && exits 1 git push
'

test_expect_success 'a bot lands a lock file, and nothing else' '
	restore merged && clone bot && play "A bot" && same "$(landed deps.lock)" 2 &&
	cd ../bot && code app.txt More && exits 1 git push origin bump:main && has "$ERR" item-required
'

test_expect_success 'a renamed file gets the edit without another review' '
	restore approved && meanwhile "git mv app.txt main.txt" && play "A file is renamed" &&
	same "$(landed main.txt | grep "[a-z]")" ours && same "$(reviews greet)" 3
'

test_expect_success 'a renamed item keeps its code, and starts without decisions' '
	restore merged && play "An item is renamed" && landed greet.sh &&
	test_must_fail landed docs/specs/greet && same "$(card welcome .currentNode)" phase-selection
'

test_expect_success 'an approver leaves: the successor decides again what had not landed' '
	restore approved && clone successor && exits 0 git -C ../successor loop-init &&
	play "An approver leaves" && is_complete_on_main greet &&
	has "$OUT" "approved by successor@example.com" && lacks "$OUT" reviewer@example.com
'

test_expect_success 'an approver leaves: what had landed stands only if the address is retired' '
	restore merged && section="An approver leaves" && stand_in_editor .the-loop/policy.yaml &&
	git add .the-loop && exits 0 git loop-check greet &&
	edit .the-loop/policy.yaml "/^retired:/,\$d" && exits 1 git loop-check greet && has "$OUT" record-invalid
'

test_expect_success 'every section of the page is played' '
	sed -n "s/^## //p" "$PAGE" >"$HOME/headings" && while read -r heading; do
		has "$TEST_DIR/t0901-situations.sh" "play \"$heading\"" || return 1
	done <"$HOME/headings"
'

test_done
