Prints the steps that a work item takes in this repository, in order. For each
node the table has its phase, whether it may be skipped, and the artifact that
it produces. Use it to learn the process, or to find the name of a node for
another command.

The graph is the one that the staged policy names. Outside a repository it is
the default one. Nothing is changed.

A maintainer who wants another process starts from the YAML, whose format is in
*git-loop-graph*(5). *--check* then tests that each artifact has a template, and
that the template has the sections which its node asks for.

# EXAMPLES

See each node's checks as commands that you can run yourself:

```
git loop-graph --format sh
```

Start a graph of your own from the current one:

```
git loop-graph --format yaml >.the-loop/graph.yaml
```

Edit it, set *graph* in the policy to that path, and test the result:

```
git add .the-loop
git loop-graph --check
```

# EXIT STATUS

*0*
	The graph was printed, or *--check* found nothing wrong.

*1*
	*--check* found that the graph and the templates disagree.

*2*
	It could not run: bad usage, or an invalid graph or policy.

# SEE ALSO

*git-loop*(1), *git-loop-graph*(5), *git-loop-policy*(5)

_presets.md_ describes the graphs for Kiro, spec-kit and OpenSpec.
