#!/bin/sh
test_description='installing, man pages and completion'
. "$(dirname "$0")/lib.sh"

need scdoc lowdown man bash zsh dpkg-shlibdeps
PREFIX="$HOME/my tools" BUILT=${LOOP_BIN%/bin}

# Whatever flags this build was made with, it is only installed, never remade.
make_built() {
	MAKEFLAGS='' make -s -C "$TOP" -o all -o man BUILD="$BUILT" "$@"
}

test_expect_success 'installed, every program has its version, and the tutorial works' '
	make_built install prefix="$PREFIX" && PATH=$PREFIX/bin:$PATH && for program in "$PREFIX"/bin/*; do
		"$program" --version | grep -q "^git-loop version [0-9]" || return 1
	done && new_repo && examples tutorial >../tutorial && exits 0 sh -e ../tutorial && has .git/hooks/pre-push "$PREFIX"
'

test_expect_success SCDOC,MAN 'each man page has every option of -h, and git finds it' '
	export MANWIDTH=200 && mkdir ../pages && for program in "$PREFIX"/bin/*; do
		page=../pages/${program##*/} && man --nh 1 "${program##*/}" >"$page" &&
		for option in $("$program" -h | grep -oE -- "--[a-z-]+"); do
			has "$page" "$option" || return 1
		done
	done && exits 0 git loop-check --help && has "$OUT" SYNOPSIS
'

# section <heading>: that section of the rendered page on standard input.
section() {
	sed -n "/^$1\$/,/^[^ ]/{/^ /p;}"
}

test_expect_success SCDOC,MAN 'each man page has a description, an example of its program and exit statuses' '
	for program in "$PREFIX"/bin/*; do
		name=${program##*/} && echo "$name" && page=$HOME/pages/$name &&
		test "$(section DESCRIPTION <"$page" | wc -w)" -ge 50 &&
		section EXAMPLES <"$page" | grep -q "^ \{11\}.*${name#git-}" &&
		section "EXIT STATUS" <"$page" | grep -qx " *0" &&
		section "EXIT STATUS" <"$page" | grep -qx " *2" || return 1
	done
'

# Prints "<program> <option>" for each option that an example gives to one of our programs.
example_options() {
	{ echo '```' && grep -ohE "\`git loop[^\`]*" "$TOP"/docs/*.md "$TOP/README.md" | tr -d '`'; } >../spans
	awk -v programs=" $(cd "$PREFIX/bin" && echo *) " '
	/^```/ { in_example = !in_example; next }
	in_example {
		gsub(/"[^"]*"/, "")
		for (i = 1; i <= NF; i++) {
			if (index(programs, " " $i " ")) program = $i
			else if ($i ~ /^loop(-[a-z]+)?$/) program = "git-" $i
			else if ($i == "|") program = ""
			else if (program && $i ~ /^--?[A-Za-z]/) print program, $i
		}
		if ($NF != "\\\\") program = ""
	}' "$TOP"/docs/man/*.scd "$TOP"/docs/*.md ../spans | sort -u
}

test_expect_success 'each option in an example is in the -h of its command' '
	example_options >../options && has ../options "git-loop-review --comment" && while read -r program option; do
		"$program" -h | grep -qE -- "^  (-., )?${option}([ ,]|\$)" || { echo "$program has no $option" && return 1; }
	done <../options
'

test_expect_success SCDOC,MAN 'git-loop(1) has the groups and the commands of -h, in order' '
	same "$(section COMMANDS <../pages/git-loop | sed -n "s/^ *git-\(loop-[a-z]*\)(1)\$/\1/p; s/^   \([^ ]\)/\1/p")" \
		"$(git loop -h | sed -n "s/^  git \(loop-[a-z]*\) .*/\1/p; s/^\([A-Z].*\):\$/\1/p")"
'

test_expect_success SCDOC,LOWDOWN,MAN 'the pages of section 5 are installed, and render without markup left over' '
	for format in policy graph records; do
		exits 0 man --warnings 5 git-loop-$format && same "$(cat "$ERR")" "" &&
		test "$(section DESCRIPTION <"$OUT" | wc -w)" -ge 20 && has "$OUT" "SEE ALSO" &&
		has "$OUT" "$(sed -n "s/^## //p" "$TOP/docs/$format.md" | tail -n 1 | tr "[:lower:]" "[:upper:]")" &&
		! grep -E "^ *(\`\`\`|\| |<!--)|\]\([a-z#]|T[{}]" "$OUT" &&
		has ../pages/git-loop "git-loop-$format(5)" || return 1
	done
'

test_expect_success SCDOC,LOWDOWN 'each page that a man page refers to is installed' '
	cat "$TOP"/docs/man/* >../texts && {
		grep -oE "\*[a-z-]+\*+\([15]\)" ../texts | tr -d "*" | grep -vE "^git(hooks)?\(" |
			sed "s,\(.*\)(\(.\)),man/man\2/\1.\2," &&
		sed -n "/^# SEE ALSO/,\$p" -s "$TOP"/docs/man/*.scd | grep -oE "_[a-z-]+\.md_" | sed "s,_\(.*\)_,doc/git-loop/docs/\1,"
	} | sort -u >../references && has ../references tutorial.md && (cd "$PREFIX/share" && xargs ls) <../references
'

offers() {
	wanted_words=$1 && shift && same "$(git loop-complete -- "$@" | xargs)" "$wanted_words"
}

test_expect_success 'completion offers commands, options, items, nodes and choices' '
	offers "spec select skip sync" s && offers "--recompute --rev --repo" check --re && offers "greet usage" check greet "" &&
	offers greet review --approve g &&
	offers "self-review security-review spec-chain" skip greet --reason x s &&
	offers tasks-breakdown check --node ta && offers "block" check --fail-on b && offers "" review greet -m ""
'

test_expect_success BASH 'in bash' '
	same "$(bash -c ". \"\$1\" && COMP_WORDS=(git -C . loop-force greet ver) COMP_CWORD=5 && _git_loop_force &&
		echo \${COMPREPLY[*]}" - "$PREFIX/share/bash-completion/completions/git-loop-force")" verification
'

cat >"$HOME/type.zsh" <<'EOF'
zmodload zsh/zpty && zpty shell zsh -f
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -uD"
zpty -w shell $'git loop-check --node verif\t gr\t\x01print -r - got:'
repeat 20; do zpty -r shell line && [[ $line == *got:git*verification\ *greet* ]] && exit; done
exit 1
EOF

test_expect_success ZSH 'in zsh' '
	timeout 60 zsh -f ../type.zsh "$PREFIX/share/zsh/site-functions"
'

test_expect_success 'uninstall leaves no file' '
	make_built uninstall prefix="$PREFIX" && same "$(find "$PREFIX" ! -type d)" ""
'

test_expect_success SCDOC,LOWDOWN,DPKG_SHLIBDEPS 'the Debian package names what it needs, and has the man pages' '
	make_built install prefix=/usr DESTDIR="$HOME/root" && "$TOP/contrib/packaging/make-deb" "$HOME/root" 1.0 "$HOME" &&
	dpkg-deb --field ../git-loop_1.0_*.deb Depends | grep "git (>= " &&
	{ ! ldd "$LOOP_BIN/git-loop" || dpkg-deb --field ../git-loop_1.0_*.deb Depends | grep libc6; } &&
	dpkg-deb --contents ../git-loop_1.0_*.deb >../contents && grep "root/root.*man1/git-loop-check.1.gz" ../contents &&
	grep "root/root.*man5/git-loop-policy.5.gz" ../contents
'

test_done
