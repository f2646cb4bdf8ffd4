The completion scripts for bash and zsh call this when you press Tab. Use it to
write completion for another shell.

The first word is the name of a command, without "loop-". The others are the
words after it on the command line. The last one is the word being typed, and
may be empty. It prints each word that could stand there, one a line: a command,
an option, an option's value, a work item or a step.

Items and steps come from the current repository. Outside one there are no
items, and the steps are those of the default graph. It changes nothing.

# EXAMPLES

List the commands that start with "s":

```
git loop-complete -- s
```

List the steps that could follow "git loop-force greet":

```
git loop-complete -- force greet ""
```

# EXIT STATUS

*0*
	It printed what fits, which may be nothing.

*2*
	No word was given, or the items could not be read.

# SEE ALSO

*git-loop*(1)
