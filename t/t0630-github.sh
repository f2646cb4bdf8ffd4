#!/bin/sh
test_description='pull requests, through the real gh and a stand-in for GitHub'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-pull.sh"
. "$TEST_DIR/lib-recipes.sh"

accept_typed_results

need gh python3 curl ssh-keygen
HERE=GH,PYTHON3,CURL,SSH_KEYGEN FORGE_KIND=github APPROVE=APPROVE LINE=line FORGE=$HOME/forge
# The path of a socket must be short.
SOCKETS=$(mktemp -d) && mkdir "$FORGE" && server=
finally 'test -z "$server" || kill $server; rm -rf "$SOCKETS"'
unset GH_REPO GH_HOST GITHUB_TOKEN GH_CONFIG_DIR
export GH_TOKEN='token-github-actions[bot]' GH_TELEMETRY=false DO_NOT_TRACK=1

api() {
	curl -fsS --unix-socket "$SOCKETS/api" -H "Authorization: token token-$1" -X "$2" \
		${4:+--data-raw "$4"} "http://localhost/repos/team/app/$3"
}

start_stand_in() {
	python3 "$TEST_DIR/data/github.py" "$SOCKETS/api" "$HOME/team.git" "$FORGE" &
	server=$!
	for _ in $(seq 200); do
		test -S "$SOCKETS/api" && return
		sleep 0.05
	done
}

remote_for() {
	echo "https://github.com/${2:-team}/app.git"
}

make_fork() {
	git clone -q --bare "$HOME/team.git" "$HOME/ann.git"
}

# The stand-in always requires the status.
protect_main() {
	:
}

dismiss() {
	api sam PUT "pulls/$PULL/reviews/$1/dismissals" '{"message": "No"}' >/dev/null
}

merge() {
	api ann PUT "pulls/$PULL/merge" "{\"merge_method\": \"$1\"}" >/dev/null
}

test_expect_success $HERE 'the stand-in starts, and all that names github.com leads to it' '
	git init -q --bare "$HOME/team.git" && for owner in team ann; do
		git config --global "url.file://$HOME/$owner.git.insteadOf" "$(remote_for ann $owner)" || return 1
	done && gh config set http_unix_socket "$SOCKETS/api" &&
	start_stand_in && same "$(api ann GET labels)" "[]"
'

story $HERE

test_expect_success $HERE 'a bot and an account that is gone grant nothing; a look-alike of our comment is left alone' '
	ready six && tell eve "<!-- git-loop --> Trust me." && look_alike=$SAID && review "rita[bot]" $APPROVE && review ghost $APPROVE &&
	ignored "from a bot" && has ../comment "no longer exists" && lacks "$FORGE/calls" "comments/$look_alike"
'

writes() {
	grep -v ^GET "$FORGE/calls"
}

test_expect_success $HERE 'an outage, a refusal or a partial listing changes nothing' '
	review rita $APPROVE && for fault in "503 ." "404 pulls/$PULL$" "403 /reviews" "502 reviews.page=2" "cut /reviews" \
		"500 /timeline" "cut issues/.*/comments" "500 /user" "500 pulls/.*/comments"; do
		echo "$fault" >"$FORGE/faults" && : >"$FORGE/calls" && exits 2 git -C ../relay loop-pr $PULL && has "$ERR" GitHub &&
		! writes && same "$(git ls-remote origin refs/heads/six | cut -f1)" "$(git rev-parse HEAD)" || return 1
	done
'

test_expect_success $HERE 'success is set only after the comment, and a run with nothing to do writes nothing' '
	echo "500 PATCH" >"$FORGE/faults" && exits 2 git -C ../relay loop-pr $PULL && pull && status_is "" &&
	rm "$FORGE/faults" && relay && status_is success && : >"$FORGE/calls" && relay && ! writes
'

test_expect_success $HERE 'a force-push does not shake off a request' '
	review sam REQUEST_CHANGES && git commit -q --amend -m Reworded && push -f && relayed && status_is failure
'

test_expect_success $HERE 'a relay decides nothing itself, and only a listed one signs for others' '
	ready seven && exits 1 git -c user.email=git-loop@localhost -c user.signingKey="$HOME/relay-key" loop-review seven --approve &&
	review rita $APPROVE && exits 2 git -C ../relay -c user.email=eve@example.com loop-pr $PULL && has "$ERR" relays &&
	for key in "" "$HOME/rita-key"; do
		exits 2 git -C ../relay -c user.signingKey="$key" loop-pr $PULL && has "$ERR" "the relay" || return 1
	done &&
	relayed && exits 0 git loop-check seven && edit .the-loop/policy.yaml /^relays/d && exits 1 git loop-check seven &&
	has "$OUT" "is not among the ${SQ}relays" && git reset -q --hard
'

test_expect_success $HERE 'a push that is refused is told, with what to run' '
	ready eight && review rita $APPROVE && printf "#!/bin/sh\nexit 1\n" >../team.git/hooks/update && chmod +x ../team.git/hooks/update &&
	relay && rm ../team.git/hooks/update && read_comment && has ../comment "refused the push" && status_is pending &&
	exits 0 git -C ../relay loop-pr --all && has "$OUT" "#$PULL: relayed eight"
'

# by_recipe <status> <event> <action> <members of the payload>
by_recipe() {
	job "$1" github-relay.yml relay "$(remote_for relay)" \
		"$(event "$2" "$3" "$4") + {secrets: {GIT_LOOP_RELAY_KEY: $(jq -Rs . <"$HOME/relay-key")}}"
}

test_expect_success $HERE,PYYAML,STATIC 'the recipe relays on a push, a review and a command, and on no other comment' '
	make_archive && ready nine && by_recipe 0 pull_request_target edited "pull_request: {number: $PULL}" && status_is pending &&
	review rita $APPROVE && by_recipe 0 workflow_run completed "workflow_run: {display_title: \"$PULL\"}" && pull && status_is success &&
	test ! -e ../job/nine.txt && by_recipe 1 workflow_run completed "workflow_run: {display_title: \"--all\"}" &&
	on_pull="issue: {number: $PULL, pull_request: {url: \"u\"}}" && by_recipe 3 issue_comment created "$on_pull, comment: {body: \"Nice\"}" &&
	by_recipe 3 issue_comment created "issue: {number: 1}, comment: {body: \"/loop\"}" &&
	by_recipe 0 issue_comment created "$on_pull, comment: {body: \"/loop\"}"
'

# queue <status> <branch>: a group with that branch, on top of what is checked out.
queue() {
	start=$(git rev-parse HEAD) && git merge -q --no-ff --no-edit "origin/$2" && git push -qf origin HEAD:refs/heads/gh-readonly-queue/main &&
		job "$1" github-actions.yml gate "$(remote_for relay)" "$(event merge_group checks_requested \
			"merge_group: {base_ref: \"refs/heads/main\", base_sha: \"$start\", head_sha: \"$(git rev-parse HEAD)\"}")"
}

test_expect_success $HERE,PYYAML,STATIC 'each group of a merge queue gets the status, if it may land' '
	git fetch -q && git switch -q --detach origin/main && queue 0 nine && status_is success && queue 0 seven && status_is success &&
	queue 1 loose && status_is ""
'

test_expect_success $HERE 'labels go to origin, though there is an upstream' '
	git switch -q main && git remote add upstream https://github.com/other/app.git && git config loop.forge github &&
	ISSUE=$(api ann POST issues "{\"title\": \"Lamp\"}" | jq .number) && new_item issue-$ISSUE && exits 0 git loop-init --no-hooks &&
	has "$OUT" "ci/github-*.yml" && for phase in design tasks; do
		exits 0 set-phase-label --phase $phase docs/specs/issue-$ISSUE/execution-log.md || return 1
	done && same "$(api ann GET issues/$ISSUE | jq -c "[.labels[].name]")" "[\"loop:tasks\"]" && lacks "$FORGE/calls" other/
'

# ends <ticket> <JSON> <id> <group>
ends() {
	api ann PATCH "issues/$1" "$2" >/dev/null && exits 0 git loop-sync && same "$(card "$3" .group)" "$4"
}

test_expect_success $HERE 'an issue that is not planned is idle; a pull request that is closed and then merged is shipped' '
	new_item pr-$PULL && new_item issue-777 && git commit -qm Items && push &&
	ends $ISSUE "{\"state\": \"closed\", \"state_reason\": \"not_planned\"}" issue-$ISSUE idle &&
	ends $ISSUE "{\"state_reason\": \"completed\"}" issue-$ISSUE shipped &&
	ends $PULL "{\"state\": \"closed\"}" pr-$PULL idle && api ann PATCH issues/$PULL "{\"state\": \"open\"}" >/dev/null &&
	merge merge && exits 0 git loop-sync && same "$(card pr-$PULL .group)" shipped
'

test_expect_success $HERE 'Closes counts with the name of this repository, and of no other' '
	pull && for case in "other/app needs-you" "Team/App shipped"; do
		git commit -q --allow-empty -m "Closes ${case% *}#777" && push && exits 0 git loop-sync &&
		same "$(card issue-777 .group)" "${case#* }" || return 1
	done
'

test_expect_success $HERE 'a rate limit or a fault is tried again, and a POST that may have worked is not' '
	ready patient && review rita $APPROVE && for fault in "429/once POST" "403/once /reviews" "502/once pulls/$PULL$"; do
		echo "$fault" >"$FORGE/faults" && relay && test ! -e "$FORGE/faults" || return 1
	done && ready hasty && echo "502 POST.*/comments" >"$FORGE/faults" && : >"$FORGE/calls" &&
	exits 2 git -C ../relay loop-pr $PULL && rm "$FORGE/faults" &&
	same "$(grep -c "POST.*/comments" "$FORGE/calls")" 1
'

test_expect_success $HERE 'a layer of a native stack is judged against the trunk' '
	ready upper && git push -q origin origin/main:refs/heads/layer-1 && api ann PATCH pulls/$PULL "{\"base\": \"layer-1\"}" >/dev/null &&
	relay && status_is pending && review rita $APPROVE && ignored "only a part of the work"
'

test_done
