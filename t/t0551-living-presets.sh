#!/bin/sh
test_description='the living spec in the layouts of Kiro, spec-kit and OpenSpec'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-living.sh"

need openspec
export OPENSPEC_TELEMETRY=0 DO_NOT_TRACK=1

HALL=openspec/specs/hall/spec.md

# entry <name> <word>: a requirement of a delta, whose test looks for that word.
entry() {
	printf '### Requirement: %s\nThe hall SHALL be %s.\n\n- _Test:_ `grep -x %s hall.txt`\n\n' "$1" "$2" "$2"
	printf '#### Scenario: Dusk\n- **WHEN** it is dusk\n- **THEN** it is so\n'
}

# change <id> <word for hall.txt> <line of its delta>...: approved, on a branch of its own.
change() {
	id=$1 word=$2 && shift 2 && git switch -qc "$id" main && folder=openspec/changes/$id &&
		append "$folder/proposal.md" "## Why" "" "People trip in the hall, and have asked for this for a long while." "" \
			"## What Changes" "" "- The hall." &&
		append "$folder/tasks.md" "## 1. Work" "" "- [x] 1.1 Do it" && append "$folder/specs/hall/spec.md" "$@" &&
		exits 0 git loop-review "$id" --approve && record && code hall.txt "$word" &&
		{ git loop-verify "$id" >/dev/null || test $? = 1; } && exits 0 git loop-review "$id" --approve && record
}

archive() {
	exits 0 openspec validate "$id" --strict && exits 0 openspec archive "$id" --yes && git add -A && git commit -qm Archive
}

arrive() {
	land && git switch -q main
}

test_expect_success 'a testing plan beside the specs of spec-kit is run, and shipped' '
	hosted "graph: spec-kit" && git switch -qc 001-lamp && id=001-lamp &&
	append specs/$id/spec.md "## User Scenarios" "" "I see." "" "## Requirements" "" "- **FR-001**: It MUST glow." \
		"- **FR-002**: It MUST rest." "  - _Test:_ \`grep rest app.txt\`" "" "## Success Criteria" "" "Nobody trips." &&
	append specs/$id/plan.md "# Plan" "" "One relay." && append specs/$id/tasks.md "- [x] T001 Fit it" &&
	append specs/$id/testing-plan.md "## Test matrix" "" "| # | Scope | Command |" "|-|-|-|" "| T1 | FR-001 | \`grep glow app.txt\` |" &&
	exits 0 git loop-review $id --approve && exits 0 git loop-review $id --approve && record &&
	code app.txt "glow, rest" && exits 1 git loop-review $id --approve && ship &&
	exits 0 git loop-verify --all && has "$OUT" "pass  001-lamp:FR-001: grep glow" && has "$OUT" "pass  001-lamp:FR-002"
'

test_expect_success 'a living requirement changes only as an approved delta says' '
	hosted "graph: openspec" && change lamp lit "## ADDED Requirements" "" "$(entry Light lit)" && arrive &&
	git switch -qc merge && append $HALL "# hall" "" "## Requirements" "" "$(entry Light dark)" && git commit -qm Merge &&
	refused spec-unapproved merge main &&
	edit $HALL "s/dark/lit/; s/^- /* /" && git commit -qm Right && passes merge main && arrive &&
	edit $HALL "/Requirement: Light/,\$d" && git commit -qm Drop && refused "removes ${SQ}Light${SQ}" main main
'

test_expect_success OPENSPEC 'what openspec archives lands, and stays in force' '
	hosted "graph: openspec" &&
	change lamp lit "## ADDED Requirements" "" "$(entry Light lit)" "" "$(entry Heat lit)" && archive && arrive &&
	in_force "lamp:Light lamp:Heat" && exits 0 git loop-verify --all && has "$OUT" "2 proved"
'

test_expect_success OPENSPEC 'what it modifies, renames and removes is superseded' '
	change dim dim "## MODIFIED Requirements" "" "$(entry Light dim)" && arrive && archive && git push -q &&
	in_force "lamp:Heat dim:Light" &&
	change name more "## RENAMED Requirements" "" "- FROM: \`### Requirement: Light\`" "- TO: \`### Requirement: Soft light\`" &&
	archive && arrive && in_force "lamp:Heat name:Soft light" &&
	exits 0 git loop-verify --all && has "$OUT" "name:Soft light: grep -x dim" &&
	change cold cold "## REMOVED Requirements" "" "### Requirement: Heat" "**Reason**: Summer" && archive && arrive &&
	in_force "name:Soft light" && exits 0 git loop-audit
'

test_expect_success OPENSPEC 'reverting a change takes its entries back too' '
	git revert --no-edit "$(git rev-parse name)..cold" >/dev/null && exits 0 git push -q && in_force "lamp:Heat name:Soft light"
'

test_expect_success 'without a testing plan, the tests under the criteria are all the results that it needs' '
	new_repo && new_item && git rm -qf docs/specs/demo-1/testing-plan.md &&
	edit docs/specs/demo-1/requirements.md "0,/^1\. .*/s//&\n   - _Test:_ \`true\`/" &&
	exits 0 git loop-select demo-1 --skip test-planning --skip design-approval --skip review-chain && approve &&
	git commit -qm Work && exits 0 git loop-verify demo-1 && node_is verification pass
'

test_done
