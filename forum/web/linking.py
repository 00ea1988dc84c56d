"""Joins the scripts' modules into a few files.

Each module runs once, in a scope of its own and after those that it imports, and gives a list of its exports.
So it may export only constants, functions and classes, and modules may not import in a circle. Only a module
that is a file by itself may `await` outside a function. Anything else is refused.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";', re.M)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+|\[[\w, ]+\])[ (])", re.M)
_UNREAD = re.compile(r"(?:^|[;{}]) *(?:import|export)\b(?!\().*|\bimport\s*(?:\(|\.meta).*", re.M)
_SECOND_EXPORT = re.compile(r"^export const \w+ = .*,\s*\w+ = [^)\n]*;$", re.M)
# A statement goes on through the lines that are indented.
_OUTER_AWAIT = re.compile(r"^(?![\s/])(?:(?!\basync\b)(?:.|\n(?=[\s})\]])))*?\bawait\b.*", re.M)
_LOST = '(error) => { dispatchEvent(new Event("rollbook:unloaded")); throw error; }'


class Linker:
    """A bundle takes the modules listed for it and all that they import, but for what an earlier one took.

    Any other module is a file by itself. Loading a file runs every module in it.
    """

    def __init__(self, sources: Mapping[str, str], bundles: Mapping[str, Sequence[str]]) -> None:
        self._sources = sources
        self._needs = {
            name: [_resolve(name, path) for _, path in _IMPORT.findall(text)]
            for name, text in sources.items()
        }
        for name, text in sources.items():
            for needed in (
                *self._needs[name],
                *(_resolve(name, each) for each in _LATE_IMPORT.findall(text)),
            ):
                if needed not in sources:
                    raise ValueError(f"{name} imports {needed}, which doesn't exist.")
        TopologicalSorter(self._needs).prepare()
        self._lists = {name: f"${number}" for number, name in enumerate(sources)}
        self.file_of: dict[str, str] = {}
        for file, modules in bundles.items():
            self.file_of |= {name: file for name in self._with_imports(modules) if name not in self.file_of}
        self.file_of |= {name: name for name in sources if name not in self.file_of}

    def files(self) -> dict[str, str]:
        return {file: self._link(file) for file in dict.fromkeys(self.file_of.values())}

    def late_import(self, module: str, address: str, wanted_in: str | None = None) -> str:
        """Stands for `import()` of a module whose file is at `address`. Only the exports named are given.

        The page is told if the file can't be had, as after an upgrade.
        """
        wanted = [
            f"{name}: all[{at}]"
            for at, name in enumerate(self._exports(module))
            if wanted_in is None or re.search(rf"\b{name}\b", wanted_in)
        ]
        found = f"({{ {self._lists[module]}: all }}) => ({{ {', '.join(wanted)} }})"
        return f'import("{address}").then({found}, {_LOST})'

    def _with_imports(self, modules: Sequence[str]) -> Iterator[str]:
        """In the order in which a browser would run them."""
        seen = set()

        def visit(name: str) -> Iterator[str]:
            if name not in seen:
                seen.add(name)
                for needed in self._needs[name]:
                    yield from visit(needed)
                yield name

        return (each for name in modules for each in visit(name))

    def _link(self, file: str) -> str:
        own = [name for name, home in self.file_of.items() if home == file]
        outside: dict[str, list[str]] = {}
        for needed in dict.fromkeys(each for name in own for each in self._needs[name] if each not in own):
            outside.setdefault(self._address(file, needed), []).append(self._lists[needed])
        imports = [f'import {{ {", ".join(lists)} }} from "{path}";' for path, lists in outside.items()]
        exports = f"export {{ {', '.join(self._lists[name] for name in own)} }};"
        return "\n".join([*imports, *(self._wrap(name, file, len(own) == 1) for name in own), exports])

    def _wrap(self, name: str, file: str, alone: bool) -> str:
        source, taken, given = self._sources[name], [], []
        for names, path in _IMPORT.findall(source):
            module = _resolve(name, path)
            for export, alias in re.findall(r"(\w+)(?: as (\w+))?", names):
                if export not in self._exports(module):
                    raise ValueError(f"{name} imports {export}, which {module} doesn't export.")
                taken.append(alias or export)
                given.append(f"{self._lists[module]}[{self._exports(module).index(export)}]")
        body = _EXPORT.sub("", _IMPORT.sub("", source))
        unread = _UNREAD.search(_LATE_IMPORT.sub("", body)) or _SECOND_EXPORT.search(source)
        if unread := unread or (None if alone else _OUTER_AWAIT.search(body)):
            raise ValueError(f"{name} has a line that can't be bundled: {unread[0]}")

        def late(found: re.Match[str]) -> str:
            module = _resolve(name, found[1])
            return self.late_import(module, self._address(file, module), source)

        body, exports = _LATE_IMPORT.sub(late, body), f"[{', '.join(self._exports(name))}]"
        names, values, own = ", ".join(taken), ", ".join(given), self._lists[name]
        if alone:
            return f"const [{names}] = [{values}];\n{body}\nconst {own} = {exports};"
        return f"const {own} = (({names}) => {{\n{body}\nreturn {exports};\n}})({values});"

    def _exports(self, module: str) -> list[str]:
        return re.findall(r"\w+", " ".join(_EXPORT.findall(self._sources[module])))

    def _address(self, file: str, module: str) -> str:
        return f"./{posixpath.relpath(self.file_of[module], posixpath.dirname(file))}"


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
