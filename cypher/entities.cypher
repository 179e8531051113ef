// name: mention
UNWIND $rows AS row
MATCH (c:Claim {namespace: $namespace, id: row.claim_id})
MERGE (e:Entity {namespace: $namespace, id: row.id})
ON CREATE SET e.name = row.name, e.key = row.key, e.type = row.type, e.aliases = []
MERGE (c)-[mention:MENTIONS]->(e)
SET mention.subject = row.subject;

// name: link_subjects
UNWIND $rows AS row
MATCH (:Claim {namespace: $namespace, id: row.claim_id})-[:MENTIONS {subject: true}]->(e:Entity)
WHERE e.wikidata_id IS NULL
SET e.wikidata_id = row.wikidata_id;
