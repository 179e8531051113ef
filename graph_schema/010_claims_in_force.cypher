// Being in force moves from the memory to the claim. A memory of an earlier format has no `withdrawn`, and such a
// claim no `status`. Each memory keeps its status, unless it was superseded by one that has been forgotten.
CREATE INDEX revision_kind IF NOT EXISTS FOR (r:Revision) ON (r.namespace, r.kind, r.created_at);
CREATE INDEX claim_lasting IF NOT EXISTS FOR (c:Claim) ON (c.namespace, c.lasting);

MATCH (m:Memory {status: 'superseded'}) WHERE m.withdrawn IS NULL AND m.superseded_by IS NULL
SET m.status = 'active', m.superseded_at = null, m.analysis = 'pending';

// A paraphrase's edge had no span. One with several claims is read again for theirs.
MATCH (c:Claim)-[held:DERIVED_FROM {shared: true}]->(m:Memory) WHERE m.withdrawn IS NULL AND held.span IS NULL
CALL (c, held, m) {
  WITH COLLECT { MATCH (own:Claim)-[:ONCE_DERIVED_FROM]->(m) RETURN own.id } AS own,
       m.status IN ['active', 'flagged'] AS in_force,
       EXISTS { (c)-[:DERIVED_FROM]->(original {id: m.duplicate_of} WHERE original.status IN ['active', 'flagged']) } AS whole
  FOREACH (_ IN CASE WHEN size(own) = 1 THEN [1] ELSE [] END | SET held.said = own[0], held.span = [0, size(m.text)])
  FOREACH (_ IN CASE WHEN in_force AND NOT (whole AND size(own) = 1) THEN [1] ELSE [] END |
    SET m.analysis = 'pending', m.duplicate_of = null)
} IN TRANSACTIONS;

// Its claims are superseded where it was not corrected, and where that takes nothing from a memory in force.
MATCH (new:Memory)-[:SUPERSEDES]->(m:Memory {status: 'superseded'}) WHERE m.withdrawn IS NULL
CALL (new, m) {
  MATCH (r:Revision {kind: 'superseded'})-[:REVISES]->(m)
  WITH r ORDER BY r.arrival DESC LIMIT 1
  WHERE new.status <> 'retracted' AND NOT EXISTS { (:Revision {kind: 'created', change_id: r.change_id})-[:REVISES]->(new) }
    AND NOT EXISTS {
      (m)<-[:DERIVED_FROM]-(:Claim)-[:DERIVED_FROM]->(other WHERE other = new OR other.status IN ['active', 'flagged'])
    }
  MATCH (old:Claim)-[:DERIVED_FROM]->(m)
  CALL (old, new) {
    MATCH (c:Claim)-[held:DERIVED_FROM]->(new)
    RETURN c ORDER BY NOT EXISTS { (c)-[:CONTRADICTS]-(old) }, held.position LIMIT 1
  }
  MERGE (c)-[edge:SUPERSEDES {change_id: r.change_id}]->(old)
  SET edge.at = coalesce(m.superseded_at, new.at), edge.created_at = r.created_at, edge.ruled = r.author <> 'nightproof',
      old.status = 'superseded', old.superseded_by = new.id, old.superseded_at = edge.at
} IN TRANSACTIONS;

// The others stay out as a whole. Their revisions get the fields that an undo restores.
MATCH (m:Memory) WHERE m.withdrawn IS NULL AND m.superseded_by IS NOT NULL
WITH m, COLLECT { MATCH (m)<-[:DERIVED_FROM]-(c:Claim) RETURN coalesce(c.superseded_by, '') } AS successors
WHERE successors = [] OR any(id IN successors WHERE id <> m.superseded_by)
CALL (m) {
  SET m.rewritten_as = m.superseded_by
  WITH m MATCH (r:Revision)-[:REVISES]->(m)
  WHERE r.undone_by IS NULL AND r.kind IN ['superseded', 'undone'] AND r.after CONTAINS '"superseded_by"'
    AND r.after CONTAINS m.superseded_by AND NOT r.after CONTAINS '"rewritten_as"'
  SET r.before = '{"rewritten_as":null,' + substring(r.before, 1),
      r.after = '{"rewritten_as":"' + m.superseded_by + '",' + substring(r.after, 1)
} IN TRANSACTIONS;

MATCH (r:Revision)-[:REVISES]->(m:Memory)
WHERE m.withdrawn IS NULL AND r.kind IN ['created', 'retracted', 'undone'] AND NOT r.after STARTS WITH '{"withdrawn"'
WITH r, [side IN [r.before, r.after] | side =~ '\\{"status": ?"retracted".*'] AS sides WHERE sides[0] <> sides[1]
CALL (r, sides) {
  SET r.before = '{"withdrawn":' + toString(sides[0]) + ',' + substring(r.before, 1),
      r.after = '{"withdrawn":' + toString(sides[1]) + ',' + substring(r.after, 1)
} IN TRANSACTIONS;

MATCH (c:Claim) WHERE c.status IS NULL
CALL (c) {
  SET c.status = CASE
    WHEN EXISTS { (c)-[:DERIVED_FROM]->(m:Memory WHERE m.status IN ['active', 'flagged']) } THEN 'active' ELSE 'unheld' END
} IN TRANSACTIONS;

// Where one side won, a wording of the other that lived on is to be asked about.
MATCH (r:Review {kind: 'conflict'}) WHERE r.claim_ids IS NULL
CALL (r) {
  WITH COLLECT {
    MATCH (r)-[:ASKS_ABOUT]->(:Memory {id: r.memory_id})<-[:DERIVED_FROM]-(old:Claim)-[:CONTRADICTS]-(new:Claim)
          -[:DERIVED_FROM]->(:Memory {namespace: r.namespace, id: r.other_id})
    RETURN DISTINCT [old, new]
  } AS pairs
  SET r.claim_ids = [pair IN pairs | pair[0].id], r.other_claim_ids = [pair IN pairs | pair[1].id]
  WITH pairs WHERE NOT coalesce(r.ruling, '') IN ['accept', 'correct']
  UNWIND pairs AS pair UNWIND pair AS c
  MERGE (r)-[:ASKS_ABOUT]->(c)
} IN TRANSACTIONS;

MATCH (m:Memory) WHERE m.withdrawn IS NULL
CALL (m) {
  SET m.withdrawn = m.status = 'retracted', m.conflicts = [id IN [m.superseded_by] WHERE id IS NOT NULL] + COLLECT {
    MATCH (m)<-[:DERIVED_FROM]-(own:Claim)-[edge:CONTRADICTS]-(:Claim {status: 'active'})-[:DERIVED_FROM]->(rival:Memory)
    WHERE edge.withdrawn_by IS NULL AND own.status <> 'unheld' AND rival.status IN ['active', 'flagged']
      AND NOT rival.id IN [m.id, coalesce(m.superseded_by, '')]
    RETURN DISTINCT rival.id
  }
} IN TRANSACTIONS;
