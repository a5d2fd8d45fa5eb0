"""The reference of the Python module, from its signatures and docstrings as they are written."""

import ast
import re

from entries import PROJECT, entry, index

Definition = ast.FunctionDef | ast.ClassDef
LONGEST_LINE = 100


FILES = {
    path.stem: ast.parse(path.read_text("utf-8")).body
    for path in PROJECT.glob("python/volery/*.py")
}
CLASSES = {
    node.name: node for body in FILES.values() for node in body if isinstance(node, ast.ClassDef)
}


def public_definitions() -> list[Definition]:
    return [
        node
        for line in FILES["__init__"]
        if isinstance(line, ast.ImportFrom) and line.module
        for node in FILES[line.module]
        if isinstance(node, Definition) and node.name in [alias.name for alias in line.names]
    ]


def methods_of(node: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    """Its own first, and then those that it inherits."""
    methods = {one.name: one for one in node.body if isinstance(one, ast.FunctionDef)}
    for base in map(ast.unparse, node.bases):
        for name, method in methods_of(CLASSES[base.rpartition(".")[2]]).items():
            methods.setdefault(name, method)
    return methods


def as_read(node: ast.expr | None) -> str:
    """An annotation or default, with the private names spelled out."""
    text = ast.unparse(node).replace("'", '"') if node else ""
    for private, plain in [
        ("_Self", "World"),
        ("_Bytes", "bytes"),
        ("_DEFAULT_SCENE", '"ravens"'),
        ("_TAKE_BYTES", "2**20"),
        ("str | os.PathLike[str]", "Path"),
        ("NDArray[np.void]", "Table"),
    ]:
        text = text.replace(private, plain)
    if re.search(r"\b_\w", text):
        raise SystemExit(f"the reference would show the private name in {text}")
    return text


def signature(name: str, function: ast.FunctionDef) -> str:
    def parameter(argument: ast.arg, default: ast.expr | None) -> str:
        text = f"{argument.arg}: {as_read(argument.annotation)}"
        return f"{text} = {as_read(default)}" if default else text

    given = function.args
    plain = [argument for argument in given.args if argument.arg not in ("self", "cls")]
    defaults = [None] * (len(plain) - len(given.defaults)) + list(given.defaults)
    words = list(map(parameter, plain, defaults))
    if given.kwonlyargs:
        words += ["*", *map(parameter, given.kwonlyargs, given.kw_defaults)]
    result = "" if as_read(function.returns) == "None" else f" -> {as_read(function.returns)}"
    line = f"{name}({', '.join(words)}){result}"
    if len(line) <= LONGEST_LINE:
        return line
    return f"{name}(\n" + "".join(f"    {word},\n" for word in words) + f"){result}"


def described(level: int, name: str, code: str, node: Definition) -> str:
    return entry(level, name, "python", code, ast.get_docstring(node) or "")


def member(owner: str, method: ast.FunctionDef) -> str:
    marks = [ast.unparse(decorator) for decorator in method.decorator_list]
    name = f"{owner if 'classmethod' in marks else owner.lower()}.{method.name}"
    code = f"{name}: {as_read(method.returns)}" if "property" in marks else signature(name, method)
    return described(3, f"{owner}.{method.name}", code, method)


def class_entries(node: ast.ClassDef) -> str:
    methods = methods_of(node)
    fields = [one for one in node.body if isinstance(one, ast.AnnAssign)]
    code = f"class volery.{node.name}" + ":" * bool(fields)
    code += "".join(f"\n    {as_read(one.target)}: {as_read(one.annotation)}" for one in fields)
    # A constructor that takes a native object is not for users.
    if "__init__" in methods and "_native." not in ast.unparse(methods["__init__"].args):
        code = signature(f"volery.{node.name}", methods["__init__"])
    public = [name for name in methods if name[0] != "_"]
    text = described(2, node.name, code, node) + index(public, node.name) * (len(public) > 1)
    return text + "".join(member(node.name, methods[name]) for name in public)


def module() -> str:
    # World comes first, then the other classes, and then the functions.
    nodes = sorted(
        public_definitions(),
        key=lambda node: (node.name != "World", node.name),
    )
    return index(node.name for node in nodes) + "".join(
        class_entries(node)
        if isinstance(node, ast.ClassDef)
        else described(2, node.name, signature(f"volery.{node.name}", node), node)
        for node in nodes
    )
