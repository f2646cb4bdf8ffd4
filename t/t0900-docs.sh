#!/bin/sh
test_description='the manual, the demo and the build say what is true'
. "$(dirname "$0")/lib.sh"

test_expect_success 'the list of rules and the diagram are those of the code' '
	"$TOP/contrib/update-docs" --check
'

test_expect_success 'the manual has no dangling link or broken diagram' '
	new_repo &&
	(cd "$TOP" && tar cf - README.md docs contrib) | tar xf - &&
	git add . &&
	policy "rules: {link-broken: error}" &&
	lint-artifacts README.md docs/*.md
'

test_expect_success 'the demo runs to its end' '
	exits 0 "$TOP/contrib/demo" &&
	has "$OUT" "git loop-check"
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

test_expect_success 'the tutorial ends in a complete item' '
	new_repo && examples tutorial >../tutorial && exits 0 sh -e ../tutorial &&
	has "$OUT" "greet: complete" && same "$(git status -s)" ""
'

test_expect_success 'the layout has no cycle, and one would be found' '
	cd "$HOME" && (cd "$TOP" && tar cf - common graph hooks) | tar xf - && "$TOP/contrib/lint-layout" . &&
	echo "#include \"graph/board/board.h\"" >>graph/judge/item.c &&
	exits 1 "$TOP/contrib/lint-layout" . && has "$ERR" cycle && has "$ERR" graph/board
'

test_done
