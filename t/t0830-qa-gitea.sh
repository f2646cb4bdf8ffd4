#!/bin/sh
test_description='a QA plan against a real Gitea: all that is true passes, and nothing that is false'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-gitea.sh"

need gitea chromedriver python3 curl
HERE=GITEA,CHROMEDRIVER,PYTHON3,CURL PLAN=docs/testing/plans/2026-02-03-gitea-test-plan.md
# A browser's socket needs a short path.
export TMPDIR=/tmp QA_PASSWORD=secret-1 QA_BASIC=dGVhbTpzZWNyZXQtMQ==

# plan true|false: stages the plan with those expectations.
plan() {
	mkdir -p "${PLAN%/*}" && python3 - "$TEST_DIR/data/gitea-plan.md" "$1" "$PORT" >$PLAN <<-\EOF && git add $PLAN
		import re, sys
		path, side, port = sys.argv[1:]
		text = re.sub("«(.*?)¦(.*?)»", r"\1" if side == "true" else r"\2", open(path, encoding="utf-8").read())
		text = text.replace("@TAG@", "(unverified — confirm at run time)").replace("@RUN@", side + "-run")
		sys.stdout.buffer.write(text.replace("@PORT@", port).encode())
	EOF
}

# statuses: how many checks of the last run have each.
statuses() {
	jq -r '[.[].checks[].status] | group_by(.) | map("\(length) \(.[0])") | join(", ")' "$OUT"
}

has_no_secret() {
	! grep -rE --include="*.md" --include=out "[0-9a-f]{40}|$QA_PASSWORD|$QA_BASIC" "$OUT" docs/testing/reports
}

test_expect_success $HERE 'set up a repository with one issue' '
	start_gitea && new_repo &&
	api team POST /user/repos "{\"name\": \"app\"}" >/dev/null &&
	api team POST issues "{\"title\": \"Buy milk\"}" >/dev/null
'

test_expect_success $HERE 'lint has nothing to say, and every check passes' '
	plan true && exits 0 git loop-qa lint && lacks "$OUT" "[qa-" &&
	exits 0 git loop-qa run $PLAN --format json --timeout 20 &&
	same "$(statuses)" "30 PASS" && has_no_secret
'

test_expect_success $HERE 'with each expectation made false, none does' '
	plan false &&
	exits 1 git loop-qa run $PLAN --format json --timeout 5 &&
	same "$(statuses)" "26 FAIL, 4 SKIP" && has_no_secret
'

test_done
