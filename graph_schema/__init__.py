"""Numbered migrations of the graph, and the style for Neo4j Browser."""
