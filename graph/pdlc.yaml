# The spec chain: requirements, design, testing plan and tasks, then verification and reviews.
version: 1
start: phase-selection
detect:
  - docs/specs/*/requirements.md
  - docs/specs/*/bugfix.md
  - docs/specs/*/change.md
  - docs/specs/*/brainstorm.md
  - docs/specs/*/design.md
  - docs/specs/*/execution-log.md
  - docs/specs/*/decisions/*.yaml
metadata: [graph-state.json, work-item-state.json]

roles:
  log: execution-log.md
  requirements: requirements.md|bugfix.md
  plan: testing-plan.md
  tasks: tasks.md
  reviews: evidence/reviews.md

skipSets:
  spec-chain:
    [brainstorming, requirements-definition, requirements-approval, design, test-planning,
     design-approval, tasks-breakdown]
  review-chain:
    [self-review, critic-review, security-review, evidence, capability-docs, reviewer-briefing]

nodes:
  - id: phase-selection
    description: A person chooses which phases this work item walks.
    phase: phase-selection
    actor: human
    required: true
    entry: [set-phase-label, log-entry]

  - id: brainstorming
    description: Explore the problem before committing to requirements.
    phase: brainstorming
    actor: agent
    skippable: true
    optional: true
    produces: [brainstorm.md]
    command: brainstorm
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          locked: true
          sections: [Problem / opportunity, Open questions]
      - lint-artifacts

  - id: requirements-definition
    description: State what must be true, or what is broken.
    phase: requirements-definition
    actor: agent
    skippable: true
    produces: [requirements.md|bugfix.md]
    command: create-requirements
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          locked: true
          sections: [Requirements, Security considerations]
      - lint-artifacts

  - id: requirements-approval
    description: A person approves the requirements.
    actor: human
    skippable: true
    entry: [set-phase-label, log-entry]
    exit:
      - {hook: record-feedback, files: [requirements.md|bugfix.md]}

  - id: design
    description: Decide how it is built, and answer the security considerations.
    phase: design
    actor: agent
    skippable: true
    produces: [design.md]
    command: create-design
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          locked: true
          sections: [Architecture, Security design, Testing strategy]
          boundaries: [trust boundary, abuse case]
          upstream: requirements.md|bugfix.md
      - lint-artifacts

  - id: design-critic-review
    description: A second reader challenges the design before work builds on it.
    actor: agent
    optIn: true
    produces: [evidence/design-critic-review.md]
    also: execution-log.md
    command: critique-design
    criticises: design
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Design critic review]
      - lint-artifacts

  - id: test-planning
    description: Plan what is tested, how, and what evidence is kept.
    phase: test-planning
    actor: agent
    skippable: true
    produces: [testing-plan.md]
    unbound: [Verification results]
    command: create-testing-plan
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          locked: true
          sections:
            [Test matrix, Verification environment, Evidence plan|Evidence to capture,
             Verification results]
      - lint-artifacts
      - {hook: trace-artifacts, with: {as: plan, requirements: requirements.md|bugfix.md}}

  - id: design-approval
    description: A person approves the design and the testing plan together.
    actor: human
    skippable: true
    entry: [set-phase-label, log-entry]
    exit:
      - {hook: record-feedback, files: [design.md, testing-plan.md]}

  - id: tasks-breakdown
    description: Break the work into tasks that each name their test.
    phase: tasks-breakdown
    actor: agent
    skippable: true
    produces: [tasks.md]
    command: create-tasks
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          locked: true
          sections: [Task list]
      - lint-artifacts
      - hook: trace-artifacts
        with: {as: tasks, requirements: requirements.md|bugfix.md, plan: testing-plan.md}

  - id: implementation
    description: Do the tasks, and tick each one when it is done.
    phase: implementation
    actor: agent
    skippable: true
    produces: [tasks.md]
    command: execute-tasks
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          checkmarks: complete
      - lint-artifacts
      - verify-tests

  - id: verification
    description: Carry out the testing plan and record the results.
    phase: verification
    actor: agent
    skippable: true
    produces: [testing-plan.md]
    command: verify-work
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          checkmarks: complete
          results: Verification results
      - {hook: lint-artifacts, with: {evidence: evidence}}
      - {hook: trace-artifacts, with: {as: ticks, requirements: requirements.md|bugfix.md}}
      - verify-tests
      - hook: validate-artifacts
        unless: testing-plan.md
        files: [evidence/verification.md]
        with: {results: Verification results, also: execution-log.md}
      - hook: lint-artifacts
        unless: testing-plan.md
        files: [evidence/verification.md]
        with: {also: execution-log.md}

  - id: self-review
    description: The author rereads the change and fixes what turns up.
    phase: needs-review
    actor: agent
    skippable: true
    produces: [evidence/self-review.md]
    also: evidence/reviews.md|execution-log.md
    command: self-review
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Self-review cycles|Review cycles]
      - lint-artifacts

  - id: critic-review
    description: A second reader challenges the change.
    actor: agent
    skippable: true
    produces: [evidence/critic-review.md]
    also: evidence/reviews.md|execution-log.md
    command: critic-review
    criticises: implementation
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Critic review cycles|Review cycles]
      - lint-artifacts

  - id: security-review
    description: Check the change against its trust boundaries and abuse cases.
    actor: agent
    skippable: true
    produces: [evidence/security-review.md]
    also: evidence/reviews.md|execution-log.md
    command: security-review
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Security review (gate)]
      - lint-artifacts

  - id: evidence
    description: Show that each acceptance criterion is met.
    actor: agent
    skippable: true
    produces: [evidence/final-validation.md]
    also: evidence/reviews.md|execution-log.md
    command: collect-evidence
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Final validation evidence]
      - lint-artifacts

  - id: capability-docs
    description: Bring the documentation up to date.
    actor: agent
    skippable: true
    produces: [evidence/documentation.md]
    also: evidence/reviews.md|execution-log.md
    command: update-docs
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Capability docs, Documentation]
      - lint-artifacts

  - id: reviewer-briefing
    description: Tell the reviewer what to read, and where.
    actor: agent
    skippable: true
    produces: [evidence/pull-requests.md]
    also: evidence/reviews.md|execution-log.md
    command: brief-reviewer
    entry: [set-phase-label, log-entry]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Pull requests]
      - lint-artifacts

  - id: human-approval
    description: A person approves the finished work.
    actor: human
    skippable: true
    entry: [set-phase-label, log-entry]
    exit:
      - {hook: record-feedback, files: [tasks.md]}

  - id: complete
    description: Nothing is left to do.
    phase: complete
    terminal: true
    entry: [set-phase-label, log-entry]
    exit:
      # No file of the item may hold a secret, whichever nodes were skipped.
      - {hook: lint-artifacts, with: {evidence: .}}

edges:
  - {from: phase-selection, to: brainstorming, on: selected}
  - {from: brainstorming, to: requirements-definition, on: pass}
  - {from: brainstorming, to: requirements-definition, on: skipped}
  - {from: requirements-definition, to: requirements-approval, on: pass}
  - {from: requirements-definition, to: requirements-approval, on: skipped}
  - {from: requirements-approval, to: design, on: approved}
  - {from: requirements-approval, to: design, on: skipped}
  - {from: requirements-approval, to: requirements-definition, on: changes-requested}
  - {from: design, to: design-critic-review, on: pass}
  - {from: design, to: design-critic-review, on: skipped}
  - {from: design-critic-review, to: test-planning, on: pass}
  - {from: design-critic-review, to: test-planning, on: skipped}
  - {from: test-planning, to: design-approval, on: pass}
  - {from: test-planning, to: design-approval, on: skipped}
  - {from: design-approval, to: tasks-breakdown, on: approved}
  - {from: design-approval, to: tasks-breakdown, on: skipped}
  - {from: design-approval, to: design, on: changes-requested}
  - {from: tasks-breakdown, to: implementation, on: pass}
  - {from: tasks-breakdown, to: implementation, on: skipped}
  - {from: implementation, to: verification, on: pass}
  - {from: implementation, to: verification, on: skipped}
  - {from: verification, to: self-review, on: pass}
  - {from: verification, to: self-review, on: skipped}
  - {from: self-review, to: critic-review, on: pass}
  - {from: self-review, to: critic-review, on: skipped}
  - {from: critic-review, to: security-review, on: pass}
  - {from: critic-review, to: security-review, on: skipped}
  - {from: security-review, to: evidence, on: pass}
  - {from: security-review, to: evidence, on: skipped}
  - {from: evidence, to: capability-docs, on: pass}
  - {from: evidence, to: capability-docs, on: skipped}
  - {from: capability-docs, to: reviewer-briefing, on: pass}
  - {from: capability-docs, to: reviewer-briefing, on: skipped}
  - {from: reviewer-briefing, to: human-approval, on: pass}
  - {from: reviewer-briefing, to: human-approval, on: skipped}
  - {from: human-approval, to: complete, on: approved}
  - {from: human-approval, to: complete, on: skipped}
  - {from: human-approval, to: implementation, on: changes-requested}
