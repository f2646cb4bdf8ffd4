A _QA plan_ is a Markdown file of scenarios to try on a running app: HTTP
requests, database queries and steps in a browser, each with its expected
result. A tester or an agent writes it, and this command carries it out. A line
that it does not understand never counts as a pass.

*new*
	Starts a plan from a template, in _docs/testing/plans/_.

*lint*
	Checks the format of staged plans, and names the lines that cannot be run.

*run*
	Carries out a plan, and writes a report in _docs/testing/reports/_. Start
	the app first. The requests are real, so they may change its data.

*record*
	Stages the result of a scenario that you carried out by hand, with a copy of
	its evidence.

*grammar*
	Prints the sentences that *run* understands.

*redact*
	Copies JSON or an HTTP response from standard input, with its secrets
	masked.

# EXAMPLES

Start a plan, and check it as you fill it in:

```
git loop-qa new lists
git loop-qa lint --worktree
```

Run one scenario:

```
plan=docs/testing/plans/2026-02-03-lists-test-plan.md
git loop-qa run "$plan" --only BE-01
```

Record one that you tried yourself:

```
git loop-qa record "$plan" FE-01 --outcome pass --evidence login.png
```

Mask a response before you share it:

```
echo '{"id": 7, "token": "abc"}' | git loop-qa redact
```

# EXIT STATUS

*0*
	All is well. For *run*, something passed and nothing failed.

*1*
	*run* saw a check fail, *lint* found an error, or a request was refused, as
	when *new* finds that the plan exists.

*2*
	It could not run: bad usage, or a plan that is missing or cannot be run.

*3*
	*run* saw no failure, but cannot say that the plan passed. Either nothing
	passed, or something that it needs is missing, such as the app or a
	credential. One skipped check is enough, unless *--no-strict*
	is given.

*130*
	*run* was interrupted.

# SEE ALSO

*git-loop*(1), *git-loop-verify*(1), *lint-artifacts*(1)

_qa.md_ says how to write a plan.
