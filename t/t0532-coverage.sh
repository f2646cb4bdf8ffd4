#!/bin/sh
test_description='added lines that no test executed'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need jest go
pytest-3 --help 2>/dev/null | grep -q cov-report && test_set_prereq COVERAGE

# measured <reports> <command>: row T1 runs that, on code that is then staged.
measured() {
	planned "- **Reports:** \`$1\`" "\`$2\`" "\`true\`" && approve && approve && code .gitignore "$(printf "out\n.coverage\n.pytest_cache\n__pycache__")"
}

# uncovered <wanted>
uncovered() {
	exits 0 git loop-advance demo-1 --commit && cp "$OUT" ../said && exits 0 git loop-review demo-1 --format json &&
		same "$(jq -r '[.uncovered[] | "\(.path):\(.line)"] | join(" ")' "$OUT")" "$1"
}

for format in lcov xml; do
	test_expect_success COVERAGE "coverage.py, as $format" '
		measured out/report "pytest-3 --cov=lib --cov-report=$format:out/report" &&
		append lib/sign.py "def sign(n):" "    if n < 0:" "        return -1" "    return 1" && append sign.py "x = 1" &&
		append test_sign.py "from lib.sign import sign" "def test_sign(): assert sign(2) == 1" &&
		uncovered lib/sign.py:3 && exits 0 git loop-review demo-1 && has "$OUT" "lib/sign.py:3: no test executed the added line 3"
	'
done

for format in lcovonly cobertura; do
	test_expect_success JEST "Jest, as $format, in a folder of its own" '
		measured "web/out/*" "cd web && jest --coverage --coverageReporters=$format --coverageDirectory=out" &&
		append web/package.json {} && append sign.js "0" &&
		append web/sign.js "module.exports = n => {" "  if (n < 0)" "    return -1;" "  return 1;" "};" &&
		append web/sign.test.js "test(\"it\", () => expect(require(\"./sign\")(2)).toBe(1));" && uncovered web/sign.js:3
	'
done

test_expect_success GO "Go's profile, whose paths start with the module" '
	measured out "go test -coverprofile=out ./..." && append go.mod "module example.com/m" &&
	append a/sign.go "package a" "func Sign(n int) int {" "if n < 0 {" "// Below." "return -1" "}" "return 1" "}" &&
	append a/sign_test.go "package a" "import \"testing\"" "func TestSign(t *testing.T) { Sign(2) }" && uncovered a/sign.go:5
'

# reported <text of the report>...
reported() {
	measured "out/*" "mkdir -p out && cp ~/report-* out" && append a.sh one two three && rm -f ../report-* &&
		for text; do printf '%b' "$text" >"$(mktemp ../report-XXXXXX)" || return; done
}

test_expect_success 'a line counts as executed if any report has it so, however the file was saved' '
	reported "\0357\0273\0277SF:/in/a/container/a.sh\r\nDA:1,0\r\nDA:2,0\r\nDA:3,0\r\n" "SF:./a.sh\nDA:1,0\nDA:2,4\nDA:3,0\n" &&
	uncovered "a.sh:1 a.sh:3"
'

test_expect_success 'a report that matches no path, is broken or has entities says so, and blocks nothing' '
	for case in "matches no path|SF:b.sh\nDA:1,0\n" "matches no path|" "is no Cobertura report|<coverage><class" \
		"entities are not read|<!DOCTYPE coverage [<!ENTITY a \"b\">]><coverage/>"; do
		reported "${case#*|}" && uncovered "" && has ../said "${case%|*}" && has "$OUT" "${case%|*}" || return 1
	done
'

test_expect_success 'the lines follow a rename and an edit on main' '
	reported "SF:app.txt\nDA:1,1\nDA:31,0\n" && seq 30 >app.txt && git add . &&
	git commit -q --no-verify -m Old && git switch -qc demo-1 && append app.txt new && uncovered app.txt:31 &&
	git switch -q main && git mv app.txt main.txt && edit main.txt "1i top" && git commit -q --no-verify -m Move &&
	git switch -q demo-1 && git rebase -q main && uncovered main.txt:32
'

test_done
