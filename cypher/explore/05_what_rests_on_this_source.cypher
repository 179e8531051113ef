// What rests on this source?
// The memories that would move if the source fell: those that its evidence bears on, and those that came from it.
// `source` is part of its name, or its id.
WITH 'default' AS namespace, 'wikidata' AS source
MATCH (s:Source {namespace: namespace})
WHERE s.id = source OR toLower(s.name) CONTAINS toLower(source)
CALL (s) {
  MATCH path = (s)<-[:DERIVED_FROM]-(:Evidence)-[edge:SUPPORTS|CONTRADICTS]->(:Claim)-[:DERIVED_FROM]->(m:Memory)
  WHERE edge.withdrawn_by IS NULL
  RETURN path, m
  UNION
  MATCH path = (s)<-[:DERIVED_FROM]-(:Memory)<-[:DERIVED_FROM*0..3]-(m:Memory)
  RETURN path, m
}
WITH path, m WHERE m.status IN ['active', 'flagged']
RETURN path LIMIT 100
