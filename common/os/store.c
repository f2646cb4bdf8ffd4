#include "common/os/store.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/os/file.h"

#define LOCK_PAUSE_MS 10
#define LOCK_QUIET_MS 1000 /* a longer wait is told of */

int dir_make(struct ctx *ctx, const char *path)
{
	if (!*path || !mkdir(path, 0777) || errno == EEXIST)
		return 0;
	if (errno == ENOENT && dir_make(ctx, path_dir(ctx, path)) == 0 &&
	    (!mkdir(path, 0777) || errno == EEXIST))
		return 0;
	return fail(ctx, "cannot make the folder '%s': %s", path, strerror(errno));
}

static int cannot_write(struct ctx *ctx, const char *path, const char *litter)
{
	ctx_set_error(ctx, FAILURE_TROUBLE, "cannot write '%s': %s", path, strerror(errno));
	if (litter)
		unlink(litter);
	return -1;
}

static int create(struct ctx *ctx, const char *path, struct span data, mode_t mode, bool flush)
{
	int fd, rc;

	unlink(path);
	fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	if (fd < 0)
		return cannot_write(ctx, path, NULL);
	rc = fd_write(fd, data) < 0 || (flush && fsync(fd) < 0) ? cannot_write(ctx, path, path) : 0;
	close(fd);
	return rc;
}

int file_write(struct ctx *ctx, const char *path, struct span data, mode_t mode)
{
	return create(ctx, path, data, mode, true);
}

static int replace(struct ctx *ctx, const char *path, struct span data, mode_t mode, bool flush)
{
	const char *draft = ctx_format(ctx, "%s.%ld.tmp", path, (long)getpid());

	if (create(ctx, draft, data, mode, flush) < 0)
		return -1;
	return rename(draft, path) < 0 ? cannot_write(ctx, path, draft) : 0;
}

int file_replace(struct ctx *ctx, const char *path, struct span data, mode_t mode)
{
	return replace(ctx, path, data, mode, true);
}

int file_overwrite(struct ctx *ctx, const char *path, struct span data)
{
	return replace(ctx, path, data, 0666, false);
}

static void remove_file(void *path)
{
	unlink(path);
}

int file_temporary(const char **out, struct ctx *ctx, struct span data)
{
	const char *dir = getenv("TMPDIR");
	char *path = ctx_format(ctx, "%s/git-loop-XXXXXX", dir && *dir == '/' ? dir : "/tmp");
	const int fd = mkstemp(path);
	int rc;

	if (fd < 0)
		return cannot_write(ctx, path, NULL);
	ctx_defer(ctx, remove_file, path);
	rc = fd_write(fd, data) < 0 ? cannot_write(ctx, path, NULL) : 0;
	close(fd);
	*out = path;
	return rc;
}

static void close_file(void *fd)
{
	fd_close(fd);
}

int file_lock(struct ctx *ctx, const char *path, const struct listener *listener)
{
	int *fd = NEW(ctx, int);

	*fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
	ctx_defer(ctx, close_file, fd);
	for (int waited = 0; *fd >= 0; waited += LOCK_PAUSE_MS) {
		const bool quiet = waited < LOCK_QUIET_MS;

		if (waited == LOCK_QUIET_MS)
			listener->warn("waiting for another git-loop command, which holds '%s'",
				       path);
		if (!flock(*fd, quiet ? LOCK_EX | LOCK_NB : LOCK_EX))
			return 0;
		if (errno != EWOULDBLOCK && errno != EINTR)
			break;
		poll(NULL, 0, LOCK_PAUSE_MS);
	}
	return fail(ctx, "cannot lock '%s': %s", path, strerror(errno));
}
