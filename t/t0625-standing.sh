#!/bin/sh
test_description='a seeded walk: all commands agree on where work stands, and the next steps land it'
. "$(dirname "$0")/lib.sh"

need python3

# Each of five seeds in a row has another policy. docs/building.md says how to walk longer.
for seed in ${LOOP_SEEDS:-2 3}; do
	test_expect_success PYTHON3 "seed $seed" '
		mkdir "$HOME/$seed" && cd "$HOME/$seed" &&
		python3 "$TEST_DIR/data/wander.py" $seed ${LOOP_STATES:-8}
	'
done

test_done
