#!/bin/sh
test_description='Kiro, spec-kit and OpenSpec'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-layouts.sh"

write_kiro() {
	DIR=.kiro/specs/demo-1 &&
		append $DIR/requirements.md "# Requirements" "### Requirement 1" "1. WHEN asked THEN it SHALL greet." "2. It SHALL stop." &&
		append $DIR/design.md "# Design" "One script." &&
		append $DIR/tasks.md "- [ ] 1. Greet" "  - _Requirements: 1.1_" "- [ ]* 2. Polish"
}

write_spec_kit() {
	DIR=specs/001-demo &&
		append $DIR/spec.md "# Feature Specification: Greet" "## User Scenarios & Testing *(mandatory)*" \
			"### User Story 1 - Greet (Priority: P1)" "It greets." "### User Story 2 - Stop" "It stops." \
			"## Requirements *(mandatory)*" "- **FR-001**: It MUST greet." "## Success Criteria *(mandatory)*" "- **SC-001**: Fast." &&
		append $DIR/plan.md "# Plan" "One script." && append $DIR/tasks.md "- [ ] T001 [P] [US1] Greet"
}

write_openspec() {
	DIR=openspec/changes/demo-1 && append $DIR/proposal.md "## Why" "Manners." "## What Changes" "- A greeting" &&
		append $DIR/specs/greet/spec.md "## ADDED Requirements" "### Requirement: Greeting" "It SHALL greet." \
			"#### Scenario: asked" "- **WHEN** asked" &&
		append $DIR/tasks.md "- [ ] 1.1 Greet"
}

# adopt <preset>: on a branch, in a repository that has specs and has never heard of git-loop.
adopt() {
	hosted && git rm -qr .the-loop && git commit -qm Bare && git push -q && "write_$(echo "$1" | tr - _)" &&
		ID=${DIR##*/} && git switch -qc "$ID" && exits 2 git loop-check --all && has "$ERR" "git loop-init" &&
		exits 0 git loop-init && has .the-loop/policy.yaml "graph: $1" && git commit -qm Specs
}

rules() {
	same "$(git loop-check "$ID" --format json | jq -r '[.nodes[].findings[] | select(.severity != "info" and .rule != "tasks-open") |
		.rule + ":" + .subject] | unique | join(" ")')" "$*"
}

# Approves until only tasks are left, or nothing.
review() {
	while git loop-check "$ID" | grep -q "git loop-review"; do
		exits 0 git loop-review "$ID" --approve -m Fine || return
	done
	git commit -qm Approve
}

for preset in kiro spec-kit openspec; do
	test_expect_success "$preset: from its first file to a protected branch, with no file changed" '
		adopt $preset && exits 0 git loop-graph --check && start=$(git rev-parse HEAD) && code app.txt Work &&
		exits 1 git push origin $ID && has "$ERR" code-unapproved && review && git push -q origin $ID &&
		same "$(card $ID .group)" in-progress && exits 0 git loop-trace $ID && exits 0 git loop-advance $ID &&
		git diff --quiet $start -- "*.md" && exits 1 git push origin $ID:main &&
		edit $DIR/tasks.md "1s/\[ \]/[x]/" && review && git push -q origin $ID:main && same "$(card $ID .group)" shipped &&
		append $DIR/tasks.md "More." && exits 1 git loop-check $ID && has "$OUT" approval-stale &&
		exits 0 git loop-new two && exits 1 git loop-check two --fail-on block && exits 0 git loop-select two --all &&
		test "$(head -c1 ${DIR%/*}/two/*.md)" = "#"
	'
done

test_expect_success 'Kiro is traced by criterion, and spec-kit by story' '
	adopt kiro && rules requirement-unplanned:1.2 && adopt spec-kit && rules requirement-unplanned:US2 &&
	append $DIR/spec.md "- For [NEEDS CLARIFICATION: whom?]" && exits 1 git loop-check $ID && has "$OUT" "spec.md:11: "
'

test_expect_success 'OpenSpec wants a scenario for each requirement' '
	adopt openspec && rules && edit $DIR/specs/greet/spec.md "s/#### Scenario/Scenario/" && rules "section-missing:Requirement: Greeting"
'

test_expect_success 'archiving ends an item, also within one squash, and launders nothing' '
	adopt openspec && review && code app.txt Work && edit $DIR/tasks.md "s/\[ \]/[x]/" && review && git branch stale &&
	mkdir openspec/changes/archive && git mv $DIR openspec/changes/archive/2026-01-31-demo-1 &&
	code openspec/specs/greet/spec.md "chore(demo-1): archive" && exits 0 git push --dry-run origin $ID:main &&
	git rm -q openspec/changes/archive/*/decisions/0001* && git commit -qm Tidy &&
	exits 1 git push origin $ID:main && has "$ERR" record-changed && git reset -q --hard HEAD~ &&
	git switch -q main && git merge -q --squash $ID && git commit -q --no-edit && code app.txt "fix(demo-1): late" &&
	exits 1 git push && has "$ERR" code-moved && git push -q origin HEAD~:main &&
	same "$(git loop-board --format json | jq length)" 0
'

test_expect_success 'late code for an archived item is told how to bring the item back' '
	exits 1 git push && grep -o "git mv .*" "$ERR" >../advice && sh -e ../advice &&
	exits 0 git loop-review demo-1 --approve && git commit -qm Approve && exits 0 git push
'

test_expect_success 'an unknown preset, and another than the policy has' '
	exits 2 git loop-init --preset nope && exits 1 git loop-init --preset kiro && exits 0 git loop-init --preset openspec
'

for set in kiro kiro-cc-sdd spec-kit openspec; do
	test_expect_success CORPUS "real $set specs: tasks are counted as grep counts them" '
		new_repo && cp -R "$LOOP_CORPUS/$set/." . && chmod -R u+w . && git add . && exits 0 git loop-init &&
		exits 1 git loop-check --all --format json && git ls-files "*/tasks.md" >../lists && test -s ../lists &&
		while read -r list; do
			awk "/^ *\`\`\`/ { code = !code } !code" "$list" >../text &&
			same "$(jq -r ".[] | select(.workItem == \"$(basename "${list%/*}")\") | .tasks | \"\(.done) \(.open)\"" "$OUT")" \
				"$(grep -cE "^ *[-*] \[[xX]\]" ../text) $(grep -cE "^ *[-*] \[[ ~-]\]( |\$)" ../text)" || return 1
		done <../lists
	'
done

test_expect_success 'a gate that takes no feedback points at what it approves' '
	adopt kiro && exits 1 git loop-check "$ID" && has "$OUT" "requirements.md:1: requirements-approval awaits"
'

# reports <rule> <place> [<option of check>...]: the one item has that finding there.
reports() {
	rule=$1 place=$2 && shift 2 && exits 0 git loop-init &&
		{ git loop-check --all --format porcelain "$@" >"$OUT" || :; } && cut -f 5-7 "$OUT" | grep "^$rule.*$place\$"
}

test_expect_success 'a requirement that was copied with its number' '
	new_repo && kiro .kiro/specs/lamp &&
	append .kiro/specs/lamp/requirements.md "" "### Requirement 1" "1. It SHALL beep." &&
	reports id-duplicate "requirements.md.[56]"
'

test_expect_success 'a criterion under a heading that gives it no id' '
	new_repo && kiro .kiro/specs/lamp &&
	append .kiro/specs/lamp/requirements.md "" "### Anforderung 2" "1. It SHALL beep." &&
	reports id-missing requirements.md.6
'

test_expect_success 'an open box that is not read as a task' '
	new_repo && spec_kit specs/001-lamp && append specs/001-lamp/tasks.md "-[ ] T002 Wire it" &&
	reports task-unread tasks.md.2 --node implementation
'

test_expect_success 'boxes in headings are named as the cause of there being no task' '
	new_repo && spec_kit specs/001-lamp && edit specs/001-lamp/tasks.md "s/^- /### /" &&
	reports tasks-none tasks.md.1 --node implementation && has "$OUT" heading
'

test_done
