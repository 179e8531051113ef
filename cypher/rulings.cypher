// name: claim_ids
MATCH (s:Source {namespace: $namespace, kind: 'user'})<-[:DERIVED_FROM]-(:Evidence)-[edge:SUPPORTS|CONTRADICTS]->(c:Claim)
WHERE s.id IS NOT NULL AND edge.judge = 'user' AND edge.withdrawn_by IS NULL
  AND EXISTS { (c)-[:DERIVED_FROM]->(:Memory) }
RETURN DISTINCT c.id AS id ORDER BY id SKIP $offset LIMIT $limit;
