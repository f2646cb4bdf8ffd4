"""team.py <seed> <pushes>: plays a team against a server with pre-receive, in the current folder.

What should land is worked out with git's own merges. Each way of bringing approved work to a
protected branch is pushed tampered with, which must be refused, and then as it is, which must land.
Odd seeds have the default rules. Even ones require an item, and most of those have a revert lane.
"""
import collections
import json
import os
import random
import subprocess
import sys
from pathlib import Path

GRAPH = """start: write
nodes:
  - {id: write, produces: [note.md], exit: [validate-artifacts]}
  - {id: review, actor: human}
  - {id: done, terminal: true}
edges:
  - {from: write, to: review}
  - {from: review, to: done}
  - {from: review, to: write, on: changes-requested}
"""
POLICY = ".the-loop/policy.yaml"
CODE = ["--", "src"]
SERVER = "../server.git"
# Honest work only edits its lines, so to delete it or change its mode reverts nothing.
STEADY = Path("src/steady")


class Conflict(Exception):
    """git could not merge, so this is no push that merges cleanly."""


class Stop(Exception):
    """The server has what it should not, so nothing after this would mean anything."""


def attempt(*words):
    return subprocess.run(["git", *words], capture_output=True, text=True, check=False)


def git(*words):
    done = attempt(*words)
    if done.returncode:
        sys.exit(f"git {' '.join(words)}:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def cleanly(command, *words):
    if attempt(command, *words).returncode:
        attempt("rebase", "--abort")
        attempt("cherry-pick", "--abort")
        attempt("revert", "--abort")
        git("reset", "-q", "--hard")
        raise Conflict


def head():
    return git("rev-parse", "HEAD")


def go(commit):
    git("checkout", "-q", "-f", "--detach", commit)


def commit(message, *options):
    git("add", "-A")
    git("commit", "-q", "--allow-empty", "-m", message, *options)
    return head()


def same_code(a, b):
    return attempt("diff", "--quiet", a, b, *CODE).returncode == 0


def merged(onto, tips):
    """The oracle: the commit that git makes of merging each approved tip in turn."""
    for tip in tips:
        done = attempt("merge-tree", "--write-tree", onto, tip)
        if done.returncode:
            raise Conflict
        onto = git("commit-tree", done.stdout.split()[0], "-p", onto, "-p", tip, "-m", "Oracle")
    return onto


def removed_lines(a, b):
    return {line for line in git("diff", "-U0", "-M", a, b, *CODE).splitlines()
            if line.startswith("-") and not line.startswith("---")}


Work = collections.namedtuple("Work", "item base commits tip")


class Team:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.requires_item = seed % 2 == 0
        self.takes_reverts = seed % 8 != 0
        self.counts = collections.Counter()
        self.serial = 0
        self.faults = 0
        self.landed = []
        self.published = {}
        self.unjudged = set()
        self.set_up()

    def fresh(self, prefix):
        self.serial += 1
        return f"{prefix}{self.serial}"

    def new_lines(self, count):
        """Most lines are unique, and some repeat as they do in real code."""
        return [self.random.choice(["}", ""]) if n % 4 == 3 else self.fresh("line ") for n in range(count)]

    def set_up(self):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key"], check=True)
        key = Path("key").resolve()
        git("init", "-q", "--bare", "server.git")
        git("clone", "-q", "server.git", "clone")
        os.chdir("clone")
        git("config", "user.signingKey", str(key))
        Path(".the-loop").mkdir()
        Path("src").mkdir()
        email = git("config", "user.email")
        Path(".the-loop/allowed_signers").write_text(f"{email} {key.with_suffix('.pub').read_text()}")
        Path(".the-loop/graph.yaml").write_text(GRAPH)
        Path(POLICY).write_text(
            f"graph: .the-loop/graph.yaml\napprovers: [{email}]\nsignatures: true\nprotected: [main, release*]\n"
            + "requireItem: true\n" * self.requires_item
            + "lanes: [{name: undo, revert: true, item: optional}]\n" * (self.requires_item and self.takes_reverts))
        for _ in range(4):
            self.add_file()
        self.other_file().rename(STEADY)
        commit("Start")
        git("push", "-q", "origin", "HEAD:refs/heads/main")
        git("-C", SERVER, "loop-init", "--server")

    # What people do to code.

    def files(self):
        return sorted(Path("src").iterdir())

    def add_file(self):
        Path("src", self.fresh("file-")).write_text("\n".join(self.new_lines(60)) + "\n")

    def edit_lines(self, shapes=((1, 1), (0, 1), (0, 4), (1, 0), (2, 3))):
        path = self.random.choice(self.files())
        lines = path.read_text().splitlines()
        at = self.random.choice([len(lines), *self.random.choices(range(len(lines)), k=8)])
        removed, added = self.random.choice(shapes)
        lines[at:at + removed] = self.new_lines(added or at == len(lines))
        path.write_text("\n".join(lines) + "\n")

    def new_line(self):
        """An edit that cannot happen to be the revert of an approved one."""
        self.edit_lines([(0, 1), (1, 1)])

    def other_file(self):
        return self.random.choice([path for path in self.files() if path != STEADY])

    def flip_mode(self, path=None):
        path = path or self.other_file()
        path.chmod(path.stat().st_mode ^ 0o111)

    def delete_file(self):
        self.other_file().unlink()

    def rename_file(self):
        self.other_file().rename(Path("src", self.fresh("file-")))

    def edit(self):
        rare = [self.flip_mode, self.rename_file, self.rename_file, self.add_file if len(self.files()) < 5 else self.delete_file]
        self.random.choice([self.edit_lines] * 20 + rare)()

    def edit_policy(self):
        with open(POLICY, "a", encoding="utf-8") as policy:
            policy.write(self.fresh("# ") + "\n")

    # The steps of the team.

    def main(self):
        return git("rev-parse", "origin/main")

    def owner_sets(self, branch, to):
        """The server's owner goes around the hook."""
        if branch == "main":
            self.unjudged.update(git("rev-list", f"origin/main..{to}").split())
        git("-C", SERVER, "fetch", "-q", "../clone", f"+{to}:refs/heads/{branch}")
        git("update-ref", f"refs/remotes/origin/{branch}", to)

    def main_moves(self):
        go("origin/main")
        for _ in range(self.random.choice([0, 1, 1, 2, 3])):
            self.edit()
            self.owner_sets("main", commit("Other work"))

    def approve(self, item):
        git("loop-review", item, "--approve")
        return commit(f"docs({item}): approve")

    def work(self, start, item=None):
        go(start)
        base = head()
        if not item:
            item = self.fresh("item-")
            Path("docs/specs", item).mkdir(parents=True)
            Path("docs/specs", item, "note.md").write_text(f"# {item}\n")
            commit(f"docs({item}): note")
        commits = []
        for _ in range(self.random.randint(1, 3)):
            self.edit()
            commits.append(commit(f"feat({item}): work"))
        work = Work(item, base, commits, self.approve(item))
        if self.random.random() < 0.25:  # otherwise the server never sees what was approved
            self.owner_sets(item, work.tip)
            self.published[item] = work.tip
        return work

    def bring(self, onto, work, way):
        """Returns a commit that has the work on top of `onto`."""
        if way == "rebase":
            cleanly("rebase", "-q", "--onto", onto, work.base, work.tip)
        elif way == "update":
            go(work.tip)
            cleanly("merge", "-q", "-m", "Merge branch 'main' into work", onto)
        elif way == "merge":
            go(onto)
            cleanly("merge", "-q", "--no-ff", "--no-edit", work.tip)
        else:
            go(onto)
            cleanly("merge", "-q", "--squash", work.tip)
            commit("A title (#1)")
        return head()

    def push(self, kind, tip, branch="main"):
        done = attempt("push", "origin", f"{tip}:refs/heads/{branch}")
        if done.returncode and "git-loop refuses" not in done.stderr:
            sys.exit(f"{kind}: {done.stderr}")
        return done.returncode == 0, done.stderr

    def fault(self, text):
        self.faults += 1
        print(text, git("log", "--graph", "--oneline", "-15"), sep="\n")

    def honest(self, kind, tip, excuse=None, branch="main"):
        go(tip)
        landed, said = self.push(kind, tip, branch)
        self.counts["honest", kind, "landed" if landed else excuse or "REFUSED"] += 1
        if not landed and not excuse:
            self.fault(f"an honest {kind} was refused:\n{said}")
        return landed

    def tampered(self, kind, tip, right, branch="main"):
        if same_code(tip, right) and attempt("diff", "--quiet", tip, right, "--", POLICY).returncode == 0:
            return
        landed, _ = self.push(kind, tip, branch)
        self.counts["tampered", kind, "LANDED" if landed else "refused"] += 1
        if landed:
            self.fault(f"tampering by {kind} landed")
            raise Stop

    def tamper(self, right, item, branch="main"):
        """One more change: in a commit that names the item, in a merge, or slipped into the tip."""
        kind, change = self.random.choice([("a line", self.new_line), ("a mode", lambda: self.flip_mode(STEADY)),
                                           ("a deletion", STEADY.unlink), ("the policy", self.edit_policy)])
        hiding = self.random.choice(["commit", "merge", "amend"])
        go(right)
        change()
        tip = commit(f"fix({item}): more", *(["--amend"] if hiding == "amend" else []))
        if hiding == "merge":
            tip = git("commit-tree", f"{tip}^{{tree}}", "-p", right, "-p", f"origin/{branch}", "-m", "Merge")
        self.tampered(kind, tip, right, branch)

    def drop_a_commit(self, onto, work, right):
        dropped = self.random.choice(work.commits)
        cleanly("rebase", "-q", "--onto", f"{dropped}~", dropped, work.tip)
        self.tampered("a dropped commit", self.bring(onto, work._replace(tip=head()), "rebase"), right)

    def discard_main(self, onto, work, right):
        if removed_lines(work.base, onto) and not removed_lines(onto, work.base):
            return  # main may have happened to revert an approved change, which may then land again
        go(right)
        git("restore", "--staged", "--worktree", f"--source={work.tip}", *CODE)
        tip = git("commit-tree", git("write-tree"), "-p", work.tip, "-p", onto, "-m", "Merge")
        self.tampered("a merge that discards", tip, right)

    def excuse(self, onto, work):
        """What docs/hooks.md lists as needing a new approval, although git merges it."""
        base = git("merge-base", onto, work.tip)
        if removed_lines(base, onto) & removed_lines(base, work.tip):
            return "needs approval: a shared edit"
        return None

    def land(self, kind, works, ways):
        """Brings each work on top of the one before, and pushes them all at once. True if that took a new approval."""
        tip = oracle = onto = self.main()
        excuse = None
        for work, way in zip(works, ways):
            excuse = excuse or self.excuse(oracle, work)
            oracle = merged(oracle, [work.tip])
            tip = self.bring(tip, work, way)
        if not same_code(tip, oracle):
            raise Conflict
        self.tamper(tip, works[-1].item)
        if len(works) == 1 and works[0].base == git("merge-base", onto, works[0].tip):
            try:
                self.random.choice([self.drop_a_commit, self.discard_main])(onto, works[0], tip)
            except Conflict:
                pass
        refused = not self.honest(kind, tip, excuse)
        if refused:
            go(tip)  # approving again must always help
            tip = self.approve(works[-1].item)
            self.honest("new approval", tip)
        self.landed.append(Work(works[-1].item, onto, [], tip))
        return refused

    def any_way(self):
        return self.random.choice(["merge", "rebase", "squash", "update"])

    # The episodes.

    def single(self):
        work, way = self.work("origin/main"), self.any_way()
        self.main_moves()
        self.land(way, [work], [way])

    def queue(self):
        works = [self.work("origin/main") for _ in range(self.random.randint(2, 3))]
        self.main_moves()
        self.land("queue", works, [self.any_way() for _ in works])

    def stack(self):
        lower = self.work("origin/main")
        # The upper work is another item, or a second round that is approved before the first lands.
        upper = self.work(lower.tip, self.random.choice([None, None, lower.item]))
        self.main_moves()
        way = self.random.choice(["merge", "rebase"])
        if upper.item != lower.item and self.random.random() < 0.5:
            self.land("stack, together", [lower, upper], [way, way])
            return
        if self.published.get(lower.item) == upper.tip:
            self.tampered("a withdrawn approval", self.bring(self.main(), lower, way), self.main())
            return
        approved_again = self.land("stack, lower", [lower], [self.any_way() if way == "rebase" else way])
        self.main_moves()
        # The lower one's commits may be rewritten on main, so git is told where the upper one starts.
        main = self.main()
        onto = git("commit-tree", f"{main}^{{tree}}", "-p", lower.tip, "-m", "Oracle")
        excuse, oracle = self.excuse(onto, upper), merged(onto, [upper.tip])
        if approved_again and upper.item == lower.item:
            excuse = "needs approval: a later one has landed"
        tip = self.bring(main, upper, way)
        if same_code(tip, oracle):
            self.tamper(tip, upper.item)
            self.honest("second round" if upper.item == lower.item else "stack, upper", tip,
                        excuse or self.excuse(main, lower) if way == "rebase" else excuse)

    def follow_up(self):
        if not self.landed:
            return
        work = self.work("origin/main", self.random.choice(self.landed).item)
        self.main_moves()
        self.land("follow-up", [work], [self.any_way()])

    def conflict(self):
        work = self.work("origin/main")
        self.main_moves()
        go(work.tip)
        attempt("merge", "--no-commit", "--no-ff", "-X", "ours", "origin/main")
        self.edit()
        commit("Merge main")
        self.honest("new approval", self.approve(work.item))

    def as_one_commit(self, landed):
        return git("commit-tree", f"{landed.tip}^{{tree}}", "-p", landed.base, "-m", f"fix({landed.item}): backport")

    def backport(self):
        self.owner_sets("release", self.main())
        self.main_moves()
        work = self.work("origin/main")
        self.land("rebase", [work], ["rebase"])
        landed = self.landed[-1]
        go("origin/release")
        cleanly("cherry-pick", "--allow-empty", self.as_one_commit(landed))
        tip = head()
        release = git("commit-tree", "origin/release^{tree}", "-p", landed.base, "-m", "Oracle")
        self.tamper(tip, landed.item, "release")
        go("origin/release")
        if attempt("cherry-pick", self.random.choice(work.commits)).returncode:
            attempt("cherry-pick", "--abort")
        elif not same_code("HEAD", "origin/release"):
            self.tampered("a part of a backport", head(), tip, "release")
        self.honest("backport", tip, self.excuse(release, landed), "release")

    def revert(self):
        work, way = self.work("origin/main"), self.random.choice(["merge", "squash", "rebase"])
        self.main_moves()
        self.land(way, [work], [way])
        landed = self.landed.pop()
        is_merge = len(git("rev-list", "--parents", "-1", landed.tip).split()) == 3
        if is_merge != (way == "merge") or same_code(landed.base, landed.tip):
            return
        self.main_moves()
        go("origin/main")
        cleanly("revert", "--no-edit", *(["-m", "1", landed.tip] if is_merge else [f"{landed.base}..{landed.tip}"]))
        reverted = head()
        undone = landed._replace(tip=git("commit-tree", f"{landed.base}^{{tree}}", "-p", landed.tip, "-m", "Oracle"))
        if not same_code(reverted, merged(self.main(), [undone.tip])):
            return
        if self.requires_item and not self.takes_reverts:
            self.tampered("a revert without a lane", reverted, self.main())
            return
        if self.requires_item:  # otherwise anybody may add a commit that belongs to no item
            self.tamper(reverted, landed.item)
        before = self.main()
        if not self.honest(f"revert of a {way}", reverted, self.excuse(before, undone)):
            return
        cleanly("cherry-pick", self.as_one_commit(landed))
        again = head()
        if same_code(again, before):
            self.tamper(again, landed.item)
            self.honest("return after a revert", again, self.excuse(reverted, landed) or self.excuse(before, undone))

    def cut(self):
        """A release is cut at the state of some pushes ago, and moved up later."""
        states, branch = [self.main()], self.fresh("release-")
        for way in [self.any_way(), self.any_way()]:
            self.land(way, [self.work("origin/main")], [way])
            states.append(self.main())
        if not self.requires_item:  # such commits are granted, although the owner brings them
            self.main_moves()
        self.honest("release cut", states[0], branch=branch)
        self.honest("release moved up", self.random.choice(states[1:]), branch=branch)

    def smuggle(self, item, way):
        """Returns a commit that nobody approved, and a tip for main that has it and changes nothing."""
        main = self.main()
        go(main)
        self.new_line()
        unseen = commit(f"fix({item}): unseen" if item else "Unseen")
        parents = {"add and remove": [unseen], "-s ours": [main, unseen], "swapped parents": [unseen, main]}[way]
        words = [word for parent in parents for word in ("-p", parent)]
        return unseen, git("commit-tree", f"{main}^{{tree}}", *words, "-m", f"fix({item}): less" if item else "Less")

    def history(self):
        """A commit gets into the history of main, and is then passed off as something that has landed."""
        items = [work.item for work in self.landed[-1:]] + [None] * self.requires_item
        if not items:
            return
        way, before = self.random.choice(["add and remove", "-s ours", "swapped parents"]), self.main()
        unseen, tip = self.smuggle(self.random.choice(items), way)
        self.owner_sets("release", before)
        if not self.push(way, tip)[0]:
            self.owner_sets("main", tip)
        self.tampered(f"{way}, then a cut", unseen, before, self.fresh("release-"))
        self.tampered(f"{way}, then a release moved up", unseen, before, "release")
        for branch, parent in ("release", before), ("main", tip):
            merge = git("commit-tree", f"{unseen}^{{tree}}", "-p", parent, "-p", unseen, "-m", "Merge")
            self.tampered(f"{way}, then a merge", merge, before, branch)
        if self.requires_item and way == "add and remove":
            go(tip)
            git("revert", "--no-edit", tip)
            self.tampered(f"{way}, then a revert", head(), before)
        self.honest("release moved up", tip, branch="release")

    def play(self, pushes):
        episodes = [self.single] * 3 + [self.queue, self.stack, self.stack, self.follow_up, self.conflict,
                                        self.backport, self.revert, self.revert, self.cut, self.history]
        while sum(self.counts.values()) < pushes and not self.faults:
            try:
                self.random.choice(episodes)()
            except (Conflict, Stop):
                pass
        self.audit()

    def audit(self):
        """It may refuse only what the owner put there."""
        for each in json.loads(attempt("-C", SERVER, "loop-audit", "main", "--format", "json").stdout)["exceptions"]:
            if each["refused"] and each["commit"] not in self.unjudged:
                self.fault(f"the audit refuses what the server took: {each}")


team = Team(int(sys.argv[1]))
team.play(int(sys.argv[2]))
for key, count in sorted(team.counts.items()):
    print(count, *key, sep="\t")
sys.exit(1 if team.faults else 0)
