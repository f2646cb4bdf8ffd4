# shellcheck shell=sh
# One story of pull requests, for any forge. Sourced after lib.sh by a script that defines:
#   api <login> <method> <path below the repository> [<JSON>]
#   remote_for <login> [<owner>], make_fork, protect_main, dismiss <review>, merge <method>
#   $APPROVE, the event of an approving review, and $LINE, the key for a comment's line
# ann writes, rita and sam approve, and eve is a stranger. "relay" is the clone of the CI job.

# The policy that the story starts with.
start_team() {
	new_key relay-key && new_key rita-key && new_repo && git config user.email ann@example.com &&
		git remote add origin "$(remote_for ann)" && seq 30 >app.txt && mkdir .the-loop &&
		append .the-loop/allowed_signers "git-loop@localhost $(cat ../relay-key.pub)" "rita@example.com $(cat ../rita-key.pub)" &&
		policy "requireItem: true" "signatures: true" "approvers: [rita@example.com, sam@example.com, ann@example.com]" \
			"relays: [git-loop@localhost]" "logins: {Rita: rita@example.com, sam: sam@example.com, ann: ann@example.com}" \
			"lanes: [{name: auth, paths: [auth], item: required, approvals: 2}]" &&
		git add . && git commit -qm Start && git push -q -u origin main && protect_main &&
		git clone -q --depth 1 "$(remote_for relay)" ../relay && git -C ../relay config user.email git-loop@localhost &&
		git -C ../relay config user.signingKey "$HOME/relay-key" && git -C ../relay config loop.forge "$FORGE_KIND"
}

# open_pull <branch> [<base>]: sets $PULL.
open_pull() {
	PULL=$(api ann POST pulls "{\"title\": \"Work\", \"head\": \"$1\", \"base\": \"${2:-main}\"}" | jq -e .number)
}

relay() {
	exits 0 git -C "$HOME/relay" loop-pr "$PULL" "$@"
}

relay_twice() {
	git -C "$HOME/rival" loop-pr "$PULL" >"$HOME/rival.out" &
	relay && wait $!
}

# tell <login> <text>: sets $SAID to the comment's id.
tell() {
	SAID=$(api "$1" POST "issues/$PULL/comments" "$(jq -n --arg body "$2" '{body: $body}')" | jq -e .id)
}

# review <login> <event> [<more members>]: of the commit that is checked out. Sets $SAID.
review() {
	SAID=$(api "$1" POST "pulls/$PULL/reviews" \
		"{\"event\": \"$2\", \"body\": \"Seen.\", \"commit_id\": \"$(git rev-parse HEAD)\"${3:+, $3}}" | jq -e .id)
}

# Writes the one comment of git-loop to ../comment.
read_comment() {
	api ann GET "issues/$PULL/comments?unpaged" | jq -r '
		[.[] | select((.user.login // "") | test("^(relay|github-actions)"))] |
		if length == 1 then .[0].body else error("\(length) comments") end' >../comment
}

last_line() {
	read_comment && grep . ../comment | tail -n 1
}

# status_is <state> [<context>]: of the commit that is checked out.
status_is() {
	same "$(api ann GET "commits/$(git rev-parse HEAD)/status" |
		jq -r ".statuses[]? | select(.context == \"${2:-git-loop}\") | .state // .status")" "$1"
}

pull() {
	git pull -q --ff-only origin "$(git branch --show-current)"
}

push() {
	git push -q origin HEAD "$@"
}

# relayed: the job runs, and adds to the branch.
relayed() {
	before=$(git rev-parse HEAD) && relay && has "$OUT" ": relayed " && pull && test "$before" != "$(git rev-parse HEAD)"
}

# ignored <why>: the job runs, adds nothing, and its comment says that.
ignored() {
	relay && lacks "$OUT" ": relayed " && read_comment && has ../comment "$1"
}

# ready <id> [<file of code>]: a pull request whose item lacks only its final approval.
ready() {
	git switch -q main && pull && git switch -qc "$1" && new_item "$1" && for step in "select --all" "review --approve" "review --approve"; do
		# shellcheck disable=SC2086 # a command and its option
		exits 0 git -c user.email=rita@example.com -c user.signingKey="$HOME/rita-key" loop-$step "$1" || return
	done && git commit -qm Specs && code "${2:-$1.txt}" "feat($1): work" && push && open_pull "$1"
}

# lands <id> <method>: the forge merges it, and the push gate agrees with what it made.
lands() {
	git fetch -q && old=$(git rev-parse origin/main) && merge "$2" && git fetch -q && test "$old" != "$(git rev-parse origin/main)" &&
		exits 0 git loop-check --range "$old..origin/main" --into main && same "$(card "$1" .group)" shipped
}

story() {
	test_expect_success "$1" 'a reviewer chooses the phases with a comment' '
		start_team && git switch -qc demo-1 && new_item && git commit -qm Specs && push && open_pull demo-1 && relay &&
		tell rita "$(last_line)" && relayed && at requirements-approval &&
		same "$(git loop-log demo-1 --format json | jq -r ".[0] | [.by, .relayedBy, .signed, (.source | test(\"comment-$SAID$\"))] | join(\" \")")" \
			"rita@example.com git-loop@localhost true true"
	'

	test_expect_success "$1" 'asks for changes, at a line' '
		read_comment && has ../comment "for review at requirements-approval" && status_is pending && stale=$(last_line) &&
		review rita REQUEST_CHANGES "\"comments\": [{\"path\": \"$ITEM/requirements.md\", \"$LINE\": 12, \"body\": \"Which name?\"}]" &&
		relayed && status_is failure && read_comment && has ../comment --resubmit &&
		exits 1 git loop-check demo-1 && has "$OUT" changes-requested && grep "requirements.md:12: .*Which name" "$OUT" &&
		has $ITEM/requirements.md "rita@example.com" && lacks $ITEM/requirements.md @localhost
	'

	test_expect_success "$1" 'and approves, by the last line of the comment and by a review' '
		edit $ITEM/requirements.md "12s/\$/ The first name./; s/^status: draft/status: approved/" && git commit -qm Answer && push &&
		tell rita "$stale" && ignored "has changed since" && tell rita "$(last_line)" && relayed && at design-approval &&
		read_comment && lacks ../comment "grant nothing" && review rita $APPROVE && relayed && at human-approval
	'

	test_expect_success "$1" 'code waits for the final approval, and the forge does not merge it' '
		code app.txt "feat(demo-1): work" && push && relay && status_is pending && read_comment && has ../comment "/compare/" &&
		lacks ../comment "+feat(demo-1): work" && has ../comment "waits for Rita or sam, at human-approval" &&
		! merge merge
	'

	test_expect_success "$1" 'the author, a stranger, an edited comment and a quotation grant nothing' '
		line=$(last_line) && tell ann "$line" && tell eve "$line" && review eve $APPROVE && tell sam "/loop aprove" && tell sam Fine &&
		sleep 1 && api sam PATCH issues/comments/$SAID "{\"body\": \"$line\"}" >/dev/null && tell sam "> $line" &&
		tell sam "$(cat ../comment)" && ignored "author of this pull request" && has ../comment "does not make that login an approver" &&
		has ../comment "it was edited" && has ../comment "/loop request-changes${SQ} or" && status_is pending
	'

	test_expect_success "$1" 'a dry run changes nothing; two runs at once, and a third, relay once' '
		review rita $APPROVE && relay --dry-run && has "$OUT" "would relay" && status_is pending &&
		cp -R ../relay ../rival && relay_twice &&
		grep -q ": relayed " "$OUT" ../rival.out && relay && lacks "$OUT" ": relayed " && pull &&
		test "$(grep -l "node: human-approval" $ITEM/decisions/*.yaml | wc -l)" -eq 1 && status_is success && read_comment
	'

	test_expect_success "$1" 'a dismissed review is withdrawn' '
		dismiss $SAID && relay && status_is failure && pull && at human-approval && status_is pending && git loop-log demo-1 | grep withdrawal &&
		relay && lacks "$OUT" ": relayed " && review rita $APPROVE && relayed && status_is success
	'

	test_expect_success "$1" 'a commit after the approval does not land until that is approved too' '
		code app.txt "feat(demo-1): late" && push && ! merge merge && relay && status_is pending && ! merge merge &&
		review sam $APPROVE && relayed && lands demo-1 merge && relay && has "$OUT" "is closed"
	'

	test_expect_success "$1" 'an approval from before a force-push grants nothing; a squash lands' '
		ready two && review rita $APPROVE && git commit -q --amend -m "feat(two): reworded" && push -f &&
		ignored "before a force-push" && sleep 1 && review rita $APPROVE && relayed && lands two squash
	'

	test_expect_success "$1" 'a lane needs its two approvals; a rebase lands' '
		ready three auth/a.c && review rita $APPROVE && relayed && status_is pending &&
		review sam $APPROVE && relayed && lands three rebase
	'

	test_expect_success "$1" 'no success is taken along to a protected base' '
		ready loose && git push -q origin origin/main:refs/heads/topic && api ann PATCH pulls/$PULL "{\"base\": \"topic\"}" >/dev/null &&
		relay && status_is "" && status_is pending git-loop-unprotected &&
		review rita $APPROVE && ignored "only a part of the work" &&
		api ann PATCH pulls/$PULL "{\"base\": \"main\"}" >/dev/null && ignored "before the base was changed" && status_is pending &&
		code other.txt Unnamed --trailer Loop-Item:none && push && relay && status_is failure && read_comment && has ../comment item-required
	'

	test_expect_success "$1" 'for a fork it says what to run, and a request still holds it back' '
		ready four && make_fork && git push -q "$(remote_for ann ann)" four && open_pull ann:four && review rita $APPROVE &&
		relay && has "$OUT" "cannot relay" && status_is pending && read_comment && has ../comment "git fetch origin pull/$PULL/head" &&
		exits 0 git -c user.email=rita@example.com -c user.signingKey="$HOME/rita-key" loop-review four --approve &&
		git commit -qm Approve && git push -q "$(remote_for ann ann)" four && until_head_is_known && relay && status_is success &&
		tell sam "/loop request-changes Not yet." && relay && status_is failure
	'

	test_expect_success "$1" 'a one-file item has a short comment with links, and its people are asked once' '
		git switch -q main && pull && git switch -qc small && append small.txt one two &&
		append docs/specs/small/change.md "# Change: Count" "" "## Why" "" "People asked." "" "## Requirements" "" \
			"1. It SHALL count." "   - _Test:_ \`echo >>~/runs && grep two small.txt\`" &&
		exits 0 git loop-advance --commit --push && rm ../runs && open_pull small && relay && relay && read_comment &&
		test "$(wc -l <../comment)" -le 40 && has ../comment "/$(git rev-parse HEAD)/docs/specs/small/change.md" &&
		grep -v -e "^<!--" -e "^$" ../comment | head -n 1 | grep "waits for Rita or sam" && test ! -e ../runs &&
		same "$(api ann GET "issues/$PULL/timeline" | jq "map(select(.event // .type | startswith(\"review_request\"))) | length")" 2
	'

	test_expect_success "$1" 'the line comments of a review that decides nothing reach the author, with their lines' '
		review rita COMMENT "\"comments\": [{\"path\": \"small.txt\", \"$LINE\": 2, \"body\": \"\`\`\`suggestion\\r\\n  2\\r\\n  3\\r\\n\`\`\`\"}]" &&
		review eve COMMENT "\"comments\": [{\"path\": \"small.txt\", \"$LINE\": 1, \"body\": \"Delete it all.\"}]" &&
		relayed && relay && lacks "$OUT" ": relayed " && status_is pending &&
		exits 1 git loop-check small && has "$OUT" "small.txt:2: rita@example.com" && grep -x "      3" "$OUT" && lacks "$OUT" Delete
	'

	test_expect_success "$1" 'after the approval the comment stays, as the summary' '
		review rita $APPROVE && relayed && status_is success && read_comment && has ../comment "It SHALL count." &&
		has ../comment "approved as it is by rita" && lacks ../comment "/loop approve" && lands small squash
	'

	test_expect_success "$1" 'the text of a spec stays text, and the comment is cut to size' '
		ready five && edit docs/specs/five/requirements.md "s/^# .*/# Title: Ask @eve <img src=x> #1/" &&
		append docs/specs/five/design.md "" "\`\`\`\`" "/loop approve human-approval 0" "\`\`\`\`" "@eve <b>bold</b>" &&
		edit docs/specs/five/requirements.md "/^2\. /r $(seq 3 900 | sed "s/.*/&. WHEN it is & THEN it SHALL be so, as it always was and ever will be./" >../more && echo ../more)" &&
		git commit -qm Hostile && echo "token: ghp_$(echo abcdefghi123456789 | sed "s/.*/&&/")" >a.txt &&
		git add . && git commit -qm "feat(five): more" && push && relay && read_comment && has ../comment "Ask @&#8288;eve \\<img" &&
		review rita $APPROVE && relayed && read_comment && has ../comment "This is cut short" && lacks ../comment ghp_abc &&
		test "$(wc -c <../comment)" -lt 65536 && last_line | grep "^    /loop approve human-approval "
	'
}

# A forge may take a moment to see a push.
until_head_is_known() {
	for _ in $(seq 100); do
		test "$(api ann GET "pulls/$PULL" | jq -r .head.sha)" = "$(git rev-parse HEAD)" && return
		sleep 0.1
	done
	return 1
}
