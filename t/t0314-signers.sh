#!/bin/sh
test_description='who somebody is: keys as git finds them, allowed_signers, and .mailmap'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

need ssh-keygen

signed() {
	new_key mine && new_key ca && new_repo && new_item && git config user.signingKey "$HOME/mine" &&
		exits 0 git loop-init --sign
}

signers() {
	printf '%s\n' "$@" | sed "s|KEY|$(cat "$HOME/mine.pub")|; s|AUTHORITY|$(cat "$HOME/ca.pub")|" >.the-loop/allowed_signers &&
		git add .the-loop
}

test_expect_success SSH_KEYGEN 'set-up' '
	signed && GIT_COMMITTER_DATE=2026-06-01T12:00:00Z exits 0 git loop-select demo-1 --all
'

while IFS='~' read -r line problem; do
	test_expect_success SSH_KEYGEN "$line: ${problem:-good}" '
		signers "# A comment" "$line" && for zone in UTC-13 UTC+11; do
			rm -rf .git/loop/verified && TZ=$zone git loop-check demo-1 --node phase-selection >../said
			test $? = "$(test -z "$problem"; echo $?)" && has ../said "$problem" || return 1
		done
	'
done <<-\EOF
	Approver@Example.com KEY~
	a@example.com,approver@example.com KEY~
	*@example.com KEY~
	*@example.org KEY~has no key for
	!Approver@example.com,*@example.com KEY~has no key for
	approver@example.com AUTHORITY~not by a key
	approver@example.com namespaces="git,git-loop" KEY~
	approver@example.com namespaces="git" KEY~needs git-loop among
	approver@example.com valid-after="202606011100",valid-before="202606011300" KEY~
	approver@example.com valid-after="202606011300" KEY~was not valid
	approver@example.com valid-before="202606011100" KEY~was not valid
EOF

test_expect_success SSH_KEYGEN 'init adds a line only if none takes the key' '
	signers "*@example.com KEY" && exits 0 git loop-init --sign && test "$(wc -l <.the-loop/allowed_signers)" -eq 1 &&
	signers "approver@example.com namespaces=\"git\" KEY" && exits 0 git loop-init --sign && node_is phase-selection pass
'

test_expect_success SSH_KEYGEN 'a certificate is good for its own principal' '
	signed && signers "*@example.com cert-authority AUTHORITY" && git config user.signingKey "$HOME/mine-cert.pub" &&
	ssh-keygen -q -s ../ca -I id -n other@example.com ../mine.pub && exits 1 git loop-select demo-1 --all &&
	ssh-keygen -q -s ../ca -I id -n approver@example.com ../mine.pub && exits 0 git loop-select demo-1 --all &&
	node_is phase-selection pass && rm ../mine-cert.pub
'

test_expect_success SSH_KEYGEN 'somebody with a GPG key is told of loop.signingKey' '
	signed && git config user.signingKey 3AA5C34371567BD2 && exits 1 git loop-select demo-1 --all &&
	has "$ERR" loop.signingKey && git config loop.signingKey "~/mine" && exits 0 git loop-select demo-1 --all
'

test_expect_success SSH_KEYGEN 'gpg.ssh.program is called as git calls it, with the key of defaultKeyCommand' '
	signed && git config --unset user.signingKey && git config gpg.format ssh &&
	git config gpg.ssh.defaultKeyCommand "sed s/^/key::/ ../mine.pub" && git config gpg.ssh.program "$HOME/vault" &&
	cat >../vault <<-\EOF && chmod +x ../vault &&
	#!/bin/sh
	grep -qF "$(cut -d" " -f2 "$HOME/mine.pub")" "$6" || exit 1
	for file; do :; done
	exec ssh-keygen "$1" "$2" "$3" "$4" "$5" "$HOME/mine" "$file" </dev/null
	EOF
	git commit -qS -m Specs && exits 0 git loop-select demo-1 --all && node_is phase-selection pass &&
	git config gpg.ssh.program false && exits 2 git loop-review demo-1 --approve && has "$ERR" "cannot sign"
'

test_expect_success SSH_KEYGEN 'a pattern lets only an approver change the settings' '
	for case in "0 *@example.com" "1 !approver@example.com,*@example.com" "1 other@example.com"; do
		hosted "signatures: true" "approvers: [approver@example.com]" && git config gpg.format ssh &&
		git config user.signingKey "$HOME/mine" && signers "${case#? } KEY" && git commit -qm Keys && git push -q --no-verify &&
		code .the-loop/policy.yaml "strict: true" -S && judged ${case%% *} "" main main || return 1
	done
'

test_expect_success SSH_KEYGEN 'no push leaves the approvers without a key' '
	hosted && git config gpg.format ssh && git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign &&
	record && git push -q && for line in "approver@example.com ssh-ed25519" "other@example.com KEY"; do
		signers "$line" && git commit -qS -m Keys && refused policy-invalid main main || return 1
	done && signers garbage "*@example.com namespaces=\"git,git-loop\" KEY" && git commit -qS -m Keys && passes main main
'

mapped() {
	hosted "approvers: [approver@example.com, b@example.com]" "$@" &&
		code .mailmap "Approver <Approver@example.com> <Home@example.org>" && git push -q
}

test_expect_success '.mailmap makes one person of two addresses' '
	mapped "gates: {requirements-approval: {approvals: 2}, design-approval: {notAuthor: true}}" &&
	git config user.email home@example.org && git switch -qc demo-1 && new_item && git commit -qm Specs &&
	exits 0 git loop-select demo-1 --all && approve &&
	git config user.email approver@example.com && { git loop-review demo-1 --approve; at requirements-approval; } &&
	git config user.email b@example.com && approve && at design-approval &&
	git config user.email approver@example.com && { git loop-review demo-1 --approve; at design-approval; }
'

test_expect_success 'a record by the other address counts only by the .mailmap of the remote, and without signatures' '
	hosted && git config user.email home@example.org && new_item && exits 1 git loop-select demo-1 --all &&
	append .mailmap "<approver@example.com> <home@example.org>" && exits 0 git loop-select demo-1 --all && git commit -qm Specs &&
	refused record-invalid main main && edit .the-loop/policy.yaml "s/signatures: false/signatures: true/" &&
	exits 1 git loop-check demo-1 && has "$OUT" "is not an approver"
'

test_expect_success SSH_KEYGEN 'but turning them on does not void it' '
	git checkout -q HEAD -- .the-loop && git config user.email approver@example.com &&
	git config user.signingKey "$HOME/mine" && exits 0 git loop-init --sign && node_is phase-selection pass
'

test_done
