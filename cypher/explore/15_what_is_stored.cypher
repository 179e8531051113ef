// What is stored?
// How many nodes of each label the namespace has.
WITH 'default' AS namespace
MATCH (n {namespace: namespace})
RETURN labels(n)[0] AS label, count(n) AS nodes ORDER BY nodes DESC, label
