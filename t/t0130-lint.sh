#!/bin/sh
# shellcheck disable=SC2016 # backticks are Markdown
test_description='secrets, their dummies, and links'
. ./lib.sh
. "$TEST_DIR/data/edits.sh"

# Put together here so that this file holds no credential.
random=q7Rw2LmZ9xKd4TnB8vHc3JpY6sGf1WaE5uNo
token=ghp'_'$random
says() { gate design "$1" "$2" append design.md "\n$3\n"; }

says secret 'a token in a comment' "<!-- $token -->"
says secret 'a token in an address' "https://ada:$token@example.com/"
says secret 'a token in review comments' "## Review comments\n\n$token"
says secret 'a key in JSON' "{\"SecretAccess""Key\": \"$random/k2P\"}"
says secret 'a private key' "-----BEGIN RSA PRIVATE"" KEY-----\n$random"
says secret 'a token that ends a long word of its prefix' "$(seq 999 | sed s/.*/glpat-/ | tr -d '\n')$random"
says secret 'a JSON web token' "eyJhbGciOiJIUzI1NiJ9.ey""JzdWIiOiJhZGEifQ.$random."
says pass 'a JSON web token without a signature' "eyJhbGciOiJIUzI1NiJ9.ey""JzdWIiOiJhZGEgYW5kIGJvYiBhbmQgY3kifQ."
says pass 'the header of a key, mentioned' 'Look for `-----BEGIN PRIVATE'' KEY-----` in logs.'
says pass 'a row of x' 'ghp''_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'
says pass 'an example key' 'AKIA''IOSFODNN7EXAMPLE'
says pass 'your key here' 'sk-ant''-api03-your-key-goes-here-and-nowhere-else'
says pass 'YOUR_KEY_HERE' 'glpat''-YOUR_gitlab_TOKEN_GOES_HERE'

gate design secret 'a token in a diagram label' replace design.md argument] "$token]"
test_expect_success 'the finding does not repeat the value' "! grep $random out"

says pass 'links' '[a](tasks.md#top) [b](<tasks.md>) `[c](code.md)` [d](gone.md) [e](mailto:a@b)'
test_expect_success 'only the dangling link is reported' '
	grep link-broken out | cut -f 4,8 >actual &&
	printf "warning\tgone.md\n" >expect &&
	test_cmp expect actual
'

test_done
