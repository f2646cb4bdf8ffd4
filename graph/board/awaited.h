/* Whom a work item waits for, as far as the push gate would say. */
#ifndef LOOP_GRAPH_BOARD_AWAITED_H
#define LOOP_GRAPH_BOARD_AWAITED_H

#include "graph/push/outlook.h"

enum awaited_role {
	AWAITS_AUTHOR,
	AWAITS_APPROVER,
};

struct awaited {
	enum awaited_role role;
	int32_t gate;          /* at which an approver is awaited */
	bool for_new_code;     /* the item is complete, and its approvals do not cover its code */
	struct strings people; /* the approvers who could help; none if the policy lets anybody */
	bool is_me;            /* of an approver: that person could help */
};

/* `me` may be NULL. Unless `has_work`, a complete item is taken to have no code that has yet to
 * land. */
int awaited_find(struct awaited *out, struct outlook *outlook, const char *me, bool has_work);
/* What to type next, unless the item is complete and nobody is awaited. */
struct strings awaited_advice(const struct awaited *awaited, struct item *item);

#endif
