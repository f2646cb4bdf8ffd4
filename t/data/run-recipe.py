#!/usr/bin/env python3
"""Runs one job of a CI recipe as the forge's documentation says that it would be run.

Usage: run-recipe.py <recipe> <job> <context as JSON> <URL of the repository> <work folder>

For GitHub the context has `github`, and perhaps `secrets` and `inputs`. actions/checkout and our own
action are carried out, and other actions are left out. For GitLab it is the predefined variables.
Exit status: 0 if the job passes, 1 if it fails, 3 if the event does not start it.
"""
import json
import os
import re
import subprocess
import sys
import tempfile

import yaml

recipe_path, job_name, context, url, folder = sys.argv[1:]
recipe, context = yaml.safe_load(open(recipe_path)), json.loads(context)
ACTION = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "..", "contrib", "action")
env = dict(os.environ)


def shell(script):
    if subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=env, check=False).returncode:
        sys.exit(1)


def look_up(path):
    value = context
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def evaluate(expression):
    def translate(token):
        word = token.group()
        if word[0] in "'\"" or word == "contains":
            return word
        return {"&&": " and ", "||": " or "}.get(word) or f"look_up({word.lstrip('$')!r})"

    code = re.sub(r"'[^']*'|\"[^\"]*\"|&&|\|\||\$?[A-Za-z_][\w.-]*", translate, expression.strip())
    return eval(f"({code})", {"look_up": look_up, "contains": lambda text, part: part in (text or "")})


def expand(text):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(evaluate(found.group(1)) or ""), str(text))


def set_variables(variables):
    env.update({name: expand(value) for name, value in (variables or {}).items()})


def check_out(ref):
    """With fetch-depth 0: every branch, no origin/HEAD, and the commit even if only a pull request has it."""
    env.update(URL=url, REF=ref)
    shell("""git init -q && git remote add origin "$URL" && git fetch -q origin
        git fetch -q origin '+refs/pull/*:refs/remotes/pull/*' && git update-ref -d --no-deref refs/remotes/origin/HEAD
        git checkout -q "$REF" """)


def run_steps(steps):
    for step in steps:
        uses = step.get("uses", "")
        if not evaluate(step.get("if", "'always'")):
            continue
        set_variables(step.get("env"))
        if uses.startswith("actions/checkout@"):
            check_out(expand(step["with"]["ref"]))
        elif "/git-loop/contrib/action@" in uses:
            env["GITHUB_ACTION_PATH"] = ACTION
            assert step["with"] == {"archive": "ARCHIVE", "sha256": "SHA256"}  # which the context replaces
            run_steps(yaml.safe_load(open(os.path.join(ACTION, "action.yml")))["runs"]["steps"])
        elif not uses:
            shell(expand(step["run"]))
            env["PATH"] = ":".join(open(env["GITHUB_PATH"]).read().splitlines() + [os.environ["PATH"]])
            env.update(line.split("=", 1) for line in open(env["GITHUB_ENV"]).read().splitlines())


def run_github(temporary):
    github, job = context["github"], recipe["jobs"][job_name]
    triggers = recipe[True]  # YAML 1.1 reads the key "on" so
    usual_types = {"pull_request": ["opened", "synchronize", "reopened"]}.get(github["event_name"])
    types = (triggers.get(github["event_name"]) or {}).get("types", usual_types)
    if github["event_name"] not in triggers or (types and github["event"]["action"] not in types):
        sys.exit(3)
    if not evaluate(job.get("if", "'always'")):
        sys.exit(3)
    env.update(RUNNER_TEMP=temporary, GITHUB_REPOSITORY="team/app")
    for name in "PATH", "ENV", "OUTPUT", "EVENT_PATH":
        env["GITHUB_" + name] = os.path.join(temporary, name)
        with open(env["GITHUB_" + name], "w") as file:
            file.write(json.dumps(github["event"]) if name == "EVENT_PATH" else "")
    set_variables(recipe.get("env"))
    run_steps(job["steps"])


def passes_rules(rules):
    chosen = next((rule for rule in rules if evaluate(rule.get("if", "'always'"))), {"when": "never"})
    return chosen.get("when") != "never"


def run_gitlab():
    """A job that the recipe lacks stands for one of the project's own, which has no rules."""
    job = recipe.get(job_name, {})
    job = {**recipe.get(job.get("extends"), {}), **job}
    if not passes_rules(recipe["workflow"]["rules"]) or not passes_rules(job.get("rules", [{}])):
        sys.exit(3)
    env.update({**job.get("variables", {}), **context})
    check_out(context["CI_COMMIT_SHA"])
    shell("\n".join(job.get("before_script", []) + job.get("script", [])))


os.makedirs(folder)
if "jobs" in recipe:
    with tempfile.TemporaryDirectory() as scratch:
        run_github(scratch)
else:
    run_gitlab()
