Lets an approver overrule a step that blocks or waits, for when the work must go
on in spite of it. To leave out a step that the work does not need, use *git
loop-skip* instead.

It stages a record with your address and your reason, for you to commit. The
problem is not hidden: *git loop-check* still shows the step's real verdict, and
the review and the audit both list the force.

A force of the final gate lists the code that is staged, as an approval does.
Only that code can land.

A step that the graph or the policy requires cannot be forced. Neither can a
gate for which the policy says whose approvals it needs.

# EXAMPLES

Go on although the tests cannot be run:

```
git loop-force greet verification --reason "The test server is down."
git commit -m "docs(greet): force verification"
```

See where the item would stand without the force:

```
git loop-check greet --recompute
```

# EXIT STATUS

*0*
	The force is recorded.

*1*
	It refused, and wrote nothing: you are no approver, or the step is unknown,
	is required or does not hold the item up.

*2*
	It could not run: no such item, or no reason.

# SEE ALSO

*git-loop*(1), *git-loop-skip*(1), *git-loop-log*(1), *git-loop-records*(5)
