"""Reading a graph in Wikidata's model, be it an endpoint or a local snapshot."""
