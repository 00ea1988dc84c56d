"""Registers API calls. A call's annotations decode its request, encode its answer and describe it."""

from collections.abc import Callable
from functools import wraps
from typing import IO, Any, NamedTuple, TypeVar, get_type_hints

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest

from rules.refusal import Refused

V = TypeVar("V", bound=Callable[..., Any])

blueprint = Blueprint("api", __name__, url_prefix="/api")


class ApiCall(NamedTuple):
    method: str
    path: str
    status: int
    view: Callable[..., Any]
    hints: dict[str, Any]


CALLS: list[ApiCall] = []


def call(method: str, path: str, status: int = 200) -> Callable[[V], V]:
    """A parameter named `body` gets the JSON sent, and `query` the query string, each as its type.

    A `body` of `bytes` gets whatever was sent, and one of `IO[bytes]` gets that as it arrives.
    """

    def register(view: V) -> V:
        hints = get_type_hints(view, include_extras=True)

        @wraps(view)
        def serve(**arguments: Any) -> Response:
            try:
                if hints.get("body") is bytes:
                    arguments["body"] = request.get_data()
                elif hints.get("body") == IO[bytes]:
                    arguments["body"] = _file_sent()
                elif "body" in hints:
                    arguments["body"] = msgspec.json.decode(request.get_data() or b"{}", type=hints["body"])
                if "query" in hints:
                    arguments["query"] = msgspec.convert(request.args.to_dict(), hints["query"], strict=False)
            except msgspec.ValidationError as error:
                raise Refused(f"{error}.") from None
            except (ValueError, RecursionError) as error:
                raise BadRequest(f"The body must be JSON in UTF-8: {error}.") from None
            answer = view(**arguments)
            if isinstance(answer, Response):
                return answer
            if answer is None:
                return Response(status=204)
            return Response(msgspec.json.encode(answer), status, mimetype="application/json")

        feature = view.__module__.split(".")[-2]
        blueprint.add_url_rule(path, f"{feature}_{view.__name__}", serve, methods=[method])
        CALLS.append(ApiCall(method, path, status, view, hints))
        return view

    return register


def _file_sent() -> IO[bytes]:
    if request.mimetype == "multipart/form-data" and request.files:
        return next(iter(request.files.values())).stream
    # curl calls any body a form, and the first look at the form would use it up.
    request.environ["CONTENT_TYPE"] = ""
    return request.stream
