A requirement is _in force_ from the final approval of its work item, until an
approved requirement supersedes it. This lists each in its own words, with the
commands that prove it, and says when those last passed and on whose code. It
runs nothing: *git loop-verify --all* says what holds now.

With a range it shows what came into force there and what left it, as for
release notes. With paths it shows what a change to those files or folders would
touch.

# EXAMPLES

Ask what a file has to do, before you change it:

```
git loop-spec -- src/greet.py
```

Write the notes of a release:

```
git loop-spec v1.0..v1.1 --format markdown
```

# EXIT STATUS

*0*
	It has shown them, even if there are none.

*2*
	It could not run: bad usage, or no such commit.

# SEE ALSO

*git-loop*(1), *git-loop-verify*(1)

_living-spec.md_ says how a requirement gets its test, and how it is superseded.
