Says how far a work item has come, and what holds it up. Authors run it while
they work, and CI runs it on a branch. Each step of the graph gets a verdict:

*pass*
	The step has all that it asks for.

*block*
	Something is missing or wrong. The findings give the file, the line and the
	name of the rule.

*wait*
	A person has yet to decide.

*skip*
	The step is left out for this item.

It reads the index, or HEAD in a bare repository, so an edit counts once it is
staged. It changes nothing and runs no tests: it reads the records of earlier
runs. Without an id it takes the item that the branch names.

With *--range* it judges commits instead, as the pre-push hook does. Give
*--into* as well, or the rules for a protected branch do not apply.

# EXAMPLES

See where an item stands:

```
git loop-check greet
```

Check a design while you edit it, before it is staged:

```
git loop-check greet --node design --worktree
```

Fail if any item has a mistake, but let unfinished items be:

```
git loop-check --all --fail-on block
```

Ask whether this branch may land on main:

```
git loop-check --range origin/main..HEAD --into main
```

# EXIT STATUS

*0*
	Nothing fails. By default that means that each item is complete.

*1*
	An item fails, or the push gate refuses the range. With *--fail-on block*,
	an item fails only if work that has been started is wrong. With *--fail-on
	claim*, it fails only for a false statement or a secret; an example is a
	locked design that lacks a section.

*2*
	It could not run, or could not judge one of the items: bad usage, no such
	item or an unreadable policy.

# SEE ALSO

*git-loop*(1), *git-loop-advance*(1), *git-loop-hook*(1), *git-loop-graph*(5)

_scripting.md_ has the output formats, and _rules.md_ explains each rule.
