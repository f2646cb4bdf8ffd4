start: specify
roles: {requirements: spec.md, plan: testing-plan.md}
nodes:
  - {id: specify, produces: [spec.md], exit: [validate-artifacts]}
  - {id: plan, optional: true, produces: [testing-plan.md], unbound: [Verification results]}
  - {id: spec-approval, actor: human}
  - {id: build, skippable: true, produces: [testing-plan.md], exit: [verify-tests]}
  - {id: review, actor: human}
  - {id: done, terminal: true}
edges:
  - {from: specify, to: plan}
  - {from: plan, to: spec-approval}
  - {from: spec-approval, to: build}
  - {from: spec-approval, to: specify, on: changes-requested}
  - {from: build, to: review}
  - {from: build, to: review, on: skipped}
  - {from: review, to: done}
  - {from: review, to: build, on: changes-requested}
