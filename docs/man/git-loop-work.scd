An author runs this to have a coding agent do the next step of a work item. It
writes an _assignment_, which says what to produce and what is wrong so far, and
starts the agent on it in your terminal. At a gate it starts nothing, and
says who is awaited.

The command that starts an agent is called a _harness_. It comes from git's
configuration and never from the repository; *git loop-init --agent* sets one
up.

With *--until-gate* it works without you. The agent edits files, and between its
sessions git-loop runs the tests, advances the item and commits. It never
decides a gate and never pushes. Leave the work tree alone meanwhile, since your
edits would count as the agent's.

# EXAMPLES

Read the assignment first:

```
git loop-work greet --print
```

Let the agent work until a person must decide, for at most ten sessions:

```
git loop-work greet --until-gate --max-sessions 10
```

Do that in the background, and keep your checkout for yourself:

```
git loop-work greet --until-gate --detach
```

# EXIT STATUS

*0*
	An approver is awaited, or the item is complete. Or the assignment was
	printed, or the agent was started in the background.

*1*
	It refused to start, or *--until-gate* stopped early: the agent made no
	progress, reached a limit or changed what it must not. The message says
	which.

*2*
	It could not run: bad usage, no such item or no harness.

*130*
	*--until-gate* was interrupted. The agent's edits stay in the work tree.

A single session in your terminal ends with the agent's own status.

# SEE ALSO

*git-loop*(1), *git-loop-advance*(1), *git-loop-agent*(1), *git-loop-init*(1)

_agents.md_ has the settings of a harness, and the rules for working alone.
