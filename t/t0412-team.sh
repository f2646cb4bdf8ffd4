#!/bin/sh
test_description='a seeded model of a team: no tampered push lands, and no honest one is refused'
. "$(dirname "$0")/lib.sh"

need python3 ssh-keygen

# Even seeds require an item. docs/building.md says how to play longer.
for seed in ${LOOP_SEEDS:-1 2 3}; do
	test_expect_success PYTHON3,SSH_KEYGEN "seed $seed" '
		mkdir "$HOME/$seed" && cd "$HOME/$seed" &&
		python3 "$TEST_DIR/data/team.py" $seed ${LOOP_PUSHES:-40}
	'
done

test_done
