// All about an entity
// The claims that mention a person, place or thing, the memories in force that hold them, and what else they mention.
// `name` is part of its name or of an alias, or its id.
WITH 'default' AS namespace, 'Marie Curie' AS name
MATCH (e:Entity {namespace: namespace})
WHERE e.id = name OR any(each IN [e.name] + e.aliases WHERE toLower(each) CONTAINS toLower(name))
MATCH said = (e)<-[:MENTIONS]-(c:Claim {status: 'active'})-[:DERIVED_FROM]->(m:Memory WHERE m.status IN ['active', 'flagged'])
OPTIONAL MATCH beside = (c)-[:MENTIONS]->(other:Entity WHERE other <> e)
RETURN said, beside LIMIT 100
