// Weakest subgraphs
// The five entities whose claims have the lowest mean confidence, each with those claims and their evidence.
WITH 'default' AS namespace
MATCH (e:Entity {namespace: namespace})<-[:MENTIONS {subject: true}]-(c:Claim)
WHERE c.status = 'active'
WITH e, avg(c.confidence) AS mean, collect(c) AS claims ORDER BY mean, e.name LIMIT 5
UNWIND claims AS c
MATCH about = (e)<-[:MENTIONS]-(c)
OPTIONAL MATCH judged = (c)<-[edge:SUPPORTS|CONTRADICTS]-() WHERE edge.withdrawn_by IS NULL
RETURN e.name AS entity, round(mean, 2) AS confidence, about, judged ORDER BY confidence LIMIT 100
