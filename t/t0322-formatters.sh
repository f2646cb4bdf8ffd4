#!/bin/sh
test_description='formatters lapse no approval and void no record; every real edit counts'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

accept_typed_results

need prettier markdownlint ssh-keygen

# untidy: a new item under strict, with signatures, whose design has every kind of Markdown.
untidy() {
	hosted && new_key mine && git config user.signingKey "$HOME/mine" && git config gpg.format ssh &&
		exits 0 git loop-init --sign --strict && record && git push -q && git switch -qc demo-1 &&
		new_item && cat "$TEST_DIR/data/untidy.txt" >>$ITEM/design.md && git add . &&
		git commit -qm Specs && code greet.sh 'test -n "$1" && echo "Hello, $1"'
}

# decide_all: each decision and run in a commit of its own.
decide_all() {
	exits 0 git loop-select demo-1 --all && record &&
		approve -m "It's \"fine\": *really*, and this is long enough to be folded by whoever folds lines." && record &&
		approve --comment "design.md:11:a: b" && record &&
		exits 0 git loop-verify demo-1 && record && approve -m "$(printf 'Two\n\nparagraphs.')" && record
}

holds() {
	exits 0 git loop-check demo-1 && same "$(verdict '[.nodes[].findings[].rule]' | jq -c .)" "[]" &&
		passes demo-1 main
}

while IFS='|' read -r prerequisite formatter; do
	test_expect_success SSH_KEYGEN,"$prerequisite" "$formatter, afterwards" '
		untidy && decide_all && { $formatter docs >/dev/null 2>&1; ! git diff --quiet; } &&
		git commit -qam Format && holds
	'
	test_expect_success SSH_KEYGEN,"$prerequisite" "$formatter, in a pre-commit hook" '
		untidy && printf "#!/bin/sh\n%s docs >/dev/null 2>&1\ngit add docs\n" "$formatter" >.git/hooks/pre-commit &&
		chmod +x .git/hooks/pre-commit && exits 0 git loop-select demo-1 --all && approve && approve && record &&
		exits 0 git loop-verify demo-1 && approve -m Fine && record && holds
	'
done <<-\EOF
	PRETTIER|prettier --write
	PRETTIER|prettier --write --single-quote
	PRETTIER|prettier --write --tab-width 4
	PRETTIER|prettier --write --prose-wrap always
	MARKDOWNLINT|markdownlint --fix
EOF

# Each line of a list is a sed script for the design.
respellings() {
	cat <<-\EOF
		s/^\( *\)[-*+] /\1+ /
		s/^\( *\)[-*+] /\1- /
		s/\*quiet\*/_quiet_/
		s/__loud__/**loud**/
		s/^A paragraph /A\nparagraph  /
		s/snake_case/snake\\_case/
		s/wraps$/wraps /
		s/^|left|right|/| left   | right |/
		s/^|-|-|/| --- | ----- |/
		s/^1\. second/2. second/
		s/^~~~/```/
		s/^type: design/type: "design"/
		s/^\*\*\*$/---/
		s/ \(https:..example.com.bare\)/ <\1>/
		s/^> quoted/>quoted/
		s/^### Closed ###/\n\n### Closed/
	EOF
}

changes() {
	cat <<-\EOF
		s/paragraph/sentence/
		s/[*_]quiet[*_]/quiet/
		s/[*_]quiet[*_]/**quiet**/
		s/loud/~~loud~~/
		s/example.com.one/example.com\/two/
		s/example.com.reference/example.org\/reference/
		s/"A title"/"Another"/
		s/|a|b|/|b|a|/
		s/|c||/||c|/
		s/|a|b|/|a b||/
		s/^ *\([-*+] inner\)/\1/
		s/^\([-*+] last\)/  \1/
		s/^  continued/continued/
		s/^1\. first/3. first/
		s/^> *quoted/quoted/
		s/### Closed/#### Closed/
		s/^  indented: 1/indented: 1/
		s/two  spaces/two spaces/
		s/`a  b`/`a b`/
		s/a comment/no comment/
		s/^type: "*design"*/type: other/
		s/notes$/sh/
		s/^[-*+] outer/outer/
	EOF
}

# any <list>: sets $script to one of its lines.
any() {
	# shellcheck disable=SC2046 # line numbers
	pick $(seq "$($1 | wc -l)") && script=$($1 | sed -n "${picked}p")
}

for random in 3 4711; do
	test_expect_success "seed $random: however it is respelled, an approval stands until something changes" '
		new_repo && new_item && file=$ITEM/design.md && cat "$TEST_DIR/data/untidy.txt" >>$file && git add . &&
		exits 0 git loop-select demo-1 --all && approve && approve && changes >../changes &&
		while read -r change; do
			any respellings && echo "$script, then $change" && sed -i "$script" $file && git add $file &&
			node_is design-approval pass && cp $file ../kept &&
			edit $file "$change" && node_is design-approval wait approval-stale &&
			cp ../kept $file || return 1
		done <../changes
	'
done

test_expect_success 'a record with another value, key or comment is invalid' '
	complete_item && file=$(echo $ITEM/decisions/0004*) && cp $file ../kept &&
	for script in "s/approved/Approved/" "\$a extra: 1" "\$a # a remark"; do
		edit $file "$script" && exits 1 git loop-check demo-1 && has "$OUT" record-invalid && cp ../kept $file || return 1
	done
'

# noted: the files that have changed since the review.
noted() {
	verdict '[.nodes[].findings[] | select(.rule == "changed-since-review") | "\(.subject) \(.message | sub(" .*"; ""))"] | join(", ")'
}

test_expect_success 'an approval notes the files that its artifacts link to' '
	new_repo && new_item && append $ITEM/design.md "" "See [it](sketch.svg)." && append $ITEM/sketch.svg a &&
	append $ITEM/scratch.txt a && exits 0 git loop-select demo-1 --all && approve && approve &&
	append $ITEM/scratch.txt b && same "$(noted)" "" && append $ITEM/sketch.svg b && same "$(noted)" "sketch.svg changed" &&
	at human-approval && policy "strict: true" && at design-approval && approve && node_is design-approval pass
'

test_expect_success SSH_KEYGEN 'the final one notes every file, and a rerun is no edit' '
	untidy && decide_all && exits 0 git loop-verify demo-1 && exits 0 git loop-advance demo-1 && record && holds &&
	edit $ITEM/execution-log.md "s/^The name is quoted.*/Audited./" && append $ITEM/evidence/more.txt x &&
	same "$(noted)" "evidence/more.txt added, execution-log.md changed" && git commit -q --no-verify -m Notes &&
	refused changed-since-review demo-1 main && approve && record && holds
'

test_expect_success 'under "Review comments", only recorded feedback is no edit' '
	complete_item && record-feedback -m One $ITEM/requirements.md && same "$(noted)" "" &&
	append $ITEM/requirements.md "" "R1.2 is *withdrawn*." && same "$(noted)" "requirements.md changed" &&
	approve && record-feedback -m Two $ITEM/requirements.md && edit $ITEM/requirements.md "s/\*/_/g" && same "$(noted)" ""
'

for globs in 'build/*/cache/*/tmp' 'src/*.py,lib/*.py'; do
	test_expect_success "an approval lapses when $globs is respelled as emphasis" '
		new_repo && new_item &&
		append $ITEM/requirements.md "" "Delete $globs." &&
		exits 0 git loop-select demo-1 --all &&
		approve &&
		edit $ITEM/requirements.md "/^Delete/s/\*/_/g" &&
		node_is requirements-approval wait approval-stale
	'
done

test_done
