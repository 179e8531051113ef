"""Prints the application's OpenAPI file. No server is contacted and no model is loaded."""

import json
import sys
from types import SimpleNamespace
from typing import cast

from pydantic import SecretStr

from app.settings import Settings
from app.web.factory import create_app
from app.wiring import Services

if __name__ == "__main__":
    unused = SecretStr("unused")
    settings = Settings.model_construct(neo4j_password=unused, api_key=unused)
    json.dump(create_app(cast(Services, SimpleNamespace(settings=settings))).spec, sys.stdout)
