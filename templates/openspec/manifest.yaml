version: 1
artifacts:
  proposal.md: proposal.md
  design.md: design.md
  testing-plan.md: testing-plan.md
  tasks.md: tasks.md
