"""promises.py <seed> <items>: ships items that add, supersede, prove anew, break and revert requirements.

A model says what is in force and what holds. After each item `git loop-spec` must equal it, the
server must have refused just those that break what they touch, and `--all` must find each other break.
"""
import collections
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

FILES = [f"part-{n}.txt" for n in range(8)]


def attempt(*words):
    return subprocess.run(["git", *words], capture_output=True, text=True, check=False)


def git(*words):
    done = attempt(*words)
    if done.returncode:
        sys.exit(f"git {' '.join(words)}:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def expect(what, got, wanted):
    if got != wanted:
        sys.exit(f"{what}:\n  got    {got}\n  wanted {wanted}")


Check = collections.namedtuple("Check", "path word")
Item = collections.namedtuple("Item", "name paths states supersedes proves")


def holds(check):
    return check.word in Path(check.path).read_text().split()


def edit(path, remove=None, add=None):
    words = [word for word in Path(path).read_text().split() if word != remove]
    Path(path).write_text("".join(f"{word}\n" for word in words + [add] * bool(add)))


class Product:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.items = []
        self.counts = collections.Counter()
        git("init", "-q", "--bare", "server.git")
        git("clone", "-q", "server.git", "clone")
        os.chdir("clone")
        Path(".the-loop").mkdir()
        shutil.copy(Path(__file__).with_name("living-graph.yaml"), ".the-loop/graph.yaml")
        Path(".the-loop/policy.yaml").write_text("graph: .the-loop/graph.yaml\n")
        for path in FILES:
            Path(path).write_text("first\n")
        self.commit("Start")
        git("push", "-q", "origin", "HEAD:main")
        git("-C", "../server.git", "loop-init", "--server")

    @staticmethod
    def commit(message):
        git("add", "-A")
        git("commit", "-q", "--allow-empty", "-m", message)

    @staticmethod
    def in_force(items):
        """For each requirement, its check and the paths that touch it."""
        force = {}
        for item in items:
            force[f"{item.name}:R1"] = (item.states, item.paths, item.paths)
            force.pop(item.supersedes, None)
            if item.proves and item.proves[0] in force:
                force[item.proves[0]] = (item.proves[1], force[item.proves[0]][1], item.paths)
        return {name: (check, own | proving) for name, (check, own, proving) in force.items()}

    def write(self, name, kind, force):
        """Edits the code, and returns the item. A check may read a file that its item never changed."""
        target = self.random.choice(sorted(force)) if force and kind != "add" else None
        old = force[target][0] if target else None
        states = Check(self.random.choice(FILES), name)
        if self.random.random() < 0.2:
            states = Check(states.path, self.random.choice(Path(states.path).read_text().split() or [name]))
        paths = {self.random.choice(FILES)}
        edit(min(paths), add=f"note-{name}")
        if target:
            edit(old.path, remove=old.word, add=f"{old.word}-{name}")
            paths.add(old.path)
        if not holds(states):
            edit(states.path, add=states.word)
            paths.add(states.path)
        proves = (target, Check(old.path, f"{old.word}-{name}")) if target and kind == "prove anew" else None
        return Item(name, paths, states, target if kind == "supersede" else None, proves)

    @staticmethod
    def specify(item):
        lines = ["## Requirements", "", "1. It SHALL be so.", f"   - _Test:_ `grep -x {item.states.word} {item.states.path}`"]
        if item.supersedes:
            lines.append(f"   - _Supersedes:_ {item.supersedes}")
        if item.proves:
            lines += [f"2. {item.proves[0]}", f"   - _Test:_ `grep -x {item.proves[1].word} {item.proves[1].path}`"]
        Path("docs/specs", item.name).mkdir(parents=True)
        Path("docs/specs", item.name, "spec.md").write_text("\n".join(lines) + "\n")

    def ship(self, name, kind):
        force = self.in_force(self.items)
        held = {name for name, (check, _) in force.items() if holds(check)}
        item = self.write(name, kind, force)
        self.specify(item)
        git("add", "docs")
        git("loop-review", name, "--approve")
        self.commit(f"feat({name}): work")
        taken_over = {item.supersedes, item.proves and item.proves[0]}
        breaks = any(not holds(check) and paths & item.paths for name, (check, paths) in force.items()
                     if name in held - taken_over)
        expect(f"the run of {item}", attempt("loop-verify", name).returncode, int(breaks))
        expect(f"the approval of {item}", attempt("loop-review", name, "--approve").returncode, int(breaks))
        self.commit(f"docs({name}): approve")
        expect(f"the push of {item}", attempt("push", "origin", "HEAD:main").returncode, int(breaks))
        self.counts[kind, "refused" if breaks else "landed"] += 1
        if not breaks:
            self.items.append(item)

    def revert(self, name):
        if self.items and git("log", "-1", "--format=%s") == f"docs({self.items[-1].name}): approve":
            git("revert", "--no-edit", "HEAD~2..HEAD")
            git("push", "-q", "origin", "HEAD:main")
            self.items.pop()
            self.counts["revert", "landed"] += 1
        else:
            self.ship(name, "add")

    def compare(self):
        git("reset", "-q", "--hard", "origin/main")
        force = self.in_force(self.items)
        spec = json.loads(git("loop-spec", "--format", "json"))["requirements"]
        expect("the spec", {each["id"]: each["proof"]["rows"][0]["commands"] for each in spec},
               {name: [f"grep -x {check.word} {check.path}"] for name, (check, _) in force.items()})
        broken = set(re.findall(r"(?m)^FAIL  (\S+): ", attempt("loop-verify", "--all").stdout))
        expect("--all", broken, {name for name, (check, _) in force.items() if not holds(check)})
        return len(broken)

    def play(self, count):
        broken = 0
        for number in range(count):
            name, kind = f"item-{number:04}", self.random.choice(["add", "add", "supersede", "prove anew", "break", "revert"])
            if kind == "revert":
                self.revert(name)
            else:
                self.ship(name, kind)
            broken = self.compare()
        self.counts["broken without being touched", "found by --all"] = broken


product = Product(int(sys.argv[1]))
product.play(int(sys.argv[2]))
for key, times in sorted(product.counts.items()):
    print(times, *key, sep="\t")
