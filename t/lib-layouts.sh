# shellcheck shell=sh
# Items in the layouts of other tools. Sourced after lib.sh. Each stages one, with its task done.

kiro() {
	append "$1/requirements.md" "# Requirements" "### Requirement 1" "1. WHEN it is dusk THEN the lamp SHALL glow." &&
		append "$1/design.md" "# Design" "One relay." &&
		append "$1/tasks.md" "- [x] 1. Fit it" "  - _Requirements: 1.1_"
}

spec_kit() {
	append "$1/spec.md" "# Lamp" "## User Scenarios" "### User Story 1 - Light" "I can see." \
		"## Requirements" "- **FR-001**: It MUST glow." "## Success Criteria" "- **SC-001**: Nobody trips." &&
		append "$1/plan.md" "# Plan" "One relay." && append "$1/tasks.md" "- [x] T001 [US1] Fit it"
}

openspec_change() {
	append "$1/proposal.md" "## Why" "People trip." "## What Changes" "- A lamp" &&
		append "$1/specs/hall/spec.md" "## ADDED Requirements" "### Requirement: Light" "It SHALL be lit." \
			"#### Scenario: Dusk" "- **WHEN** it is dusk" && append "$1/tasks.md" "- [x] 1.1 Fit it"
}

# unadopted: "repo" and its remote, which has never heard of git-loop.
unadopted() {
	rm -rf "$HOME/origin.git" && git init -q --bare "$HOME/origin.git" && new_repo &&
		git remote add origin "$HOME/origin.git" && code app.txt Start && git push -q -u origin main
}

# adopt [<option of init>...]: what is staged is the past. Then the policy lands.
adopt() {
	git commit -q --allow-empty -m Past && git push -q && exits 0 git loop-init "$@" && cp "$OUT" "$HOME/said" &&
		git commit -qm Adopt && git push -q
}

# approve_all <id>: at each gate that waits.
approve_all() {
	while git loop-check "$1" | grep -q "git loop-review"; do
		exits 0 git loop-review "$1" --approve || return
	done
	git commit -qm Approve
}

# The ids of `--all`, on one line.
all_ids() {
	git loop-check --all --format json | jq -r '[.[].workItem] | join(" ")'
}
