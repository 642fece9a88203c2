"""Checks tables of cases against the real Jinja2 or ansible-core, and prints each disagreement.

Usage: oracle.py jinja|ansible TABLE...

A table's name says how its cases are read: *-expressions as conditions are, *-files as .j2 files, and
*-strings as strings in a playbook. A case is "INPUT ==> JSON", or "INPUT ==> error: PART OF OUR MESSAGE",
for which the real thing must fail too. In an input, ⏎ is a newline.
"""

import json
import pathlib
import sys

VARIABLES = (pathlib.Path(__file__).parent / "variables.json").read_text("utf-8")


def jinja(kind, source):
    import jinja2

    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    if kind == "files":
        return environment.from_string(source).render(json.loads(VARIABLES))
    return environment.compile_expression(source, undefined_to_none=False)(json.loads(VARIABLES))


def ansible(kind, source):
    from ansible.template import Templar, trust_as_template

    templar = Templar(variables=json.loads(VARIABLES))
    if kind == "expressions":
        # As evaluate_conditional does, short of insisting on a boolean.
        return templar._engine.evaluate_expression(
            trust_as_template(source), escape_backslashes=False, _render_jinja_const_template=True
        )
    result = templar.template(trust_as_template(source), escape_backslashes=kind == "strings")
    if kind == "files":
        return "" if result is None else str(result)
    return result


def answer(engine, table, source):
    try:
        kind = table.stem.split("-")[-1]
        return json.dumps(engine(kind, source.replace("⏎", "\n")), default=list)
    except Exception as problem:
        return f"error: {problem}"


def main(name, *tables):
    if name == "ansible":
        from ansible.plugins.loader import init_plugin_loader

        init_plugin_loader()
    checked = 0
    for table in map(pathlib.Path, tables):
        for line in table.read_text("utf-8").split("\n"):
            if not line or line.startswith("# "):
                continue
            source, expected = line.split(" ==> ")
            actual = answer({"jinja": jinja, "ansible": ansible}[name], table, source)
            checked += 1
            if actual != expected and not (actual.startswith("error: ") and expected.startswith("error: ")):
                print(f"{table.name}: {line}, but {name} gives {actual}")
    print(f"{checked} cases checked")


if __name__ == "__main__":
    main(*sys.argv[1:])
