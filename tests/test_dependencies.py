"""The program must not lean on a package that only the tests or a developer's tools install."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

ROOT = Path(__file__).parent.parent


def names(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", each)[0].lower()) for each in requirements}


def test_every_imported_package_is_installed_with_the_program():
    declared = names(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    installed = declared | names(each for name in declared for each in requires(name) or () if "extra ==" not in each)
    source = "".join(path.read_text("utf-8") for path in (ROOT / "generator").rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *(?:from (?=[\w.]+ import )|import (?=[\w.]+(?: |$)))(\w+)", source))
    providers = packages_distributions()
    foreign = imported - sys.stdlib_module_names - {"generator"}
    assert "jinja2" in foreign
    assert [name for name in foreign if not names(providers.get(name, ())) & installed] == []
