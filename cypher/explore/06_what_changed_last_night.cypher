// What changed last night?
// Each memory that the last completed sweep revised: what was done to it, and how it stands now.
WITH 'default' AS namespace
MATCH (s:Sweep {namespace: namespace, state: 'completed'})
WITH s ORDER BY s.created_at DESC LIMIT 1
MATCH (r:Revision {namespace: s.namespace, sweep_id: s.id})-[:REVISES]->(m:Memory)
WITH m, r ORDER BY r.arrival
RETURN m.text AS memory, collect(DISTINCT r.kind) AS changes, m.verdict AS verdict,
       round(m.prior, 2) AS prior, round(m.confidence, 2) AS confidence
ORDER BY abs(confidence - prior) DESC LIMIT 100
