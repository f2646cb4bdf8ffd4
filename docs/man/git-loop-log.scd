Prints the history of a work item's decisions, oldest first. Use it to find out
who approved something, or why a gate has opened again.

Each entry says who decided what and when, and whether it is signed. It also
says whether the decision counts now. One that _stands_ does. One that has
_lapsed_ was about content that has changed since. One that is _superseded_ gave
way to a later decision, and one that is _invalid_ grants nothing.

It reads the records in the item's _decisions/_ folder from the index, and not
git's history, so a rebase or a squash loses no entry. It changes nothing.

# EXAMPLES

See the decisions on an item:

```
git loop-log greet
```

Get them as they were in a release, for a script:

```
git loop-log greet --rev v1.1 --format json
```

# EXIT STATUS

*0*
	The log was shown, even if a decision in it has lapsed or is invalid.

*2*
	It could not run: bad usage, or no such item.

# SEE ALSO

*git-loop*(1), *git-loop-review*(1), *git-loop-audit*(1), *git-loop-records*(5)
