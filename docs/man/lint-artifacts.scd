Looks for mistakes that any Markdown file can have, whatever it is about: a
Mermaid diagram that is broken, a credential that was pasted in, or a link to a
file that does not exist. A file whose name ends in _-test-plan.md_ is also
checked as a QA plan.

*git loop-check* applies this to every document. Run it yourself on other files,
or from an editor. The policy says which findings are errors and which are
warnings.

Files are read from the index, or from disk outside a repository, and "-" is
standard input. Nothing is changed.

# EXAMPLES

Check a file that you have not staged yet:

```
lint-artifacts --worktree docs/specs/greet/design.md
```

Check all specs, with annotations for GitHub Actions:

```
git ls-files -z 'docs/specs/*.md' |
    xargs -0 lint-artifacts --format github
```

Search an item's evidence for secrets:

```
lint-artifacts --evidence docs/specs/greet/evidence
```

# EXIT STATUS

*0*
	There is no error. There may be warnings.

*1*
	There is at least one error.

*2*
	It could not run: bad usage, or an unreadable policy.

# SEE ALSO

*git-loop*(1), *git-loop-check*(1), *git-loop-qa*(1), *validate-artifacts*(1)

_rules.md_ explains each finding.
