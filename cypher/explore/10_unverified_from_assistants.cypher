// What has an assistant said that nothing bears out?
// Memories in force that an assistant wrote and that are not verified. The most recalled do most harm, and come first.
WITH 'default' AS namespace
MATCH (m:Memory {namespace: namespace, origin: 'ai'})
WHERE m.status IN ['active', 'flagged'] AND m.verdict <> 'verified'
RETURN m.text AS memory, m.verdict AS verdict, round(m.confidence, 2) AS confidence, m.recall_count AS recalls
ORDER BY recalls DESC, confidence LIMIT 100
