"""Completes the OpenAPI file that APIFlask makes."""

import json
from collections.abc import Iterator
from typing import Any

from apiflask import APIFlask
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema


class _AsSent(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        return self.mode == "serialization" or super().field_is_required(field, total)


def _bodies(app: APIFlask, spec: Any) -> Iterator[tuple[type[BaseModel], JsonSchemaMode, dict[str, Any]]]:
    """Each model that a route takes or gives, with its place in the file."""
    for rule in app.url_map.iter_rules():
        declared = getattr(app.view_functions[rule.endpoint], "_spec", {})
        operations = spec["paths"].get(rule.rule.replace("<", "{").replace(">", "}"), {})
        for operation in (operations[name] for name in operations if name.upper() in (rule.methods or ())):
            reply = declared.get("response") or {}
            sides: list[tuple[Any, JsonSchemaMode, Any]] = [
                (declared.get("body"), "validation", operation.get("requestBody")),
                (reply.get("schema"), "serialization", operation["responses"].get(str(reply.get("status_code")))),
            ]
            for model, mode, body in sides:
                if isinstance(model, type) and issubclass(model, BaseModel):
                    yield model, mode, body["content"]["application/json"]


def described(app: APIFlask, made: Any) -> Any:
    """APIFlask describes a reply as if it were a request: without computed fields, and with defaults optional."""
    spec = json.loads(json.dumps(made))
    for path, operations in spec["paths"].items():
        for operation in operations.values() if path.startswith("/v1/") else ():
            operation["security"] = [{"key": []}]
    found = list(_bodies(app, spec))
    references, definitions = models_json_schema(
        [(model, mode) for model, mode, _ in found],
        ref_template="#/components/schemas/{model}",
        schema_generator=_AsSent,
    )
    for model, mode, content in found:
        content["schema"] = references[model, mode]
    routes = json.dumps(spec["paths"])
    others = {name: schema for name, schema in spec["components"]["schemas"].items() if f'/{name}"' in routes}
    spec["components"]["schemas"] = others | definitions["$defs"]
    return spec
