// What is verified by one source alone?
// Verified claims with a single source behind them. A second would make them safer.
WITH 'default' AS namespace
MATCH (c:Claim {namespace: namespace, verdict: 'verified'})<-[edge:SUPPORTS]-(:Evidence)-[:DERIVED_FROM]->(s:Source)
WHERE edge.withdrawn_by IS NULL
  AND c.status = 'active'
WITH c, collect(DISTINCT s) AS sources WHERE size(sources) = 1
RETURN c.text AS claim, sources[0].name AS source, round(c.confidence, 2) AS confidence
ORDER BY confidence LIMIT 100
