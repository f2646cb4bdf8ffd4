# Kiro's specs: requirements, design and tasks.
version: 1
start: phase-selection
specDir: .kiro/specs
detect: [.kiro/specs/**/requirements.md, .kiro/specs/**/bugfix.md, .kiro/specs/**/design.md]
shape: [requirements.md, bugfix.md, design.md, tasks.md]
groups: true
metadata: [.config.kiro, spec.json, tasks.meta.json]

roles:
  requirements: requirements.md|bugfix.md
  plan: testing-plan.md
  tasks: tasks.md

nodes:
  - id: phase-selection
    description: A person may choose the phases and the harness; otherwise all phases apply.
    actor: human
    optional: true

  - id: requirements
    description: State what must be true, as numbered criteria.
    phase: requirements
    skippable: true
    produces: [requirements.md|bugfix.md]
    entry: [set-phase-label]
    exit:
      - hook: validate-artifacts
        with:
          matches: '^[ \t>]*([-*+]|\d+[.)]|\d+\.\d+|\|)[ \t]+\S'
          no-blanks: true
          say: it lists no criteria; number them under '### Requirement 1'
      - lint-artifacts

  - id: requirements-approval
    description: A person approves the requirements.
    actor: human
    skippable: true

  - id: design
    description: Decide how it is built.
    phase: design
    skippable: true
    produces: [design.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {filled: true, no-blanks: true}}
      - lint-artifacts

  - id: test-planning
    description: Plan the tests in a file of their own, if a line under each requirement is not enough.
    skippable: true
    optional: true
    produces: [testing-plan.md]
    unbound: [Verification results]
    exit:
      - {hook: validate-artifacts, with: {sections: [Test matrix]}}
      - {hook: trace-artifacts, with: {as: plan, requirements: "requirements.md|bugfix.md"}}
      - lint-artifacts

  - id: design-approval
    description: A person approves the design.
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
      - {hook: trace-artifacts, with: {as: tasks, requirements: requirements.md|bugfix.md}}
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
      - {hook: trace-artifacts, with: {as: ticks, requirements: "requirements.md|bugfix.md"}}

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
  - {from: phase-selection, to: requirements, on: selected}
  - {from: requirements, to: requirements-approval, on: pass}
  - {from: requirements, to: requirements-approval, on: skipped}
  - {from: requirements-approval, to: design, on: approved}
  - {from: requirements-approval, to: design, on: skipped}
  - {from: requirements-approval, to: requirements, on: changes-requested}
  - {from: design, to: test-planning, on: pass}
  - {from: design, to: test-planning, on: skipped}
  - {from: test-planning, to: design-approval, on: pass}
  - {from: test-planning, to: design-approval, on: skipped}
  - {from: design-approval, to: tasks, on: approved}
  - {from: design-approval, to: tasks, on: skipped}
  - {from: design-approval, to: design, on: changes-requested}
  - {from: tasks, to: implementation, on: pass}
  - {from: tasks, to: implementation, on: skipped}
  - {from: implementation, to: verification, on: pass}
  - {from: implementation, to: verification, on: skipped}
  - {from: verification, to: human-approval, on: pass}
  - {from: verification, to: human-approval, on: skipped}
  - {from: human-approval, to: complete, on: approved}
  - {from: human-approval, to: complete, on: skipped}
  - {from: human-approval, to: implementation, on: changes-requested}
