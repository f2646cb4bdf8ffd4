Answers "did this work item's tests pass?" without running them. *git
loop-advance* and *git loop-verify* run the policy's *testCommand*, and leave a
record in the item's folder. This reads those records from the index and looks
at the latest one for that command. So a hook or a server can ask without
running the repository's code.

*git loop-check* applies it at implementation and at verification. It changes
nothing. It does not ask whether the code has changed since the run; the push
gate does.

# EXAMPLES

Ask about the policy's test command:

```
verify-tests docs/specs/greet
```

Ask about one command, as it was run for one step:

```
verify-tests --command "make test" --node implementation \\
    docs/specs/greet
```

# EXIT STATUS

*0*
	The latest run passed, or no test command is declared.

*1*
	No run is recorded, or the latest one failed. For an item with a decision, also if
	it executed no test or the command hides its own status.

*2*
	It could not run: bad usage, or an unreadable policy.

# SEE ALSO

*git-loop*(1), *git-loop-verify*(1), *git-loop-advance*(1), *git-loop-records*(5)
