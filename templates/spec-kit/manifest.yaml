version: 1
artifacts:
  spec.md: spec.md
  plan.md: plan.md
  testing-plan.md: testing-plan.md
  tasks.md: tasks.md
