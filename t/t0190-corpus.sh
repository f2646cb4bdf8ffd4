#!/bin/sh
# shellcheck disable=SC2016 # test bodies are evaluated later
test_description='findings on real work items, if LOOP_CORPUS names a folder of them'
. ./lib.sh
. "$TEST_DIR/lib-layouts.sh"

test -f "${LOOP_CORPUS-}/pdlc/expected.tsv" && test_set_prereq CORPUS

# The findings of the kinds that expected.tsv lists.
listed() {
	awk -F '\t' -v OFS='\t' '
		$2 ~ /^(requirements-definition|design|test-planning|tasks-breakdown)$/ &&
		$5 ~ /^(artifact-missing|not-locked|section-missing|mermaid)$/ {
			print $1, $2, $5, ($5 == "section-missing" ? $8 : "-")
		}' | sort -u
}

test_expect_success CORPUS 'the findings are the expected ones' '
	git init -q &&
	cp -R "$LOOP_CORPUS/pdlc/docs" . &&
	chmod -R u+w docs &&
	find docs -name graph-state.json | sed "s|graph-state.json||" >.git/info/exclude &&
	git add docs &&
	test_expect_code 1 git-loop check --all --format porcelain >out &&
	listed <out >actual &&
	sed 1d "$LOOP_CORPUS/pdlc/expected.tsv" | sort -u >expect &&
	test_cmp expect actual
'

need prettier

test_expect_success CORPUS,PRETTIER 'and the same after Prettier' '
	prettier --write "docs/specs/*/{requirements,bugfix,design,testing-plan,tasks}.md" >/dev/null && git add docs &&
	test_expect_code 1 git-loop check --all --format porcelain >out &&
	listed <out >actual &&
	test_cmp expect actual
'

# artifacts <corpus>: stages its requirements, designs, plans and tasks, 52 to an item.
artifacts() {
	find "$1/docs/specs" -mindepth 2 -maxdepth 2 |
		grep -E "/(requirements|design|testing-plan|tasks).md" | sort >../files &&
		test "$(wc -l <../files)" -eq 206 && for n in $(seq 0 207); do
			read -r file || file=$TEST_DIR/data/item/design.md
			mkdir -p docs/specs/i$((n / 52)) && cat "$file" >docs/specs/i$((n / 52))/a$((n % 52)).md
		done <../files && git add .
}

test_expect_success CORPUS,PRETTIER 'at least 185 of 206 real artifacts keep their approval through it' '
	new_repo && policy "graph: .the-loop/graph.yaml" && cat >.the-loop/graph.yaml <<-EOF &&
	version: 1
	start: write
	nodes:
	  - {id: write, produces: [$(seq -s, -f a%g.md 0 51)], exit: [validate-artifacts]}
	  - {id: gate, actor: human}
	  - {id: end, terminal: true}
	edges:
	  - {from: write, to: gate, on: pass}
	  - {from: gate, to: end, on: approved}
	  - {from: gate, to: write, on: changes-requested}
	EOF
	artifacts "$LOOP_CORPUS/pdlc" && for id in i0 i1 i2 i3; do
		exits 0 git loop-review $id --approve || return 1
	done && artifacts "$HOME" && { git loop-check --all --format porcelain >../found; test $? -lt 2; } &&
	lacks ../found record-invalid && lapsed=$(grep -c approval-stale ../found) &&
	echo "$lapsed lapsed" && test $((206 - lapsed)) -ge 185
'

for corpus in kiro kiro-cc-sdd openspec spec-kit pdlc; do
	test_expect_success CORPUS "$corpus is quiet after git loop-init --baseline" '
		unadopted && cp -R "$LOOP_CORPUS/$corpus/." . && chmod -R u+w . && git add . &&
		adopt --baseline &&
		exits 0 git loop-check --all --format porcelain &&
		test_must_be_empty "$OUT" && test_must_be_empty "$ERR"
	'
done

test_expect_success CORPUS 'and a new item goes to main there, through the hooks' '
	exits 0 git -C ../origin.git loop-init --server && git switch -qc demo-1 &&
	exits 0 git loop-new demo-1 --title Greet && exits 0 git loop-select demo-1 --all &&
	new_item && approve && approve && git commit -qm Specs &&
	code greet.sh "test -n \"\$1\" && echo \"\$1\"" &&
	exits 1 git push origin HEAD:main &&
	exits 0 git loop-verify && approve && git commit -qm Approve &&
	exits 0 git push origin HEAD:main && exits 0 git loop-check --all
'

test_done
