#include "common/plan/recognise.h"

#include <unistd.h>

#include "common/base/path.h"
#include "common/os/process.h"

/* These need not be installed to be recognised, so that a missing one fails and is not passed over.
 */
#define RUN_ALONE                                                                                  \
	" make pytest tox nox mypy pyright markdownlint markdownlint-cli2 eslint tsc jest vitest " \
	"mocha rspec rubocop rake phpunit ctest prove bats "
#define RUN_WITH_ARGUMENTS                                                                         \
	" sh bash zsh cd test [ echo printf exit export env set for if while time timeout git "    \
	"npm npx pnpm yarn bun bunx node deno uv uvx python python3 pip poetry pipenv ruff black " \
	"flake8 pre-commit go cargo mvn gradle dotnet bundle ruby php composer mix swift cmake "   \
	"meson ninja bazel just task docker podman kubectl helm terraform curl rg grep jq psql "   \
	"source . flutter dart java Rscript julia perl pwsh xcodebuild sbt stack cabal zig hatch " \
	"pdm playwright cypress shellcheck golangci-lint docker-compose "
#define ENGLISH " the a an and or to is are by of with that it on "
#define DATA ".md.txt.json.yaml.yml.toml.html.png.svg.log.csv.xml.lock."

static bool is_script(struct item_files *files, const char *path)
{
	const char *dot = strrchr(path_base(path), '.'), *clean = path_clean(files->ctx, path);
	struct entry entry;

	if (str_ends(path, "/") || (dot && strstr(DATA, ctx_format(files->ctx, "%s.", dot))))
		return false;
	if (*path == '/')
		return strstr(path, "/bin/") ||
		       (!access(path, X_OK) && access(path_join(files->ctx, path, "."), F_OK));
	if (!clean || item_files_find(&entry, files, clean) < 0 || !entry.mode)
		return str_after(path, "./") || str_after(path, "../") || str_eq(dot, ".sh") ||
		       strstr(path, "bin/");
	return entry_is_file(&entry) &&
	       ((entry.mode & 0100) || (str_after(path, "./") && str_eq(dot, ".sh")));
}

static bool is_assignment(struct span word)
{
	const struct span rest = span_skip(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");

	return rest.n < word.n && span_starts(rest, "=");
}

bool is_command(struct item_files *files, const char *text, bool opens)
{
	struct ctx *ctx = files->ctx;
	const struct strings words = strings_split(ctx, span_skip(span_of(text), "!({ "), ' ');
	bool flags = false, english = false;
	struct span program;
	size_t first = 0;

	while (first < words.n && is_assignment(span_of(words.v[first])))
		first++;
	if (first == words.n)
		return false;
	program = span_of(words.v[first]);
	program.n -= program.n > 1 && program.p[program.n - 1] == ';';
	if (strchr(program.p, '/'))
		return is_script(files, span_dup(ctx, program)) || (first && words.n > first + 1);
	if (span_eq(program, "true") || span_eq(program, "false"))
		return opens; /* elsewhere they are values */
	if (str_is_listed(span_dup(ctx, program), RUN_ALONE) || first)
		return true;
	if (words.n == 1 || *program.p == '-' ||
	    (span_skip(program, "abcdefghijklmnopqrstuvwxyz0123456789-_+[").n &&
	     !str_is_listed(span_dup(ctx, program), RUN_WITH_ARGUMENTS)))
		return false;
	for (size_t i = 1; i < words.n; i++) {
		flags |= is_one_of(*words.v[i], "-|&>\"'$/.");
		english |= str_is_listed(words.v[i], ENGLISH);
	}
	if (english && !flags && !span_eq(program, "echo") && !span_eq(program, "printf"))
		return false;
	return str_is_listed(span_dup(ctx, program), RUN_WITH_ARGUMENTS) ||
	       (opens &&
		(flags || span_find(program, "-") || program_find(ctx, span_dup(ctx, program))));
}

bool command_has_placeholder(const char *command)
{
	const bool handles_markup = strstr(command, "grep ") || strstr(command, "echo ") ||
				    strstr(command, "printf ") || strstr(command, "</");
	const char *end = command + strlen(command);

	for (const char *at = command; (at = strchr(at, '<')); at++) {
		const struct span rest =
			span_skip(span_between(at + 1, end),
				  "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_ ");

		if (is_alpha(at[1]) && span_starts(rest, ">") && rest.p[-1] != ' ' &&
		    !handles_markup)
			return true;
	}
	return strstr(command, " …") || strstr(command, " ... ");
}

bool needs_arguments(struct ctx *ctx, struct span program)
{
	return str_is_listed(span_dup(ctx, program), RUN_WITH_ARGUMENTS);
}
