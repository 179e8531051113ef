"""A LangChain retriever. It needs the extra `langchain`."""

from typing import Any

try:
    from langchain_core.callbacks import CallbackManagerForRetrieverRun
    from langchain_core.documents import Document
    from langchain_core.retrievers import BaseRetriever
except ImportError as error:
    raise ImportError("The retriever needs LangChain: pip install 'nightproof-client[langchain]'") from error

from nightproof_client.client import Nightproof
from nightproof_client.models import Recalled


class NightproofRetriever(BaseRetriever):
    """Each memory is a document. Its context and caveat are part of the content: most chains show nothing else."""

    client: Nightproof | None = None
    """Unset: the service on this machine."""
    namespace: str | None = None
    """Unset: the client's."""
    k: int = 10
    options: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    """Further fields of `POST /v1/search`, such as `verdict` or `as_of`."""

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        self.client = self.client or Nightproof()
        found = self.client.search(query, user_id=self.namespace, limit=self.k, **self.options | {"quoted": True})
        return [_document(memory) for memory in found["results"]]


def _document(memory: Recalled) -> Document:
    metadata = {name: value for name, value in memory.items() if name not in ("text", "quoted")}
    return Document(str(memory["quoted"]), id=memory["id"], metadata=metadata)
