// What am I being asked?
// The review inbox as a table, with each proposed correction, most worth an answer first.
WITH 'default' AS namespace
MATCH (r:Review {namespace: namespace, state: 'open'})-[:ASKS_ABOUT]->(m:Memory)
WITH r, m ORDER BY m.at
WITH r, collect(m.text) AS memories ORDER BY r.worth DESC LIMIT 100
RETURN memories, r.proposal AS proposal, r.reason AS reason
