#!/bin/sh
test_description='the requirements in force, and their proofs'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-living.sh"

need chromium python3

test_expect_success 'a test under a criterion holds its item until it has passed' '
	living && specify old "$(says two)" && build "s/one/three/" &&
	exits 1 git loop-check old && has "$OUT" "spec.md:6: R1 has a test, and no run of it is recorded" &&
	exits 1 git loop-verify old && has "$OUT" "FAIL  R1: grep -x two words.txt" &&
	code words.txt two &&
	exits 0 git loop-verify old && has "$OUT" "old: at review"
'

test_expect_success 'it is not run before somebody has approved it' '
	living && specify old "1. It SHALL work." "   - _Test:_ \`touch ../ran\`" && git commit -qm Spec &&
	exits 1 git loop-verify old && ! test -e ../ran
'

test_expect_success 'the label may be spelled as formatters and people do' '
	living && specify old "1. It SHALL a." "   *Test:* \`true 1\`" "2. It SHALL b." "" "   * **Tests**: \`true 2\` and" \
		"     \`true 3\`" "3. It SHALL c." "   - Test: later" &&
	exits 0 git loop-verify old --dry-run &&
	same "$(xargs <"$OUT")" "R1: true 1 R2: true 2 R2: true 3"
'

test_expect_success 'the spec has the words, the proof, and on whose code that passed' '
	shipped && in_force "old:R1 old:R2" && exits 0 git loop-spec &&
	has "$OUT" "old:R2 The list SHALL have two." && has "$OUT" "R2: grep -x two words.txt" &&
	has "$OUT" "by approver@example.com, on the code of old"
'

test_expect_success 'a change that breaks one is held, and is told the words, the output and the ways out' '
	specify new "$(says three)" && build "s/two/three/" &&
	exits 1 git loop-verify new && has "$OUT" "pass  old:R1" &&
	has "$OUT" "old:R2: this does not hold: The list SHALL have two. [requirement-broken]" &&
	has "$OUT" "_Supersedes:_ old:R2" &&
	exits 0 git loop-log new && has "$OUT" "proof of: old:R2" &&
	same "$(git loop-log new --format json | jq -r ".[] | select(.outcome == \"fail\").proves")" old:R2 &&
	exits 1 git loop-review new --approve && has "$ERR" "breaks old:R2" && record && exits 1 git loop-check new &&
	same "$(git loop --format json | jq -r .lands)" false
'

test_expect_success 'only an approver can pass it by hand' '
	echo Seen >../seen && policy "graph: .the-loop/graph.yaml" "approvers: [lead@example.com]" &&
	exits 1 git loop-verify new --manual old:R2 --outcome pass --evidence ../seen && git reset -q --hard &&
	exits 0 git loop-verify new --manual old:R2 --outcome pass --evidence ../seen &&
	exits 0 git loop-review new --approve && record && passes new main &&
	exits 1 git loop-verify new && record && refused requirement-broken new main
'

test_expect_success 'leaving the proofs out does not get a change through' '
	shipped && specify new "$(says three)" && build "s/two/three/" &&
	exits 0 git loop-verify new --only R1 && exits 0 git loop-review new --approve && record &&
	refused "whose proof has not been run" new main &&
	exits 0 git loop && has "$OUT" "git loop-verify new --stale"
'

test_expect_success 'what ships meanwhile asks for no new run' '
	shipped && specify new "$(says zero)" && build "1i zero" && finish &&
	specify later "$(says last)" && build "\$a last" && ship &&
	git switch -q new && git merge -q --no-edit main && passes new main &&
	same "$(git loop --format json | jq -c "[.lands, .stale]")" "[true,[]]"
'

test_expect_success 'prose touches nothing, unless the policy says so' '
	living && code notes.md Start && git push -q && specify old "1. It SHALL say so." "   - _Test:_ \`grep So notes.md\`" &&
	build "\$a two" && code notes.md So && ship &&
	specify new "$(says one)" && exits 0 git loop-review new --approve && code notes.md More &&
	exits 0 git loop-verify new --dry-run && lacks "$OUT" old:R1 &&
	git switch -q main && append .the-loop/policy.yaml "touchesNothing: []" && git commit -qm Policy && git push -q --no-verify &&
	git switch -q new && exits 0 git loop-verify new --dry-run && has "$OUT" old:R1
'

test_expect_success 'superseding counts at once for its item, and for all once it lands' '
	shipped && git tag before &&
	specify new "$(says three)" "   - _Supersedes:_ old:R2" && build "s/two/three/" &&
	exits 0 git loop-verify --all && in_force "old:R1 old:R2" && exits 0 git loop-verify new &&
	exits 0 git loop-review new --show && has "$OUT" "supersedes old:R2 The list SHALL have two." &&
	ship && in_force "old:R1 new:R1" && in_force "new:R1" before..main
'

test_expect_success 'a second item cannot supersede it too' '
	git switch -q --detach before && git branch -qf main &&
	specify rival "$(says one)" "   - _Supersedes:_ old:R2" && exits 0 git loop-review rival --approve && code other Other &&
	finish && git merge -q --no-edit origin/main &&
	refused "spec.md:7: ${SQ}old:R2${SQ} is no longer in force" rival main
'

test_expect_success 'a name that leads nowhere is an error at its line' '
	shipped && for case in "old:R9|there is no requirement" "nobody:R1|there is no work item" "new:R1|this very item" \
		"the second one|names no shipped requirement"; do
		git reset -q --hard && git switch -q main && git branch -qD new 2>/dev/null
		specify new "$(says three)" "   - _Supersedes:_ ${case%|*}" &&
		exits 1 git loop-check new && has "$OUT" "spec.md:7: " && has "$OUT" "${case#*|}" || return 1
	done
'

test_expect_success 'a circle of superseding is refused' '
	shipped && specify new "$(says three)" "   - _Supersedes:_ old:R2" && build "s/two/three/" && ship &&
	git switch -qc old-again && id=old && append docs/specs/old/spec.md "   - _Supersedes:_ new:R1" &&
	exits 0 git loop-review old --approve && code words.txt two && finish &&
	refused "which in turn supersedes it" old-again main
'

test_expect_success 'a later item proves it anew, but not by hand' '
	shipped && specify new "- old:R1" "  - _Test:_ by hand" "- old:R2" "  - _Test:_ \`grep -x TWO words.txt\`" &&
	build "s/two/TWO/" && echo Seen >../seen &&
	exits 0 git loop-verify new --manual old:R1 --outcome pass --evidence ../seen && ship && in_force "old:R1 old:R2" &&
	same "$(git loop-spec --format json | jq -r "[.requirements[].proof.workItem] | join(\" \")")" "old new"
'

test_expect_success 'taking one over meets the lanes of the change that shipped it' '
	shipped && append .the-loop/policy.yaml "lanes: [{name: words, paths: [words.txt], item: required, approvals: 2}]" &&
	git commit -qm Lane && git push -q --no-verify &&
	specify new "1. It SHALL be free." "   - _Supersedes:_ old:R2" && exits 0 git loop-review new --approve && code other Other &&
	exits 0 git loop-review new --approve && record && refused "needs 2 approvals in the lane" new main
'

test_expect_success 'an approval cannot come into force without its code, in one push or in two' '
	living && specify old "$(says two)" && build "\$a two" && finish &&
	git switch -qc specs main && git checkout -q old -- docs && git rm -qf docs/specs/old/decisions/*-run-* &&
	git commit -qm Specs && refused item-incomplete specs main &&
	git checkout -q old -- docs && append docs/specs/old/spec.md "" "A draft." && git commit -qm Draft && land && in_force "" &&
	git checkout -q old -- docs && git commit -qm Back && refused "lacks its code" specs main
'

test_expect_success 'what was broken before is unproved, and --all fails on it' '
	shipped && edit words.txt /two/d && git commit -qm Drift && git push -q &&
	exits 1 git loop-verify --all --format tap && has "$OUT" "not ok 2 - old:R2" && has "$OUT" "1..2" &&
	specify new "$(says three)" && build "\$a three" &&
	exits 0 git loop-verify new && has "$OUT" "old:R2: unproved: it fails without this change too" && ship
'

test_expect_success 'a proof that cannot run in a temporary worktree is not excused by that' '
	living && code .gitignore tool && git push -q && echo "grep -x \$1 words.txt" >tool &&
	specify old "1. It SHALL have one." "   - _Test:_ \`sh tool one\`" && build "\$a two" && ship &&
	specify new "1. It SHALL have three." "   - _Test:_ \`sh tool three\`" && build "s/one/three/" &&
	exits 1 git loop-verify new && has "$OUT" "cannot be told" && has "$OUT" requirement-broken
'

# planned_item <id> <environment> <row>...: its R1 is proved by rows of a testing plan.
planned_item() {
	specify "$1" "1. It SHALL work." && environment=$2 && shift 2 &&
		append "docs/specs/$id/testing-plan.md" "## Test matrix" "" "| # | Applies | Scope | Command |" "|-|-|-|-|" "$@" "" \
			"## Verification environment" "" "$environment" "" "## Verification activities" ""
}

test_expect_success 'each bring-up and each command runs once, and a row marked once never again' '
	living && for name in a b; do
		planned_item $name "Bring-up: \`sh -c \"echo up >>../marks\"\`" "| T1 | yes | R1 | \`sh -c \"echo run >>../marks\"\` |" \
			"| T2 | once | R1 | \`sh -c \"echo once >>../marks\"\` |" &&
		build "\$a $name" && ship || return 1
	done &&
	rm ../marks && exits 0 git loop-verify --all && same "$(xargs <../marks)" "up run"
'

test_expect_success 'a proof whose credentials are not set is not run' '
	living && planned_item old "Credentials: \`SHOP_TOKEN\`" "| T1 | yes | R1 | \`test -n \"\$SHOP_TOKEN\"\` |" && build "\$a two" &&
	(export SHOP_TOKEN=abcdefgh && ship) &&
	exits 0 git loop-verify --all && has "$OUT" "it needs SHOP_TOKEN" && has "$OUT" "1 not run"
'

test_expect_success 'a cited test that is gone breaks it, and one in the report of this run needs no run' '
	living && append suite.sh "echo \$1 >>../marks" "echo 1..\$(wc -l <words.txt)" "sed \"s/^/ok - /\" words.txt" &&
	git commit -qm Suite && git push -q &&
	planned_item old None. "| T1 | yes | R1 | \`sh suite.sh old\` |" &&
	append docs/specs/old/testing-plan.md "## Trace" "" "| Row | Requirements | Case |" "|-|-|-|" "| T1 | R1 | \`::two\` |" &&
	build "\$a two" && ship &&
	planned_item new None. "| T1 | yes | R1 | \`sh suite.sh new\` |" && build "\$a three" && rm ../marks &&
	exits 0 git loop-verify new && same "$(xargs <../marks)" new && record &&
	edit words.txt /two/d && git commit -qm Gone && exits 1 git loop-verify new && has "$OUT" requirement-broken
'

test_expect_success 'commands that no approver approved are listed and never run' '
	living && specify old "1. It SHALL work." "   - _Test:_ \`touch ../ran\`" && build "\$a two" && ship && rm ../ran &&
	append .the-loop/policy.yaml "approvers: [lead@example.com]" && git commit -qm Policy && git push -q --no-verify &&
	in_force old:R1 && exits 0 git loop-verify --all && has "$OUT" "no approver" && ! test -e ../ran
'

test_expect_success 'by path, and in the assignment of an agent' '
	shipped && in_force "old:R1 old:R2" -- words.txt && in_force "" -- app.txt &&
	specify new "$(says three)" "" "It changes \`words.txt\`." && exits 0 git loop-review new --approve &&
	exits 0 git loop-work new --print && has "$OUT" "- old:R2: The list SHALL have two."
'

test_expect_success CHROMIUM 'the page can be searched, keeps text as text, and folds away what is superseded' '
	shipped && specify new "1. It SHALL show <img src=x> as typed." "   - _Supersedes:_ old:R2" &&
	exits 0 git loop-review new --approve && code other Other && exits 0 git loop-review new --approve &&
	git loop-spec --format html >../spec.html && browse --dump-dom "file://$HOME/spec.html#typed" >../dom &&
	lacks ../dom "<img" && has ../dom "<details><summary><bdi>No longer in force: 1" &&
	same "$(grep -o "<article[^>]*>" ../dom | tr -d "\n")" "<article id=\"old:R1\" hidden=\"\"><article id=\"new:R1\">"
'

test_expect_success 'items of formats 1 and 2 are in force as they are' '
	for format in 1 2; do
		new_repo && cp -R "$TEST_DIR/data/format-$format/tree/." . && git add . &&
		in_force "demo-1:R1.1 demo-1:R1.2" || return 1
	done
'

test_expect_success PYTHON3 'a seeded model of what is in force, and of what holds' '
	mkdir "$HOME/model" && cd "$HOME/model" && seeds=${LOOP_SEEDS:-2} &&
	python3 "$TEST_DIR/data/promises.py" "${seeds%% *}1" "${LOOP_ITEMS:-14}"
'

test_expect_success 'skipping the verification skips no test under a criterion, and no new proof' '
	shipped && specify new "- old:R2" "  - _Test:_ \`grep -x tow words.txt\`" && build "\$a three" &&
	exits 0 git loop-skip new build --reason Hurry &&
	exits 1 git loop-review new --approve && has "$ERR" "old:R2 has a test, and no run of it is recorded" &&
	exits 1 git loop-verify new && exits 1 git loop-review new --approve && has "$ERR" "its last run failed"
'

test_expect_success 'the review of a removal lists the requirements that go' '
	shipped && specify new "$(says three)" && build "\$a three" && git rm -rq docs/specs/old && git commit -qm Remove &&
	exits 0 git loop-verify new && exits 0 git loop-review new && has "$OUT" "removes old:R2 The list SHALL have two."
'

test_expect_success 'a pass by hand is called that, and a rerun is not' '
	shipped && specify new "$(says three)" && build "s/two/three/" && exits 1 git loop-verify new &&
	exits 0 git loop-verify new --manual old:R2 --outcome pass --evidence words.txt &&
	exits 0 git loop-review new --approve && record && exits 0 git loop-spec &&
	same "$(grep -c "last passed by hand" "$OUT")" 1 &&
	exits 2 git loop-spec v1 && has "$ERR" "--rev"
'

test_done
