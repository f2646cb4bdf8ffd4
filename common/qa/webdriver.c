#include "common/qa/webdriver.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/http/http.h"
#include "common/os/shell.h"

#define START_TIMEOUT_MS 30000
#define SPARE_S 60 /* beyond the time for a page, so that the driver answers first */
#define ANNOUNCEMENT "started successfully on port "
#define ELEMENT_KEY "element-6066-11e4-a52e-4f735466cecf"

/* It waits for the end of its input, which comes however this process ends. */
#define WATCHDOG "read -r _; kill -s KILL -- \"-$1\"; rm -rf \"$2\" || rm -rf \"$2\""

struct started_driver {
	struct process driver, watchdog;
};

static void stop(void *data)
{
	struct started_driver *started = data;

	if (started->watchdog.pid)
		process_wait(&started->watchdog);
	kill(-started->driver.pid, SIGKILL);
	process_wait(&started->driver);
}

static int read_port(struct webdriver *out, const struct process *driver)
{
	const uint64_t deadline = clock_ms() + START_TIMEOUT_MS;
	struct buf said = BUF(out->ctx);

	while (clock_ms() < deadline && !shell_interruption()) {
		struct pollfd ready = { .fd = driver->fds[1], .events = POLLIN };
		const char *port;
		ssize_t got;

		if (poll(&ready, 1, 100) <= 0)
			continue;
		got = read(ready.fd, buf_reserve(&said, 1024), 1024);
		if (got <= 0)
			break;
		said.n += (size_t)got;
		port = strstr(buf_text(&said), ANNOUNCEMENT);
		if (port && strchr(port, '\n')) {
			out->url = ctx_format(out->ctx, "http://127.0.0.1:%lu",
					      strtoul(port + strlen(ANNOUNCEMENT), NULL, 10));
			return 0;
		}
	}
	return fail(out->ctx, "chromedriver did not start: %s",
		    span_excerpt(out->ctx, buf_span(&said), 200));
}

int webdriver_start(struct webdriver *driver)
{
	struct ctx *ctx = driver->ctx;
	struct started_driver *started = NEW(ctx, struct started_driver);
	const char *temporary = getenv("TMPDIR");
	/* Chromium makes a socket below it, whose path must be short. */
	char *profiles = ctx_format(
		ctx, "%s/loopXXXXXX",
		temporary && *temporary == '/' && strlen(temporary) < 40 ? temporary : "/tmp");

	if (!program_find(ctx, "chromedriver"))
		return fail(
			ctx,
			"chromedriver is not on PATH; install the package chromium-driver, or set loop.qa.webdriver");
	if (!mkdtemp(profiles))
		return fail(ctx, "cannot make '%s': %s", profiles, strerror(errno));
	started->driver = (struct process){ .streams = { STREAM_NULL, STREAM_PIPE, STREAM_NULL },
					    .own_group = true };
	started->watchdog = (struct process){ .streams = { STREAM_PIPE, STREAM_NULL, STREAM_NULL },
					      .own_group = true };
	strings_add_all(ctx, &started->driver.argv, "chromedriver", "--port=0", NULL);
	strings_add(ctx, &started->driver.env, ctx_format(ctx, "TMPDIR=%s", profiles));
	if (process_start(&started->driver, ctx) < 0) {
		rmdir(profiles);
		return -1;
	}
	ctx_defer(ctx, stop, started);
	strings_add_all(ctx, &started->watchdog.argv, "sh", "-c", WATCHDOG, "sh",
			ctx_format(ctx, "%d", (int)started->driver.pid), profiles, NULL);
	return process_start(&started->watchdog, ctx) < 0 ? -1
							  : read_port(driver, &started->driver);
}

static int send_command(json_t **out, struct webdriver *driver, struct ctx *scratch,
			const char *verb, const char *path, json_t *body)
{
	const struct request request = {
		.verb = verb,
		.target = span_of(ctx_format(scratch, "%s%s", driver->url, path)),
		.payload = body ? span_of(json_text(scratch, json_own(scratch, body)))
				: (struct span){ 0 }
	};
	const struct response response = http_send(scratch, &request, driver->timeout_s + SPARE_S);
	json_t *reply = json_own(
		scratch, json_loadb(response.body.p, response.body.n, JSON_ALLOW_NUL, NULL));
	const char *code = json_text_at(reply, "value.error"),
		   *message = json_text_at(reply, "value.message");

	driver->code = ctx_strdup(driver->ctx, code ? code : "");
	if (out)
		*out = json_object_get(reply, "value");
	if (response.failure)
		return fail(driver->ctx, "the WebDriver does not answer: %s", response.failure);
	if (message && code)
		return fail(driver->ctx, "%.*s", (int)strcspn(message, "\n"), message);
	return reply && str_eq(response.status, "200")
		       ? 0
		       : fail(driver->ctx, "what answers at %s is no WebDriver, or said too much",
			      driver->url);
}

int webdriver_open_session(struct webdriver *driver, const char *host)
{
	struct ctx *ctx = driver->ctx;
	struct strings options = strings_split(
		ctx,
		span_of("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
			"--disable-component-update --disable-sync --disable-crash-reporter --no-proxy-server --window-size=1280,900"),
		' ');
	json_t *session;

	strings_add(ctx, &options,
		    ctx_format(ctx, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE %s", host));
	if (geteuid() == 0) /* Chromium does not start otherwise */
		strings_add(ctx, &options, "--no-sandbox");
	if (send_command(&session, driver, ctx, "POST", "/session",
			 json_pack("{s:{s:{s:s,s:{s:I},s:{s:o,s:{s:i}}}}}", "capabilities",
				   "alwaysMatch", "unhandledPromptBehavior", "ignore", "timeouts",
				   "pageLoad", (json_int_t)driver->timeout_s * 1000,
				   "goog:chromeOptions", "args", json_from_list(&options), "prefs",
				   "download_restrictions", 3)) < 0)
		return -1;
	driver->session = json_text_at(session, "sessionId");
	return driver->session ? 0 : fail(ctx, "the WebDriver made no session");
}

void webdriver_close_session(struct webdriver *driver)
{
	if (driver->session)
		send_command(NULL, driver, driver->ctx, "DELETE",
			     ctx_format(driver->ctx, "/session/%s", driver->session), NULL);
	driver->session = NULL;
}

int webdriver_call(json_t **out, struct webdriver *driver, struct ctx *scratch, const char *command,
		   json_t *body)
{
	return send_command(out, driver, scratch, body ? "POST" : "GET",
			    ctx_format(scratch, "/session/%s%s", driver->session, command), body);
}

const char *webdriver_element_command(struct ctx *ctx, json_t *element, const char *action)
{
	const char *id = json_string_value(json_object_get(element, ELEMENT_KEY));

	return id ? ctx_format(ctx, "/element/%s/%s", id, action) : NULL;
}
