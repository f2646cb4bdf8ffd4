# Add to .gitlab-ci.yml, and turn on "Pipelines must succeed". Fill in the two variables with the URL
# and the checksum of a release archive. They are here since a fork lacks the project's.

# That setting looks only at the merge request's pipeline. These rules put your other jobs into it,
# unless they have rules of their own. If you have a `workflow` already, join the two.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

.git-loop:
  image: buildpack-deps:bookworm-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    GIT_LOOP_ARCHIVE: ""
    GIT_LOOP_SHA256: ""
  before_script:
    - tools=$(mktemp -d) && curl -fsSL -o "$tools/archive" "$GIT_LOOP_ARCHIVE"
    - echo "$GIT_LOOP_SHA256  $tools/archive" | sha256sum -c -
    - tar -xzf "$tools/archive" --strip-components=1 -C "$tools"
    - export PATH="$tools/bin:$PATH"
    # In a fork's pipeline, origin is the fork, and its branches and policy are the author's.
    - git remote set-url origin "${CI_MERGE_REQUEST_PROJECT_URL:-$CI_PROJECT_URL}.git"
    - |
      git config credential.helper '!f() { echo username=gitlab-ci-token && echo "password=$CI_JOB_TOKEN"; }; f'
    - git fetch -q --prune origin "+refs/heads/*:refs/remotes/origin/*"
    - git remote set-head origin --auto
    - range=origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME..HEAD

git-loop:
  extends: .git-loop
  script:
    - git loop-check --range "$range" --into "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"

# It runs the merge request's code, so mark your secrets as protected. Give it the image of your tests.
git-loop-plan:
  extends: .git-loop
  script:
    - . "$tools/share/git-loop/git-loop.sh"
    - loop_rerun_plans "$range"

# Catches what a lane's commit breaks, and a run that was only claimed. It needs that image too.
git-loop-in-force:
  extends: .git-loop
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - git loop-verify --all
