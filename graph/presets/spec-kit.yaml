# spec-kit's features: a specification, a plan and tasks, which are traced by user story.
version: 1
start: phase-selection
specDir: specs
detect: ["specs/[0-9][0-9][0-9]*/spec.md", .specify/memory/constitution.md]
shape: [spec.md, plan.md, tasks.md]
numbered: true

roles:
  requirements: spec.md
  plan: testing-plan.md
  tasks: tasks.md

nodes:
  - id: phase-selection
    description: A person may choose the phases and the harness; otherwise all phases apply.
    actor: human
    optional: true

  - id: specify
    description: State the user stories, the requirements and how success is measured.
    phase: specify
    skippable: true
    produces: [spec.md]
    entry: [set-phase-label]
    exit:
      - hook: validate-artifacts
        with:
          sections:
            - User Scenarios*|User Stor*
            - Requirements*|Functional Requirements*
            - Success Criteria*|Acceptance*|Review & Acceptance*
          no-blanks: true
          prose: true
          # In brackets; or opening a paragraph, a list item, a heading, a cell or a label's value.
          lacks: &unclear
            - '(?<![Nn]o )\[NEEDS CLARIFICATION(?!\]? marker)'
            - '(?:\A|\n\n|^ *(?:[-*+>]|#+|\d+[.)]) |^\*\*|[:|][*_]* )[ *_]*\KNEEDS CLARIFICATION'
          say: &clarify "a question is still open; answer it, and remove the mark"
      - lint-artifacts

  - id: spec-approval
    description: A person approves the specification.
    actor: human
    skippable: true

  - id: plan
    description: Decide how it is built.
    phase: plan
    skippable: true
    produces: [plan.md]
    entry: [set-phase-label]
    exit:
      - hook: validate-artifacts
        with: {filled: true, no-blanks: true, prose: true, lacks: *unclear, say: *clarify}
      - lint-artifacts

  - id: test-planning
    description: Plan the tests in a file of their own, if a line under each requirement is not enough.
    skippable: true
    optional: true
    produces: [testing-plan.md]
    unbound: [Verification results]
    exit:
      - {hook: validate-artifacts, with: {sections: [Test matrix]}}
      - {hook: trace-artifacts, with: {as: plan, requirements: "spec.md"}}
      - lint-artifacts

  - id: plan-approval
    description: A person approves the plan.
    actor: human
    skippable: true

  - id: tasks
    description: Break the work into tasks.
    phase: tasks
    skippable: true
    produces: [tasks.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {checkmarks: present, no-blanks: true}}
      - {hook: trace-artifacts, with: {as: tasks, requirements: spec.md, by: US}}
      - lint-artifacts

  - id: implementation
    description: Do the tasks, and tick each one when it is done.
    phase: implementation
    skippable: true
    produces: [tasks.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {checkmarks: complete}}
      - verify-tests

  - id: verification
    description: Run the tests that the requirements and the testing plan name.
    skippable: true
    produces: [testing-plan.md]
    exit:
      - {hook: validate-artifacts, with: {checkmarks: complete, results: Verification results}}
      - {hook: trace-artifacts, with: {as: ticks, requirements: "spec.md"}}

  - id: human-approval
    description: A person approves the finished work.
    phase: needs-review
    entry: [set-phase-label]
    actor: human
    skippable: true

  - id: complete
    description: Nothing is left to do.
    phase: complete
    terminal: true
    entry: [set-phase-label]
    exit:
      - {hook: lint-artifacts, with: {evidence: .}}

edges:
  - {from: phase-selection, to: specify, on: selected}
  - {from: specify, to: spec-approval, on: pass}
  - {from: specify, to: spec-approval, on: skipped}
  - {from: spec-approval, to: plan, on: approved}
  - {from: spec-approval, to: plan, on: skipped}
  - {from: spec-approval, to: specify, on: changes-requested}
  - {from: plan, to: test-planning, on: pass}
  - {from: plan, to: test-planning, on: skipped}
  - {from: test-planning, to: plan-approval, on: pass}
  - {from: test-planning, to: plan-approval, on: skipped}
  - {from: plan-approval, to: tasks, on: approved}
  - {from: plan-approval, to: tasks, on: skipped}
  - {from: plan-approval, to: plan, on: changes-requested}
  - {from: tasks, to: implementation, on: pass}
  - {from: tasks, to: implementation, on: skipped}
  - {from: implementation, to: verification, on: pass}
  - {from: implementation, to: verification, on: skipped}
  - {from: verification, to: human-approval, on: pass}
  - {from: verification, to: human-approval, on: skipped}
  - {from: human-approval, to: complete, on: approved}
  - {from: human-approval, to: complete, on: skipped}
  - {from: human-approval, to: implementation, on: changes-requested}
