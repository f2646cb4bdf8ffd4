Keeps a remark beside the text that it is about. It adds the remark, with an
address and the time, under the heading "Review comments" of each file, and
stages the file. *git loop-review* does this with a reviewer's message. Run it
yourself to keep feedback that came another way, such as by mail.

The remark goes into a code fence, with credentials masked. It changes no
verdict and lapses no approval. *--outcome* only changes the wording: to approve
an item, use *git loop-review*.

If the file is "-", it reads a document from standard input and prints the
result instead.

# EXAMPLES

Note what a colleague said about a design:

```
record-feedback --by security@example.com -m "Limit the length." \\
    docs/specs/greet/design.md
```

See the result without changing the file:

```
record-feedback -m "Looks right." - <docs/specs/greet/design.md
```

# EXIT STATUS

*0*
	The feedback was added, or was empty.

*1*
	A file is missing or has unstaged edits. Nothing was written.

*2*
	It could not run: bad usage, no repository, or feedback that is too long or
	is not text.

# SEE ALSO

*git-loop*(1), *git-loop-review*(1)
