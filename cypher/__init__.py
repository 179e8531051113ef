"""Every query, in named blocks of `.cypher` files."""
