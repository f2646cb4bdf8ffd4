#!/bin/sh
# shellcheck disable=SC2016 # test bodies are evaluated later
test_description='findings on real work items, if LOOP_CORPUS names a folder of them'
. ./lib.sh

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
	find docs -name graph-state.json | sed "s|/graph-state.json||" | xargs rm -rf &&
	git add docs &&
	test_expect_code 1 git-loop check --all --format porcelain >out &&
	listed <out >actual &&
	sed 1d "$LOOP_CORPUS/pdlc/expected.tsv" | sort -u >expect &&
	test_cmp expect actual
'

need prettier

test_expect_success CORPUS,PRETTIER 'and the same after Prettier' '
	prettier --write "docs/specs/*/*.md" >/dev/null && git add docs &&
	test_expect_code 1 git-loop check --all --format porcelain >out &&
	listed <out >actual &&
	test_cmp expect actual
'

test_done
