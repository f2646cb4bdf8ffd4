# Settings go on the command line or in config.mak; docs/building.md lists them.
VERSION = 0.1.0
prefix = /usr/local
bindir = $(prefix)/bin
datadir = $(prefix)/share
BUILD = build
LINK = static
EMBED = $(BUILD)/embed
PLATFORMS = linux-x86_64 linux-aarch64 macos-arm64
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
JOBS = $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

-include config.mak

all:
.PHONY: all man install uninstall dist unpacked bindist release check-macos objects deb test test-slow fuzz bench demo lint format clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

ifeq ($(V),1)
say = @:
else
say = @printf '  %-5s %s\n'
Q = @
endif

PACKAGES = libgit2 libcmark yaml-0.1 libpcre2-8 jansson expat
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wformat=2 -Wundef -Wvla
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
ALL_CPPFLAGS = -std=c11 -D_GNU_SOURCE -DLOOP_VERSION='"$(VERSION)"' -I. $(PACKAGE_CFLAGS) $(CPPFLAGS)
ALL_CFLAGS = $(ALL_CPPFLAGS) $(WARNINGS) $(if $(WERROR),-Werror) -pthread $(CFLAGS)
ifdef SANITIZE
ALL_CFLAGS += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer -DLOOP_SANITIZE
endif

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
OFFLINE = $(call objects,common/git/offline.c)
LIB_OBJECTS = $(filter-out $(OFFLINE),$(call objects,$(wildcard common/*/*.c)))
HOOK_OBJECTS = $(call objects,$(wildcard hooks/*.c))
COMPILER_OBJECTS = $(call objects,graph/model/graph.c $(wildcard graph/model/compile*.c))
GRAPH_OBJECTS = $(call objects,$(filter-out graph/bin/%,$(wildcard graph/*/*.c))) \
	$(BUILD)/obj/shipped.o
GRAPHS = graph/quick.yaml graph/pdlc.yaml $(sort $(wildcard graph/presets/*.yaml))
TEMPLATES = $(sort $(wildcard templates/*.* templates/*/*.* templates/*/*/*.*)) \
	$(addprefix contrib/agent/,claude-settings.json cursor-hooks.json harnesses.gitconfig hooks/hooks.json)
UNIT_TESTS = $(patsubst t/unit/%.c,$(BUILD)/t/%.t,$(wildcard t/unit/*.c))

FUZZERS = $(patsubst t/fuzz/%.c,%,$(wildcard t/fuzz/*.c))
FUZZ_SECONDS = 120

COMMANDS := $(shell sed -n 's/^COMMAND.\([a-z]*\).*/git-loop-\1/p' graph/cmd/commands.def)
HOOKS := $(shell sed -n 's/^HOOK.\([a-z_]*\).$$/\1/p' hooks/hooks.def | tr _ -)
PROGRAMS = git-loop $(HOOKS)

all: $(addprefix $(BUILD)/bin/,$(PROGRAMS) $(COMMANDS))

# Everything is rebuilt when the way of building it changes.
$(BUILD)/flags: export FLAGS = $(CC) $(ALL_CFLAGS) $(PACKAGES)
$(BUILD)/link-flags: export FLAGS = $(LDFLAGS) $(LINK)
$(BUILD)/flags $(BUILD)/link-flags: FORCE
	@$(PKG_CONFIG) --print-errors --exists $(PACKAGES) || \
		{ echo "hint: run contrib/install-deps" >&2; exit 1; }
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" >$@

# The libraries to link: the static ones if that works here, because they start several times
# faster (see common/git/offline.c), and else the shared ones.
STATIC_LIBS = $(OFFLINE) -Wl,-Bstatic $(filter-out -lmbedtls -lmbedx509 -lssh2 -lrt -lm -lpthread -ldl, \
	$(shell $(PKG_CONFIG) --static --libs $(PACKAGES))) -Wl,-Bdynamic
$(BUILD)/libs: $(OFFLINE) $(BUILD)/link-flags $(call objects,graph/bin/probe.c)
	$(Q)if test $(LINK) = static && \
		$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $(BUILD)/probe $(lastword $^) $(STATIC_LIBS) \
			2>$(BUILD)/probe.log && $(BUILD)/probe 2>>$(BUILD)/probe.log; \
	then echo $(STATIC_LIBS); \
	else \
		test $(LINK) = shared || echo "  NOTE  using shared libraries; see $(BUILD)/probe.log" >&2; \
		$(PKG_CONFIG) --libs $(PACKAGES); \
	fi >$@

define compile
$(say) CC $@
@mkdir -p $(@D)
$(Q)$(CC) $(ALL_CFLAGS) $(1) -MMD -MP -c -o $@ $<
endef

define link
$(say) LINK $@
@mkdir -p $(@D)
$(Q)$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $$(cat $(BUILD)/libs) $(LDLIBS)
endef

LIBRARY = $(BUILD)/libloop.a $(BUILD)/libs

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(call compile)

$(BUILD)/libloop.a: $(LIB_OBJECTS)
	$(say) AR $@
	$(Q)rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/embed: $(call objects,graph/bin/embed.c) $(COMPILER_OBJECTS) $(HOOK_OBJECTS) $(LIBRARY)
	$(link)

$(BUILD)/shipped.c: $(EMBED) $(GRAPHS) $(TEMPLATES)
	$(say) GEN $@
	$(Q)$< $(addprefix --graph ,$(GRAPHS)) $(TEMPLATES) >$@

$(BUILD)/obj/shipped.o: $(BUILD)/shipped.c
	$(call compile,-Wno-overlength-strings)

$(BUILD)/bin/git-loop: $(call objects,graph/bin/git-loop.c) $(GRAPH_OBJECTS) $(HOOK_OBJECTS) $(LIBRARY)
	$(link)

$(addprefix $(BUILD)/bin/,$(COMMANDS)): | $(BUILD)/bin/git-loop
	$(Q)ln -sf git-loop $@

$(HOOKS:%=$(BUILD)/obj/main-%.o): $(BUILD)/obj/main-%.o: hooks/bin/main.c $(BUILD)/flags
	$(call compile,-DTHE_HOOK=$(subst -,_,$*))

$(HOOKS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/obj/main-%.o $(HOOK_OBJECTS) $(LIBRARY)
	$(link)

$(UNIT_TESTS): $(BUILD)/t/%.t: $(BUILD)/obj/t/unit/%.o $(LIBRARY)
	$(link)

FUZZ_OBJECTS = $(call objects,t/fuzz/support/common.c) $(GRAPH_OBJECTS) $(HOOK_OBJECTS) $(LIBRARY)

$(FUZZERS:%=$(BUILD)/replay/%): $(BUILD)/replay/%: $(BUILD)/obj/t/fuzz/%.o \
		$(call objects,t/fuzz/support/replay.c) $(FUZZ_OBJECTS)
	$(link)

$(FUZZERS:%=$(BUILD)/targets/%): $(BUILD)/targets/%: $(BUILD)/obj/t/fuzz/%.o $(FUZZ_OBJECTS)
	$(link) -fsanitize=fuzzer

FORMATS = policy graph records
MAN1 = $(patsubst %,$(BUILD)/man/%.1,$(PROGRAMS) $(COMMANDS))
MAN5 = $(patsubst docs/%.md,$(BUILD)/man/git-loop-%.5,$(wildcard $(FORMATS:%=docs/%.md)))
HAS_SCDOC := $(shell command -v scdoc)
HAS_LOWDOWN := $(shell command -v lowdown)

man: $(if $(HAS_SCDOC),$(MAN1)) $(if $(HAS_LOWDOWN),$(MAN5))
	$(if $(HAS_SCDOC),,@echo "  NOTE  no man pages of the programs: scdoc is missing")
	$(if $(HAS_LOWDOWN),,@echo "  NOTE  no man pages of the file formats: lowdown is missing")

$(MAN1): $(BUILD)/man/%.1: $(BUILD)/bin/% $(wildcard docs/man/*.scd) contrib/packaging/make-man
	$(say) MAN $@
	@mkdir -p $(@D)
	$(Q)contrib/packaging/make-man $< docs/man/$*.scd >$@.scd && scdoc <$@.scd >$@

$(MAN5): $(BUILD)/man/git-loop-%.5: docs/man/git-loop-%.md docs/%.md contrib/packaging/make-man5
	$(say) MAN $@
	@mkdir -p $(@D)
	$(Q)contrib/packaging/make-man5 $< docs/$*.md >$@

-include $(wildcard $(addprefix $(BUILD)/obj/,*.d */*.d */*/*.d */*/*/*.d))

BIN = '$(DESTDIR)$(bindir)'
DATA = '$(DESTDIR)$(datadir)'
BASH_DIR = $(DATA)/bash-completion/completions
ZSH_DIR = $(DATA)/zsh/site-functions

install: all man
	install -d $(BIN) $(BASH_DIR) $(ZSH_DIR) $(DATA)/git-loop $(DATA)/doc/git-loop/docs
	install -d $(DATA)/man/man1 $(DATA)/man/man5
	install -m 755 $(PROGRAMS:%=$(BUILD)/bin/%) $(BIN)
	install -m 644 contrib/completion/git-loop.bash $(BASH_DIR)/git-loop
	install -m 644 contrib/completion/git-loop.zsh $(ZSH_DIR)/_git-loop
	$(Q)for name in $(COMMANDS); do \
		ln -sf git-loop $(BIN)/$$name && ln -sf git-loop $(BASH_DIR)/$$name && \
		ln -sf _git-loop $(ZSH_DIR)/_$$name || exit; \
	done
	cp -R contrib/git-loop.sh contrib/loop-hook-max-words contrib/ci contrib/agent $(DATA)/git-loop
	chmod -R u=rwX,go=rX $(DATA)/git-loop
	install -m 644 README.md $(DATA)/doc/git-loop
	install -m 644 docs/*.md $(DATA)/doc/git-loop/docs
	ln -sfn ../../git-loop $(DATA)/doc/git-loop/contrib
	$(Q)$(if $(HAS_SCDOC),install -m 644 $(MAN1) $(DATA)/man/man1)
	$(Q)$(if $(HAS_LOWDOWN),install -m 644 $(MAN5) $(DATA)/man/man5)

uninstall:
	$(Q)for name in $(PROGRAMS) $(COMMANDS); do rm -f $(BIN)/$$name $(DATA)/man/man1/$$name.1 || exit; done
	$(Q)for name in git-loop $(COMMANDS); do rm -f $(BASH_DIR)/$$name $(ZSH_DIR)/_$$name || exit; done
	$(Q)for name in $(FORMATS); do rm -f $(DATA)/man/man5/git-loop-$$name.5 || exit; done
	rm -rf $(DATA)/git-loop $(DATA)/doc/git-loop

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=git-loop-$(VERSION)/ -o $(BUILD)/git-loop-$(VERSION).tar.gz HEAD

unpacked: all
	rm -rf '$(BUILD)/unpacked'
	$(MAKE) install prefix='$(abspath $(BUILD))/unpacked' DESTDIR=

bindist: unpacked
	contrib/packaging/make-bindist '$(BUILD)/unpacked' $(VERSION) '$(BUILD)'

release: unpacked
	MAKEFLAGS= contrib/packaging/make-release '$(BUILD)' $(VERSION) $(PLATFORMS)

# Our libraries' headers are the same on a Mac, and zig has those of the system.
LIBRARY_HEADERS = git2* cmark*.h yaml.h pcre2.h jansson*.h expat*.h
check-macos:
	@mkdir -p $(BUILD)/macos/include
	$(Q)ln -sfn $(wildcard $(foreach dir,/usr/include /usr/include/*-gnu,$(LIBRARY_HEADERS:%=$(dir)/%))) $(BUILD)/macos/include
	$(MAKE) BUILD=$(BUILD)/macos CC='zig cc -target aarch64-macos -fno-sanitize=undefined' CFLAGS='-O0 -g0' \
		PKG_CONFIG=true CPPFLAGS='-isystem $(BUILD)/macos/include' objects

objects: $(LIB_OBJECTS) $(HOOK_OBJECTS) $(HOOKS:%=$(BUILD)/obj/main-%.o) $(call objects,$(wildcard graph/*/*.c))

deb: all $(MAN1) $(MAN5)
	rm -rf $(BUILD)/root
	$(MAKE) install prefix=/usr DESTDIR='$(abspath $(BUILD))/root'
	contrib/packaging/make-deb $(BUILD)/root $(VERSION) $(BUILD)

# Scripts find the programs through LOOP_BIN.
test test-slow bench demo: export LOOP_BIN = $(abspath $(BUILD))/bin
# These spend their time in a forge, a browser, test runners or a build.
SLOW = t0531-citations.sh t0532-coverage.sh t0533-runners.sh t0630-github.sh t0640-gitea.sh \
	t0650-recipes.sh t0820-qa-browser.sh t0830-qa-gitea.sh t0920-packaging.sh
T = $(abspath $(UNIT_TESTS)) $(filter-out $(SLOW) $(SKIP),$(sort $(notdir $(wildcard t/t[0-9]*.sh))))
# One more script than cores, because some of them mostly wait.
PROVE = cd t && prove --exec '' -j$$(($(JOBS) + 1)) $(PROVE_FLAGS)

test: all $(UNIT_TESTS) $(FUZZERS:%=$(BUILD)/replay/%) man
	$(PROVE) $(patsubst t%.sh,./t%.sh,$(T))

test-slow: all man
	$(PROVE) $(addprefix ./,$(filter-out $(SKIP),$(SLOW)))

fuzz:
	$(MAKE) BUILD=build/fuzz CC=clang CFLAGS='-O1 -g' SANITIZE=fuzzer-no-link,address,undefined \
		$(FUZZERS:%=build/fuzz/targets/%)
	t/fuzz/run build/fuzz/targets $(FUZZ_SECONDS) $(FUZZ)

bench: all
	t/perf/run

demo: all
	@contrib/demo

C_FILES = $(wildcard $(foreach dir,common hooks graph t/unit t/fuzz,$(dir)/*.[ch] $(dir)/*/*.[ch]))
SCRIPTS = $(shell grep -rlE '^(.!/bin/(ba)?sh|. shellcheck shell)' .ci contrib t --exclude-dir='trash*')

# The analyzer's own budget of paths for a function takes five times as long.
ANALYZER = -Xclang -analyzer-config -Xclang max-nodes=15000

lint:
	contrib/lint-layout
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x -P SCRIPTDIR $(SCRIPTS)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -I {} \
		clang-tidy --quiet {} -- $(ALL_CPPFLAGS) $(ANALYZER) -DTHE_HOOK=lint_artifacts

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD) t/trash* t/test-results
