"""Finding memories: read the question, gather candidates, rank, rerank, and say how far each can be trusted."""
