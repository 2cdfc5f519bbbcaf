"""JSON fields as read-only attributes."""

import json
from abc import ABC, abstractmethod
from typing import Any, Generic, NoReturn, Self, TypeVar, cast, overload

T = TypeVar("T")


class Record(ABC):
    """One of the command's JSON records, which is parsed when a field is first read."""

    __slots__ = ("_parsed",)
    _parsed: dict[str, Any] | None

    @abstractmethod
    def _json(self) -> str: ...

    def _fields(self) -> dict[str, Any]:
        if self._parsed is None:
            self._parsed = self.to_dict()
        return self._parsed

    def to_dict(self) -> dict[str, Any]:
        """A new dict of what the command writes with ``--format json``."""
        fields: dict[str, Any] = json.loads(self._json())
        return fields

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Record) else NotImplemented


class Field(Generic[T]):
    """The field that has this attribute's name, or None if the record leaves it out."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: Record, owner: type) -> T: ...
    def __get__(self, record: Record | None, owner: type) -> Self | T:
        return self if record is None else cast(T, record._fields().get(self._name))

    def __set__(self, record: Record, value: NoReturn) -> None:
        raise AttributeError(f"{self._name} is read-only")
