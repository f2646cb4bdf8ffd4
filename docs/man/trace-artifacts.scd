Requirements, the rows of a testing plan and tasks refer to each other by ids,
such as R1.2 and T1. This finds the places where those references do not add up.
*git loop-check* applies it at several steps; run it yourself while you write a
plan or a list of tasks.

In a plan it looks for unknown ids, requirements that no row proves, and rows
without an activity. In tasks it looks for unknown ids, requirements that no
task cites, and tasks that depend on each other in a circle. With *--as ticks*
it looks for activities that are ticked without a result or a recorded run.

Most findings are warnings unless the policy makes them errors. Files are read
from the index, or from disk outside a repository. Nothing is changed.

# EXAMPLES

Check that a plan covers the requirements:

```
cd docs/specs/greet
trace-artifacts --requirements requirements.md testing-plan.md
```

In the same folder, check the tasks against both:

```
trace-artifacts --as tasks --requirements requirements.md \\
    --plan testing-plan.md tasks.md
```

# EXIT STATUS

*0*
	There is no error. There may be warnings.

*1*
	There is at least one error.

*2*
	It could not run: bad usage, or an unreadable policy.

# SEE ALSO

*git-loop*(1), *git-loop-trace*(1), *git-loop-policy*(5)

_verification.md_ says how ids are written, and _rules.md_ explains each finding.
