# Add to .pre-commit-config.yaml, then run `pre-commit install -t commit-msg -t pre-push`.
# pre-commit passes on only the first ref of a push, and none if the remote has its commits
# already. To close that gap, leave `-t pre-push` out and let `git loop-init` install that hook.
repos:
  - repo: local
    hooks:
      - id: git-loop-commit-msg
        name: git-loop
        language: system
        entry: git loop-hook commit-msg
        stages: [commit-msg]
        always_run: true
      # This stage has no name that every version takes without a warning, so the hook is in all
      # of them and acts in one. If you set default_stages, add `stages: [pre-push]` here.
      - id: git-loop-pre-push
        name: git-loop
        language: system
        entry: sh -c 'test -z "$PRE_COMMIT_REMOTE_URL" || git loop-hook pre-push'
        always_run: true
        pass_filenames: false
