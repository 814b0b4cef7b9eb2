"""Checks JSON against the `TypedDict`s in which an SDK describes a request. An unknown key is an error."""

import collections.abc
import types
import typing
from typing import Any, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

WRAPPERS = (typing.Annotated, typing.Required, typing.NotRequired)
LISTS = (list, collections.abc.Iterable, collections.abc.Sequence)
MAPPINGS = (dict, collections.abc.Mapping)


def problems(value: object, kind: Any, place: str = "request") -> list[str]:
    """Each way in which `value` is not of the type `kind`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in (object, Any):
        return []
    if origin in WRAPPERS:
        return problems(value, arguments[0], place)
    if origin in (typing.Union, types.UnionType):
        return min((problems(value, option, place) for option in arguments), key=len)
    if origin is typing.Literal:
        return [] if value in arguments else [f"{place} is {value!r}, and not one of {arguments}"]
    if is_typeddict(kind) and isinstance(value, dict):
        return member_problems(value, kind, place)
    if origin in LISTS and isinstance(value, list):
        return [found for at, item in enumerate(value) for found in problems(item, arguments[0], f"{place}[{at}]")]
    if origin in MAPPINGS and isinstance(value, dict):
        return [found for key, item in value.items() for found in problems(item, arguments[1], f"{place}.{key}")]
    if type(value) is kind or (kind is float and type(value) is int):
        return []
    return [f"{place} is not {kind}"]


def is_required(member: Any) -> bool:
    origin: object = get_origin(member)
    return origin is typing.Required


def member_problems(value: dict[str, object], kind: Any, place: str) -> list[str]:
    members = get_type_hints(kind, include_extras=True)
    required = [key for key, member in members.items() if is_required(member)]
    found = [f"{place} lacks {key}" for key in required if key not in value]
    for key, item in value.items():
        found += problems(item, members[key], f"{place}.{key}") if key in members else [f"{place}.{key} is unknown"]
    return found
