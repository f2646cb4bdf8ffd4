#!/bin/sh
test_description='pull requests on a real Gitea'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-pull.sh"
. "$TEST_DIR/lib-gitea.sh"

accept_typed_results

need gitea python3 curl ssh-keygen
HERE=GITEA,PYTHON3,CURL,SSH_KEYGEN FORGE_KIND=gitea APPROVE=APPROVED LINE=new_position
unset FORGEJO_TOKEN

remote_for() {
	echo "http://$1:secret-1@127.0.0.1:$PORT/${2:-team}/app.git"
}

make_fork() {
	api ann POST forks {} >/dev/null
}

protect_main() {
	api team POST branch_protections \
		'{"rule_name": "main", "enable_status_check": true, "status_check_contexts": ["git-loop"]}' >/dev/null
}

dismiss() {
	api team POST "pulls/$PULL/reviews/$1/dismissals" '{"message": "No"}' >/dev/null
}

# Gitea says "try again later" while it works out whether the branches conflict.
merge() {
	until_head_is_known && for _ in $(seq 100); do
		curl -sS -u ann:secret-1 -H "Content-Type: application/json" --data-raw "{\"Do\": \"$1\"}" \
			"http://127.0.0.1:$PORT/api/v1/repos/team/app/pulls/$PULL/merge" >../merged || return
		grep -qi "try again" ../merged || break
		sleep 0.1
	done && { test ! -s ../merged || ! has ../merged "status checks"; }
}

test_expect_success $HERE 'Gitea starts on loopback' '
	start_gitea && api team POST /user/repos "{\"name\": \"app\", \"default_branch\": \"main\"}" >/dev/null &&
	for login in ann rita sam eve relay; do
		api team POST /admin/users "{\"username\": \"$login\", \"email\": \"$login@example.com\",
			\"password\": \"secret-1\", \"must_change_password\": false}" >/dev/null &&
		{ test $login = eve || api team PUT collaborators/$login "{\"permission\": \"write\"}"; } || return 1
	done && GITEA_TOKEN=$(api relay POST /users/relay/tokens \
		"{\"name\": \"job\", \"scopes\": [\"write:repository\", \"write:issue\", \"read:user\"]}" | jq -er .sha1) && export GITEA_TOKEN
'

story $HERE

test_expect_success $HERE 'as Gitea renders it, the comment mentions nobody and has no image' '
	api ann POST markdown "$(jq -n --rawfile text ../comment "{Text: \$text, Mode: \"comment\"}")" >../page &&
	has ../page "&lt;img" && lacks ../page "<img" && lacks ../page "/eve\"" && lacks ../page "issues/1\""
'

test_expect_success $HERE 'the token is in no argument; without it, or with a wrong one, nothing happens' '
	mkdir ../spy && printf "#!/bin/sh\necho \"\$*\" >>\"\$HOME/arguments\"\nexec %s \"\$@\"\n" "$(command -v curl)" >../spy/curl &&
	chmod +x ../spy/curl && (PATH=$HOME/spy:$PATH && relay) && test -s ../arguments && lacks ../arguments "$GITEA_TOKEN" &&
	exits 2 env GITEA_TOKEN= git -C ../relay loop-pr $PULL && has "$ERR" GITEA_TOKEN &&
	exits 2 env GITEA_TOKEN=wrong git -C ../relay loop-pr $PULL && has "$ERR" "HTTP 401"
'

test_expect_success $HERE 'labels are made and swapped, and a closed issue ends its item' '
	git switch -qc labels origin/main && git config loop.forge gitea && ISSUE=$(api ann POST issues "{\"title\": \"Lamp\"}" | jq .number) &&
	new_item issue-$ISSUE && exits 0 git loop-init --no-hooks && has "$OUT" "10 phase labels" && has "$OUT" ci/gitea-relay &&
	exits 0 git loop-init --no-hooks && lacks "$OUT" "phase labels" && for phase in design unheard-of; do
		exits 0 set-phase-label --phase $phase docs/specs/issue-$ISSUE/execution-log.md || return 1
	done && same "$(api ann GET issues/$ISSUE | jq -c "[.labels[].name]")" "[\"loop:unheard-of\"]" && git commit -qm Item &&
	api ann PATCH issues/$ISSUE "{\"state\": \"closed\"}" >/dev/null && exits 0 git loop-sync && same "$(card issue-$ISSUE .group)" idle
'

test_expect_success $HERE 'the recipe relays from a clone of its own' '
	git switch -q five && review rita $APPROVE &&
	exits 0 env RELAY_KEY="$HOME/relay-key" GIT_DEFAULT_HASH=sha256 GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.bareRepository \
		GIT_CONFIG_VALUE_0=explicit "$TOP/contrib/ci/gitea-relay" \
		"http://127.0.0.1:$PORT/team/app.git" "$HOME/state" && has "$OUT" "#$PULL: relayed five" && ! grep -r "$GITEA_TOKEN" "$HOME/state"
'

test_expect_success $HERE 'the branches that it was cloned with count for nothing later; it installs an archive by its checksum' '
	ready late && git --git-dir=../state update-ref refs/heads/main "$(git rev-list --max-parents=0 HEAD)" &&
	mkdir -p ../packed/top && ln -s "$LOOP_BIN" ../packed/top/bin && tar -czf ../packed.tgz -C ../packed top &&
	set -- env RELAY_KEY="$HOME/relay-key" GIT_LOOP_ARCHIVE="file://$(echo "$HOME" | sed "s/ /%20/g")/packed.tgz" &&
	url=http://127.0.0.1:$PORT/team/app.git && sum=$(sha256sum <../packed.tgz | cut -c-64) &&
	exits 1 "$@" GIT_LOOP_SHA256="$(echo | sha256sum | cut -c-64)" "$TOP/contrib/ci/gitea-relay" $url "$HOME/state" &&
	exits 0 "$@" GIT_LOOP_SHA256=$sum "$TOP/contrib/ci/gitea-relay" $url "$HOME/state" && test -x ../state/git-loop-$sum/bin/git-loop &&
	read_comment && has ../comment "/compare/$(git rev-parse origin/main)..."
'

test_done
