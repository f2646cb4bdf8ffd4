# Add to lefthook.yml, then run `lefthook install`.
commit-msg:
  commands:
    git-loop:
      run: git loop-hook commit-msg "{1}"

pre-push:
  commands:
    git-loop:
      # Unless a command uses {files}, lefthook skips it when the branch that is checked out has
      # nothing to push, whichever branch is being pushed.
      # It is skipped too unless such a file exists. In a linked worktree, .git is one.
      files: test -f .git && echo .git || echo .git/HEAD
      run: 'git loop-hook pre-push "{1}" "{2}" # {files}'
      use_stdin: true
