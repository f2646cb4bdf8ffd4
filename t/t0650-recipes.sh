#!/bin/sh
test_description='the archive, the action and the CI recipes, on the repositories that their events give'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-recipes.sh"

accept_typed_results

need actionlint curl
HERE=PYYAML,STATIC ORIGIN=$HOME/origin.git

test_expect_success STATIC 'the archive has its checksum, and works wherever it is unpacked' '
	make_archive && (cd "$HOME/dist" && sha256sum -c ./*.sha256) && mkdir "$HOME/any where" && tar -xzf "$ARCHIVE" -C "$HOME/any where" &&
	rm -r "$HOME/unpacked" && tools=$(echo "$HOME/any where"/git-loop-1.0-linux-*) && new_repo && examples tutorial >../tutorial &&
	exits 0 env PATH="$tools/bin:${PATH#"$LOOP_BIN":}" sh -e ../tutorial && has .git/hooks/pre-push "$tools" &&
	git config loop.forge gitea && exits 0 "$tools/bin/git-loop" init && has "$OUT" "$tools/share/git-loop/ci/gitea-relay"
'

test_expect_success STATIC 'a program that needs another library is not packed' '
	mkdir -p "$HOME/shared/bin" && cp "$(command -v jq)" "$HOME/shared/bin" &&
	exits 1 "$TOP/contrib/packaging/make-bindist" "$HOME/shared" 1.0 "$HOME" && has "$ERR" libjq
'

# install <status> <variable>=<value>...: as the action does.
install() {
	status=$1 && shift && rm -rf "$HOME/runner/git-loop" && mkdir -p "$HOME/runner" &&
		exits "$status" env RUNNER_TEMP="$HOME/runner" GITHUB_PATH="$HOME/path" GITHUB_ENV="$HOME/env" "$@" "$TOP/contrib/action/install"
}

test_expect_success STATIC,CURL 'the action takes a URL only with its checksum' '
	cp "$ARCHIVE" "$HOME/a.tgz" && url=file://$(echo "$HOME" | sed "s/ /%20/g")/a.tgz && sum=$(sha256sum <"$ARCHIVE" | cut -c-64) &&
	install 2 ARCHIVE="$url" && install 1 ARCHIVE="$url" SHA256="$(echo $sum | tr 0-9a-f 1-9a-f0)" && test ! -e "$HOME/runner/git-loop" &&
	install 0 ARCHIVE="$url" SHA256=$sum && "$(cat "$HOME/path")/git-loop" --version
'

# gate <status> <action> <commit> <base> [<job>]: a pull request whose commit no branch of the remote has.
gate() {
	git push -q --no-verify -f origin "$3:refs/pull/1/head" && job "$1" github-actions.yml "${5:-gate}" "$ORIGIN" \
		"$(event pull_request "$2" "pull_request: {head: {sha: \"$(git rev-parse "$3")\"}}" "base_ref: \"$4\"")"
}

test_expect_success $HERE 'GitHub: a fork, and a change of the base' '
	hosted "requireItem: true" && git push -q origin main:topic && git switch -qc demo-1 && begin &&
	code greet.sh "test -n \"\$1\" && echo \"Hello, \$1\"" && gate 0 opened HEAD topic &&
	gate 1 edited HEAD main && has "$OUT" "::error" && approve && record && gate 0 synchronize HEAD main
'

test_expect_success $HERE 'GitHub: the plan is run again, unless the work is not done' '
	gate 0 opened HEAD main plan && has "$OUT" "pass  T1" && git switch -qc broken && edit greet.sh s/Hello.*\"/Bye\"/ &&
	git commit -qm "fix(demo-1): break" && gate 1 opened HEAD main plan && has "$OUT" "FAIL  demo-1:R1.1" &&
	git rm -q $ITEM/decisions/0004-* && edit $ITEM/tasks.md "s/\[x\]/[ ]/" && git commit -qm "Not done" && gate 0 opened HEAD main plan && lacks "$OUT" T1
'

test_expect_success $HERE 'GitHub: the policy is that of the default branch, whatever that is called' '
	git switch -qc trunk main && append .the-loop/policy.yaml "require: [design-critic-review]" && git commit -qm Stricter &&
	git push -q origin trunk && (DEFAULT=trunk && gate 1 opened demo-1 main) && git push -q origin :trunk
'

test_expect_success $HERE 'GitHub: a closed pull request ends its item' '
	git switch -qc pr-9 main && new_item pr-9 && git commit -qm Specs && git push -q origin pr-9 &&
	job 0 github-endings.yml sync "$ORIGIN" "$(event pull_request_target closed "pull_request: {number: 9}")" &&
	git ls-remote origin | grep refs/loop/items/pr-9
'

# pipeline <status> <job> <source> <commit>: in a fork, whose own main has no policy.
# shellcheck disable=SC2154 # the first test sets the url and the sum
pipeline() {
	job "$1" gitlab-ci.yml "$2" "$HOME/fork.git" "{CI_PIPELINE_SOURCE: \"$3\", CI_COMMIT_SHA: \"$(git rev-parse "$4")\",
		CI_OPEN_MERGE_REQUESTS: \"team/app!1\", CI_MERGE_REQUEST_TARGET_BRANCH_NAME: \"main\",
		CI_MERGE_REQUEST_PROJECT_URL: \"$HOME/origin\", GIT_LOOP_ARCHIVE: \"$url\", GIT_LOOP_SHA256: \"$sum\"}"
}

test_expect_success $HERE,CURL 'GitLab: a fork is judged by the target, and the jobs of the project join the pipeline' '
	git init -q --bare ../fork.git && git switch -qc loose main && git rm -qr .the-loop && code app.txt Loose &&
	git push -q --no-verify ../fork.git loose loose:main demo-1 broken &&
	pipeline 1 git-loop merge_request_event loose && has "$OUT" item-required && pipeline 0 git-loop merge_request_event demo-1 &&
	pipeline 0 git-loop-plan merge_request_event demo-1 && pipeline 1 git-loop-plan merge_request_event broken~ &&
	pipeline 0 own-tests merge_request_event demo-1 && pipeline 3 own-tests push demo-1 && pipeline 0 own-tests schedule demo-1
'

test_expect_success ACTIONLINT 'actionlint passes the recipes, the release, and a use of the action' '
	new_repo && mkdir -p .github/workflows && cp -R "$TOP/contrib/action" . && cp "$TOP"/.github/workflows/* .github/workflows &&
	for recipe in "$TOP"/contrib/ci/github-*.yml; do
		sed "s|OWNER/git-loop/contrib/action@REF|./action|" "$recipe" >".github/workflows/${recipe##*/}" || return 1
	done && actionlint
'

need npm
test_expect_success STATIC,NPM 'the npm package installs from its file, and takes an item to main' '
	"$TOP/contrib/packaging/make-npm" "$tools" 1.0 "linux-$(uname -m)" "$HOME" &&
	npm install --silent --offline --global --prefix "$HOME/npm" "$HOME"/git-loop-1.0-*.tgz && new_repo && examples tutorial >../tutorial &&
	exits 0 env PATH="$HOME/npm/bin:${PATH#"$LOOP_BIN":}" sh -e ../tutorial && has .git/hooks/pre-push "$HOME/npm/bin/git-loop"
'

test_done
