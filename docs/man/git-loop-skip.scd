An approver runs this when a step turns out to be needless after the phases have
been chosen. The step then asks for nothing, and its document may be absent. A
_set_ is a name for several steps; the default graph has _spec-chain_ and
_review-chain_.

It stages a record with your address and your reason, for you to commit. The
review and the audit both list the skip.

A step that the item has passed cannot be skipped, and neither can one that the
graph or the policy requires.

# EXAMPLES

Drop one step:

```
git loop-skip greet capability-docs --reason "Users see no change."
git commit -m "docs(greet): skip the documentation"
```

Drop all the reviews that come before the final approval:

```
git loop-skip greet review-chain --reason "It changes one line."
```

# EXIT STATUS

*0*
	The skip is recorded.

*1*
	It refused, and wrote nothing: you are no approver, or the step is unknown,
	is required or is no longer ahead.

*2*
	It could not run: no such item, or no reason.

# SEE ALSO

*git-loop*(1), *git-loop-select*(1), *git-loop-force*(1), *git-loop-graph*(1)
