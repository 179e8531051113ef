"""The Neo4j repository and the Chroma mirror."""
