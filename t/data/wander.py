"""wander.py <seed> <states>: an author and two approvers drift through work, in the current folder.

In each state the status, the board, the review, the stop hook and both push hooks must agree. On a
copy of it, following `next` must land the work, or stop where a person has to write something.
At the end the audit must accept all that the server took.
"""
import collections
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent / "item"
APPROVERS = ["lead@example.com", "second@example.com"]
LANE = "lanes: [{name: core, paths: [core.txt], item: required, require: [self-review]}]\n"
POLICIES = ["", "requireItem: true\n", "requireItem: true\n" + LANE,
            "gates: {human-approval: {approvals: 2}}\n", "testCommand: test ! -e broken\n"]
GREET = 'test -n "$1" || exit 2\necho "Hello, $1"\n'
SELECTION = "--skip requirements-approval --skip review-chain"
MOST_STEPS = 40


class World:
    """A server and a clone for each person."""

    def __init__(self, top):
        self.top = Path(top)
        self.author = self.top / "author"

    def attempt(self, who, line, given=""):
        return subprocess.run(line, shell=True, cwd=self.top / who, input=given, capture_output=True,
                              text=True, check=False)

    def run(self, who, line):
        done = self.attempt(who, line)
        if done.returncode:
            self.fail(f"{who}$ {line}\n{done.stdout}{done.stderr}")
        return done.stdout.strip()

    def fail(self, text):
        status = self.attempt("author", "git loop; git status -sb; git log --graph --oneline --all -12")
        sys.exit(f"{text}\nin {self.top}:\n{status.stdout}{status.stderr}")

    def copy(self, name):
        shutil.rmtree(name, ignore_errors=True)
        subprocess.run(["cp", "-a", self.top, name], check=True)
        return World(name)

    def status(self):
        return json.loads(self.run("author", "git loop --format json"))

    def decide(self, status, step):
        """An approver types the command in a clone of their own."""
        self.run((status["awaits"] or APPROVERS)[0].split("@")[0], step["command"].replace("--all", SELECTION))
        self.run("author", "git fetch -q")

    def follow(self):
        """Takes the steps of one status. Returns "landed", the step that needs a person, or None."""
        status = self.status()
        for step in status["next"]:
            if step["action"] == "switch" and status["landed"]:
                return "landed"
            if step["by"] == "approver":
                return self.decide(status, step)
            if step["first"]:
                return step
            done = self.attempt("author", step["command"])
            if done.returncode and step["action"] in ("merge", "verify", "advance"):
                return None  # a conflict or a failed test, which the next status must tell of
            if done.returncode:
                self.fail(f"{step['command']}\n{done.stdout}{done.stderr}")
            if step["action"] == "land":
                return "landed"
        return None if status["next"] else self.fail("there is no next step")

    def follow_to_the_end(self):
        for _ in range(MOST_STEPS):
            end = self.follow()
            if end:
                return end if end == "landed" else end["action"]
        return self.fail("the next steps go round in a circle")

    def expect(self, what, got, wanted):
        if got != wanted:
            self.fail(f"{what} says {got}, and the status {wanted}")

    def check_views(self, status):
        item, actions = status["workItem"], [step["action"] for step in status["next"]]
        if "pull" in actions or "resolve" in actions:
            return
        answer = self.attempt("author", "git loop-agent stop", json.dumps({"session_id": "one"})).stdout
        self.expect("the stop hook", '"block"' in answer,
                    bool({"write", "advance", "verify"} & set(actions)))
        if "review" in actions:
            view = json.loads(self.run("author", f"git loop-review {item} --format json"))
            self.expect("the review", status["node"] in view["renews"] + [view["gate"]], True)
        if not re.search(r"behind|\n", self.run("author", "git status -sb")) and not status["landed"]:
            card, = (card for card in json.loads(self.run("author", "git loop-board --format json"))
                     if card["workItem"] == item)
            self.expect("the board", card["currentNode"], status["node"] or "complete")
            if status["awaits"]:
                self.expect("the board", card["waitsOn"], status["awaits"])

    def check_push_hooks(self, status):
        if {"pull", "resolve"} & {step["action"] for step in status["next"]}:
            return
        self.attempt("author", f"git commit -q --no-verify -m 'feat({status['workItem']}): staged'")
        if self.attempt("author", "git merge --no-edit origin/main").returncode:
            self.expect("a conflict", False, status["lands"] and not status["node"])
            return
        for hook, option in ("pre-push", "--dry-run"), ("pre-receive", "--no-verify"):
            done = self.attempt("author", f"git push {option} origin HEAD:main")
            self.expect(f"{done.stderr}{hook}", done.returncode == 0, status["lands"])


class Wanderer(World):
    """The world in which things go on happening."""

    def __init__(self, seed):
        super().__init__("world")
        self.random = random.Random(seed)
        self.serial = 0
        self.item = self.folder = None
        self.top.mkdir()
        self.run(".", "git init -q --bare --template= server.git && git -C server.git loop-init --server")
        for who in "lead", "second", "author":
            self.run(".", f"git init -q --template= {who}")
            self.run(who, f"git remote add origin ../server.git && git config user.email {who}@example.com")
        (self.top / "lead/.the-loop").mkdir()
        (self.top / "lead/.the-loop/policy.yaml").write_text(
            f"approvers: [{', '.join(APPROVERS)}]\n{POLICIES[seed % len(POLICIES)]}")
        (self.top / "lead/greet.sh").write_text(GREET)
        self.run("lead", "seq 40 >app.txt && seq 9 >core.txt && git add . && git commit -qm Start && git push -q origin main")
        self.run("author", "git pull -q origin main && git loop-init")

    def begin(self):
        self.serial += 1
        self.item = f"item-{self.serial}"
        self.folder = self.author / "docs/specs" / self.item
        self.run("author", f"git fetch -q && git checkout -qf --no-track -b {self.item} origin/main && git loop-new {self.item}")

    def write(self, step):
        """What a person does about a step that no command can take."""
        node = self.status()["node"]
        name = {"requirements-definition": "requirements.md", "design": "design.md", "test-planning": "testing-plan.md",
                "tasks-breakdown": "tasks.md", "self-review": "evidence/self-review.md"}.get(node)
        if step["action"] == "resolve":
            self.run("author", "git diff --name-only --diff-filter=U | xargs git checkout --ours -- && git add -u")
            return
        if step["action"] == "write" and "--resubmit" not in step["command"]:
            if name:
                (self.folder / name).parent.mkdir(exist_ok=True)
                (self.folder / name).write_text(self.draft(name))
            (self.author / "greet.sh").write_text(GREET)
            self.attempt("author", f"git rm -qf --ignore-unmatch broken; git add greet.sh && git commit -qm 'fix({self.item}): mend'")
        if node == "tasks-breakdown":
            self.commit_code()
        self.attempt("author", step["command"])

    @staticmethod
    def draft(name):
        if name.startswith("evidence"):
            return "# Self-review\n\n## Review cycles\n\nRead it twice, and found nothing.\n"
        text = (EXAMPLE / name).read_text().replace("status: approved", "status: draft").replace("- [x] T", "- [ ] T")
        return re.sub(r"(?s)\| Activity.*", "_Not yet executed._\n", text)

    def edit_line(self, clone):
        path = self.top / clone / self.random.choice(["app.txt"] * 3 + ["core.txt"])
        lines = path.read_text().splitlines()
        self.serial += 1
        lines[self.random.randrange(len(lines))] = f"line {self.serial}"
        path.write_text("\n".join(lines) + "\n")

    # What happens besides the next step.

    def stage_code(self):
        self.edit_line("author")
        self.run("author", "git add -u")

    def commit_code(self):
        self.stage_code()
        self.attempt("author", f"git commit -qm 'feat({self.item}): work'")

    def break_code(self):
        (self.author / self.random.choice(["greet.sh", "broken"])).write_text("exit 0\n")
        self.attempt("author", f"git add . && git commit -qm 'feat({self.item}): break'")

    def reword_spec(self):
        path = self.folder / self.random.choice(["requirements.md", "design.md"])
        if path.exists():
            self.serial += 1
            path.write_text(f"{path.read_text()}\n## Note {self.serial}\n\nOne more thought.\n")
            self.run("author", "git add docs")

    def request_changes(self):
        self.attempt("lead", f"git loop-review {self.item} --remote --request-changes -m 'Not yet'")
        self.run("author", "git fetch -q")

    def other_work_lands(self):
        self.serial += 1
        other = f"other-{self.serial}"
        self.run("lead", f"git fetch -q && git checkout -qf --no-track -b {other} origin/main && git loop-new {other} && "
                         f"git loop-select {other} --skip spec-chain --skip review-chain --skip implementation --skip verification")
        self.edit_line("lead")
        self.attempt("lead", f"git checkout core.txt; git commit -qam 'feat({other}): work' && git loop-advance && "
                             f"git loop-review {other} --approve && git commit -qm Approve && git push -q origin HEAD:main")
        self.run("author", "git fetch -q")

    def merge_main(self):
        self.attempt("author", "git merge --no-edit origin/main")

    def rebase(self):
        if self.attempt("author", "git rebase -q origin/main").returncode:
            self.attempt("author", "git rebase --abort")

    def drift(self):
        for _ in range(self.random.choice([0, 1, 2, 4, 9])):
            end = self.follow()
            if end == "landed":
                self.begin()
            elif end:
                self.write(end)
        status = self.status()
        if "resolve" not in [step["action"] for step in status["next"]]:
            self.random.choice([self.stage_code, self.commit_code, self.break_code, self.reword_spec, self.request_changes,
                                self.other_work_lands, self.other_work_lands, self.merge_main, self.rebase] + [list] * 5)()

    def play(self, states):
        ends = collections.Counter()
        self.begin()
        for _ in range(states):
            self.drift()
            status, copy = self.status(), self.copy("copy")
            copy.check_views(status)
            copy.check_push_hooks(status)
            ends[self.copy("copy").follow_to_the_end()] += 1
        self.run("server.git", "git loop-audit main")
        return ends


for ending, count in sorted(Wanderer(int(sys.argv[1])).play(int(sys.argv[2])).items()):
    print(count, ending, sep="\t")
