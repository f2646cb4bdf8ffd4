# A small change: one file, its tests, and one decision. An item with change.md walks this.
version: 1
start: change

roles:
  requirements: change.md

nodes:
  - id: change
    description: Say why, give each new criterion a test, and make the change.
    phase: implementation
    produces: [change.md]
    entry: [set-phase-label]
    exit:
      - hook: validate-artifacts
        with:
          sections: [Why]
          lacks: '\[(something happens|what must follow|a command that fails without this change)\]'
          say: a blank of the template is left; fill it in, or for a refactoring delete 'Requirements'
      - {hook: trace-artifacts, with: {as: criteria}}
      - lint-artifacts

  - id: verification
    description: Make the tests pass.
    phase: verification
    entry: [set-phase-label]
    exit: [verify-tests]

  - id: human-approval
    description: A person approves the finished work.
    phase: needs-review
    actor: human
    entry: [set-phase-label]

  - id: complete
    description: Nothing is left to do.
    phase: complete
    terminal: true
    entry: [set-phase-label]
    exit:
      - {hook: lint-artifacts, with: {evidence: .}}

edges:
  - {from: change, to: verification, on: pass}
  - {from: verification, to: human-approval, on: pass}
  - {from: human-approval, to: complete, on: approved}
  - {from: human-approval, to: change, on: changes-requested}
