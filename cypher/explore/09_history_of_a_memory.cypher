// The history of a memory
// Each revision with its cause and author, and the changed fields before and after, oldest first.
// `words` is part of the memory's text, or its id.
WITH 'default' AS namespace, 'Apple' AS words
MATCH (r:Revision)-[:REVISES]->(m:Memory {namespace: namespace})
WHERE m.id = words OR toLower(m.text) CONTAINS toLower(words)
RETURN m.name AS memory, r.created_at AS at, r.kind AS change, r.cause AS cause, r.author AS author,
       r.before AS before, r.after AS after
ORDER BY m.arrival, r.arrival LIMIT 100
