// What replaced what?
// Each claim that was superseded or corrected, with what took its place and the memories that say them.
WITH 'default' AS namespace
MATCH step = (new:Claim|Memory {namespace: namespace})-[edge:SUPERSEDES|CORRECTS]->(old) WHERE edge.withdrawn_by IS NULL
RETURN step, COLLECT {
  UNWIND [old, new] AS claim
  MATCH held = (claim)-[:DERIVED_FROM]->(:Memory) WHERE claim:Claim RETURN held
} AS said
ORDER BY new.created_at DESC LIMIT 50
