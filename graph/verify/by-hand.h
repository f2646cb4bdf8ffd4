/* Who may pass by hand an activity that has a command. */
#ifndef LOOP_GRAPH_VERIFY_BY_HAND_H
#define LOOP_GRAPH_VERIFY_BY_HAND_H

#include "graph/verify/verification.h"

/* An approver's record overrides the command. Anybody else's is refused, or warned about. */
int by_hand_check(struct test_run *run, struct session *session);

#endif
