#!/bin/sh
# shellcheck disable=SC2016,SC2034 # test bodies are quoted, and run later
test_description='The graph compiler, its pictures, and the hooks as programs'
. ./lib.sh

need dot

cat >base.yaml <<\EOF
start: write
skipSets: {some: [write]}
nodes:
  - id: write
    skippable: true
    produces: [note.md]
    exit:
      - {hook: validate-artifacts, with: {sections: [Idea]}}
  - {id: review, actor: human}
  - {id: end}
edges:
  - {from: write, to: review}
  - {from: write, to: review, on: skipped}
  - {from: review, to: end}
  - {from: review, to: write, on: changes-requested}
EOF

own_graph() { sed "$1" "$HOME/base.yaml" >own.yaml && git add own.yaml; }
FINDINGS='.findings[] | [.rule, .severity, .path, .line, .subject, .message] | @json'

test_expect_success 'outside a repository the shipped graph is shown' '
	exits 0 git loop-graph && grep "^design  *design  *skippable  *design.md$" "$OUT" &&
	exits 0 git loop-graph --format json &&
	same "$(jq -r "[.start, (.nodes | length), .nodes[-1].terminal] | @csv" "$OUT")" \
		"\"phase-selection\",19,true" &&
	exits 2 git loop-graph --format png && has "$ERR" mermaid
'

test_expect_success 'the mermaid picture passes the lint' '
	exits 0 git loop-graph --format mermaid && has "$OUT" "|changes-requested|" &&
	{ echo "~~~mermaid" && cat "$OUT" && echo "~~~"; } >picture.md && exits 0 lint-artifacts picture.md
'

test_expect_success DOT 'graphviz reads the dot picture' '
	git loop-graph --format dot | exits 0 dot -Tplain && same "$(grep -c "^node " "$OUT")" 19 &&
	same "$(grep -c changes-requested "$OUT")" 3
'

test_expect_success 'the yaml compiles at run time to the built-in graph' '
	new_repo && new_item && exits 0 git loop-graph --check &&
	git loop-graph --format json | jq "del(.name)" >../built-in &&
	git loop-graph --format yaml >own.yaml && git add . && policy "graph: own.yaml" &&
	git loop-graph --format json | jq "del(.name)" >../own && has ../own design &&
	test_cmp ../built-in ../own
'

test_expect_success "a repository's own graph is the one judged" '
	own_graph "" && node_is write block artifact-missing &&
	append "$ITEM/note.md" "# Idea" "Greet." && node_is write pass
'

while IFS='|' read -r line message change; do
	test_expect_success "refused: $message" '
		own_graph "$change" && exits 2 git loop-check demo-1 &&
		has "$ERR" "error: own.yaml:$line: " && has "$ERR" "$message" && test_must_be_empty "$OUT"
	'
done <<\EOF
8|unknown hook 'validate'|s/validate-artifacts/validate/
8|unknown option 'chapters'|s/sections/chapters/
8|cannot be 'some'|s/sections: .Idea./checkmarks: some/
8|cannot be empty|s/Idea/""/
8|belongs under 'exit'|s/exit:/entry:/
8|'unless' must name|s/with:/unless: x.md, &/
8|has no artifact|6s/.*//
6|inside the item's folder|s,note.md,../note.md,
5|unknown key 'skipable'|s/skippable/skipable/
1|unknown step 'begin'|1s/write/begin/
2|unknown step 'other'|2s/write/other/
14|unknown step 'fin'|14s/end/fin/
1|needs a 'start'|1s/.*//
1|needs a list of 'nodes'|2,$d
2|graph version 1|2s/.*/version: 2/
10|two nodes named 'review'|10s/end/review/
10|needs an 'id'|10s/end/the end/
9|'actor' must be|s/human/robot/
9|'review' is unreachable|12,13s/review/end/
9|of 'review' has no edge|14s/.*//
9|'changes-requested' of 'review' has no edge|15d
4|'skipped' has no edge|13d
4|both required and skippable|7,8d; 6s/produces.*/required: true/
2|optIn node 'write' cannot be in a skip set|s/skippable/optIn/
2|is not skippable|2s/write/review/
2|a plain name that no node has|s/some/end/
10|is optional, so it needs an artifact|10s/}/, optional: true}/
9|can have no edge and no human|9s/}/, terminal: true}/
10|a second terminal node|9s/actor: human/terminal: true/; 13s/review/end/; 14,15d
12|needs 'from' and 'to'|12s/, to: review//
13|has no outcome 'lost'|s/skipped/lost/
13|a second edge|s/skipped/pass/
14|makes a cycle|14s/end/write/
15|must lead back|15s/write/end/
9|must be the start|14s/}/, on: selected}/
EOF

test_expect_success '--check holds the graph to the manifest and the templates' '
	own_graph "" && exits 1 git loop-graph --check && has "$ERR" "note.md is not in the manifest" &&
	note=.the-loop/templates/note.md &&
	append .the-loop/templates/manifest.yaml "artifacts: {note.md: note.md}" &&
	exits 2 git loop-graph --check && has "$ERR" "$note" &&
	append $note "# Other" && exits 1 git loop-graph --check && has "$ERR" "lacks the section" &&
	append $note "# Idea" "<what it is>" && exits 0 git loop-graph --check &&
	append $note "" "Filled in." && exits 1 git loop-graph --check && has "$ERR" "untouched template"
'

test_expect_success 'the printed command lines find what the evaluator finds' '
	new_repo && new_item && append "$ITEM/brainstorm.md" "# Open questions" &&
	append "$ITEM/tasks.md" "- [ ] more" "" "[gone](gone.md)" &&
	edit "$ITEM/design.md" "s/approved$/draft/; s/abuse case/rest/; s/-->/--> -->/" &&
	edit "$ITEM/testing-plan.md" "s/| pass |/| failed |/" &&
	edit "$ITEM/execution-log.md" "s/^## Pull requests/## Links/" &&
	git loop-graph --format sh >../chains &&
	for node in $(verdict ".nodes[] | select(.status == \"block\" or .status == \"pass\").node"); do
		verdict ".nodes[] | $FINDINGS" --node "$node" >../inside &&
		sed -n "/^# $node$/,/^$/s/^[a-z].*/& --format json/p" ../chains >../chain &&
		(cd "$ITEM" && sh "$HOME/chain") | jq -r "$FINDINGS" | sort -u >../outside &&
		sort -u ../inside | test_cmp - ../outside && cat ../outside >>../seen || return 1
	done &&
	for rule in not-locked section-empty section-missing boundary-unanswered mermaid tasks-open \
		link-broken result-failed; do
		has ../seen $rule || return 1
	done
'

test_expect_success 'a hook reads the index unless told otherwise' '
	cp "$TEST_DIR/data/item/design.md" "$ITEM" &&
	exits 1 validate-artifacts --locked "$ITEM/design.md" && has "$ERR" "git add" &&
	exits 0 validate-artifacts --locked --worktree "$ITEM/design.md"
'

for place in repo .; do
	test_expect_success "a hook reads standard input in $place" '
		cd "$HOME/$place" && printf "# Idea\nGreet.\n" >note &&
		exits 0 validate-artifacts --section Idea - <note &&
		exits 1 validate-artifacts --section Plan - <note && has "$OUT" section-missing
	'
done

test_expect_success 'outside a repository a hook reads the disk' '
	exits 0 validate-artifacts --section Idea note && exits 0 lint-artifacts note &&
	exits 1 validate-artifacts absent.md && has "$OUT" artifact-missing &&
	exits 2 validate-artifacts --locked && has "$ERR" "name a file" &&
	exits 2 lint-artifacts --rev HEAD note && has "$ERR" "not a git repository"
'

test_done
