// name: matching
CALL db.index.fulltext.queryNodes('memory_terms', $lucene, {limit: $limit}) YIELD node, score
WHERE node.namespace = $namespace
RETURN node.id AS id ORDER BY score DESC, id;
