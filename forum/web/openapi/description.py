"""Builds the OpenAPI description from the calls' own annotations."""

import inspect
import re
from functools import cache
from importlib.metadata import version
from typing import IO, Any

import msgspec
from flask import Response

from forum.web.api import CALLS, ApiCall
from forum.web.refs import CONVERTERS

_PARAMETER = re.compile(r"<(\w+):(\w+)>")
_BYTES = {"type": "string", "format": "binary"}


class Clashing(msgspec.Struct):
    field: str
    yours: str
    saved: str


class Problem(msgspec.Struct):
    """Why a call failed. A refused tag also has its place in the text, and tags that could replace it.

    The last fix may be `as_text`, which shows that part to every reader as plain text. A clash with someone
    else's edit has `differences`, and the `version` to send if yours is to be saved.
    """

    message: str
    fixes: list[str] = []
    start: int | msgspec.UnsetType = msgspec.UNSET
    end: int | msgspec.UnsetType = msgspec.UNSET
    as_text: str = ""
    differences: list[Clashing] = []
    version: str = ""


@cache
def description() -> dict[str, Any]:
    hinted = (call.hints.get(name) for call in CALLS for name in ("body", "query", "return"))
    kinds = [
        Problem,
        *dict.fromkeys(kind for kind in hinted if kind not in (None, type(None), bytes, IO[bytes], Response)),
    ]
    refs, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, refs, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for call in sorted(CALLS, key=lambda call: call.path):
        path = "/api" + _PARAMETER.sub(r"{\2}", call.path)
        paths.setdefault(path, {})[call.method.lower()] = _operation(call, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Rollbook", "version": version("rollbook")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(call: ApiCall, schemas: dict[Any, Any], components: dict[str, Any]) -> dict[str, Any]:
    def content(kind: Any) -> dict[str, Any]:
        if kind in (bytes, IO[bytes], Response):
            return {
                "content": {"*/*" if kind is Response else "application/octet-stream": {"schema": _BYTES}}
            }
        return {"content": {"application/json": {"schema": schemas[kind]}}} if kind in schemas else {}

    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string", "pattern": pattern}}
        for converter, name in _PARAMETER.findall(call.path)
        if (pattern := f"^(?:{CONVERTERS[converter].regex})$")
    ]
    if "query" in call.hints:
        query = components[schemas[call.hints["query"]]["$ref"].rpartition("/")[2]]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    if call.method != "GET":
        key = {"type": "string", "maxLength": 200, "pattern": "^[ -~]+$"}
        parameters.append({"name": "Idempotency-Key", "in": "header", "schema": key})
    feature = call.view.__module__.split(".")[-2]
    operation = {
        "operationId": f"{feature}_{call.view.__name__}",
        "tags": [feature],
        "summary": " ".join((inspect.getdoc(call.view) or "").split()),
        "parameters": parameters,
        "responses": {
            str(call.status): {"description": "Done.", **content(call.hints["return"])},
            "4XX": {"description": "Refused, with the reason. Nothing was changed.", **content(Problem)},
            "503": {"description": "Not just now. It is safe to send the same again.", **content(Problem)},
        },
    }
    return operation | (
        {"requestBody": {"required": True, **content(call.hints["body"])}} if "body" in call.hints else {}
    )
