// name: page
MATCH (s:Source {namespace: $namespace})
WHERE s.id IS NOT NULL AND ($kind IS NULL OR s.kind = $kind) AND ($id IS NULL OR s.id = $id)
WITH s ORDER BY s.id SKIP $offset LIMIT $limit
RETURN s {.*, text: null,
  memories: COUNT { (s)<-[:DERIVED_FROM]-(:Memory) },
  evidence: COUNT { (s)<-[:DERIVED_FROM]-(:Evidence) },
  passages: COUNT { (s)<-[:DERIVED_FROM]-(:Passage) }} AS source;

// name: set_trust
MATCH (s:Source {namespace: $namespace, id: $id}) SET s.trust = $trust;

// name: set_reliability
MATCH (s:Source {namespace: $namespace}) WHERE s.id IS NOT NULL
WITH s, $learned[s.id] AS learned
WHERE abs(coalesce(s.reliability, -1) - coalesce(learned, -1)) > 0.001
SET s.reliability = learned
RETURN s.id AS id;

// name: resting_on
UNWIND $ids AS id
MATCH (s:Source {namespace: $namespace, id: id})
CALL (s) {
  MATCH (s)<-[:DERIVED_FROM]-(:Evidence)-[:SUPPORTS|CONTRADICTS]->(c:Claim) RETURN c
  UNION
  MATCH (s)<-[:DERIVED_FROM]-(:Memory)<-[:DERIVED_FROM]-(c:Claim) RETURN c
}
RETURN DISTINCT c.id AS id;

// name: contested
MATCH (e:Evidence {namespace: $namespace})-[edge:SUPPORTS|CONTRADICTS]->(c:Claim)
WHERE e.id IS NOT NULL AND edge.withdrawn_by IS NULL
WITH c, count(DISTINCT e.source) AS sources WHERE sources > 1
RETURN c.id AS id;

// name: weights
UNWIND $ids AS id
MATCH (s:Source {namespace: $namespace, id: id}) RETURN id, coalesce(s.trust, s.reliability) AS weight;

// name: link
UNWIND $rows AS row
MATCH (m:Memory {namespace: $namespace, id: row.memory_id})
MERGE (s:Source {namespace: $namespace, id: row.source.id})
ON CREATE SET s += row.source, s.created_at = datetime()
MERGE (m)-[:DERIVED_FROM]->(s);

// name: unlink
MATCH (:Memory {namespace: $namespace, id: $memory_id})-[edge:DERIVED_FROM]->(s:Source) WHERE s.id IN $ids
DELETE edge;
