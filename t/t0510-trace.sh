#!/bin/sh
test_description='plan and trace rules, and git loop-trace'
. "$(dirname "$0")/lib.sh"

# warns <file> <sed script> <rule:subject>...: beside the example's own ticks without a run.
warns() {
	new_repo && new_item && edit "$ITEM/$1" "$2" && shift 2 &&
		same "$(verdict '[.nodes[].findings[] | select(.severity == "warning" and
			.rule != "tick-without-run") | .rule + ":" + .subject] | unique | join(" ")')" "$*"
}

while IFS='~' read -r file script wanted; do
	test_expect_success "$file, $script: ${wanted:-nothing}" 'warns $file.md "$script" $wanted'
done <<'EOF'
testing-plan~s|n/a: nothing is drawn|N/A|~na-unexplained:T3
testing-plan~s|n/a: nothing|❌ nothing|~
testing-plan~/^- \[x\] T2/d~
testing-plan~/^- \[x\] T2/d; /^| T2 | Unit/s/`.*`/by hand/~activity-missing:T2
testing-plan~/^| T2 | the matrix/d~tick-without-result:T2
testing-plan~s/(R1.2)/(R1.9)/~id-unknown:R1.9 requirement-untested:R1.2
testing-plan~s/(R1..)//; s/^## Evidence plan/## Trace\n\n| Row | Requirements |\n|-|-|\n| T1 | 1.1-1.2 |\n\n&/~
testing-plan~s/(R1..)//; s/^## Evidence plan/## Trace\n\n| Requirement | Rows |\n|-|-|\n| R1 | T1, T2 |\n\n&/~
tasks~/_Test:_ T2/d~task-untested:2
tasks~s/_Test:_ T2/_Test:_ T7/~id-unknown:T7
tasks~s/on:_ 1/on:_ 1, 5/~id-unknown:5
tasks~s/on:_ none/on:_ 2/~dependency-cycle:2
tasks~s/R1.2/R2/~id-unknown:R2 requirement-unplanned:R1.2
tasks~/R1.2/d; s/R1.1/R1.1–R1.2/~
tasks~/R1.2/d; s/_Requirements:_ R1.1/**Requirements**: 1.1 and 1.2/~
tasks~/Requirements/d; s/greeting$/& (AC1.1, AC2)/~
requirements~s/^[12]\. /- /~
requirements~s/^\([12]\)\. /- **R1.\1** /~
requirements~s/^2\. /1. /~
EOF

test_expect_success 'a tick without a run warns, and the policy can raise that' '
	new_repo && new_item && node_is verification pass tick-without-run &&
	policy "rules: {tick-without-run: error}" && node_is verification block tick-without-run
'

test_expect_success 'trace follows each requirement, and marks gaps' '
	edit $ITEM/tasks.md "/R1.2/d" && edit $ITEM/testing-plan.md "s/pass | status/failed \"<b> | status/" &&
	exits 0 git loop-trace demo-1 && has "$OUT" "T1 -> pass -> one line printed" &&
	has "$OUT" "GAP   no task; T2 failed" && exits 0 git loop-trace demo-1 --format json &&
	same "$(jq -c ".requirements[0] | [.id, .tasks, .rows[].id, .gaps]" "$OUT")" "[\"R1.1\",[\"1\"],\"T1\",[]]" &&
	exits 0 git loop-trace demo-1 --format mermaid && has "$OUT" ":::gap" &&
	{ echo "~~~mermaid" && cat "$OUT"; } | lint-artifacts -
'

test_expect_success CORPUS 'every real plan can be shown and traced' '
	new_repo && cp -R "$LOOP_CORPUS/pdlc/docs" . && chmod -R u+w docs && git add docs &&
	for plan in docs/specs/*/testing-plan.md; do
		git loop-verify $plan --dry-run >>../shown 2>/dev/null &&
		git loop-trace $plan --format json | jq -e .requirements >/dev/null || return 1
	done && has ../shown "T13: make lint typecheck" && ! grep -E ": [^ ]*\.(py|md)\$|run dev" ../shown
'

test_expect_success 'two rows with one id' '
	warns testing-plan.md "/^| T2 | Unit/p" id-duplicate:T2
'

test_done
