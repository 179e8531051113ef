"""The verbs of someone who looks after the memories: rulings, undoing, trust, forgetting in bulk, and keys."""

from collections.abc import Sequence
from typing import cast

from nightproof_client.connection import Connection, segment
from nightproof_client.models import Forgotten, Key, Ripple, Role, Ruled, Ruling
from nightproof_client.sweeps import Question


class Curation(Connection):
    def reviews(self, *, user_id: str | None = None, limit: int | None = None) -> list[Question]:
        """The open questions, most worth an answer first. Without `limit`, one morning's."""
        return list(self.request("GET", "/v1/reviews", query={"limit": limit}, user_id=user_id)["results"])

    def rule(
        self,
        review_id: str,
        ruling: Ruling,
        text: str | None = None,
        *,
        keep: str | None = None,
        user_id: str | None = None,
    ) -> Ruled:
        """`text` goes with `correct`. `keep` names the memory that is right when a conflict is accepted."""
        body = {"ruling": ruling, "text": text, "keep": keep}
        return cast(Ruled, self.request("POST", f"/v1/reviews/{segment(review_id)}", body=body, user_id=user_id))

    def retract(
        self, memory_id: str, *, user_id: str | None = None, dry_run: bool = False, as_previewed: str | None = None
    ) -> Ripple:
        """Take a memory out of force. Unlike `delete`, this can be undone."""
        return self._change(f"/v1/memories/{segment(memory_id)}/retract", user_id, dry_run, as_previewed)

    def undo(
        self, revision_id: str, *, user_id: str | None = None, dry_run: bool = False, as_previewed: str | None = None
    ) -> Ripple:
        return self._change(f"/v1/revisions/{segment(revision_id)}/undo", user_id, dry_run, as_previewed)

    def undo_sweep(
        self, sweep_id: str, *, user_id: str | None = None, dry_run: bool = False, as_previewed: str | None = None
    ) -> Ripple:
        return self._change(f"/v1/sweeps/{segment(sweep_id)}/undo", user_id, dry_run, as_previewed)

    def trust(
        self,
        source_id: str,
        weight: float | None,
        *,
        user_id: str | None = None,
        dry_run: bool = False,
        as_previewed: str | None = None,
    ) -> Ripple:
        """0 is distrust. None leaves the weight to the reputation table and to learning."""
        body = {"id": source_id, "trust": weight, "dry_run": dry_run, "as_previewed": as_previewed}
        return cast(Ripple, self.request("PATCH", "/v1/sources", body=body, user_id=user_id))

    def delete_source(
        self, source_id: str, *, user_id: str | None = None, dry_run: bool = False, as_previewed: str | None = None
    ) -> Forgotten:
        """Forget a source for good, with its passages, its evidence and the memories that came from it."""
        query = {"id": source_id, "dry_run": dry_run, "as_previewed": as_previewed}
        return cast(Forgotten, self.request("DELETE", "/v1/sources", query=query, user_id=user_id))

    def delete_all(self, *, user_id: str) -> int:
        """Forget a whole namespace for good, and return how many memories it held."""
        if not user_id:
            raise ValueError("delete_all needs the name of the namespace")
        return int(self.request("DELETE", "/v1/namespaces", user_id=user_id)["memories"])

    def add_key(self, name: str, role: Role, namespaces: Sequence[str] | None = None) -> str:
        """The secret, which is never shown again. Without `namespaces` it holds for all."""
        body = {"name": name, "role": role, "namespaces": namespaces}
        return str(self.request("POST", "/v1/keys", body=body, scoped=False)["key"])

    def list_keys(self) -> list[Key]:
        return list(self.request("GET", "/v1/keys", scoped=False)["results"])

    def revoke_key(self, name: str) -> None:
        self.request("DELETE", "/v1/keys", query={"name": name}, scoped=False)

    def _change(self, path: str, user_id: str | None, dry_run: bool, as_previewed: str | None) -> Ripple:
        return cast(
            Ripple, self.request("POST", path, body={"dry_run": dry_run, "as_previewed": as_previewed}, user_id=user_id)
        )
