"""Input that is past a limit."""

import json
import random
import sys
from collections.abc import Iterator
from functools import partial

import rig
import runaway
from rig import MIB, Askback, Case, Json

TEMPLATES = {
    "repeat": "{{ 'x' * 10**9 }}",
    "repeat a list": "{{ [0] * 90000000 }}",
    "double text": "{% set n = namespace(s='x') %}{% for _ in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
    "double a list": "{% set n = namespace(s=[0]) %}{% for _ in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}",
    "range": "{{ range(10**9) | list }}",
    "loops": "{% for _ in range(99999) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}",
    "recursion": "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "indent": "{{ ('a\\n' * 9999) | indent(10**6) }}",
    "join": "{{ range(99999) | join('x' * 99999) }}",
    "replace": "{{ ('x' * 99999) | replace('x', 'y' * 99999) }}",
    "format": "{{ '%999999999d' | format(1) }}",
    "format, many": "{{ ('%(a)s' * 99999) | format(a='x' * 99999) }}",
    "batch": "{{ [1] | batch(10**9, 0) }}",
    "slice": "{{ [1] | slice(10**9) }}",
    "list of letters": "{{ ('x' * 20000000) | list }}",
    "split": "{{ (',' * 20000000) | split(',') }}",
    ".center": "{{ 'x'.center(10**9) }}",
    ".format": "{{ '{:>999999999}'.format(1) }}",
    ".join": "{{ ''.join(['x' * 99999] * 99999) }}",
    ".replace": "{{ ('x' * 99999).replace('x', 'y' * 99999) }}",
    ".split": "{{ (',' * 25000000).split(',') }}",
    ".splitlines": "{{ ('\\n' * 25000000).splitlines() }}",
}
SHARED = "{% set n = namespace(s=[0]) %}{% for _ in range(60) %}{% set n.s = [n.s, n.s] %}{% endfor %}"
TEMPLATES |= {
    f"shared list, {use}": SHARED + "{{ " + use + " }}"
    for use in ["n.s", "n.s ~ ''", "n.s | string", "n.s | tojson", "n.s | pprint", "n.s | join", "''.join(n.s)"]
}


def tool(**keys: object) -> dict[str, str]:
    return {"tools.yaml": json.dumps([{"name": "act", "description": "Add a vendor.", "type": "record", **keys}])}


def source(**keys: object) -> dict[str, str]:
    return {"tools.yaml": json.dumps({"sources": [keys]})}


def act(askback: Askback, arguments: Json | None = None) -> str:
    return askback.call("act", arguments or {})


def requests() -> Iterator[Case]:
    piece, deep = b"x" * 65536, b"[" * MIB
    routes = {"/chat": "/chat", "MCP": "/mcp", "page": "/questions/any", "web API": "/api/conversations/any/messages"}
    for name, path in routes.items():
        declared = partial(Askback.flood, path=path, header=f"Content-Length: {1 << 40}\r\n\r\n", piece=piece)
        chunk = b"10000\r\n" + piece + b"\r\n"
        chunked = partial(Askback.flood, path=path, header="Transfer-Encoding: chunked\r\n\r\n", piece=chunk)
        yield Case(f"body, 1 TiB: {name}", declared, "413.*longer than", tool())
        yield Case(f"body, endless chunks: {name}", chunked, "413.*longer than", tool())
        yield Case(f"nesting: {name}", partial(Askback.request, path=path, body=deep), "nests deeper", tool())
    yield Case("headers, endless", partial(Askback.flood, path="/chat", header="X: ", piece=piece), "431", tool())
    warm = partial(Askback.write_line, pieces=[rig.call("act", {})])
    for name, pieces, said in [("line, 16 MiB", [piece] * 256, "longer than"), ("nesting", [deep], "nests deeper")]:
        yield Case(f"{name}: stdio", partial(Askback.write_line, pieces=pieces), said, tool(), (), "stdio", warm)
    text = "word " * 200_000
    files = tool(parameters=[{"name": "name", "type": "string"}])
    body = json.dumps({"message": text}).encode()
    yield Case("message: /chat", partial(Askback.request, path="/chat", body=body), "longer than", files)
    yield Case("message: MCP", partial(act, arguments={"user_message": text}), "longer than", files)
    yield Case("message: web API", lambda askback: askback.say(askback.conversation(), text), "longer than", files)


def rules() -> Iterator[Case]:
    for name, template in TEMPLATES.items():
        yield Case(f"template: {name}", act, "template of `act` failed", tool(type="template", template=template))
    noise = "".join(random.Random(1).choices("ab", k=1_000_000))
    for pattern, text in [("^(a+)+$", "a" * 1_000_000 + "!"), ("a[ab]{9999}c", noise), ("[ab]*a[ab]{60}[cd]", noise)]:
        files = tool(parameters=[{"name": "code", "pattern": pattern, "required": True}])
        yield Case(f"pattern: {pattern}", partial(act, arguments={"code": text}), "pattern", files)


def documents(backend: str) -> Iterator[Case]:
    def bomb(leaf: str) -> str:
        return f"a0: &a0 [{leaf}]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))

    check = partial(Case, act=Askback.finish, command="check")
    texts = {
        "alias bomb": bomb("x"),
        "alias bomb of text": bomb("x" * MIB),
        "nesting, YAML": "a: " + "[" * MIB,
        "nesting, blocks": "- " * MIB,
        "nesting, JSON": '{"a":' * MIB,
        "20 million values": '{"a":[' + "0," * 20_000_000 + "0]}",
    }
    said = "deeper|too large|at most|more than|recursion limit"
    for name, text in texts.items():
        yield check(f"toolset: {name}", expected=said, files={"tools.yaml": text})
        yield check(f"OpenAPI: {name}", expected=said, files=source(openapi="api") | {"api": text})
    for how in ["endless", "gzip"]:
        yield check(f"OpenAPI: {how} download", expected=said, files=source(openapi=f"{backend}/{how}"))
    huge = tool(parameters=[{"name": "code", "pattern": "((a{999}){999}){999}"}])
    yield check("pattern: too large to compile", expected="size limit", files=huge)


def replies(backend: str) -> Iterator[Case]:
    said = {"endless": "too long", "gzip": "too long", "deep": "deeper", "dense": "values", "dripping": "broke off"}
    for how, expected in said.items():
        request = {"method": "GET", "url": f"{backend}/{how}"} | ({"timeout": 0.5} if how == "dripping" else {})
        yield Case(f"backend: {how}", act, expected, tool(type="http", request=request))
    for how in ["endless", "gzip"]:
        yield Case(f"MCP server: {how}", act, "longer than", source(mcp={"url": f"{backend}/mcp/{how}"}))
        flags = ("--model=openai/small", f"--model-url={backend}/{how}")
        files = tool(parameters=[{"name": "name", "type": "string", "required": True}])

        def read(askback: Askback) -> str:
            askback.request("/chat", b'{"message": "Could you sort out that supplier of ours"}')
            return askback.log.read_text()

        yield Case(f"model: {how}", read, "model_reply_too_long", files, flags)
        yield Case(f"model, streaming: {how}", lambda a: a.say(a.conversation(), "Hello"), "notice", files, flags)
    started = source(mcp={"command": sys.executable, "args": [runaway.__file__]})
    yield Case("MCP server: endless line", act, "ended during the call", started)


def cases(backend: str) -> Iterator[Case]:
    for group in [requests(), rules(), documents(backend), replies(backend)]:
        yield from group
