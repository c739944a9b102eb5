"""Strict conversion between frozen attrs classes and plain data. Types are checked, and never coerced."""

import enum
import functools
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, Generic, TypeVar

import attrs
import cattrs
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

T = TypeVar("T")

# What both msgpack and JSON can hold: maps with string keys, lists, strings, numbers, booleans and null.
Data = dict[str, Any]

_TYPE_NAMES: dict[type, str] = {
    str: "a string",
    int: "an integer",
    float: "a fraction",
    bool: "true or false",
    bytes: "bytes",
    list: "a list",
    dict: "a map",
    type(None): "null",
}


class BadData(ValueError):
    """Plain data does not fit the class that it was read as."""


class UnknownType(BadData):
    """The `type` of some data is none that this release knows."""


def _mismatch(wanted: type, value: object) -> BadData:
    return BadData(f"must be {_TYPE_NAMES[wanted]}, not {_TYPE_NAMES.get(type(value), type(value).__name__)}")


def _exactly(wanted: type, *, or_none: bool = False) -> Callable[[Any, Any], Any]:
    def check(value: Any, _: Any) -> Any:
        if type(value) is wanted or (or_none and value is None):
            return value
        raise _mismatch(wanted, value)

    return check


@functools.cache  # calling an enum takes longer than reading the rest of a command
def _member_of(value: str, cls: type[enum.StrEnum]) -> enum.StrEnum:
    return cls(value)


def _reader(*, explain: bool) -> cattrs.Converter:
    """cattrs with every coercion taken out: left alone, it reads `None` as "None" and "no" as true."""
    converter = cattrs.Converter(detailed_validation=explain)
    for plain in (str, int, bool, bytes):
        converter.register_structure_hook(plain, _exactly(plain))
        converter.register_structure_hook(plain | None, _exactly(plain, or_none=True))
    converter.register_structure_hook_func(lambda cls: cls == Data, _exactly(dict))
    converter.register_structure_hook(Data | None, _exactly(dict, or_none=True))

    def guarded(wanted: type, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        def check(value: Any, cls: Any) -> Any:
            if type(value) is not wanted:
                raise _mismatch(wanted, value)
            return hook(value, cls)

        return check

    def for_class(cls: type) -> Callable[[Any, Any], Any]:
        hook: Any = make_dict_structure_fn(cls, converter)
        return guarded(dict, hook)

    def for_tuple(cls: Any) -> Callable[[Any, Any], Any]:
        item = cls.__args__[0]
        hook = converter.get_structure_hook(item)

        def check(values: Any, _: Any) -> tuple[Any, ...]:
            if type(values) is not list:
                raise _mismatch(list, values)
            return tuple([hook(value, item) for value in values])

        return check

    converter.register_structure_hook_factory(attrs.has, for_class)
    converter.register_structure_hook_factory(lambda cls: getattr(cls, "__args__", ())[1:] == (...,), for_tuple)
    converter.register_structure_hook(enum.StrEnum, guarded(str, _member_of))
    return converter


def _writer(plain: tuple[object, ...]) -> cattrs.Converter:
    """Fields of the `plain` types are passed on as they are. cattrs would look up the type of each value in them."""
    converter = cattrs.Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})
    converter.register_unstructure_hook(enum.StrEnum, str)
    converter.register_unstructure_hook_func(lambda cls: cls in plain, identity)
    return converter


def _explain(error: BaseException, path: str) -> str:
    """The first cause in cattrs' tree of errors, as a phrase that names the field."""
    if isinstance(error, ExceptionGroup):
        first = error.exceptions[0]
        names = [note.name for note in getattr(first, "__notes__", ()) if hasattr(note, "name")]
        return _explain(first, ".".join([path, *names]))
    if isinstance(error, KeyError):
        return f"{path} is missing"
    return f"{path} {error}" if isinstance(error, BadData) else f"{path} is not valid: {error}"


class Vocabulary(Generic[T]):
    """A closed set of frozen attrs classes, each saved under a `type` that outlives the class's name.

    Fields may be `str`, `int`, `bool`, `bytes`, a `StrEnum`, `Data`, an attrs class, `tuple[X, ...]` or `X | None`,
    or a union of the vocabulary's own classes.
    A field at its default is left out, so a later release can add one and still read what was saved.
    """

    _plain: tuple[object, ...] = (str | None, int | None)

    def __init__(self, classes: Mapping[str, type[T]]) -> None:
        self.classes = dict(classes)
        self._tags = {cls: tag for tag, cls in classes.items()}
        self._reader = _reader(explain=False)
        self._writer = _writer(self._plain)
        self._reader.register_structure_hook_func(self._is_own_union, self._load_member)
        self._writer.register_unstructure_hook_func(self._is_own_union, self.dump)
        # Hooks are generated on first use: making them all would slow every start of the command line.
        self._loaders: dict[str, Callable[[Any], T]] = {}
        self._dumpers: dict[type, Callable[[T], Data]] = {}

    def _is_own_union(self, cls: Any) -> bool:
        return isinstance(cls, UnionType) and all(member in self._tags for member in cls.__args__)

    def _load_member(self, data: Any, union: Any) -> T:
        if type(data) is dict and self.classes.get(str(data.get("type"))) not in (None, *union.__args__):
            raise BadData(f"cannot hold {data['type']!r}")
        return self.load(data)

    def tag(self, value: T) -> str:
        return self._tags[type(value)]

    def dump(self, value: T) -> Data:
        cls = type(value)
        if (dumper := self._dumpers.get(cls)) is None:
            dumper = self._dumpers[cls] = make_dict_unstructure_fn(cls, self._writer, _cattrs_omit_if_default=True)
        data = dumper(value)
        data["type"] = self._tags[cls]  # last, because the log's test for a torn tail wants a record to end in a letter
        return data

    def recall(self, data: Data) -> T:
        """Another name for `load`."""
        return self.load(data)

    def load(self, data: Any) -> T:
        """The value that `data` stands for. Raises `BadData`, whatever is wrong with it."""
        try:
            return self._loaders[data["type"]](data)
        except Exception:
            pass
        return self._load_with_care(data)

    def _load_with_care(self, data: Any) -> T:
        """For the first value of each type, and for bad data: tracking where an error arose costs time."""
        if type(data) is not dict or type(tag := data.get("type")) is not str:
            raise BadData('must be a map with a string "type"')
        if (cls := self.classes.get(tag)) is None:
            raise UnknownType(f"there is no type {tag[:40]!r}; the types are {', '.join(self.classes)}")
        if tag not in self._loaders:
            self._loaders[tag] = make_dict_structure_fn(cls, self._reader)
            return self.load(data)
        try:
            reader = _reader(explain=True)
            reader.register_structure_hook_func(self._is_own_union, self._load_member)
            return reader.structure(data, cls)
        except Exception as error:
            raise BadData(_explain(error, tag)) from None
