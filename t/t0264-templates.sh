#!/bin/sh
test_description='what is left of a template blocks, and ordinary text does not'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-layouts.sh"

# finds <node> <rule>...: those are the findings of 001-a there.
finds() {
	node=$1 && shift && same "$(git loop-check 001-a --node "$node" --format json |
		jq -r '[.nodes[].findings[].rule] | unique | join(" ")')" "$*"
}

test_expect_success 'set-up' '
	new_repo && spec_kit specs/001-a && exits 0 git loop-init && git commit -qm Specs
'

while IFS='~' read -r rule text; do
	test_expect_success "${rule:-nothing} in: $text" '
		git reset -q --hard && append specs/001-a/plan.md "" "$(printf %b "$text")" && finds plan $rule
	'
done <<-\EOF
	placeholder~# Implementation Plan: [FEATURE]
	placeholder~[Say what is to be built]
	placeholder~[Add more as needed, each with a priority]
	placeholder~**Test**: [Describe how to test it - e.g., "by [an action]"]
	placeholder~What happens when [boundary condition]?
	placeholder~It SHALL [respond].
	placeholder~### [Component Name]
	placeholder~### User Story 2 - [Brief Title] (Priority: P2)
	placeholder~### Requirement 1: {{AREA_1}}
	placeholder~{{INTRODUCTION}}
	placeholder~It MUST [do something] today.
	placeholder~1. **Given** [a state], it goes on
	placeholder~Storage: [if any, e.g., PostgreSQL 16]
	placeholder~**Language**: [e.g., C11]
	placeholder~- [ ] 1.2 <!-- what -->
	~**When** [Save] is clicked, **Then** [object Object] is never shown
	~**Log prefix**: [WARN]
	~Some formats [e.g., CSV] are streamed.
	~See [the manual](https://example.com) and [the guide][one].
	~Press [Add server] to go on.
	~It shows "[no bulb fitted]" then.
	~### User Story 1 - [Caretaker] Light the hall (Priority: P1)
	~- [The manual](https://example.com)
	~- [The manual]\n\n[The manual]: https://example.com
	~- [The manual][one]
	~**Scopes**: [read, write]
	~**Story**: [US10]
	~### Phase 1: Setup [DONE]
	~`[Say what]`
	~```ini\n[section]\n```
	~It fills in {{NAME}} for you.
	~- [x] Done
	pattern-found~For [NEEDS CLARIFICATION: whom?]
	pattern-found~**Testing**: NEEDS CLARIFICATION
	pattern-found~### NEEDS CLARIFICATION
	pattern-found~**NEEDS CLARIFICATION**: which?
	pattern-found~> NEEDS CLARIFICATION: which?
	pattern-found~| Storage | NEEDS CLARIFICATION |
	~No open\nNEEDS CLARIFICATION remain.
	~No [NEEDS CLARIFICATION] markers remain.
	~```\nIf [NEEDS CLARIFICATION: x], stop.\n```
EOF

test_expect_success 'labels alone are no design' '
	git reset -q --hard && printf "# Plan\n\n**Goals:**\n<!-- what -->\n" >specs/001-a/plan.md && git add . && finds plan section-empty
'

test_expect_success 'a heading with a qualifier is suggested' '
	git reset -q --hard && edit specs/001-a/spec.md "s/^## Success/## Measurable Success/" && exits 1 git loop-check 001-a &&
	has "$OUT" "did you mean ${SQ}Measurable Success Criteria"
'

test_expect_success 'a heading names the stories of the tasks under it' '
	git reset -q --hard && append specs/001-a/spec.md "### User Story 2 - Dim" x "### User Story 3" x "### User Story 4" x &&
	append specs/001-a/tasks.md "## Phase 4: User Stories 2 & 3" "### Tests" "- [x] T002 Dim" "## Polish (US4)" &&
	finds tasks requirement-unplanned && append specs/001-a/tasks.md "- [x] T003 Polish" && finds tasks
'

while IFS='~' read -r rule text; do
	test_expect_success "${rule:-nothing} in the task: $text" '
		git reset -q --hard && append specs/001-a/tasks.md "- [x] T002 $(printf %b "$text")" && finds tasks $rule
	'
done <<-\EOF
	id-unknown~Wire it _Depends: 7_
	id-unknown~Wire it. Depends on: T7 and more
	id-unknown~Wire it\n  - _Depends:_ 7 because of the relay
	~Read the _Depends: 7_ mark of each task
	~Add _Depends:_ 7 times
	~Write `_Depends: 7_`
EOF

test_done
