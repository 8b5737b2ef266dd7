"""Prints the JSON Schema of all that the pages receive. `make lint` checks the pages against it."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from appliance.page_types import page_types


def structs(base: type[msgspec.Struct] = msgspec.Struct) -> Iterator[type[msgspec.Struct]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from structs(subclass)


def as_sent(schema: dict[str, Any], leave_out_defaults: set[str]) -> dict[str, Any]:
    """msgspec describes what it would accept. What it sends has every field, unless the struct omits defaults."""
    if "prefixItems" in schema:
        return {
            "title": schema["title"],
            "type": "array",
            "items": schema["prefixItems"],
            "minItems": schema["minItems"],
        }
    if "properties" in schema and schema["title"] not in leave_out_defaults:
        return {**schema, "required": list(schema["properties"])}
    return schema


def main() -> None:
    # A field typed `object` holds something of a game's own, which any schema would describe too narrowly.
    _, components = msgspec.json.schema_components(
        page_types(), schema_hook=lambda _: {"tsType": "unknown"}, ref_template="#/definitions/{name}"
    )
    leave_out_defaults = {struct.__name__ for struct in structs() if struct.__struct_config__.omit_defaults}
    definitions = {name: as_sent(schema, leave_out_defaults) for name, schema in components.items()}
    print(json.dumps({"title": "Views", "type": "object", "definitions": definitions}, indent=1))


if __name__ == "__main__":
    main()
