"""Converts JSON objects to typed values. Each Refusal names the invalid field."""

from typing import Any, Literal, get_args, get_origin

import attrs
import msgspec

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.util.quoting import format_suggestion, quote_text

# attrs validators raise the last two.
_VALIDATION_ERRORS = (msgspec.ValidationError, ValueError, TypeError)


class Schema[T]:
    """Validates client data against the fields of an attrs class or a msgspec struct."""

    def __init__(self, cls: type[T]) -> None:
        self._cls = cls
        (reference,), schemas = msgspec.json.schema_components([cls], ref_template="{name}")
        schema = schemas[reference["$ref"]]
        self._has_nested_classes = len(schemas) > 1
        self.fields: dict[str, Any] = {
            name: {**_inline_references(field, schemas), "required": name in schema["required"]}
            for name, field in schema["properties"].items()
        }
        """A JSON Schema for each field, for listings and help."""
        for field in attrs.fields(cls) if attrs.has(cls) else ():
            self.fields[field.name] |= field.metadata.get("schema", {})
            if get_origin(field.type) is Literal:
                # Restore the declared order. msgspec sorts the choices: easy, hard, medium.
                self.fields[field.name]["enum"] = list(get_args(field.type))
        self._field_names = frozenset(self.fields)

    def validate_data(self, data: dict[str, Any]) -> T:
        """Convert `data`. Raises Refusal if a field is unknown, missing or invalid."""
        if not self._field_names.issuperset(data):
            _check_field_names(data, list(self.fields))
        try:
            value = msgspec.convert(data, self._cls)
        except _VALIDATION_ERRORS as error:
            self._check_enum_values(data)
            raise _create_refusal(error) from None
        if self._has_nested_classes:
            _check_nested_field_names(data, value)
        return value

    def _check_enum_values(self, data: dict[str, Any]) -> None:
        for name, value in data.items():
            choices = self.fields[name].get("enum")
            if choices and value not in choices:
                raise Refusal(
                    ErrorCode.BAD_DATA,
                    f"The field {quote_text(name)} must be one of: {', '.join(map(str, choices))}.",
                )


def convert_fields[T](data: dict[str, Any], cls: type[T]) -> T:
    """Convert the fields of `data` that `cls` declares, and ignore the others."""
    try:
        return msgspec.convert(data, cls)
    except _VALIDATION_ERRORS as error:
        raise _create_refusal(error) from None


def convert_value(value: object, value_type: Any, field_name: str) -> Any:
    try:
        return msgspec.convert(value, value_type)
    except msgspec.ValidationError as error:
        detail = str(error).replace("`", "")
        raise Refusal(
            ErrorCode.BAD_DATA, f"The field {quote_text(field_name)} is wrong. {detail}."
        ) from None


def _create_refusal(error: Exception) -> Refusal:
    # msgspec provides the field's path only in its message.
    message, _, path = str(error.args[0]).replace("`", "").partition(" - at $.")
    if missing_name := message.partition("missing required field ")[2]:
        message = f"The field '{path}{'.' if path else ''}{missing_name}' is missing."
    elif path:
        message = f"The field {quote_text(path)} is wrong. {message}."
    return Refusal(ErrorCode.BAD_DATA, message)


def _check_field_names(data: dict[str, Any], names: list[str]) -> None:
    for name in data:
        if name not in names:
            listing = f"The fields are: {', '.join(names)}." if names else "None belongs here."
            raise Refusal(
                ErrorCode.BAD_DATA,
                f"There is no field {quote_text(name)}.{format_suggestion(name, names)} {listing}",
            )


def _check_nested_field_names(data: Any, value: Any) -> None:
    """msgspec ignores unknown fields in attrs classes, so traverse `data` and `value` together."""
    if isinstance(data, list) and isinstance(value, list | tuple):
        for item, converted_item in zip(data, value, strict=False):
            _check_nested_field_names(item, converted_item)
    elif isinstance(data, dict) and isinstance(value, dict):
        for item, converted_item in zip(data.values(), value.values(), strict=False):
            _check_nested_field_names(item, converted_item)
    elif isinstance(data, dict):
        cls = type(value)
        names = attrs.fields_dict(cls) if attrs.has(cls) else getattr(cls, "__match_args__", ())
        _check_field_names(data, list(names))
        for name, item in data.items():
            _check_nested_field_names(item, getattr(value, name))


def _inline_references(
    schema: Any, schemas: dict[str, Any], ancestors: tuple[str, ...] = ()
) -> Any:
    """Return `schema` with each $ref resolved, or removed if it is recursive."""
    if isinstance(schema, list):
        return [_inline_references(item, schemas, ancestors) for item in schema]
    if not isinstance(schema, dict):
        return schema
    inlined = {key: _inline_references(item, schemas, ancestors) for key, item in schema.items()}
    name = inlined.pop("$ref", None)
    if name is None or name in ancestors:
        return inlined
    return _inline_references(schemas[name], schemas, (*ancestors, name)) | inlined
