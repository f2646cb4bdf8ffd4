Tells a release manager or an auditor how the commits in a range reached the
branch. It lists the work items that landed, with their approvals and test runs.
It also lists each _exception_: a place where work went around the process, such
as code without an item, a skipped step or an approval of one's own code.

The history is put through the push gate again, so the audit also finds what was
pushed with the hooks turned off. Each push is held to the policy that was in
force before it. Without a range, the audit covers the history of HEAD since the
policy was added.

It reads only commits, needs no network and changes nothing. The clone must not
be shallow.

# EXAMPLES

Audit a release:

```
git loop-audit v1.0..v1.1
```

Write the same as one page, for somebody who has no clone:

```
git loop-audit v1.0..v1.1 --format html >audit.html
```

Find out what a stricter policy would have refused:

```
echo 'requireItem: true' >trial.yaml
git loop-audit v1.0..v1.1 --policy trial.yaml
```

# EXIT STATUS

*0*
	The push gate accepts all that landed. There may be exceptions that the
	policy allows.

*1*
	Something landed that the push gate refuses.

*2*
	It could not run: bad usage, an unknown commit or a shallow clone.

# SEE ALSO

*git-loop*(1), *git-loop-trace*(1), *git-loop-log*(1), *git-loop-policy*(5)

_audit.md_ has the kinds of exception, and what an audit cannot see.
