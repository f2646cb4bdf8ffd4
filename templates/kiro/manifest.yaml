version: 1
artifacts:
  requirements.md: requirements.md
  bugfix.md: requirements.md
  design.md: design.md
  testing-plan.md: testing-plan.md
  tasks.md: tasks.md
