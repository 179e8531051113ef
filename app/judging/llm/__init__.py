"""The optional LLM, for what the local models leave open."""
