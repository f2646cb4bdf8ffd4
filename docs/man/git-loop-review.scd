An approver runs this when a work item waits at a gate. It shows the
specs, after anything that needs care, such as a skipped step. At the final
gate it adds the code and the test results for each requirement. What you have
reviewed before is left out.

On a terminal it then asks for your decision. Elsewhere it ends with the
commands that decide on just what was shown.

An approval holds for the content that you saw. If the specs say something else
later, it _lapses_ and the gate opens again. The final approval covers the code
too, and only that code can reach a protected branch. A request for changes
sends the item back to its author, who sees your comments in *git loop-check*.

The decision is a record in the item's folder, and your feedback is also added
to the document. Both are staged for you to commit. With *--remote* they are
committed and pushed to the item's branch, and your own checkout stays as it is.
That branch has the item's id in its name, or else commits that name the item or
change its folder. Failing those it is the default branch.

# EXAMPLES

Read and decide what a colleague has pushed:

```
git loop-review greet --remote
```

Send a design back, with a comment on its line 12:

```
git loop-review greet --request-changes -m "Too broad." \\
    --comment "design.md:12:Why two scripts?"
```

Approve what is staged, and name the gate so that no other can be meant:

```
git loop-review greet --approve --gate design-approval
git commit -m "docs(greet): approve the design"
```

# EXIT STATUS

*0*
	The review was shown, or the decision is recorded. That includes a request
	for changes.

*1*
	It refused, and wrote nothing: for example, you are no approver, the item
	has not reached the gate, or the content no longer matches *--seen*.

*2*
	It could not run: bad usage, or no such item.

# SEE ALSO

*git-loop*(1), *git-loop-log*(1), *git-loop-pr*(1), *git-loop-records*(5)

_review.md_ lists the edits that lapse an approval, and those that do not.
