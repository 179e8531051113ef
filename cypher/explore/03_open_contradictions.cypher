// Open contradictions
// What still speaks against a memory in force: evidence with its source, or another memory's claim.
// Claims on which you have ruled are left out.
WITH 'default' AS namespace
MATCH held = (m:Memory {namespace: namespace})<-[:DERIVED_FROM]-(c:Claim)
WHERE c.status = 'active' AND m.status IN ['active', 'flagged']
  AND NOT EXISTS { (c)<-[ruling:SUPPORTS|CONTRADICTS {judge: 'user'} WHERE ruling.withdrawn_by IS NULL]-() }
MATCH against = (c)<-[edge:CONTRADICTS]-(witness)-[:DERIVED_FROM]->(origin)
WHERE edge.withdrawn_by IS NULL AND (origin:Source OR origin.status IN ['active', 'flagged'])
RETURN held, against ORDER BY c.confidence LIMIT 100
