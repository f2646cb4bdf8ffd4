An author runs this once the code is written, to show that it does what the
requirements say. It runs the commands of each _activity_, which is a checkbox
under "Verification activities" in the item's _testing-plan.md_. It runs the
policy's test command too, each \_Test:\_ under a criterion, and the proofs of
the shipped requirements that the code touches. With *--all* it runs the proof
of every requirement in force instead, and records nothing.

Those commands run in a shell, with your rights. So the plan must have been
approved, unless a person skipped that gate. The code must be committed, with no
untracked file beside it, so that the result says which code was tested.

A pass ticks the activity's box, and a failure unticks it. Each run adds a row
of results to the plan, its output to _evidence/verification.md_ with secrets
masked, and a record. All that is staged for you to commit. A pass becomes
_stale_ when the code changes, or a requirement that it proves.

# EXAMPLES

Read what the plan would run, and then run it:

```
git loop-verify greet --dry-run
git loop-verify greet
```

After another commit, repeat only what is out of date:

```
git loop-verify greet --stale
```

Show that the tests fail without the new code:

```
git loop-verify greet --red
```

Record row T3, which you checked by hand:

```
git loop-verify greet --manual T3 --outcome pass \\
    --evidence screen.png
```

# EXIT STATUS

*0*
	All that ran passed. With *--red*, all failed as it should.

*1*
	An activity failed, or passed under *--red*. Or nothing was run, because the
	plan is not approved, the code is not committed or all that is due must be
	done by hand.

*2*
	It could not run: bad usage, or no such item.

*130*
	It was interrupted.

# SEE ALSO

*git-loop*(1), *git-loop-trace*(1), *git-loop-qa*(1), *verify-tests*(1)

_verification.md_ says how to write a plan, and how test reports are read.
