"""`nightproof keys`: API keys for teammates and programs."""

from typing import Annotated

import typer

from app.cli.options import AsJson
from app.cli.output import local_time, print_json, print_table, say, warn
from nightproof_client import Nightproof
from nightproof_client.models import Role

Name = Annotated[str, typer.Argument(help="It is the author of each change made with the key.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Issue and revoke API keys.", no_args_is_help=True)
    group.command()(add)
    group.command("list")(listed)
    group.command()(revoke)
    app.add_typer(group, name="keys")


def add(
    name: Name,
    role: Annotated[Role, typer.Option(help="Each includes those before it.")] = "read",
    namespace: Annotated[
        list[str] | None, typer.Option("--namespace", "-n", help="May be given more than once. Default: all.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Issue a key, and print it this once."""
    secret = Nightproof().add_key(name, role, namespace or None)
    if as_json:
        print_json({"name": name, "key": secret})
    else:
        warn(f"Role {role} in {', '.join(namespace or ['all namespaces'])}. Keep this key: it is not shown again.")
        say(secret)


def listed(as_json: AsJson = False) -> None:
    """List the keys, without their secrets."""
    keys = Nightproof().list_keys()
    if as_json:
        print_json({"results": keys})
    elif keys:
        rows = [
            (k["name"], k["role"], ", ".join(k["namespaces"] or ["all"]), local_time(k["created_at"])) for k in keys
        ]
        print_table(["name", "role", "namespaces", "issued"], rows)
    else:
        say("There is no key but the owner's.")


def revoke(name: Name) -> None:
    """Revoke a key."""
    Nightproof().revoke_key(name)
    say(f"Revoked {name}.")
