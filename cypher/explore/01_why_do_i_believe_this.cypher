// Why do I believe this?
// A memory with its claims, the evidence and other claims for and against them, and where each came from.
// `words` is part of the memory's text, or its id. An edge's `log_odds` is how far it moved the confidence.
WITH 'default' AS namespace, 'Apple' AS words
MATCH (m:Memory {namespace: namespace})
WHERE m.id = words OR toLower(m.text) CONTAINS toLower(words)
WITH m ORDER BY m.arrival DESC LIMIT 10
OPTIONAL MATCH held = (m)<-[:DERIVED_FROM]-(c:Claim)
OPTIONAL MATCH judged = (c)<-[edge:SUPPORTS|CONTRADICTS]-(witness) WHERE edge.withdrawn_by IS NULL
OPTIONAL MATCH cited = (witness)-[:DERIVED_FROM]->()
OPTIONAL MATCH told = (m)-[:DERIVED_FROM]->()
RETURN m AS memory, held, judged, cited, told
