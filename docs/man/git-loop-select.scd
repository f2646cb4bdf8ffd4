An approver runs this after *git loop-new*, to decide how much of the process a
work item needs. A small fix may do without a design, and a risky change may
want an _opt-in_ phase, which is off unless it is chosen. The item waits until
the choice is made.

The checklist opens in git's editor, with a box for each phase. A row that you
delete keeps its default. A step that the graph or the policy requires cannot be
left out.

The choice is a record in the item's folder, staged for you to commit. It cannot
be made again: *git loop-skip* can drop more steps later, but nothing adds one.

# EXAMPLES

Keep the usual phases, for an item that a colleague has pushed:

```
git loop-select greet --all --remote
```

Leave out the design, and the reviews that come before the final approval:

```
git loop-select greet --skip design --skip review-chain
```

Save the checklist, and hand it in after you have edited it:

```
git loop-select greet --print >phases.md
git loop-select greet -F phases.md
```

# EXIT STATUS

*0*
	The choice is recorded, or the checklist was printed.

*1*
	It refused, and wrote nothing: you are no approver, the phases are chosen
	already, or a phase is unknown or cannot be skipped.

*2*
	It could not run: bad usage, or no such item.

# SEE ALSO

*git-loop*(1), *git-loop-skip*(1), *git-loop-graph*(1), *git-loop-records*(5)
