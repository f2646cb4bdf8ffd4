A maintainer runs this once to adopt git-loop. It stages a policy,
_.the-loop/policy.yaml_, with you as the only approver, and installs the
commit-msg and pre-push hooks and a merge driver. Commit the policy and push it
before any other work, because pushes are judged by the policy that the remote
has.

git does not copy hooks, so everybody else runs it once in each clone. Your
edits to a policy that exists are kept.

A hook that is already there is kept too, and runs first. If husky, lefthook or
pre-commit manages a hook, or *core.hooksPath* leads to a shared folder, it
writes nothing there, and prints the lines to add.

It recognises the spec folders of Kiro, spec-kit and OpenSpec, and chooses the
graph that fits each. If *loop.forge* is set in git's configuration, it also
makes a label for each phase on the forge.

# EXAMPLES

Adopt git-loop in a repository that has finished specs, and require a work item
for all new code:

```
git loop-init --strict --baseline
git commit -m "Adopt git-loop"
```

Set up Claude Code to work on items:

```
git loop-init --agent claude
```

Enforce the process on a server:

```
git -C app.git loop-init --server
```

# EXIT STATUS

*0*
	It is done, or there was nothing to do.

*1*
	It refused: for example, *--preset* differs from the policy's graph, or
	*--sign* finds no SSH key.

*2*
	It could not run: bad usage, or no repository.

# SEE ALSO

*git-loop*(1), *git-loop-new*(1), *git-loop-hook*(1), *git-loop-policy*(5)

_adopting.md_ covers existing specs, several projects and hook managers.
