Stages a policy, .the-loop/policy.yaml, with you as the approver, and installs
the commit-msg and pre-push hooks. It never overwrites your edits. A hook that
is already there is kept and runs first. Where husky, lefthook or pre-commit
owns a hook, it prints the lines to add instead.

With *--strict*, all code must belong to a work item, and the rules marked
strict are errors. This also works on a policy that exists.

With *--baseline*, the work items that exist and have no decision are listed in
the file .the-loop/baseline, and nobody is asked to decide on them.

It recognises the folders of Kiro, spec-kit and OpenSpec at any depth, and makes
a root of each. With loop.forge set to github, it also makes a label for each
phase.
