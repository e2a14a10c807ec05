"""Declare routes, read their JSON, and answer every refusal with one plain sentence."""

import inspect
import json
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from typing import Concatenate, TypeAlias, TypeVar, cast

import msgspec
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from robokit.editing.kit_folder import version_of
from robokit.problem import RobokitError
from robokit.refusals import Conflict, NotAllowed, NotFound, NotJoined, TooMuch
from robokit.store import to_json

Record = TypeVar("Record", bound=msgspec.Struct)
Caller = TypeVar("Caller")
Handler: TypeAlias = Callable[Concatenate[Caller, ...], Awaitable[object]]

# Room for the longest post, however it is escaped.
_BODY_BYTES = 64_000
_STATUSES: dict[type, int] = {NotJoined: 401, NotAllowed: 403, NotFound: 404, TooMuch: 429}


class TooLong(HTTPException):
    """`start` is as much of the body as was read."""

    def __init__(self, most_bytes: int, start: bytes) -> None:
        super().__init__(413, f"That is too long: the limit here is {most_bytes:,} bytes.")
        self.start = start


class _Id(IntegerConvertor):
    """A number too long for Python or SQLite to take is simply not found."""

    regex = "[0-9]{1,15}"


register_url_convertor("int", _Id())


class Routes(list[BaseRoute]):
    """A module's routes. A handler's signature says what its request must hold:

        @routes.add("POST /api/desk/bricks/{id:int}/mat", access.teacher)
        async def lay_mat(site: Site, id: int, *, name: str) -> None: ...

    - First comes what the guard gives, unless the guard refuses.
    - Then come values from the path, or else the query. A bool says whether the query names it.
    - After the `*` come the fields of the JSON body, or one record called `body` for all of it.

    It gives a record for JSON, None for `{}`, or a Response.
    """

    def add(
        self,
        route: str,
        guard: Callable[[Request], Caller],
        most_bytes: int | Callable[[Caller], int] = _BODY_BYTES,
    ) -> Callable[[Handler[Caller]], Handler[Caller]]:
        method, path = route.split()

        def register(handler: Handler[Caller]) -> Handler[Caller]:
            _, *wanted = inspect.signature(handler).parameters.values()
            in_address = [one for one in wanted if one.kind is not one.KEYWORD_ONLY]
            in_body = {one.name: one for one in wanted if one.kind is one.KEYWORD_ONLY}
            shape = _shape_of(in_body) if in_body else None

            async def endpoint(request: Request) -> Response:
                caller = guard(request)
                fields: dict[str, object] = {}
                if shape:
                    limit = most_bytes(caller) if callable(most_bytes) else most_bytes
                    body = await read_json(request, shape, limit)
                    fields = {"body": body} if "body" in in_body else msgspec.structs.asdict(body)
                values = (_from_address(request, one) for one in in_address)
                answer = await handler(caller, *values, **fields)
                return answer if isinstance(answer, Response) else json_response(answer or {})

            self.append(Route(path, endpoint, methods=[method], name=handler.__name__))
            return handler

        return register


def _shape_of(fields: Mapping[str, inspect.Parameter]) -> type[msgspec.Struct]:
    if "body" in fields:
        record: type[msgspec.Struct] = fields["body"].annotation
        return record
    described = (
        (name, one.annotation, msgspec.NODEFAULT if one.default is one.empty else one.default)
        for name, one in fields.items()
    )
    return msgspec.defstruct("Body", described, kw_only=True)


def _from_address(request: Request, wanted: inspect.Parameter) -> object:
    name = wanted.name.removesuffix("_")  # As in `class_`.
    if wanted.annotation is bool:
        return name in request.query_params
    return request.path_params.get(name, request.query_params.get(name, wanted.default))


async def read_json(request: Request, shape: type[Record], most_bytes: int = _BODY_BYTES) -> Record:
    """The request's body as a `shape`, or else a refusal."""
    data, promised = bytearray(), int(request.headers.get("content-length", 0))
    async for chunk in request.stream():
        data += chunk
        if max(len(data), promised) > most_bytes:
            raise TooLong(most_bytes, bytes(data))
    try:
        # By way of `json`, since browsers send half an emoji as an escape that msgspec refuses.
        return msgspec.json.decode(to_json(json.loads(data)), type=shape)
    except msgspec.ValidationError as error:
        raise RobokitError(f"The request is not right: {error}. {_hint(shape)}") from error
    except (ValueError, RecursionError) as error:
        raise RobokitError(f"The request is not JSON. {_hint(shape)}") from error


def _hint(shape: type[msgspec.Struct]) -> str:
    def described(field: msgspec.inspect.Field) -> str:
        choices = getattr(field.type, "values", ())
        return f"{field.name} ({' or '.join(choices)})" if choices else field.name

    fields = cast(msgspec.inspect.StructType, msgspec.inspect.type_info(shape)).fields
    return f"It should be an object with: {', '.join(map(described, fields))}."


def json_response(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def download(content: bytes | str, media_type: str, name: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)


async def _refuse(_: Request, error: Exception) -> Response:
    match error:
        case Conflict(text=text):
            theirs = {"text": text, "version": version_of(text)}
            return json_response({"error": str(error), **theirs}, 409)
        case HTTPException():
            return json_response({"error": error.detail}, error.status_code)
        case RobokitError() | ClientDisconnect():
            return json_response({"error": str(error)}, _STATUSES.get(type(error), 400))
        case OSError() | sqlite3.OperationalError():
            cause = getattr(error, "strerror", None) or error
            logging.getLogger("robokit").error("Something could not be saved: %s.", cause)
            sentence = f"That could not be saved ({cause}). What was saved before is safe."
            return json_response({"error": sentence}, 507)
    return json_response({"error": "Something went wrong in robokit. Please try again."}, 500)


# Starlette logs the traceback of those errors only that have no entry but Exception.
ERROR_HANDLERS = dict.fromkeys(
    (RobokitError, HTTPException, ClientDisconnect, OSError, sqlite3.OperationalError, Exception),
    _refuse,
)
