/* Chromium, over W3C WebDriver and through curl. */
#ifndef LOOP_QA_WEBDRIVER_H
#define LOOP_QA_WEBDRIVER_H

#include "common/text/json.h"

struct webdriver {
	struct ctx *ctx;
	const char *url;     /* of the driver */
	const char *session; /* NULL while there is none */
	uint32_t timeout_s;  /* for loading a page */
	/* Of the last call that failed, such as "no such alert"; "" if the driver did not say. */
	const char *code;
};

/* Starts the chromedriver on PATH. It ends, with all it has started, when `ctx` or this process
 * does. */
int webdriver_start(struct webdriver *driver);
/* A browser with a new profile, which can reach only that host. */
int webdriver_open_session(struct webdriver *driver, const char *host);
void webdriver_close_session(struct webdriver *driver);
/*
 * A command of the session, such as "/url". It is a POST of `body`, which this releases, or a GET
 * if that is NULL. *out, if it is wanted, lives as long as `scratch`.
 */
int webdriver_call(json_t **out, struct webdriver *driver, struct ctx *scratch, const char *command,
		   json_t *body);
/* The command "/element/<id>/<action>" for an element that a script has returned; NULL if it is
 * none. */
const char *webdriver_element_command(struct ctx *ctx, json_t *element, const char *action);

#endif
