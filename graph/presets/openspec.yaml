# OpenSpec's changes: a proposal, delta specs, perhaps a design, and tasks.
version: 1
start: phase-selection
specDir: openspec/changes
detect: [openspec/changes/**, openspec/config.yaml, openspec/project.md]
archive: archive
# Archiving a change merges its deltas into these.
exempt: [openspec/specs]
metadata: [.openspec.yaml]

roles:
  requirements: specs/*/**/spec.md
  plan: testing-plan.md
  tasks: tasks.md

nodes:
  - id: phase-selection
    description: A person may choose the phases and the harness; otherwise all phases apply.
    actor: human
    optional: true

  - id: proposal
    description: Say why, and what changes.
    phase: proposal
    skippable: true
    produces: [proposal.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {filled: true, advised: [Why*, What Changes*]}}
      - lint-artifacts

  - id: specs
    description: Write the deltas, with a scenario for each requirement.
    phase: specs
    skippable: true
    produces: [specs/*/**/spec.md]
    waiver: {file: .openspec.yaml, key: skip_specs, files: "specs/**/[!.]*"}
    entry: [set-phase-label]
    exit:
      - hook: validate-deltas
        with:
          entry: "Requirement:"
          case: "Scenario:"
          adds: ADDED Requirements
          changes: MODIFIED Requirements
          removes: REMOVED Requirements
          renames: RENAMED Requirements
          keywords: [SHALL, MUST]
          # An archived item lies a folder deeper, so it is no longer held to openspec/specs.
          living: ../..
          stray: specs/**/*.md
      - lint-artifacts

  - id: design
    description: Decide how it is built, if that needs saying.
    phase: design
    skippable: true
    optional: true
    produces: [design.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {filled: true}}
      - lint-artifacts

  - id: test-planning
    description: Plan the tests in a file of their own, if a line under each requirement is not enough.
    skippable: true
    optional: true
    produces: [testing-plan.md]
    unbound: [Verification results]
    exit:
      - {hook: validate-artifacts, with: {sections: [Test matrix]}}
      - {hook: trace-artifacts, with: {as: plan, requirements: "specs/*/**/spec.md"}}
      - lint-artifacts

  - id: tasks
    description: Break the work into tasks.
    phase: tasks
    skippable: true
    produces: [tasks.md]
    entry: [set-phase-label]
    exit:
      - {hook: validate-artifacts, with: {checkmarks: present, no-blanks: true}}
      - {hook: trace-artifacts, with: {as: tasks}}
      - lint-artifacts

  - id: proposal-approval
    description: A person approves the change as it is proposed.
    actor: human
    skippable: true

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
      - {hook: trace-artifacts, with: {as: ticks, requirements: "specs/*/**/spec.md"}}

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
  - {from: phase-selection, to: proposal, on: selected}
  - {from: proposal, to: specs, on: pass}
  - {from: proposal, to: specs, on: skipped}
  - {from: specs, to: design, on: pass}
  - {from: specs, to: design, on: skipped}
  - {from: design, to: test-planning, on: pass}
  - {from: design, to: test-planning, on: skipped}
  - {from: test-planning, to: tasks, on: pass}
  - {from: test-planning, to: tasks, on: skipped}
  - {from: tasks, to: proposal-approval, on: pass}
  - {from: tasks, to: proposal-approval, on: skipped}
  - {from: proposal-approval, to: implementation, on: approved}
  - {from: proposal-approval, to: implementation, on: skipped}
  - {from: proposal-approval, to: proposal, on: changes-requested}
  - {from: implementation, to: verification, on: pass}
  - {from: implementation, to: verification, on: skipped}
  - {from: verification, to: human-approval, on: pass}
  - {from: verification, to: human-approval, on: skipped}
  - {from: human-approval, to: complete, on: approved}
  - {from: human-approval, to: complete, on: skipped}
  - {from: human-approval, to: implementation, on: changes-requested}
