# shellcheck shell=sh
# Helpers for the tests of git loop-verify. Sourced after lib.sh.

PLAN=$ITEM/testing-plan.md EVIDENCE=$ITEM/evidence/verification.md

# planned <environment> <what T1 runs> <what T2 runs>: committed, and not yet approved.
planned() {
	new_repo && { test -z "${POLICY-}" || policy "$POLICY"; } && code base Base && new_item &&
		rm -f ../marks && cat >"$PLAN" <<-EOF &&
		---
		status: approved
		---
		# Plan

		## Test matrix

		| # | Type | Applies? | Scope | Where it runs |
		| --- | --- | --- | --- | --- |
		| T1 | Unit | yes | R1.1, see \`design.md\` | $2 |
		| T2 | Unit | yes | R1.2 | $3 |

		## Verification environment

		$1

		## Evidence plan

		Output.

		## Verification activities

		- [ ] T1: one
		- [x] T2: two

		## Verification results

		_Not yet executed._
	EOF
		git add "$PLAN" && code app Code && exits 0 git loop-select demo-1 --all
}

approved() {
	planned "$@" && approve && approve
}

ticks() {
	same "$(sed -n 's/^- \[\(.\)\] T.*/\1/p' "$PLAN" | tr -d '\n')" "$1"
}

# activities <line>...: an approved plan with these in place of its own.
activities() {
	planned "${ENVIRONMENT:-None.}" "\`true\`" "\`true\`" && printf '%s\n' "$@" >../lines &&
		edit "$PLAN" "/^- \[ \] T1/d; /^- \[x\] T2/{r ../lines
d;}" && approve && approve
}

# cites <row> <requirement> <tests>: adds a trace table to the plan.
cites() {
	printf '## Scenarios & requirement trace\n\n| Row | Requirements | Case |\n|-|-|-|\n| %s | %s | %s |\n\n' "$@" >../lines &&
		edit "$PLAN" '/^# Plan/r ../lines'
}

# subjects <rule>: of its findings, sorted.
subjects() {
	verdict "[.nodes[].findings[] | select(.rule == \"$1\") | .subject] | unique | join(\" \")"
}

# suite: T1 runs the script ../suite, and may write out/*.xml.
suite() {
	planned "- **Reports:** \`out/**/*.xml\`" "\`sh ../suite\`" "\`true\`" && { test $# = 0 || cites T1 R1.1 "$1"; } &&
		code .gitignore out && approve && approve && mkdir -p out/deep
}

# gives <status> <text>: with the script on standard input, verify exits so and says that.
gives() {
	cat >../suite && exits "$1" git loop-verify demo-1 --only T1 && has "$OUT" "$2"
}
