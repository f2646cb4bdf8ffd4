"""team.py <seed> <pushes>: plays a team against a server with pre-receive, in the current folder.

What should land is worked out with git's own merges. Each way of bringing approved work to a
protected branch is pushed tampered with, which must be refused, and then as it is, which must land.
"""
import collections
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


class Conflict(Exception):
    """git could not merge, so this is no push that merges cleanly."""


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
    return {line for line in git("diff", "-U0", "--no-renames", a, b, *CODE).splitlines()
            if line.startswith("-") and not line.startswith("---")}


def renamed(a, b):
    return set(git("diff", "--name-status", "--diff-filter=R", a, b, *CODE).split())


Work = collections.namedtuple("Work", "item base commits tip")


class Team:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.requires_item = seed % 2 == 0
        self.counts = collections.Counter()
        self.serial = 0
        self.faults = 0
        self.landed = []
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
            f"graph: .the-loop/graph.yaml\napprovers: [{email}]\nsignatures: true\nstrict: true\n"
            f"protected: [main, release]\nrequireItem: {self.requires_item}\n")
        for _ in range(4):
            self.add_file()
        commit("Start")
        git("push", "-q", "origin", "HEAD:refs/heads/main")
        git("-C", SERVER, "loop-init", "--server")

    # What people do to code.

    def files(self):
        return sorted(Path("src").iterdir())

    def add_file(self):
        Path("src", self.fresh("file-")).write_text("\n".join(self.new_lines(60)) + "\n")

    def edit_lines(self):
        path = self.random.choice(self.files())
        lines = path.read_text().splitlines()
        at = self.random.choice([len(lines), *self.random.choices(range(len(lines)), k=8)])
        removed, added = self.random.choice([(1, 1), (0, 1), (0, 4), (1, 0), (2, 3)])
        lines[at:at + removed] = self.new_lines(added or at == len(lines))
        path.write_text("\n".join(lines) + "\n")

    def flip_mode(self):
        path = self.random.choice(self.files())
        path.chmod(path.stat().st_mode ^ 0o111)

    def delete_file(self):
        self.random.choice(self.files()).unlink()

    def rename_file(self):
        self.random.choice(self.files()).rename(Path("src", self.fresh("file-")))

    def edit(self):
        rare = [self.flip_mode, self.rename_file, self.add_file if len(self.files()) < 5 else self.delete_file]
        self.random.choice([self.edit_lines] * 20 + rare)()

    def edit_policy(self):
        with open(POLICY, "a", encoding="utf-8") as policy:
            policy.write(self.fresh("# ") + "\n")

    # The steps of the team.

    def main(self):
        return git("rev-parse", "origin/main")

    def owner_sets(self, branch, to):
        """The server's owner goes around the hook."""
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
        return work

    def bring(self, onto, work, way):
        """Returns a commit that has the work on top of `onto`."""
        if way == "rebase":
            cleanly("rebase", "-q", "--onto", onto, work.base, work.tip)
        elif way == "update":
            go(work.tip)
            cleanly("merge", "-q", "--no-edit", onto)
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
        before = git("rev-parse", f"origin/{branch}")
        landed, _ = self.push(kind, tip, branch)
        self.counts["tampered", kind, "LANDED" if landed else "refused"] += 1
        if landed:
            self.fault(f"tampering by {kind} landed")
            self.owner_sets(branch, before)

    def tamper(self, right, item, branch="main"):
        """One more change: in a commit that names the item, in a merge, or slipped into the tip."""
        kind, change = self.random.choice([("a line", self.edit_lines), ("a mode", self.flip_mode),
                                           ("a deletion", self.delete_file), ("the policy", self.edit_policy)])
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
        go(right)
        git("restore", "--staged", "--worktree", f"--source={work.tip}", *CODE)
        tip = git("commit-tree", git("write-tree"), "-p", work.tip, "-p", onto, "-m", "Merge")
        self.tampered("a merge that discards", tip, right)

    def excuse(self, onto, work):
        """What docs/hooks.md lists as needing a new approval, although git merges it."""
        base = git("merge-base", onto, work.tip)
        ours, theirs = (set(git("diff", "--name-only", "--no-renames", base, side, *CODE).split())
                        for side in (onto, work.tip))
        if renamed(base, onto) & theirs or renamed(base, work.tip) & ours:
            return "needs approval: a rename"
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
        count = len(self.landed)
        self.single()
        landed = self.landed[count]
        go("origin/release")
        cleanly("cherry-pick", "--allow-empty", self.as_one_commit(landed))
        tip = head()
        release = git("commit-tree", "origin/release^{tree}", "-p", landed.base, "-m", "Oracle")
        self.tamper(tip, landed.item, "release")
        self.honest("backport", tip, self.excuse(release, landed), "release")

    def revert(self):
        work = self.work("origin/main")
        self.main_moves()
        self.land("merge", [work], ["merge"])
        landed = self.landed.pop()
        if len(git("rev-list", "--parents", "-1", landed.tip).split()) != 3 or same_code(landed.base, landed.tip):
            return
        self.main_moves()
        go("origin/main")
        cleanly("revert", "--no-edit", "-m", "1", landed.tip)
        reverted = head()
        undone = git("commit-tree", f"{landed.base}^{{tree}}", "-p", landed.tip, "-m", "Oracle")
        if self.requires_item:
            self.tampered("a revert without an item", reverted, self.main())
            self.owner_sets("main", reverted)
        elif not self.honest("revert", reverted, self.excuse(self.main(), landed._replace(tip=undone))):
            return
        cleanly("cherry-pick", self.as_one_commit(landed))
        self.tampered("an approval used twice", head(), reverted)

    def play(self, pushes):
        episodes = [self.single] * 4 + [self.queue, self.stack, self.stack, self.follow_up, self.conflict,
                                        self.backport, self.revert]
        while sum(self.counts.values()) < pushes and not self.faults:
            try:
                self.random.choice(episodes)()
            except Conflict:
                pass


team = Team(int(sys.argv[1]))
team.play(int(sys.argv[2]))
for key, count in sorted(team.counts.items()):
    print(count, *key, sep="\t")
sys.exit(1 if team.faults else 0)
