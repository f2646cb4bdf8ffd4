/*
 * Takes the place of libgit2's TLS, SSH and GSSAPI code in a static link. We never use its
 * network code, and setting that up (parsing the CA bundle) costs several times a whole check.
 *
 * These are private symbols of libgit2, declared here without their parameters, which are
 * ignored. The Makefile tries this link first and otherwise uses the shared library.
 */
#include "common/report/next.h"

#define ENTRY_POINT(name, result)                                                                  \
	int name(void);                                                                            \
	int name(void)                                                                             \
	{                                                                                          \
		return (result);                                                                   \
	}

ENTRY_POINT(git_mbedtls_stream_global_init, 0)
ENTRY_POINT(git_mbedtls__set_cert_location, -1)
ENTRY_POINT(git_mbedtls_stream_new, -1)
ENTRY_POINT(git_mbedtls_stream_wrap, -1)
ENTRY_POINT(git_transport_ssh_global_init, 0)
ENTRY_POINT(git_transport_ssh_with_paths, -1)
ENTRY_POINT(git_smart_subtransport_ssh, -1)
ENTRY_POINT(git_http_auth_negotiate, -1)
