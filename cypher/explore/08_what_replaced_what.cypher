// What replaced what?
// Each line of succession, from the latest memory back to the first one that it replaced.
WITH 'default' AS namespace
MATCH line = (latest:Memory {namespace: namespace})-[:SUPERSEDES*1..20]->(first:Memory)
WHERE NOT EXISTS { ()-[:SUPERSEDES]->(latest) } AND NOT EXISTS { (first)-[:SUPERSEDES]->() }
RETURN line ORDER BY latest.arrival DESC LIMIT 50
