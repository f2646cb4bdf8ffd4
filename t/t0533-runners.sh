#!/bin/sh
test_description='the closing lines of real test runners'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need pytest-3 python3 go cargo node jest vitest prove mocha gotestsum

# runner <command that runs no test> <command that runs one>: in ../own, as it is now.
runner() {
	echo "cd ../own && { $1; exit 0; }" | gives 1 tests-none && echo "cd ../own && $2" | gives 0 "pass  T1"
}

# hides <command whose tests fail>
hides() {
	echo "cd ../own && $1 2>&1 | cat" | gives 1 status-masked
}

own() {
	mkdir -p "../own/$(dirname "$1")" && printf '%b\n' "$2" >"../own/$1"
}

test_expect_success 'set up for real runners' '
	suite && own bad.py "import unittest\nclass T(unittest.TestCase):\n def test_bad(s): s.fail()" &&
	own test_a.py "import unittest\nclass T(unittest.TestCase):\n def test_one(s): pass\n @unittest.skip(\"\")\n def test_off(s): pass"
'

test_expect_success PYTEST_3 pytest '
	runner "pytest-3 -k absent" pytest-3 && runner "pytest-3 -q -k off" "pytest-3 -q" &&
	runner "mkdir -p empty && pytest-3 --color=yes empty" "pytest-3 --color=yes" &&
	runner "pytest-3 --co -q" pytest-3 && hides "pytest-3 bad.py"
'

test_expect_success PYTHON3 unittest '
	runner "python3 -m unittest -k absent" "python3 -m unittest" &&
	runner "python3 -m unittest -k off" "python3 -m unittest -v" && hides "python3 -m unittest bad"
'

test_expect_success GO 'go test' '
	own go.mod "module m" && own none/n.go "package n" &&
	own m_test.go "package m\nimport \"testing\"\nfunc TestA(t *testing.T) {}" &&
	runner "go test -run absent ./..." "go test ./..." && runner "go test -run absent" "go test -v" &&
	runner "go test -json -run absent ./..." "go test -json ./..." && has "$OUT" "an exit status only" &&
	own skip/s_test.go "package s\nimport \"testing\"\nfunc TestOff(t *testing.T) { t.Skip() }\nfunc TestOn(t *testing.T) {}" &&
	runner "go test -v -run Off ./skip" "go test -v ./skip" && runner "go test -json -run Off ./skip" "go test -json ./skip" &&
	own none/n_test.go "package n\nimport \"testing\"\nfunc TestA(t *testing.T) { t.Fail() }" && hides "go test ./..." &&
	hides "go test -json ./..."
'

test_expect_success GOTESTSUM gotestsum '
	runner "gotestsum -- -run absent ." "gotestsum -- ."
'

# Some installations of cargo work only with the home of their owner.
test_have_prereq CARGO && cargo --version >/dev/null 2>&1 && test_set_prereq RUST
test_expect_success RUST cargo '
	own Cargo.toml "[package]\nname = \"m\"\nversion = \"0.1.0\"\n[workspace]" && own src/lib.rs "#[test]\nfn one() {}" &&
	runner "cargo test --offline absent" "cargo test --offline" &&
	own src/lib.rs "#[test]\nfn one() { panic!() }" && hides "cargo test --offline"
'

test_expect_success NODE node '
	own n/a.test.js "const t = require(\"node:test\"); t.describe(\"s\", () => { t.it(\"one\", () => {}); t.it.skip(\"off\"); });" &&
	own n/none.js "const t = require(\"node:test\"); t.describe(\"s\", () => { t.it.skip(\"off\"); });" &&
	for reporter in tap spec; do
		runner "node --test-reporter=$reporter n/none.js" "node --test-reporter=$reporter n/a.test.js" || return 1
	done && own n/bad.js "require(\"node:test\")(\"a\", () => { throw 1; });" && hides "node --test-reporter=spec n/bad.js"
'

test_expect_success 'set up for Jest and Vitest' '
	own k/package.json "{}" && own k/a.test.js "test(\"bad\", () => { throw 1; });" &&
	own j/package.json "{}" && own j/a.test.js "test(\"one\", () => {}); test.skip(\"off\", () => {});"
'

test_expect_success JEST Jest '
	runner "cd j && jest -t absent" "cd j && jest" && runner "cd j && jest absent" "cd j && jest --colors" &&
	hides "cd k && jest"
'

test_expect_success VITEST Vitest '
	runner "cd j && vitest run --globals -t absent" "cd j && vitest run --globals" &&
	runner "cd j && vitest run absent" "cd j && vitest run --globals --reporter=tap" &&
	hides "cd k && vitest run --globals"
'

test_expect_success MOCHA mocha '
	own m.js "it(\"one\", () => {}); it.skip(\"off\", () => {});" && own bad-m.js "it(\"bad\", () => { throw 1; });" &&
	runner "mocha -g absent m.js" "mocha m.js" && runner "mocha -g off m.js" "mocha --color m.js" &&
	has "$OUT" "a count of tests; 1 passed" && hides "mocha m.js bad-m.js"
'

test_expect_success PROVE prove '
	own none.t "print \"1..0 # SKIP\\\\n\"" && own one.t "print \"1..1\\\\nok 1\\\\n\"" &&
	runner "prove none.t" "prove none.t one.t" &&
	own bad.t "exit 1" && hides "prove one.t bad.t" && runner "prove -v none.t" "prove -v one.t one.t"
'

test_done
