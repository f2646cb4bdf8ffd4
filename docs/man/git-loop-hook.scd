This is where git enforces the process. The scripts that *git loop-init*
installs call it. You name it yourself only in the settings of a hook manager,
such as husky or lefthook.

*commit-msg*
	Refuses a commit that brings a false claim, such as a locked document that
	lacks a section. If the policy asks for it, it also refuses code that names
	no work item. It adds the item's phase to the message in <file> as a
	trailer, and the branch's item too if the message names none.

*pre-push*
	Reads the refs of a push from standard input, and judges the new commits by
	the policy on the remote's default branch. Code of a work item reaches a
	protected branch only if the item is complete and its approval covers that
	code.

*pre-receive*
	Does the same on a server, where *git push --no-verify* cannot turn it off.

*merge*
	Is the merge driver for documents. It joins what two reviews added to one
	file, and writes the result to <ours>.

# EXAMPLES

Call it from husky, in the file _.husky/commit-msg_:

```
git loop-hook commit-msg "$1"
```

Try a message on what is staged, and see the trailers that it gets:

```
echo 'docs(greet): state the requirements' >message.txt
git loop-hook commit-msg message.txt
cat message.txt
```

# EXIT STATUS

*0*
	The commit or the push may go ahead, or the file is merged.

*1*
	It is refused. For *merge*, the file is left to git's own merge.

*2*
	It could not judge, as when the clone lacks the remote's newest commits. git
	then stops too.

If the hook that *--after* names fails, its status is passed on.

# SEE ALSO

*git-loop*(1), *git-loop-init*(1), *git-loop-check*(1), *githooks*(5)

_hooks.md_ has all that the hooks ask for.
