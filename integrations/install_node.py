"""Installs conda-forge's Node into the folder given, for a machine whose own is missing or too old."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def install_node(prefix: str) -> None:
    records = await solve(["conda-forge"], ["nodejs >=22.18,<25"], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_node(sys.argv[1]))
