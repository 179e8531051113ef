// Where is evidence missing?
// Claims about the world on which no source has said anything. A document on their subjects would help.
WITH 'default' AS namespace
MATCH (c:Claim {namespace: namespace, kind: 'world'})
WHERE c.status = 'active'
  AND NOT EXISTS { (c)<-[edge:SUPPORTS|CONTRADICTS WHERE edge.withdrawn_by IS NULL]-(:Evidence) }
RETURN c.text AS claim, c.subject AS subject, c.verdict AS verdict, c.checked_at AS last_checked
ORDER BY c.confidence LIMIT 100
