// name: backlog
RETURN COUNT { MATCH (m:Memory) WHERE m.analysis IN ['pending', 'extracted'] AND m.arrival IS NOT NULL }
         + COUNT { MATCH (:Source {analysis: 'pending'}) } AS unanalysed,
       COUNT { MATCH (:Outbox) } AS unindexed,
       COUNT { MATCH (m:Memory {analysis: 'failed'}) WHERE m.arrival IS NOT NULL } AS failed;

// name: memories
MATCH (m:Memory {namespace: $namespace}) WHERE m.arrival IS NOT NULL
RETURN m.status AS status, m.verdict AS verdict, count(m) AS count;

// name: counts
RETURN COUNT { MATCH (c:Claim {namespace: $namespace}) WHERE c.id IS NOT NULL } AS claims,
       COUNT { MATCH (e:Entity {namespace: $namespace}) WHERE e.id IS NOT NULL } AS entities,
       COUNT { MATCH (s:Source {namespace: $namespace, kind: 'document'}) WHERE s.created_at IS NOT NULL } AS documents;

// name: retry_failed
MATCH (m:Memory {analysis: 'failed'}) WHERE m.arrival IS NOT NULL SET m.analysis = 'pending';

// name: unread_before
RETURN EXISTS {
  MATCH (m:Memory {analysis: 'pending'})
  WHERE m.arrival IS NOT NULL AND m.namespace = $namespace AND m.created_at < $moment
} OR EXISTS {
  MATCH (s:Source {analysis: 'pending'}) WHERE s.namespace = $namespace AND s.created_at < $moment
} AS unread;
