"""The Model Context Protocol server: a thin front end over the client."""
