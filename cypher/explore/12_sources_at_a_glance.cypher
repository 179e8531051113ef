// Which sources carry the most weight?
// How many claims each source supports and contradicts, and the log-odds that it has moved in all.
// `learned` and `trust` are null until a weight has been learned, or you have set one.
WITH 'default' AS namespace
MATCH (s:Source {namespace: namespace})<-[:DERIVED_FROM]-(:Evidence)-[edge:SUPPORTS|CONTRADICTS]->(c:Claim)
WHERE edge.withdrawn_by IS NULL
WITH s, count(DISTINCT CASE type(edge) WHEN 'SUPPORTS' THEN c END) AS supports,
     count(DISTINCT CASE type(edge) WHEN 'CONTRADICTS' THEN c END) AS contradicts, sum(abs(edge.log_odds)) AS moved
RETURN s.name AS source, supports, contradicts, round(moved, 1) AS moved, s.reliability AS learned, s.trust AS trust
ORDER BY moved DESC LIMIT 100
