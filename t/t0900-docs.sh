#!/bin/sh
test_description='the manual, the demo and the build say what is true'
. "$(dirname "$0")/lib.sh"

test_expect_success 'the list of rules is that of the code' '
	"$TOP/contrib/update-docs" --check
'

test_expect_success 'the manual has no dangling link or broken diagram' '
	new_repo &&
	(cd "$TOP" && tar cf - README.md docs contrib) | tar xf - &&
	git add . &&
	policy "rules: {link-broken: error}" &&
	lint-artifacts README.md docs/*.md
'

without_ids() {
	sed -E 's/[0-9a-f]{7,}/<id>/g'
}

test_expect_success 'the demo runs to its end, and prints what the README shows' '
	exits 0 env LOOP_BIN="$LOOP_BIN" "$TOP/contrib/demo" && without_ids <"$OUT" >"$HOME/printed" &&
	has "$OUT" "approved  by reviewer@example.com" &&
	sed -n "/^\`\`\`text/,/^\`\`\`$/p" "$TOP/README.md" | grep -v -e "^\`\`\`" -e "^\[\.\.\.]" |
	without_ids >"$HOME/shown" && has "$HOME/shown" "[requirement-broken]" && ! grep -vxFf "$HOME/printed" "$HOME/shown"
'

test_expect_success 'install-deps asks only for what is missing' '
	mkdir "$HOME/bin" &&
	for program in id tr cc make git pkg-config scdoc; do
		ln -s "$(command -v $program || echo /bin/true)" "$HOME/bin/$program" || return 1
	done &&
	ln -s /bin/false "$HOME/bin/dnf" &&
	exits 0 env PATH="$HOME/bin" "$TOP/contrib/install-deps" --build --dry-run &&
	has "$OUT" "no package is missing" &&
	rm "$HOME/bin/make" &&
	exits 0 env PATH="$HOME/bin" "$TOP/contrib/install-deps" --build --dry-run &&
	grep "dnf install -y make\$" "$OUT"
'

test_expect_success 'the tutorial stops a change by what has shipped' '
	new_repo && examples tutorial >../tutorial && exits 0 sh -e ../tutorial &&
	has "$OUT" "It is held." && has "$OUT" "usage:R1 WHEN" && same "$(git status -s)" ""
'

script -qec true /dev/null </dev/null >/dev/null 2>&1 && test_set_prereq TERMINAL

# The second half as a script. A reviewer's command runs on a terminal, with the answers below it.
second_half() {
	sed -n '/^```console$/,/^```$/p' "$TOP/docs/tutorial.md" | awk '
		function flush() {
			if (command) printf "printf \"%s\" | (cd ../reviewer && script -qec \"%s\" /dev/null)\n", answers, command
			command = answers = ""
		}
		/^(author\$|reviewer\$|```)/ { flush() }
		sub(/^author\$ /, "") { print "{ " $0 "; } || test $? = 1"; next }
		sub(/^reviewer\$ /, "") { command = $0; next }
		sub(/^(.*\? |> ?)/, "") { answers = answers $0 "\\n" }'
}

test_expect_success TERMINAL 'its second half lands an item, and the reviewer types what it says' '
	hosted && exits 0 git loop-init --strict && git commit -qm Strict && git push -q && mv ../repo ../reviewer &&
	cd .. && git -C origin.git loop-init --server && git clone -q origin.git author && cd author &&
	git config user.email author@example.com && second_half >../walk &&
	exits 0 env EDITOR="$TEST_DIR/data/bin/tutorial-editor" GIT_PAGER=cat sh -e ../walk &&
	has "$OUT" "+An empty name is no name." && has "$OUT" "replies: It is no name." && git fetch -q && exits 0 git loop-check greet --rev origin/main &&
	same "$(git loop-log greet --format json | jq -r "[.[] | select(.kind == \"review\") | .outcome[:1]] | add")" acaa &&
	typed=$(grep -c "cd ../reviewer" ../walk) && test $typed = 4 &&
	same "$(git -C ../reviewer reflog | grep -c checkout)" 0
'

test_expect_success 'the layout has no cycle, and one would be found' '
	cd "$HOME" && (cd "$TOP" && tar cf - common graph hooks) | tar xf - && "$TOP/contrib/lint-layout" . &&
	echo "#include \"graph/view/board.h\"" >>graph/judge/item.c &&
	exits 1 "$TOP/contrib/lint-layout" . && has "$ERR" cycle && has "$ERR" graph/view
'

test_expect_success 'each policy in the manual can be read' '
	new_repo &&
	(cd "$TOP/docs" && awk "/^\`\`\`/ { on = /yaml/; n++; next } on { print >\"$HOME/policy-\" n }" \
		policy.md adopting.md pull-requests.md) &&
	test "$(ls "$HOME"/policy-* | wc -l)" -ge 4 &&
	for example in "$HOME"/policy-*; do
		policy "$(cat "$example")" &&
		exits 0 git loop-board || return 1
	done
'

test_done
