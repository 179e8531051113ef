// name: set_attribute_keys
UNWIND $rows AS row
MATCH (c:Claim {namespace: $namespace, id: row.id}) SET c.attribute_key = row.key;

// name: neighbours
// The latest claims with the same attribute, and those that share an entity which is no hub.
UNWIND $ids AS id
MATCH (c:Claim {namespace: $namespace, id: id})
CALL (c) {
  MATCH (other:Claim {namespace: $namespace, attribute_key: c.attribute_key})
  WITH other LIMIT $scanned
  WITH other WHERE EXISTS { (other)-[:DERIVED_FROM]->(m:Memory WHERE m.status IN ['active', 'flagged']) }
  RETURN other ORDER BY other.at DESC LIMIT $limit
  UNION
  MATCH (c)-[:MENTIONS]->(e:Entity) WHERE COUNT { (e)<-[:MENTIONS]-() } <= $hub
  MATCH (e)<-[:MENTIONS]-(other:Claim)
  WITH other, count(e) AS shared
  RETURN other ORDER BY shared DESC, other.at DESC LIMIT $limit
}
RETURN id, collect(other.id) AS others;

// name: holdings
UNWIND $ids AS id
MATCH (c:Claim {namespace: $namespace, id: id})
CALL (c) {
  MATCH (c)-[held:DERIVED_FROM]->(m:Memory WHERE m.status IN ['active', 'flagged'] AND held.shared IS NULL)
  RETURN m, held LIMIT $holders
}
RETURN id AS claim_id, c.content AS content, held.span AS span,
       m {.id, .text, .at, .arrival, .version, .analysis, .speaker} AS holder,
       head(COLLECT { MATCH (c)-[:MENTIONS {subject: true}]->(e:Entity) RETURN e.id }) AS entity;

// name: paraphrases
MATCH (original:Memory {namespace: $namespace, id: $id})<-[:DERIVED_FROM]-(:Claim)
      -[:DERIVED_FROM {shared: true}]->(m:Memory {duplicate_of: $id})
WHERE m.status IN ['active', 'flagged']
WITH DISTINCT m
RETURN m {.*, terms: null} AS memory;

// name: share_claims
MATCH (m:Memory {namespace: $namespace, id: $id})
MATCH (c:Claim)-[own:DERIVED_FROM]->(:Memory {namespace: $namespace, id: $original_id})
MERGE (c)-[held:DERIVED_FROM]->(m)
SET held.shared = true, held.position = own.position;
