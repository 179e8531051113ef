"""Calls a tool as an assistant does: through the official SDK's client."""

import re

import anyio
from mcp import Client


def call(server, tool, **arguments):
    async def talk():
        async with Client(server) as client:
            return await client.call_tool(tool, arguments)

    result = anyio.run(talk)
    [content] = result.content
    return f"ERROR {content.text}" if result.is_error else content.text


def first_id(reply, label="as"):
    return re.search(rf"\b{label} ([0-9a-f]{{16,}})", reply)[1]
